"""A matcher's options: steps that take the noise out of a value, and judges of how close two values are."""

from __future__ import annotations

import math
import re
import unicodedata
from typing import Any, Callable, Optional, Sequence

from reac.runtime.matching.typography import INVISIBLE_MARKS
from reac.runtime.values import ABSENT, as_number, equal

Steps = Sequence[Callable[[Any], Any]]
# Its answer, or None where it does not apply to these values.
Judge = Callable[[Any, Any, Steps], Optional[bool]]


def normalised(value: Any, steps: Steps) -> Any:
    for step in steps:
        value = step(value)
    return value


def alike(found: Any, wanted: Any, steps: Steps = (), judge: Judge | None = None) -> bool:
    verdict = judge(found, wanted, steps) if judge else None
    if verdict is not None:
        return verdict
    if isinstance(found, dict) and isinstance(wanted, dict):
        blank = dict.fromkeys([*wanted, *found], ABSENT)
        found, wanted = {**blank, **found}, {**blank, **wanted}
        return all(alike(found[key], wanted[key], steps, judge) for key in blank)
    if isinstance(found, list) and isinstance(wanted, list):
        return len(found) == len(wanted) and all(alike(a, b, steps, judge) for a, b in zip(found, wanted))
    return equal(found, wanted) or equal(normalised(found, steps), normalised(wanted, steps))


def empty_is_absent(value: Any) -> Any:
    return None if value is ABSENT or value == "" else value


def as_boolean(value: Any) -> Any:
    if isinstance(value, str):
        return {"1": True, "true": True, "0": False, "false": False}.get("".join(value), value)
    if value is ABSENT or value in (None, 0, 1):
        return value == 1
    return value


def text_before(mark: str) -> Callable[[Any], Any]:
    return lambda value: value.partition(mark)[0].strip() if isinstance(value, str) else value


def trim_lines(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    lines = value.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(line.rstrip() for line in lines).strip()


def ignore_case(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value


# A sign counts where no word touches it. Commas count where they group thousands.
NUMBER_IN_TEXT = (
    r"(?:(?<![\w.-])([-\u2010-\u2013\u2212])([$\u20ac\u00a3\u00a5]?))?"
    r"((?<![\w.])(?=\.[0-9])|[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)((?:\.[0-9]+)*)"
)


def plain_number(whole: str, fraction: str) -> str:
    """`1,200` and `.50` give `1200.5`. Versions and dates, with several points, stay as they are."""
    if fraction.count(".") == 1:
        fraction = fraction.rstrip("0").rstrip(".")
    return (whole.replace(",", "") or "0") + fraction


def loose(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    visible = re.sub(INVISIBLE_MARKS, "", value)
    pieces = re.split(NUMBER_IN_TEXT, unicodedata.normalize("NFC", visible.casefold()))
    text = ""
    for at in range(0, len(pieces), 5):
        # Unicode 3.2 is the one table that every Python has.
        words = "".join(c for c in pieces[at] if c in "%#&@_" or unicodedata.ucd_3_2_0.category(c)[0] != "P")
        # Numbers that only punctuation parts stay two: 1:30 is not 130.
        text += words or " "
        if at + 1 < len(pieces):
            sign, currency, whole, fraction = pieces[at + 1 : at + 5]
            text += ("-" + currency if sign else "") + plain_number(whole, fraction)
    return " ".join(text.split())


def within(tolerance: float) -> Judge:
    def judge(found: Any, wanted: Any, steps: Steps) -> bool | None:
        from fractions import Fraction

        a, b = as_number(found), as_number(wanted)
        if a is None or b is None:
            return None
        # As decimals, so that 1.1 is within 0.1 of 1.
        return abs(Fraction(str(a)) - Fraction(str(b))) <= Fraction(str(tolerance))

    return judge


FLOAT_NOISE = 1e-9


def is_residue(number: float) -> bool:
    """Whether it is what is left when floats cancel: tiny, and of few bits, as 6.6e-34 is not."""
    if abs(number) > FLOAT_NOISE:
        return False
    bits = math.frexp(number)[0] * 4096
    return abs(bits - round(bits)) < 1e-9


def is_noise_apart(a: float, b: float) -> bool:
    """Whether both stand for zero, of which no share is any margin."""
    if a == 0 or b == 0:
        return abs(a or b) <= FLOAT_NOISE
    return is_residue(a) and is_residue(b)


def within_share(share: float) -> Judge:
    def judge(found: Any, wanted: Any, steps: Steps) -> bool | None:
        from fractions import Fraction

        # A numeral in a plain string may be a code. A CSV cell has a type of its own.
        a, b = (None if type(value) is str else as_number(value) for value in (found, wanted))
        if a is None or b is None:
            return None
        if a == b or is_noise_apart(a, b):
            return True
        return abs(Fraction(str(a)) - Fraction(str(b))) <= Fraction(str(share)) * abs(Fraction(str(b)))

    return judge


def within_km(limit: float) -> Judge:
    def point(value: Any) -> list[float] | None:
        if not isinstance(value, list) or len(value) != 2:
            return None
        latitude, longitude = map(as_number, value)
        if latitude is None or longitude is None or abs(latitude) > 90 or abs(longitude) > 360:
            return None
        return [math.radians(latitude), math.radians(longitude)]

    def judge(found: Any, wanted: Any, steps: Steps) -> bool | None:
        a, b = point(found), point(wanted)
        if a is None or b is None:
            return None
        arc = math.sin((a[0] - b[0]) / 2) ** 2 + math.cos(a[0]) * math.cos(b[0]) * math.sin((a[1] - b[1]) / 2) ** 2
        return round(2 * 6371.0088 * math.asin(min(1.0, math.sqrt(arc))), 6) <= limit

    return judge


def set_items(value: Any, separator: str, steps: Steps) -> list[Any] | None:
    if isinstance(value, str):
        return [item.strip() for item in value.split(separator) if item.strip()]
    if isinstance(value, list):
        return list(value)
    return [] if normalised(value, steps) is None else None


def as_set(separator: str) -> Judge:
    def judge(found: Any, wanted: Any, steps: Steps) -> bool | None:
        left, expected = set_items(found, separator, steps), set_items(wanted, separator, steps)
        if left is None or expected is None:
            return None
        if len(left) != len(expected):
            return False
        for item in expected:
            index = next((index for index, other in enumerate(left) if alike(other, item, steps)), None)
            if index is None:
                return False
            del left[index]
        return True

    return judge
