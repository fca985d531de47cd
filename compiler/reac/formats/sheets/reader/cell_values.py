"""What a cell holds, as a person reads it: 15 digits, dates in ISO form, one line end."""

from __future__ import annotations

import math
import re
import time
from typing import Any

from reac.runtime.failure import Fail

# The value of a cell whose stored one makes no sense, so that it is neither empty nor a guess.
DAMAGED_CELL = "#DAMAGED!"
CELL_LIMIT = 1_000_000
SHEET_LIMIT = 10_000
WORKBOOK_XML_LIMIT = 128 << 20
# It also bounds nesting, which costs expat memory and cannot be counted with the handlers off.
WORKBOOK_TAG_LIMIT = 4_000_000
FORMULA_TEXT_LIMIT = 48 << 20
CELL_ERRORS = ("#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A")
# The values that stand for something other than text: a date, a time, a duration or an error.
TYPED_VALUE = (
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9]{2}:[0-9]{2}:[0-9]{2}(?:\.[0-9]{3})?)?"
    r"|-?[0-9]{2,9}:[0-9]{2}:[0-9]{2}(?:\.[0-9]{3})?"
    r"|#N/A|#[A-Z/0]+[!?]"
)
# In a number format: literal text, a colour or a condition, and the words that hold a date's letters by chance.
NO_DATE_CODE = r'(?i)"[^"]*"?|[\\_*].|\[(?![hms]+\])[^\]]*\]?|general|boolean'
# The serial numbers of 1 January of the years 1 and 10000.
FIRST_SHOWN_SERIAL = -693_593
PAST_SHOWN_SERIAL = 2_958_466
DAYS_TO_1904 = 1462


class SheetBudget:
    """What is left of a workbook's limits. They keep a verifier under 1 GB."""

    def __init__(self) -> None:
        self.cells, self.formula_text = CELL_LIMIT, FORMULA_TEXT_LIMIT
        self.xml, self.tags = WORKBOOK_XML_LIMIT, WORKBOOK_TAG_LIMIT
        self.steps = 10_000_000

    def spend(self, cells: int, formula_text: int = 0) -> None:
        self.cells -= cells
        self.formula_text -= formula_text
        if self.cells < 0 or self.formula_text < 0:
            raise Fail("limit", "is over the limit of 1,000,000 cells or 48 MiB of formulas")

    def step(self, count: int) -> None:
        """Count the work of laying ranges over cells."""
        self.steps -= count
        if self.steps < 0:
            raise Fail("limit", "is over the limit of 10,000,000 formatted or merged cells")

    def counted(self, first: int, last: int) -> range:
        """The rows or columns from one to another, each of which is a step."""
        self.step(last - first + 1)
        return range(first, last + 1)

    def meter(self, chunk: bytes) -> bytes:
        self.xml -= len(chunk)
        self.tags -= chunk.count(b"<") - chunk.count(b"</")
        if self.xml < 0 or self.tags < 0:
            raise Fail("limit", "is over the limit of 128 MiB or 4,000,000 elements of XML in a workbook")
        return chunk


def missing_sheet(name: str) -> Fail:
    return Fail("missing", f'has no sheet "{name}"')


def cell_number(text: str) -> Any:
    if len(text) < 16 and text.isdigit() and text.isascii():
        return int(text)
    try:
        number = float(text)
    except ValueError:
        return DAMAGED_CELL
    if not math.isfinite(number):
        return "#NUM!"
    if len(text) > 15:
        # The largest floats would round up to infinity.
        number = float(f"{number:.15g}") if abs(number) < 1e308 else number
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def date_kind(code: str) -> str:
    """How a number format shows a number: as a "date" (or time of day), as a "duration", or neither ("")."""
    first_section = re.sub(NO_DATE_CODE, "", code).partition(";")[0].lower()
    if "[" in first_section:
        return "duration"
    return "date" if any(letter in first_section for letter in "dmyhs") else ""


def clock_text(milliseconds: int) -> str:
    seconds, fraction = divmod(abs(milliseconds), 1000)
    sign = "-" if milliseconds < 0 else ""
    clock = f"{sign}{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return clock + f".{fraction:03}" if fraction else clock


