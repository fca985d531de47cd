"""From pieces of text and where they stand to a page's text in the order of reading."""

from __future__ import annotations

import re
from collections import namedtuple
from typing import Iterator
from unicodedata import ucd_3_2_0

# `start` and `end` are measured along the line, and `baseline` upwards across it.
PdfPiece = namedtuple("PdfPiece", "start end baseline size text")

PDF_RIGHT_TO_LEFT = "[\u0590-\u065f\u066a-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# As a share of the font's size, the narrowest gap that parts two words.
PDF_WORD_GAP = 0.15
# In points, a drop that ends a flow of text, as from a header to a footer.
PDF_FLOW_DROP = 150
PDF_OTHER_SPACES = "[\0-\x1f\x7f-\xa0\u2000-\u200a\u2028\u2029\u202f\u3000]"


def pdf_lines(pieces: list[PdfPiece]) -> list[list[PdfPiece]]:
    lines: list[list[PdfPiece]] = []
    last = None
    for piece in pieces:
        if last is None or abs(piece.baseline - last.baseline) > 0.6 * max(piece.size, last.size):
            lines.append([piece])
        # Text that is drawn twice, to look bold, is read once.
        elif piece.text != last.text or abs(piece.start - last.start) > 0.08 * piece.size:
            lines[-1].append(piece)
        last = piece
    return lines


class PdfFlow:
    """Lines that were drawn one below the other. `top` and `bottom` are the baselines of the first and the last."""

    def __init__(self, number: int, first: PdfPiece) -> None:
        self.number = number
        self.top = self.bottom = first.baseline
        self.first_size = first.size
        self.lines: list[list[PdfPiece]] = []


def pdf_flows(lines: list[list[PdfPiece]]) -> list[PdfFlow]:
    flows: list[PdfFlow] = []
    for line in lines:
        first = line[0]
        if not flows or not 0 <= flows[-1].bottom - first.baseline < PDF_FLOW_DROP:
            flows.append(PdfFlow(len(flows), first))
        flows[-1].lines.append(line)
        flows[-1].bottom = first.baseline
    return flows


def pdf_reading_order(lines: list[list[PdfPiece]]) -> Iterator[list[PdfPiece]]:
    """Programs draw headers, footers and frames at different times. So flows of text go from top to bottom.

    Flows that stand side by side, as columns and cells do, make a band and keep the order in which they were drawn.
    """
    bands: list[list[PdfFlow]] = []
    floor = 0.0
    for flow in sorted(pdf_flows(lines), key=lambda flow: -flow.top):
        if bands and flow.top + flow.first_size > floor:
            bands[-1].append(flow)
            floor = min(floor, flow.bottom)
        else:
            bands.append([flow])
            floor = flow.bottom
    for band in bands:
        for flow in sorted(band, key=lambda flow: flow.number):
            yield from flow.lines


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
    last_end = line[0].start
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
    return re.sub("  +", " ", re.sub(PDF_OTHER_SPACES, " ", text)).strip(" ")


def pdf_bounding_box(points: list[float]) -> list[float]:
    """Left, bottom, right and top, from x and y in turn."""
    xs, ys = points[::2], points[1::2]
    return [min(xs), min(ys), max(xs), max(ys)]


def pdf_covered_text(pieces: list[PdfPiece], box: list[float]) -> str:
    """The words whose middles lie in a box."""
    left, bottom, right, top = box
    level_with_box = [piece for piece in pieces if bottom <= piece.baseline + piece.size / 4 <= top]
    covered = []
    for line in pdf_lines(level_with_box):
        covered += [word.text for word in pdf_words(line) if left <= (word.start + word.end) / 2 <= right]
    return pdf_plain_text(" ".join(covered))


def pdf_words(line: list[PdfPiece]) -> Iterator[PdfPiece]:
    """A piece for each word, taking the letters of a piece as equally wide."""
    letters: list[str] = []
    word_start = word_end = 0.0
    for piece in [*line, line[-1]._replace(text=" ")]:
        step = (piece.end - piece.start) / len(piece.text)
        for at, letter in enumerate(piece.text):
            start = piece.start + at * step
            if letters and (letter == " " or start - word_end > PDF_WORD_GAP * piece.size):
                yield PdfPiece(word_start, word_end, piece.baseline, piece.size, "".join(letters))
                letters = []
            if letter != " ":
                if not letters:
                    word_start = start
                letters.append(letter)
                word_end = start + step
