"""Values that are nearly right."""

import os
import re
from collections.abc import Iterator
from typing import Any

from reac.runtime.values import as_number

_OPPOSITES = [("true", "false"), ("yes", "no"), ("on", "off"), ("center", "right"), ("bullet", "number")]
_OTHER = {a: b for pair in _OPPOSITES for a, b in (pair, pair[::-1])} | {"justify": "right", "middle": "bottom"}
_NUMERAL = re.compile(r"-?[0-9]+([.,][0-9]+)?")


def new_span(text: str, before: Any) -> tuple[int, int]:
    """Where the words stand that were not there before; the whole text if there are none."""
    if not isinstance(before, str):
        return 0, len(text)
    start = len(os.path.commonprefix([text, before]))
    end = len(text) - len(os.path.commonprefix([text[start:][::-1], before[start:][::-1]]))
    while 0 < start < len(text) and text[start - 1 : start + 1].isalnum():
        start -= 1
    while 0 < end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    start += len(text[start:end]) - len(text[start:end].lstrip())
    return (start, end) if any(c.isalnum() for c in text[start:end]) else (0, len(text))


def is_numeral(value: Any) -> bool:
    return type(value) in (int, float) or (isinstance(value, str) and _NUMERAL.fullmatch(value) is not None)


def near_misses(value: Any, before: Any = None, tolerance: float = 0) -> Iterator[tuple[str, Any]]:
    """Other values of the same type, each with a word for how it differs. There is always one."""
    if isinstance(value, bool):
        yield "flipped", not value
    elif tolerance and (number := as_number(value)) is not None:
        outside = number + (int(tolerance) + 1 if isinstance(number, int) and tolerance >= 1 else tolerance * 1.1)
        yield "tolerance", str(outside) if isinstance(value, str) else outside
    elif isinstance(value, int | float):
        yield "digit", value + 1 if isinstance(value, int) or abs(value) < 1e15 else value * 2
    elif not isinstance(value, str):
        yield "filled", "other"
    else:
        yield _misspelled(str.__str__(value), before)
    if is_numeral(value) and str(value).strip("0.,-"):
        yield from _misscaled(value)


def _misspelled(text: str, before: Any) -> tuple[str, str]:
    start, end = new_span(text, before)
    part = text[start:end]
    if other := _OTHER.get(part.lower()):
        return "flipped", text[:start] + (other.title() if part.istitle() else other) + text[end:]
    for how, alphabet in (("digit", "0123456789"), ("letter", "abcdefghijklmnopqrstuvwxyz")):
        if places := [at for at in range(start, end) if text[at].lower() in alphabet]:
            at = places[-1 if how == "digit" else len(places) // 2]
            wrong = alphabet[alphabet.index(text[at].lower()) - 1]
            if how == "digit":
                wrong = "8" if text[at] == "9" else str(int(text[at]) + 1)
            return how, text[:at] + (wrong.upper() if text[at].isupper() else wrong) + text[at + 1 :]
    return "letter", text[:start] + "x" + text[start + 1 :]


def _misscaled(value: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, str):
        yield "sign", -value
        yield from [("decimal-point", value * 10)] if abs(value) < 1e300 else []
        return
    yield "sign", value[1:] if value[0] == "-" else f"-{value}"
    moved = re.sub(r"([.,])([0-9])", r"\2\1", value).rstrip(".,")
    yield "decimal-point", f"{value}0" if moved == value else re.sub(r"^(-?)0(?=[0-9])", r"\1", moved)


def other_value(value: Any) -> Any:
    return next(near_misses(value))[1]
