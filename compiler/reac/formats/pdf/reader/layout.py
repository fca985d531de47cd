"""From pieces of text and where they stand to a page's text in the order of reading.

A piece is where it starts and ends along its line, the height of its baseline, its size, and its text.
"""

from __future__ import annotations

import re
from typing import Tuple
from unicodedata import ucd_3_2_0

PdfPiece = Tuple[float, float, float, float, str]

PDF_RIGHT_TO_LEFT = "[\u0590-\u065f\u066a-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# As a share of the font's size, the narrowest gap that parts two words.
PDF_WORD_GAP = 0.15
# In points, a drop that ends a flow of text, as from a header to a footer.
PDF_FLOW_DROP = 150
PDF_SPACES = "[\0-\x20\x7f-\xa0\u2000-\u200a\u2028\u2029\u202f\u3000]+"


def pdf_lines(pieces: list[PdfPiece]) -> list[list[PdfPiece]]:
    lines: list[list[PdfPiece]] = []
    last = None
    for piece in pieces:
        if last is None or abs(piece[2] - last[2]) > 0.6 * max(piece[3], last[3]):
            lines.append([piece])
        # Text that is drawn twice, to look bold, is read once.
        elif piece[4] != last[4] or abs(piece[0] - last[0]) > 0.08 * piece[3]:
            lines[-1].append(piece)
        last = piece
    return lines


def pdf_reading_order(lines: list[list[PdfPiece]]) -> list[list[PdfPiece]]:
    """Programs draw headers, footers and frames at different times. So flows of text go from top to bottom.

    Flows that stand side by side, as columns and cells do, keep the order in which they were drawn.
    """
    flows: list[list[list[PdfPiece]]] = []
    for line in lines:
        if flows and 0 <= flows[-1][-1][0][2] - line[0][2] < PDF_FLOW_DROP:
            flows[-1].append(line)
        else:
            flows.append([line])
    bands: list[list[int]] = []
    floor = 0.0
    for index in sorted(range(len(flows)), key=lambda index: -flows[index][0][0][2]):
        top, bottom = flows[index][0][0], flows[index][-1][0]
        if bands and top[2] + top[3] > floor:
            bands[-1].append(index)
            floor = min(floor, bottom[2])
        else:
            bands.append([index])
            floor = bottom[2]
    return [line for band in bands for index in sorted(band) for line in flows[index]]


def pdf_line_text(line: list[PdfPiece]) -> str:
    text = pdf_spaced(line)
    if text.isascii() or not re.search(PDF_RIGHT_TO_LEFT, text):
        return text
    # Glyphs stand from left to right, whichever way they are read.
    text = pdf_spaced(sorted(line))
    if len(re.findall(PDF_RIGHT_TO_LEFT, text)) > len(re.findall("[A-Za-z]", text)):
        word = "[0-9A-Za-z\u0660-\u0669\u06f0-\u06f9]+"
        return re.sub(f"{word}(?:[ .,:/-]{word})*", lambda run: run[0][::-1], text[::-1])
    return re.sub(f"{PDF_RIGHT_TO_LEFT}+(?: {PDF_RIGHT_TO_LEFT}+)*", lambda run: run[0][::-1], text)


def pdf_spaced(line: list[PdfPiece]) -> str:
    parts = []
    last_end = line[0][0]
    for start, end, _, size, text in line:
        if not -size <= start - last_end <= PDF_WORD_GAP * size:
            parts.append(" ")
        parts.append(text)
        last_end = end
    return "".join(parts)


def pdf_page_text(pieces_by_angle: dict[int, list[PdfPiece]]) -> str:
    """Where a line wraps depends on the program and its fonts, so the whole page is one line."""
    parts = []
    for pieces in pieces_by_angle.values():
        for line in pdf_reading_order(pdf_lines(pieces)):
            text = pdf_line_text(line).strip(" ")
            wraps_in_word = text[-1:] in ("-", "\xad", "\u2010") and text[-2:-1] != " " and len(text) > 1
            parts.append(text if wraps_in_word else text + " ")
    return pdf_plain_text("".join(parts))


def pdf_plain_text(text: str) -> str:
    """Single spaces, and letters in place of ligatures and other shaped forms. Unicode 3.2 is in every Python."""
    if not text.isascii():
        shaped = "[\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]+"
        text = re.sub(shaped, lambda run: ucd_3_2_0.normalize("NFKC", run[0]), text)
        text = re.sub("[\xad\u200b\u200e\u200f\u2060\ufeff]", "", text)
        # Word's usual bullet is a private character of the Symbol font.
        text = ucd_3_2_0.normalize("NFC", text).replace("\uf0b7", "•").replace("\u2010", "-").replace("\u2011", "-")
    return re.sub(PDF_SPACES, " ", text).strip(" ")


def pdf_covered_text(pieces: list[PdfPiece], box: list[float]) -> str:
    """The words whose middles lie in a box (left, bottom, right, top), taking a piece's letters as equally wide."""
    words = []
    for line in pdf_lines([piece for piece in pieces if box[1] <= piece[2] + piece[3] / 4 <= box[3]]):
        letters = []
        for start, end, baseline, size, text in line:
            step = (end - start) / len(text)
            letters += [(start + at * step, start + (at + 1) * step, baseline, size, c) for at, c in enumerate(text)]
        word: list[PdfPiece] = []
        for letter in [*letters, (0, 0, 0, 0, " ")]:
            if word and (letter[4] == " " or letter[0] - word[-1][1] > PDF_WORD_GAP * letter[3]):
                if box[0] <= (word[0][0] + word[-1][1]) / 2 <= box[2]:
                    words.append("".join(each[4] for each in word))
                word = []
            if letter[4] != " ":
                word.append(letter)
    return pdf_plain_text(" ".join(words))
