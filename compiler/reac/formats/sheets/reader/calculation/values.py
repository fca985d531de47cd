"""A formula's values, and how one type becomes another: float, str, bool, None (an empty cell) and CellError."""

from __future__ import annotations

import math
import re
from typing import Any

from reac.formats.sheets.reader.calculation.serials import typed_serial

CELL_TEXT_LIMIT = 32_767
TYPED_NUMBER = r"([-+]?)[$\u20ac\xa3]? ?([-+]?)((?:[0-9]+(?:,[0-9]{3})*\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?) ?(%?)"


class CellError(Exception):
    """#N/A and its like. It is raised to leave a function, and is a value everywhere else."""

    def __init__(self, code: str = "#VALUE!") -> None:
        self.code = code

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CellError) and other.code == self.code

    def __hash__(self) -> int:
        return hash(self.code)


class Uncalculable(Exception):
    """A formula whose result we cannot know. It is no error value, so IFERROR does not hide it."""

    def __init__(self, description: str) -> None:
        self.description = description


def without_error(value: Any) -> Any:
    if type(value) is CellError:
        # A new one, since an exception that is raised again keeps all its tracebacks.
        raise CellError(value.code)
    return value


def typed_cell_number(text: str) -> float | None:
    """The number that Excel makes of a text, such as `$1,200.50`, `(3)`, `15%` or a date."""
    text = text.strip(" ")
    if len(text) > 100:
        return None
    in_brackets = text[:1] == "(" and text[-1:] == ")"
    match = re.fullmatch(TYPED_NUMBER, text[1:-1] if in_brackets else text)
    if not match or (match[1] and match[2]):
        return typed_serial(text)
    number = float(match[3].replace(",", "")) / (100 if match[4] else 1)
    if math.isinf(number):
        return None
    return -number if in_brackets or "-" in match[1] + match[2] else number


def to_cell_number(value: Any) -> float:
    if type(value) is float:
        return value
    if type(value) is not str:
        return float(without_error(value) or 0)
    number = typed_cell_number(value)
    if number is None:
        raise CellError
    return number


def to_cell_integer(value: Any) -> int:
    return int(fifteen_digits(to_cell_number(value)))


def to_cell_text(value: Any) -> str:
    if type(value) is str:
        return value
    if type(value) is float:
        return general_number_text(value)
    return "" if without_error(value) is None else str(value).upper()


def to_cell_truth(value: Any) -> bool:
    if type(value) is not str:
        return bool(without_error(value))
    if value.upper() not in ("TRUE", "FALSE"):
        raise CellError
    return value.upper() == "TRUE"


def is_true_value(value: Any) -> bool:
    """Whether a conditional rule with this result applies."""
    return type(value) in (bool, float) and bool(value)


def fifteen_digits(number: float) -> float:
    """Excel keeps 15 digits, so that 0.1+0.2 is 0.3."""
    return number if number % 1 == 0 else float(f"{number:.15g}")


def general_number_text(number: float) -> str:
    text = f"{number + 0.0:.15G}"
    if "E" not in text:
        return text
    digits, exponent = text.lstrip("-").replace(".", "").split("E")
    power = int(exponent)
    plain = digits.ljust(power + 1, "0") if power > 0 else "0." + "0" * (-power - 1) + digits
    if len(plain) > 20:
        return text
    return "-" + plain if number < 0 else plain


def round_cell_number(number: float, places: int = 0, carry: float = 0.5) -> float:
    """Round as in decimal, away from zero from `carry` on: 0.5 for ROUND, 1 for ROUNDDOWN, 0 for ROUNDUP."""
    places = max(-308, min(places, 308))
    scale = 10.0 ** abs(places)
    scaled = abs(number) * scale if places >= 0 else abs(number) / scale
    if scaled >= 1e15:
        return number
    whole, rest = divmod(fifteen_digits(scaled), 1)
    if rest > 0 and rest >= carry:
        whole += 1
    return math.copysign(whole / scale if places >= 0 else whole * scale, number) + 0.0


def cell_value_key(value: Any) -> tuple[int, Any]:
    """A key by which values match and sort: numbers, then text without its case, truth values, errors and blanks."""
    if type(value) is float:
        return 0, fifteen_digits(value)
    if type(value) is str:
        return 1, value.lower()
    if type(value) is bool:
        return 2, value
    return (4, 0) if value is None else (3, value.code)


def compare_cell_values(left: Any, right: Any) -> int:
    """-1, 0 or 1. An empty cell is 0, "" or FALSE, as the other value needs."""
    left, right = without_error(left), without_error(right)
    if left is None and right is not None:
        left = type(right)()
    if right is None and left is not None:
        right = type(left)()
    first, second = cell_value_key(left), cell_value_key(right)
    return (first > second) - (first < second)


def checked_cell_value(result: Any) -> Any:
    """A function's result as a cell can hold it."""
    if type(result) is int:
        return float(result)
    if type(result) is float and not math.isfinite(result):
        return CellError("#NUM!")
    if type(result) is str and len(result) > CELL_TEXT_LIMIT:
        return CellError()
    return result
