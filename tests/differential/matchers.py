"""Matchers that a given value fits more often than not, and otherwise only just misses."""

import math
import re
from collections.abc import Callable
from typing import Any

from reac.runtime.matching.colours import colour_name
from reac.task.pointers import escape
from tests.differential.dice import NUMBERS, Dice, places
from tests.differential.pointers import as_record, pointer_to

_FLAGS = ("ignore_case", "normalize_whitespace", "trim_lines", "loose", "as_boolean", "empty_is_absent")


def options_for(dice: Dice, value: Any) -> dict[str, Any]:
    options: dict[str, Any] = {flag: dice.chance(0.9) for flag in dice.some(_FLAGS, 2, 0)}
    if dice.chance(0.12):
        options["before"] = dice.pick(" (", ",", "!", dice.awkward())
    if dice.chance(0.7 if isinstance(value, list) and len(value) == 2 else 0.02):
        options["within_km"] = dice.pick(0, 1, 12, 200)
    elif dice.chance(0.5 if _number(value) is not None else 0.05):
        options[dice.pick("tolerance", "tolerance", "relative_tolerance")] = dice.pick(0, 0.1, 0.1, 1)
    elif dice.chance(0.7 if re.match("[0-9]{4}-", str(value)) else 0.05):
        options["as_instant"] = dice.chance(0.9)
    elif dice.chance(0.4 if isinstance(value, list) or "," in str(value) else 0.08):
        options["as_set"] = dice.pick(True, True, ";", " ", dice.awkward(), False)
    return options


def expected(dice: Dice, value: Any, exactly: float = 0.85) -> Any:
    """Something that task.json can hold: the value, or one near it."""
    if any(isinstance(leaf, float) and not math.isfinite(leaf) for _, leaf in places(value)):
        return dice.scalar()
    if hasattr(value, "number") and dice.chance(0.5):
        return _number(str(value).replace(",", "."))
    return value if dice.chance(exactly) else dice.near(value) if dice.chance(0.8) else dice.value(1)


def _number(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,30}(\.[0-9]+)?", value):
        return float(value) if "." in value else int(value)
    return value if type(value) in (int, float) and math.isfinite(value) else None


def matcher_for(dice: Dice, value: Any, view: Any = None, depth: int = 2) -> Any:
    """`view` is given where `value_at` is allowed."""
    if not isinstance(value, dict) and dice.chance(0.15):
        plain = expected(dice, value)
        return {"equals": plain} if isinstance(plain, dict) else plain
    matcher = options_for(dice, value) if dice.chance(0.6) else {}
    for _ in range(dice.pick(1, 1, 1, 1, 2)):
        matcher |= dice.choice(_tests(dice, value, view, depth, 0.6 if matcher else 0.9))()
    return matcher


def _tests(dice: Dice, value: Any, view: Any, depth: int, exactly: float) -> list[Callable[[], dict[str, Any]]]:
    def inner(aptness: float = 0.85) -> Any:
        return matcher_for(dice, value if dice.chance(aptness) else dice.scalar(), view, depth - 1)

    tests: list[Callable[[], dict[str, Any]]] = [
        lambda: {"equals": expected(dice, value, exactly)},
        lambda: {"equals": expected(dice, value, exactly)},
        lambda: {"one_of": [dice.value(1), expected(dice, value, exactly)]},
        lambda: {"empty": (value in (None, "")) == dice.chance(0.8)},
    ]
    if view is not None:
        tests.append(lambda: _value_at(dice, value, view))
    if depth:
        tests.append(lambda: {dice.pick("any_of", "all_of"): [inner() for _ in dice.times(1, 2)]})
        tests.append(lambda: {"not": inner(0.25)})
    if isinstance(value, str) or dice.chance(0.1):
        tests += [lambda: _text_test(dice, str(value), exactly)] * 5
    if _number(value) is not None or dice.chance(0.1):
        name, slack = dice.pick(("at_least", -1), ("above", -1), ("at_most", 1), ("below", 1))
        tests += [lambda: {name: (_number(value) or 0) + slack * dice.pick(0, 0, 1, 1, 1, -1)}] * 4
    if isinstance(value, list) and value:
        tests += [lambda: {"contains": expected(dice, dice.choice(value), exactly)}] * 2
    if isinstance(value, dict | list) and value and depth:
        tests += [lambda: {"where": where_for(dice, value, view, depth - 1)}] * 3
        member = dice.choice(list(value.values()) if isinstance(value, dict) else value)
        tests += [lambda: {dice.pick("every", "some"): matcher_for(dice, member, view, depth - 1)}] * 3
    if dice.chance(0.9 if colour_name(value) else 0.15):
        tests.append(lambda: {"color": dice.pick("", "", "light ", "dark ") + (colour_name(value) or "red")})
    return tests


def _text_test(dice: Dice, text: str, exactly: float) -> dict[str, Any]:
    def needle(part: str) -> str:
        return str(expected(dice, part, exactly)) or "a"

    cut = dice.randint(0, len(text))
    numbers = [float(digits) for digits in re.findall(r"[0-9]{1,30}(?:\.[0-9]+)?", text)]
    return dice.pick(
        {"contains": needle(dice.pick(text[cut // 2 : cut + 1], text.split(",")[0]))},
        {"contains_in_order": [needle(text[:cut]), needle(text[cut - dice.chance(0.3) :])]},
        {"starts_with": needle(text[: cut + 1])},
        {"ends_with": needle(text[cut - 1 :])},
        {"has_words": needle(dice.pick(text[cut // 2 : cut + 1], dice.choice(text.split(" "))))},
        {"has_number": dice.choice(numbers or NUMBERS) * dice.pick(1, 1, 1, 1, -1, 1000)},
        {"numbers_at_most": max(0, len(set(numbers)) - dice.chance(0.3))},
    )


def _value_at(dice: Dice, value: Any, view: Any) -> dict[str, Any]:
    everywhere = list(places(view))
    twins = [(path, other) for path, other in everywhere if other is value]
    path, _ = dice.choice(twins if twins and dice.chance(0.7) else everywhere)
    if dice.chance(0.25):
        return {"value_at": pointer_to(dice, view, path), "times": dice.pick(1, 1.0, 0, -1, 0.5, 1e150)}
    around = {key: dice.pick("", " ", dice.awkward()) for key in ("prefix", "suffix") if dice.chance(0.25)}
    return {"value_at": pointer_to(dice, view, path), **around}


def where_for(dice: Dice, row: Any, view: Any = None, depth: int = 1) -> dict[str, Any]:
    fields = [(path, value) for path, value in places(as_record(row)) if path] or [((dice.key(),), dice.scalar())]
    where = {}
    for path, value in dice.some(fields, dice.pick(1, 2)):
        name = dice.key() if dice.chance(0.05) else str(path[0])
        is_pointer = path[1:] or name.startswith("/") or dice.chance(0.1)
        key = "".join("/" + escape(step) for step in (name, *path[1:])) if is_pointer else name
        where[key] = _cell(dice, value) if dice.chance(0.55) else matcher_for(dice, value, view, depth)
    return where


def _cell(dice: Dice, value: Any) -> Any:
    """A plain value, which is what a verifier hands to SQL."""
    if isinstance(value, dict) and value.keys() & {"blob_hex", "bytes_hex"}:
        return value
    plain = expected(dice, value, 0.8)
    if type(plain) is int and abs(plain) >= 2**53 and dice.chance(0.5):
        return {"integer": str(plain)}
    return {"equals": plain} if isinstance(plain, dict) else plain
