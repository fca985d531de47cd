"""The graphics state, as far as it decides where text stands and whether it shows."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Sequence

from reac.formats.pdf.reader.fonts import PdfFont

PDF_IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
# Text rendering modes. The second of each also clips.
PDF_FILL_ONLY_MODES = (0, 4)
PDF_INVISIBLE_MODES = (3, 7)


class PdfGraphicsState:
    def __init__(self) -> None:
        self.matrix: Sequence[float] = PDF_IDENTITY
        self.font: PdfFont | None = None
        self.size = self.letter_spacing = self.word_spacing = self.leading = self.mode = 0.0
        # The width of letters, in per cent.
        self.stretch = 100.0
        self.is_white = self.is_clear = False

    def copy(self) -> PdfGraphicsState:
        copied = PdfGraphicsState()
        vars(copied).update(vars(self))
        return copied

    def hides_text(self, page_has_colour: bool) -> bool:
        if self.mode in PDF_FILL_ONLY_MODES:
            return self.is_clear or (self.is_white and not page_has_colour)
        return self.mode in PDF_INVISIBLE_MODES


def pdf_product(first: Sequence[float], then: Sequence[float]) -> tuple[float, ...]:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


@lru_cache(maxsize=64)
def pdf_baseline(a: float, b: float, c: float, d: float, is_backwards: bool) -> tuple[float, float, int, float] | None:
    """The direction in which a matrix sets text, as a unit step and in degrees, and its scale across the line."""
    scale = math.sqrt(a * a + b * b)
    if not (1e-9 < scale < 1e9 and abs(c) + abs(d) < 1e12):
        return None
    across, up = (-a / scale, -b / scale) if is_backwards else (a / scale, b / scale)
    return across, up, round(math.degrees(math.atan2(up, across))) % 360, (a * d - b * c) / scale
