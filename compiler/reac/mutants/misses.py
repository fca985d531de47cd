"""Values that are nearly right, and values that are nothing like it, for each role that a place may have."""

import re
import string
from collections.abc import Iterator
from typing import Any

from reac.changes.wording import new_span
from reac.formats.shape import Role
from reac.mutants.spots import Spot, is_numeral
from reac.runtime.values import ABSENT, as_number

_OPPOSITES = [("true", "false"), ("yes", "no"), ("on", "off")]
_OPPOSITE = {a: b for pair in _OPPOSITES for a, b in (pair, pair[::-1])}
_OTHER_OPERATOR = {"<": ">", ">": "<", "*": "+", "/": "*", "+": "-", "-": "+"}
# What a formula quotes is skipped.
_QUOTED = r""""[^"]*"|'[^']*'"""
_DAY = re.compile(r"(?<=\d{4}-\d\d-)\d\d")
_HOUR = re.compile(r"(?<![\d:+-])\d\d(?=:\d\d)")
_HEX_COLOUR = re.compile(r"(#?)[0-9a-fA-F]{6}")
_JUNK_NUMBER = 987654


def near_misses(spot: Spot, tolerance: float = 0) -> list[tuple[str, Any]]:
    """Other values of its sort, each with a word for how it differs, the most telling first. There is always one."""
    misses = [(how, value) for how, value in _misses(spot, tolerance) if value is ABSENT or value != spot.value]
    unlike_seed = [(how, value) for how, value in misses if value != spot.before]
    return unlike_seed or misses or [("other", other_value(spot.value))]


def junk(spot: Spot) -> list[Any]:
    """What nobody would accept: a place that takes all of these takes anything."""
    value, role = spot.value, spot.site.role
    if spot.is_formula:
        return [f"={_JUNK_NUMBER}"]
    if role is Role.FORMULA:
        return [re.sub(r"[^!]*$", "ZZ998:ZZ999", str(value), count=1)]
    if role is Role.MEASURE and type(value) in (int, float):
        return [type(value)(value / 50), abs(value) * 50 + 500]
    if role is not Role.CONTENT or isinstance(value, bool):
        return [value for _, value in near_misses(spot)]
    if is_numeral(value):
        numbers = [-_JUNK_NUMBER, _JUNK_NUMBER]
        return list(map(str, numbers)) if isinstance(value, str) else numbers
    return ["junk"]


def nothing(spot: Spot) -> Any:
    """What the place holds when it is left empty. A database has null for that, and a view may leave the key out."""
    format = spot.site.format
    if isinstance(spot.value, str) or not spot.path or isinstance(spot.path[-1], int):
        return ""
    return None if format.tables and not format.shape.is_typed else ABSENT


def other_value(value: Any) -> Any:
    return next(_content_misses(value, None, 0))[1]


def _misses(spot: Spot, tolerance: float) -> Iterator[tuple[str, Any]]:
    value, place = spot.value, spot.site.place
    if place.role is Role.FORMULA and isinstance(value, str):
        yield from _formula_misses(value)
        formulas = spot.site.format.formulas
        _, mistakes = formulas.variants(value) if formulas and spot.is_formula else ((), ())
        yield from ((f"mistake-{number}", mistake) for number, mistake in enumerate(mistakes, 1))
    elif place.role is Role.SETTING and value is True and False not in place.choices:
        # A view leaves out a flag that is off.
        yield "flipped", ABSENT
    elif len(place.choices) > 1:
        yield from [("flipped", choice) for choice in place.choices if choice not in (value, spot.before)][:1]
        yield from [("flipped", choice) for choice in place.choices if choice != value][:1]
    elif place.role is Role.COLOUR and isinstance(value, str):
        yield from _other_colours(value)
    elif place.role is Role.MEASURE and type(value) in (int, float):
        yield "digit", value + max(10, abs(value))
        if value > 4:
            yield "half", value // 2 if isinstance(value, int) else value / 2
    elif place.role is Role.DIGEST:
        yield "other", value[::-1]
    elif isinstance(value, str) and (place.role is Role.TIME or _DAY.match(value, 8)):
        yield from _other_times(value)
    else:
        yield from _content_misses(value, spot.before, tolerance)


