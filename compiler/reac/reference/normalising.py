"""When two values are alike under a matcher's options."""

import math
import re
import unicodedata
from dataclasses import replace
from decimal import Context, Decimal
from typing import Any

from reac.reference.places import collapsed, json_equal
from reac.runtime.matching.instants import instant_of
from reac.runtime.matching.normalising import NUMBER_IN_TEXT, is_noise_apart
from reac.runtime.matching.typography import INVISIBLE_MARKS
from reac.runtime.reading.csv_cells import CsvCell
from reac.runtime.values import ABSENT
from reac.task.matchers import Options

_NUMERAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_EXACT = Context(prec=9000)


def number_in(value: Any) -> int | float | None:
    """A finite number, also from a decimal numeral in a string."""
    if isinstance(value, CsvCell):
        return value.number()
    if isinstance(value, str) and len(value) <= 400 and _NUMERAL.fullmatch(value):
        value = float(value) if set(value) & set(".eE") else int(value)
    return value if type(value) is int or (type(value) is float and not math.isinf(value)) else None


def plain_numeral(match: re.Match[str]) -> str:
    """A match of NUMBER_IN_TEXT, without its sign, its grouping and the zeros that end its fraction."""
    numeral = (match[3].replace(",", "") or "0") + match[4]
    return re.sub(r"\.?0*$", "", numeral) if numeral.count(".") == 1 else numeral


def _without_punctuation(text: str) -> str:
    kept = [c for c in text if c in "%#&@_" or not unicodedata.ucd_3_2_0.category(c).startswith("P")]
    return "".join(kept) or " "


def _loose(text: str) -> str:
    text = unicodedata.normalize("NFC", re.sub(INVISIBLE_MARKS, "", text).casefold())
    pieces, at = [], 0
    for match in re.finditer(NUMBER_IN_TEXT, text):
        pieces += [
            _without_punctuation(text[at : match.start()]),
            f"-{match[2]}" if match[1] else "",
            plain_numeral(match),
        ]
        at = match.end()
    return " ".join("".join([*pieces, _without_punctuation(text[at:])]).split())


def normalised(value: Any, options: Options) -> Any:
    if options.empty_is_absent and (value is ABSENT or value == ""):
        value = None
    if options.as_boolean:
        plain = str.__str__(value) if isinstance(value, str) else value
        if plain in (1, "1", "true"):
            return True
        if plain in (0, "0", "false", None, ABSENT):
            return False
    if not isinstance(value, str):
        return value
    if options.before is not None:
        value = value.split(options.before)[0].strip()
    if options.trim_lines:
        value = "\n".join(map(str.rstrip, value.replace("\r\n", "\n").replace("\r", "\n").split("\n"))).strip()
    if options.normalize_whitespace:
        value = collapsed(value)
    if options.ignore_case:
        value = value.casefold()
    return _loose(value) if options.loose else value


def items_of(value: Any, options: Options) -> list[Any] | None:
    if isinstance(value, str):
        return [item for item in map(str.strip, value.split(options.as_set)) if item]
    if isinstance(value, list):
        return value
    return [] if normalised(value, options) is None else None


def _on_sphere(value: Any) -> tuple[float, float, float] | None:
    if not isinstance(value, list) or len(value) != 2:
        return None
    latitude, longitude = map(number_in, value)
    if latitude is None or longitude is None or abs(latitude) > 90 or abs(longitude) > 360:
        return None
    north, east = math.radians(latitude), math.radians(longitude)
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)


def judged(found: Any, wanted: Any, options: Options) -> bool | None:
    """The answer of the options' judge; None if none applies to these values."""
    if options.tolerance is not None:
        a, b = number_in(found), number_in(wanted)
        if a is not None and b is not None:
            return _EXACT.subtract(Decimal(str(a)), Decimal(str(b))).copy_abs() <= Decimal(str(options.tolerance))
    if options.relative_tolerance is not None and str not in (type(found), type(wanted)):
        a, b = number_in(found), number_in(wanted)
        if a is not None and b is not None:
            gap = _EXACT.subtract(Decimal(str(a)), Decimal(str(b))).copy_abs()
            margin = _EXACT.multiply(Decimal(str(options.relative_tolerance)), Decimal(str(b))).copy_abs()
            return a == b or gap <= margin or is_noise_apart(a, b)
    if options.as_instant and instant_of(found) and instant_of(wanted):
        return instant_of(found) == instant_of(wanted)
    if options.within_km is not None:
        here, there = _on_sphere(found), _on_sphere(wanted)
        if here and there:
            return round(2 * 6371.0088 * math.asin(min(1, math.dist(here, there) / 2)), 6) <= options.within_km
    if options.as_set is not None:
        ours, theirs = items_of(found, options), items_of(wanted, options)
        if ours is not None and theirs is not None:
            return len(ours) == len(theirs) and _have_same_counts(ours, theirs, options)
    return None


def _have_same_counts(found: list[Any], wanted: list[Any], options: Options) -> bool:
    def count(item: Any, items: list[Any]) -> int:
        return sum(alike_items(other, item, options) for other in items)

    return all(count(item, found) == count(item, wanted) for item in wanted)


def alike_items(found: Any, wanted: Any, options: Options) -> bool:
    return alike(found, wanted, replace(options, as_set=None))


def alike(found: Any, wanted: Any, options: Options) -> bool:
    verdict = judged(found, wanted, options)
    if verdict is not None:
        return verdict
    if isinstance(found, dict) and isinstance(wanted, dict):
        # An archive entry's own `get` refuses a null view, which is for pointers alone.
        pairs = ((dict.get(found, key, ABSENT), dict.get(wanted, key, ABSENT)) for key in wanted | found)
        return all(alike(a, b, options) for a, b in pairs)
    if isinstance(found, list) and isinstance(wanted, list):
        return len(found) == len(wanted) and all(alike(a, b, options) for a, b in zip(found, wanted, strict=True))
    return json_equal(found, wanted) or json_equal(normalised(found, options), normalised(wanted, options))
