"""Runs a page's content, to find its text, where that stands, and its pictures."""

from __future__ import annotations

import math
from typing import Any, Callable, Sequence

from reac.formats.pdf.reader.fonts import PdfFont
from reac.formats.pdf.reader.graphics import PDF_IDENTITY, PdfGraphicsState, pdf_baseline, pdf_product
from reac.formats.pdf.reader.layout import PDF_WORD_GAP, PdfPiece
from reac.formats.pdf.reader.objects import PdfFile, PdfStream
from reac.formats.pdf.reader.operations import (
    PDF_TEXT_OPERAND,
    pdf_operand_name,
    pdf_operand_numbers,
    pdf_operations,
)
from reac.formats.pdf.reader.syntax import damaged_pdf, pdf_number, pdf_value_at
from reac.runtime.failure import Fail
from reac.runtime.limits import VALUE_LIMIT

PDF_FORM_DEPTH_LIMIT = 30
PDF_TEXT_SETTINGS = {b"Tc": "letter_spacing", b"Tw": "word_spacing", b"Tz": "stretch", b"TL": "leading", b"Tr": "mode"}
PDF_FILLING = (b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*")
PDF_WHITES = ([1], [1, 1, 1], [0, 0, 0, 0])


class PdfPainter:
    """One page. `shown` and `hidden` hold its text by the angle of the baseline, in degrees anticlockwise."""

    def __init__(self, file: PdfFile, fonts: dict[int, PdfFont], box: list[float], layers_off: set[int]) -> None:
        self.file, self.fonts, self.box, self.layers_off = file, fonts, box, layers_off
        self.shown: dict[int, list[PdfPiece]] = {}
        self.hidden: dict[int, list[PdfPiece]] = {}
        self.piece_count = 0
        self.unmapped = bytearray()
        # The area and angle of each.
        self.pictures: list[tuple[float, int]] = []
        self.has_colour = False
        self.state = PdfGraphicsState()
        self.saved: list[PdfGraphicsState] = []
        self.line: Sequence[float] = PDF_IDENTITY
        self.advance = 0.0
        # For each open mark: whether it is in a layer that is off, and the text that stands for its glyphs.
        self.marks: list[tuple[bool, list[str] | None]] = [(False, None)]
        self.resources: dict[str, Any] = {}
        self.depth = 0

    def run(self, content: bytes, resources: dict[str, Any]) -> None:
        outer, self.resources = self.resources, resources
        for operator, operands in pdf_operations(content, self.file.budget):
            action = PDF_ACTIONS.get(operator)
            if action:
                action(self, operands)
            elif operator in PDF_TEXT_SETTINGS:
                setattr(self.state, PDF_TEXT_SETTINGS[operator], pdf_operand_numbers(operands, 1)[0])
            elif operator == b"sh" or (operator in PDF_FILLING and not self.state.is_white):
                self.has_colour = True
        self.resources = outer

    def resource(self, kind: str, operands: bytes) -> Any:
        return self.file.resolved(self.file.dictionary(self.resources, kind).get(pdf_operand_name(operands)))

    def save(self, operands: bytes) -> None:
        if len(self.saved) > 100_000:
            raise Fail("limit", "is over the limit of 100,000 saved graphics states")
        self.saved.append(self.state.copy())

    def restore(self, operands: bytes) -> None:
        if self.saved:
            self.state = self.saved.pop()

    def transform(self, operands: bytes) -> None:
        self.state.matrix = pdf_product(pdf_operand_numbers(operands, 6), self.state.matrix)

    def set_colour(self, operands: bytes) -> None:
        self.state.is_white = [pdf_number(token) for token in operands.split()[:5]] in PDF_WHITES

    def set_named_colour(self, operands: bytes) -> None:
        # A single 1 may be a spot colour at full strength.
        self.state.is_white = [pdf_number(token) for token in operands.split()[:4]] == [1, 1, 1]

    def set_graphics_state(self, operands: bytes) -> None:
        settings = self.file.dictionary(self.resource("ExtGState", operands))
        if "ca" in settings:
            self.state.is_clear = self.file.number(settings["ca"], 1) == 0

    def set_font(self, operands: bytes) -> None:
        font = self.file.dictionary(self.resource("Font", operands))
        key = id(font) if font else 0
        if key not in self.fonts:
            self.fonts[key] = PdfFont(self.file, font)
        self.state.font = self.fonts[key]
        self.state.size = pdf_operand_numbers(operands, 1)[0]

    def begin_text(self, operands: bytes) -> None:
        self.line, self.advance = PDF_IDENTITY, 0

    def set_line(self, operands: bytes) -> None:
        self.line, self.advance = pdf_operand_numbers(operands, 6), 0

    def move_by(self, x: float, y: float) -> None:
        a, b, c, d, e, f = self.line
        self.line, self.advance = (a, b, c, d, x * a + y * c + e, x * b + y * d + f), 0

    def move(self, operands: bytes) -> None:
        self.move_by(*pdf_operand_numbers(operands, 2))

    def move_and_set_leading(self, operands: bytes) -> None:
        x, y = pdf_operand_numbers(operands, 2)
        self.state.leading = -y
        self.move_by(x, y)

    def next_line(self, operands: bytes) -> None:
        self.move_by(0, -self.state.leading)

    def show_on_next_line(self, operands: bytes) -> None:
        *spacing, string = PDF_TEXT_OPERAND.findall(operands) or [b""]
        if len(spacing) == 2:
            self.state.word_spacing, self.state.letter_spacing = map(pdf_number, spacing)
        self.next_line(b"")
        self.show(string)

    def show(self, operands: bytes) -> None:
        """Strings, and between them numbers that move the next one back by thousandths of the size."""
        state = self.state
        font, size = state.font, state.size
        if font is None:
            return
        step = size / (1000 if font.is_vertical else -1000)
        widest_kerning = abs(PDF_WORD_GAP * size * font.height)
        # Where each stretch of text without a gap starts and ends along the line, and its strings.
        spans: list[tuple[float, float, list[str]]] = []
        at = last_end = 0.0
        for token in PDF_TEXT_OPERAND.findall(operands):
            if token[0] not in b"(<":
                at += pdf_number(token) * step
                continue
            text, width, glyphs, spaces, unmapped = font.shown(token)
            self.unmapped += unmapped
            if glyphs == 2 and state.letter_spacing > widest_kerning:
                # Distillers write the gap between two words as the spacing of the letters on each side.
                text = " ".join(text)
            if spans and abs(at - last_end) <= widest_kerning:
                start, _, texts = spans.pop()
            else:
                start, texts = at, []
            at += width * size + glyphs * state.letter_spacing + spaces * state.word_spacing
            last_end = at
            texts.append(text)
            spans.append((start, at, texts))
        self.place(spans, font)
        self.advance += at * state.stretch / 100

    def place(self, spans: list[tuple[float, float, list[str]]], font: PdfFont) -> None:
        """Make a piece of each span, measured along its baseline and across it."""
        state = self.state
        a, b, c, d, x, y = pdf_product(self.line, state.matrix)
        if font.is_vertical:
            a, b, c, d = -c, -d, a, b
        stretch = state.stretch / 100
        baseline = pdf_baseline(a, b, c, d, state.size * stretch < 0)
        if baseline is None or not abs(x) + abs(y) < 1e12:
            return
        across, up, angle, scale = baseline
        height = abs(scale * state.size * font.height)
        is_off, actual_text = self.marks[-1]
        is_unseen = is_off or height < 1 or state.hides_text(self.has_colour)
        for start, end, texts in spans:
            text = "".join(texts)
            if actual_text is not None:
                # The first glyphs take the text, and the others only their room.
                text = actual_text.pop() if actual_text else "\u200b"
            if not text:
                continue
            start, end = self.advance + start * stretch, self.advance + end * stretch
            x0, y0 = x + a * start, y + b * start
            x1, y1 = x + a * end, y + b * end
            piece = PdfPiece(x0 * across + y0 * up, x1 * across + y1 * up, y0 * across - x0 * up, height, text)
            pieces = self.hidden if is_unseen or self.is_off_page(x0, y0, x1, y1) else self.shown
            pieces.setdefault(angle, []).append(piece)
            self.file.budget.spend(2, 0, len(text))
        self.piece_count += len(spans)
        if self.piece_count > VALUE_LIMIT // 4:
            raise Fail("limit", "is over the limit of 500,000 pieces of text on one page")

    def is_off_page(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        left, bottom, right, top = self.box
        is_beside = (x0 < left and x1 < left) or (x0 > right and x1 > right)
        return is_beside or (y0 < bottom and y1 < bottom) or (y0 > top and y1 > top)

    def is_layer_off(self, layer: Any) -> bool:
        if not self.layers_off:
            return False
        layer = self.file.dictionary(layer)
        return all(id(group) in self.layers_off for group in self.file.array(layer.get("OCGs")) or [layer])

    def begin_mark(self, operands: bytes) -> None:
        is_off, actual_text = self.marks[-1]
        if b"/ActualText" in operands and b"<<" in operands:
            properties = pdf_value_at(operands, operands.index(b"<<"), self.file.budget)[0]
            if actual_text is None and isinstance(properties.get("ActualText"), bytes):
                actual_text = [self.file.text(properties["ActualText"])]
        elif operands.lstrip().startswith(b"/OC"):
            is_off = is_off or self.is_layer_off(self.resource("Properties", operands))
        self.file.budget.spend(2)
        self.marks.append((is_off, actual_text))

    def end_mark(self, operands: bytes) -> None:
        if len(self.marks) > 1:
            self.marks.pop()

    def add_picture(self, operands: bytes) -> None:
        a, b, c, d, _, _ = self.state.matrix
        area = abs(a * d - b * c)
        self.file.budget.spend(4)
        is_off, _ = self.marks[-1]
        if 0 < area < 1e18 and not is_off:
            self.pictures.append((area, round(math.degrees(math.atan2(b, a))) % 360))
            self.has_colour = True

    def draw_object(self, operands: bytes) -> None:
        stream = self.resource("XObject", operands)
        if not isinstance(stream, PdfStream) or self.is_layer_off(stream.entries.get("OC")):
            return
        kind = self.file.name(stream.entries.get("Subtype"))
        if kind == "Image":
            self.add_picture(b"")
        elif kind == "Form":
            self.draw_form(stream)

    def draw_form(self, form: PdfStream) -> None:
        if self.depth >= PDF_FORM_DEPTH_LIMIT:
            raise damaged_pdf("a drawing holds itself")
        content = self.file.unpacked(form)
        if not any(operator in content for operator in (b"BT", b"Do", b"BI")):
            self.has_colour = True
            return
        self.file.budget.spend(250)
        outer = self.state, self.saved, self.marks
        self.state, self.saved, self.marks = self.state.copy(), [], self.marks[-1:]
        matrix = self.file.numbers(form.entries.get("Matrix"))
        if len(matrix) == 6:
            self.state.matrix = pdf_product(matrix, self.state.matrix)
        self.depth += 1
        self.run(content, self.file.dictionary(form, "Resources") or self.resources)
        self.depth -= 1
        self.state, self.saved, self.marks = outer


PDF_ACTIONS: dict[bytes, Callable[[PdfPainter, bytes], None]] = {
    b"q": PdfPainter.save,
    b"Q": PdfPainter.restore,
    b"cm": PdfPainter.transform,
    b"gs": PdfPainter.set_graphics_state,
    **dict.fromkeys((b"g", b"rg", b"k"), PdfPainter.set_colour),
    **dict.fromkeys((b"cs", b"sc", b"scn"), PdfPainter.set_named_colour),
    b"Tf": PdfPainter.set_font,
    b"BT": PdfPainter.begin_text,
    b"Tm": PdfPainter.set_line,
    b"Td": PdfPainter.move,
    b"TD": PdfPainter.move_and_set_leading,
    b"T*": PdfPainter.next_line,
    **dict.fromkeys((b"Tj", b"TJ"), PdfPainter.show),
    **dict.fromkeys((b"'", b'"'), PdfPainter.show_on_next_line),
    **dict.fromkeys((b"BMC", b"BDC"), PdfPainter.begin_mark),
    b"EMC": PdfPainter.end_mark,
    b"ID": PdfPainter.add_picture,
    b"Do": PdfPainter.draw_object,
}
