"""Rules on what may be typed, and on which rows are shown."""

from collections.abc import Iterator
from dataclasses import replace

from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import PROOF, SIGN, AnyOf, Gives, If, Says, Unless
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.readings import absent, fits, same_as
from reac.runtime.reading.cell_address import column_letters, split_range

_FILTER_KEYS = ("filter", "filter_criteria", "hidden_rows")


def validation(sheet: Sheet) -> Iterator[Choice]:
    olds, news = sheet.before.get("validation_rules", ()), sheet.after.get("validation_rules", ())
    rules = [rule for rule in news if rule not in olds]
    if not rules or not sheet.has_changed("validation_rules"):
        return
    pointer = f"{sheet.pointer}/validation_rules"
    messages = []
    for key in ("prompt", "message"):
        is_given = AnyOf((Says("sheet_message"), *(Gives(rule[key]) for rule in rules if key in rule)))
        messages.append(If(Unless(is_given), f"{pointer}/*/{key}"))
    has_choices = any("choices" in rule for rule in rules)
    unordered = [If(Unless(Says("order")), f"{pointer}/*/choices")] if has_choices else []
    check = same_as([pointer], messages, unordered=unordered)
    strict = Reading(name="exact", text="the same rule", checks=[check], excepts=[pointer], prior=SIGN)
    readings = [replace(strict, cues=[Says("sheet_rejecting", PROOF)])]
    if all(rule.get("type") == "list" for rule in rules):
        offering = same_as([pointer], [*messages, f"{pointer}/*/alert"], unordered=unordered)
        text = "the same list, whether or not it refuses other values"
        readings.append(replace(strict, name="offers", text=text, checks=[offering], prior=PROOF))
    question = f'What is required of the validation on "{sheet.name}"?'
    yield sheet.book.choice("validation", question, readings, sheet.edits_of("validation_rules"), topic="validation")


def filters(sheet: Sheet) -> Iterator[Choice]:
    question = f'What is required of the filter on "{sheet.name}"?'
    if sheet.has_changed("filter_criteria") and "filter_criteria" in sheet.after:
        edits = [edit for key in _FILTER_KEYS for edit in sheet.edits_of(key)]
        yield sheet.book.choice("filter", question, _criteria_readings(sheet), edits, topic="filters")
    elif sheet.has_changed("filter") and "filter" in sheet.after and "filter" not in sheet.before:
        readings = _button_readings(sheet)
        yield sheet.book.choice("filter buttons", question, readings, sheet.edits_of("filter"), topic="filter buttons")


def _criteria_readings(sheet: Sheet) -> Iterator[Reading]:
    _, criteria, hidden = excepts = [f"{sheet.pointer}/{key}" for key in _FILTER_KEYS]
    rows = [same_as([hidden], id="rows shown")] if "hidden_rows" in sheet.after else []
    checks = [same_as([criteria]), *rows]
    yield Reading(name="filter", text="that filter", checks=checks, excepts=excepts, cues=[Says("sheet_filter", PROOF)])
    if rows:
        if_any = {"kind": "any_of", "checks": [same_as([criteria]), absent(criteria)]}
        text = "those rows shown, by that filter or by hiding the rest"
        yield Reading(name="rows", text=text, checks=[if_any, *rows], excepts=excepts, prior=SIGN)


def _button_readings(sheet: Sheet) -> Iterator[Reading]:
    buttons = f"{sheet.pointer}/filter"
    # How far down the buttons' range goes is the program's choice.
    top, left, _, right = split_range(sheet.after["filter"])
    start = f"{column_letters(left)}{top}:{column_letters(right)}"
    check = fits(buttons, {"starts_with": start}) if ":" in sheet.after["filter"] else same_as([buttons])
    cues = [Says("sheet_filter", PROOF)]
    yield Reading(name="exact", text="buttons on those headings", checks=[check], excepts=[buttons], cues=cues)
    yield Reading(name="free", text="not asked for", excepts=[buttons], prior=SIGN, frees="a way to sort or find rows")


def filter_buttons(sheet: Sheet) -> list[str]:
    """For an `except`. They are one way to sort or to find rows, and do no harm if they stay."""
    return [] if "filter" in sheet.before or "filter" in sheet.after else [f"{sheet.pointer}/filter"]
