"""What a spreadsheet makes of text that it takes for a number. It drops zeros and digits, and adds none."""

from __future__ import annotations

import re
from typing import Any

from reac.runtime.matching.near_misses import plainly_typed
from reac.runtime.reading.csv_cells import numeral_readings
from reac.runtime.values import as_number

AMOUNT_UNITS = "[%$€£¥]"


def entered_number(text: str, mark: str) -> int | float | None:
    """The number that a spreadsheet reads with this decimal mark, whatever its unit."""
    text = re.sub(AMOUNT_UNITS, "", text).strip() if len(text) <= 40 else ""
    if re.fullmatch(rf"[-+]?[0-9]*[{mark}]?[0-9]+(?:[eE][-+]?[0-9]{{1,2}})?", text):
        return as_number(text.replace(",", "."))
    return min(numeral_readings(text, mark), default=None)


def is_saved_number(text: str, number: float) -> bool:
    """Whether the General format shows the number so: in 11 characters, or with an exponent, or to 15 digits."""
    match = re.fullmatch(r"-?(?:0|[1-9][0-9]{0,39})(?:\.([0-9]{1,20}))?(?:E([-+][0-9]{2}))?", text)
    if not match:
        return False
    fraction = match[1] or ""
    if match[2]:
        place = int(match[2]) - max(5, len(fraction))
    elif fraction and len(text) >= 11:
        place = -len(fraction)
    elif fraction:
        return not fraction.endswith("0") and float(text) == number
    else:
        return int(text) == number or (abs(number) >= 1e15 and int(text) == cut_to_15_digits(number))
    return bool(abs(float(text) - number) <= 0.500001 * 10.0**place)


def cut_to_15_digits(number: float) -> int:
    step: int = 10 ** max(len(str(abs(int(number)))) - 15, 0)
    return abs(int(number)) // step * step * (-1 if number < 0 else 1)


def resembles_resaved(cell: Any, wanted: str) -> bool:
    unit = re.findall(AMOUNT_UNITS, wanted)
    text = plainly_typed(str(cell))
    for mark in ".,":
        number = entered_number(wanted, mark)
        if number is None:
            continue
        if type(cell) in (int, float):
            stored = round(number / 100, 15) if "%" in unit else number
            is_it = cell == stored or (abs(number) >= 1e15 and cell == float(cut_to_15_digits(number)))
        elif unit:
            is_it = re.findall(AMOUNT_UNITS, text) == unit and entered_number(text, mark) == number
        else:
            is_it = (mark == "." or "." not in text) and is_saved_number(text.replace(mark, "."), number)
        if is_it:
            return True
    return False
