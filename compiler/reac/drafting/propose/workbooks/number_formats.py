"""How closely a number format may have been asked for: by its code, or by its kind and its decimals."""

import re
from collections.abc import Iterator
from typing import Any

from reac.drafting.cues import PROOF, AnyOf, Cue, Gives, If, Says
from reac.drafting.propose.workbooks.readings import CLOSER, CLOSEST, NO_VALUE, Demand, says_any
from reac.formats.sheets.reader.cell_values import date_kind

_CURRENCY_SIGNS = "$€£¥₹₩₽₺₪"


def asks_for_format(code: str | None) -> Cue:
    """Words that speak of this format."""
    if code is None:
        return says_any("sheet_number_format", "sheet_formatting")
    kind = _kind(code)
    figures = () if kind in ("sheet_date_format", "sheet_as_text") else (Says("sheet_decimals"),)
    return AnyOf((Says(kind), _gives_code(code), *figures), PROOF)


def _gives_code(code: str) -> Cue:
    """A bare `0` or `0.00` in a prompt is more likely a number."""
    return AnyOf(() if re.fullmatch(r"[0-9.]+", code) else (Gives(code),), CLOSEST)


def _kind(code: str) -> str:
    """The class of the words for it."""
    if date_kind(code):
        return "sheet_date_format"
    if code == "@":
        return "sheet_as_text"
    if "%" in code:
        return "sheet_percentage"
    return "sheet_currency" if any(sign in code for sign in _CURRENCY_SIGNS) else "sheet_number_format"


def format_demands(code: str | None) -> Iterator[Demand]:
    asked = asks_for_format(code)
    if code is None:
        yield Demand("exact", "no number format", NO_VALUE, [asked])
        return
    exact = {"equals": code, "ignore_case": True}
    tests = _tests_of_kind(code)
    if tests:
        yield Demand("exact", code, exact, [_gives_code(code), Says("sheet_same_look", CLOSER)])
        yield Demand("kind", f"any format of the kind of {code}", {"all_of": tests}, [asked])
    else:
        yield Demand("exact", code, exact, [asked])


def has_kind(code: str) -> bool:
    return bool(_tests_of_kind(code))


def _tests_of_kind(code: str) -> list[Any]:
    """What makes a format a percentage, money or a plain number. Any other has no kind but its code."""
    positive = code.partition(";")[0]
    signs = [sign for sign in _CURRENCY_SIGNS if sign in positive]
    figure = re.fullmatch(rf"[{_CURRENCY_SIGNS} ]*(#,#)?#*0(?:\.(0+))?[{_CURRENCY_SIGNS}% ]*", positive)
    if figure is None:
        return []
    if signs:
        any_sign = {"any_of": [{"contains": sign} for sign in dict.fromkeys([*signs, *_CURRENCY_SIGNS[:4]])]}
        is_named = AnyOf((Gives(signs[0]), Says("sheet_currency_name")))
        tests: list[Any] = [If(is_named, {"contains": signs[0]}, any_sign)]
    elif "%" in positive:
        tests = [{"contains": "%"}]
    else:
        tests = [{"contains": "0", "not": {"any_of": [{"contains": mark} for mark in "%$€£E/"]}}]
    decimals = "." + (figure[2] or "")
    precise = {"not": {"contains": decimals + "0"}} | ({"contains": decimals} if figure[2] else {})
    tests.append(If(Says("sheet_decimals"), precise))
    if figure[1]:
        tests.append(If(Says("sheet_thousands"), {"contains": "#,#"}))
    negative = code.partition(";")[2]
    for mark in ("(", "[Red]"):
        if mark in negative:
            tests.append(If(Says("sheet_negatives"), {"contains": mark, "ignore_case": True}))
    return tests
