"""CSV cells: text as it is written, which also equals the number that it stands for."""

from __future__ import annotations

import re
from typing import Any, Iterable

from reac.runtime.failure import Fail

NUMERAL_WITH = (
    r"\s*[-\u2212]?(?:0|[1-9][0-9]{0,299}|[1-9][0-9]{0,2}(?:[%s][0-9]{3}){1,6})"
    r"(?:[%s][0-9]{1,99})?(?:[eE][+-][0-9]{1,2})?\s*"
)
NUMERALS = {
    ".": re.compile(NUMERAL_WITH % (",'\u00a0\u202f", ".")).fullmatch,
    ",": re.compile(NUMERAL_WITH % (".'\u00a0\u202f", ",")).fullmatch,
}


def numeral_readings(text: str, marks: str) -> set[int | float]:
    """The numbers that the text stands for with each of these decimal marks."""
    readings = set()
    for mark in marks:
        if NUMERALS[mark](text):
            digits = re.sub(f"[^-+0-9eE{mark}]", "", text.replace("\u2212", "-")).replace(",", ".")
            readings.add(int(digits) if digits.lstrip("-").isdigit() else float(digits))
    return readings


def decimal_marks(cells: Iterable[str], separator: str) -> str:
    """The file's decimal mark by its numerals that allow just one; both marks if it cannot be told."""
    lead = sum(bool(NUMERALS["."](cell)) - bool(NUMERALS[","](cell)) for cell in cells)
    if lead:
        return "." if lead > 0 else ","
    return "." if separator == "," else ".,"


class CsvCell(str):
    """A numeral, which equals its text and its number; or a blank, which equals "" and null."""

    marks = "."

    def number(self) -> int | float | None:
        readings = numeral_readings(self, self.marks)
        if len(readings) > 1:
            raise Fail("ambiguous", f"holds {self}, and no other cell tells which is the decimal mark")
        return readings.pop() if readings else None

    def identity(self) -> Any:
        """What a re-save keeps: 3,20 is 3,2, but not 3.2."""
        readings = numeral_readings(self, self.marks)
        if len(readings) != 1:
            return str.__str__(self)
        number = readings.pop()
        return number, number % 1 != 0 and NUMERALS["."](self) is None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CsvCell):
            return str.__eq__(self, other) or bool(self.identity() == other.identity())
        if isinstance(other, (int, float)):
            return other in numeral_readings(self, self.marks) and self.number() == other
        return not self if other is None else str.__eq__(self, other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.identity())


class CommaCell(CsvCell):
    marks = ","


class UndecidedCell(CsvCell):
    marks = ".,"


def csv_cells(texts: Iterable[str], marks: str) -> list[str]:
    kind = {".": CsvCell, ",": CommaCell, ".,": UndecidedCell}[marks]
    first, last = NUMERALS[marks[0]], NUMERALS[marks[-1]]
    return [kind(text) if not text or first(text) or last(text) else text for text in texts]
