"""How closely a number format may have been asked for: by its code, or by its kind and its decimals."""

import re
from collections.abc import Iterator

from reac.drafting.choices import Json
from reac.drafting.cues import PROOF, SIGN, AnyOf, Cue, Gives, If, Says
from reac.drafting.propose.values import Demand
from reac.drafting.propose.workbooks.readings import CLOSEST, NO_VALUE, says_any
from reac.formats.sheets.reader.cell_values import date_kind

_CURRENCY_SIGNS = "$€£¥₹₩₽₺₪"
_USUAL_SIGNS = "$€£"
_FIGURE = re.compile(rf"[{_CURRENCY_SIGNS} ]*(?P<grouping>#,#)?#*0(?:\.(?P<decimals>0+))?[{_CURRENCY_SIGNS}% ]*")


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
    if has_kind(code):
        yield Demand("exact", code, exact, [_gives_code(code), Says("sheet_same_look", CLOSEST)], prior=-SIGN)
        yield Demand("kind", f"any format of the kind of {code}", _kind_match(code), [asked])
    else:
        yield Demand("exact", code, exact, [asked])


def has_kind(code: str) -> bool:
    """Whether it is a percentage, money or a plain number. Any other has nothing to go by but what it shows."""
    return bool(_FIGURE.fullmatch(code.partition(";")[0]))


def _kind_match(code: str) -> Json:
    positive, _, negative = code.partition(";")
    figure = _FIGURE.fullmatch(positive)
    assert figure is not None
    match: Json
    if signs := [sign for sign in _CURRENCY_SIGNS if sign in positive]:
        is_named = AnyOf((Gives(signs[0]), Says("sheet_currency_name")))
        match = {"any_of": If(is_named, _containing(signs[0]), _containing(signs[0] + _USUAL_SIGNS))}
    elif "%" in positive:
        match = {"contains": "%"}
    else:
        match = {"contains": "0", "not": {"any_of": _containing("%" + _USUAL_SIGNS)}}
    decimals = "." + (figure["decimals"] or "")
    precise: Json = {"contains": decimals} if figure["decimals"] else {}
    details = [If(Says("sheet_decimals"), {**precise, "not": {"contains": decimals + "0"}})]
    if figure["grouping"]:
        details.append(If(Says("sheet_thousands"), {"contains": "#,#"}))
    details += [If(Says("sheet_negatives"), {"contains": mark}) for mark in ("(", "[Red]") if mark in negative]
    return {**match, "all_of": If(AnyOf(tuple(detail.cue for detail in details)), details)}


def _containing(marks: str) -> list[Json]:
    return [{"contains": mark} for mark in dict.fromkeys(marks)]