def serial_value(number: Any, kind: str, epoch: int) -> Any:
    """A number as its `date_kind` shows it. `epoch` is 1904, 1900, or 1899 for 1900 without Excel's leap day."""
    if not kind or isinstance(number, (str, bool)):
        return number
    later_start = DAYS_TO_1904 if epoch == 1904 else 0
    if not FIRST_SHOWN_SERIAL <= number < PAST_SHOWN_SERIAL - later_start:
        return number
    milliseconds = round(number * 86_400_000)
    days, rest = divmod(milliseconds, 86_400_000)
    if kind == "duration" or days == 0:
        return clock_text(milliseconds)
    if epoch == 1900 and days == 60:
        day = "1900-02-29"
    else:
        is_before_leap_day = epoch == 1900 and 0 < days < 60
        days_since_1970 = days + later_start + is_before_leap_day - 25569
        day = "{:04}-{:02}-{:02}".format(*time.gmtime(days_since_1970 * 86400)[:3])
    return day + "T" + clock_text(rest) if rest else day


def iso_serial(text: str) -> Any:
    """The serial number, of epoch 1899, of an ISO date or time or of a duration such as PT30H."""
    amount = r"(?:([0-9]{1,12}(?:\.[0-9]{0,20})?)%s)?"
    span = re.fullmatch("(-?)P" + amount % "D" + "T?" + amount % "H" + amount % "M" + amount % "S", text)
    clock = r"(?:([0-9]{2}):([0-9]{2})(?::([0-9]{2}(?:\.[0-9]+)?))?)?(?:Z|[-+][0-9:]{2,5})?"
    moment = re.fullmatch(r"(?:([0-9]{4})-([0-9]{2})-([0-9]{2}))?[T ]?" + clock, text)
    if span:
        days, hours, minutes, seconds = (float(part or 0) for part in span.groups()[1:])
        return (days + (hours * 3600 + minutes * 60 + seconds) / 86400) * (-1 if span[1] else 1)
    if not moment or not any(moment.groups()):
        return DAMAGED_CELL
    year, month, day, hours, minutes, seconds = (float(part or 0) for part in moment.groups())
    # Counted from March, so that a leap day ends its year.
    year, month = year - (month < 3), (month + 9) % 12
    days = year * 365 + year // 4 - year // 100 + year // 400 + (month * 153 + 2) // 5 + day - 693_900
    return (days if moment[1] else 0) + (hours * 3600 + minutes * 60 + seconds) / 86400


def cell_text(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def looks_typed(text: str) -> bool:
    """Whether a text is written as a view writes a date, a time or an error, so that its cell must say `is_text`."""
    return (text[4:5] == "-" or text[:1] == "#" or ":" in text) and re.fullmatch(TYPED_VALUE, text) is not None


def holds_text(cell: dict[str, Any]) -> bool:
    value = cell.get("value")
    return isinstance(value, str) and ("is_text" in cell or not looks_typed(value))


def is_own_name(name: str) -> bool:
    """Whether somebody defined this name. Programs keep print areas, filters and the like under names too."""
    name = name.lower()
    is_built_in = name in ("print_area", "print_titles", "sheet_title", "_filterdatabase")
    return not is_built_in and not name.startswith(("_xl", "excel_builtin_", "__anonymous"))


def cell_content(value: Any, formula: str) -> dict[str, Any]:
    """The "value" and "formula" of a cell. `value` is None where none is stored."""
    # LibreOffice writes truth values and errors as formulas.
    if formula in ("TRUE", "FALSE") or formula in CELL_ERRORS:
        return {"value": {"TRUE": True, "FALSE": False}.get(formula, formula)}
    if formula:
        return {"formula": "=" + formula} if value is None else {"value": value, "formula": "=" + formula}
    return {} if value is None or value == "" else {"value": value}


def blank_look(look: dict[str, Any]) -> dict[str, Any]:
    """What shows of a look in an empty cell."""
    return {key: look[key] for key in ("fill", "border") if key in look}