def _formula_misses(formula: str) -> Iterator[tuple[str, str]]:
    """The last number or row, and the last operator."""
    for how, pattern in (("digit", r"\d+"), ("operator", "<(?!>)|(?<!<)>|[*/+-]")):
        found = [match for match in re.finditer(f"{_QUOTED}|({pattern})", formula) if match[1]]
        if found:
            last = found[-1]
            other = _OTHER_OPERATOR.get(last[1]) or str(int(last[1]) - 1 or 2).replace("-", "")
            yield how, formula[: last.start()] + other + formula[last.end() :]


def _other_colours(colour: str) -> Iterator[tuple[str, str]]:
    """Two with other names than it has, and than each other."""
    match = _HEX_COLOUR.fullmatch(colour)
    digits = colour[-6:] if match else "808080"
    strongest = max(range(3), key=lambda channel: digits[2 * channel : 2 * channel + 2].lower())
    others = [other for channel, other in enumerate(("d02020", "20a020", "2020d0")) if channel != strongest]
    for how, other in zip(("colour", "other-colour"), reversed(others), strict=True):
        yield how, (match[1] if match else "#") + other


def _other_times(text: str) -> Iterator[tuple[str, str]]:
    for how, pattern, last in (("day", _DAY, 28), ("hour", _HOUR, 23)):
        if match := pattern.search(text):
            number = int(match[0])
            other = number + 1 if number < last else number - 1
            yield how, f"{text[: match.start()]}{other:02}{text[match.end() :]}"


def _content_misses(value: Any, before: Any, tolerance: float) -> Iterator[tuple[str, Any]]:
    if isinstance(value, bool):
        yield "flipped", not value
    elif tolerance and (number := as_number(value)) is not None:
        outside = number + (int(tolerance) + 1 if isinstance(number, int) and tolerance >= 1 else tolerance * 1.1)
        yield "tolerance", str(outside) if isinstance(value, str) else outside
    elif isinstance(value, int | float):
        yield "digit", value + 1 if isinstance(value, int) or abs(value) < 1e15 else value / 2
    elif isinstance(value, str):
        yield _misspelled(str.__str__(value), before)
    else:
        yield "filled", "other"
    if is_numeral(value) and str(value).strip("0.,-"):
        yield from _misscaled(value)


def _misspelled(text: str, before: Any) -> tuple[str, str]:
    """In the words that are new."""
    start, end = new_span(text, before)
    new = text[start:end]
    if opposite := _OPPOSITE.get(new.lower()):
        return "flipped", text[:start] + (opposite.title() if new.istitle() else opposite) + text[end:]
    if digits := [at for at in range(start, end) if text[at] in string.digits]:
        at = digits[-1]
        return "digit", text[:at] + ("8" if text[at] == "9" else str(int(text[at]) + 1)) + text[at + 1 :]
    if letters := [at for at in range(start, end) if text[at] in string.ascii_letters]:
        at = letters[len(letters) // 2]
        wrong = string.ascii_lowercase[string.ascii_lowercase.index(text[at].lower()) - 1]
        return "letter", text[:at] + (wrong.upper() if text[at].isupper() else wrong) + text[at + 1 :]
    return "letter", text[:start] + "x" + text[start + 1 :]


def _misscaled(value: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, str):
        yield "sign", -value
        if abs(value) < 1e300:
            yield "decimal-point", value * 10
        return
    yield "sign", value[1:] if value[0] == "-" else f"-{value}"
    moved = re.sub(r"([.,])([0-9])", r"\2\1", value).rstrip(".,")
    yield "decimal-point", f"{value}0" if moved == value else re.sub(r"^(-?)0(?=[0-9])", r"\1", moved)
