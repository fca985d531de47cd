"""Rules on what may be typed, and on which rows are shown."""

from collections.abc import Iterator
from dataclasses import replace

from reac.drafting.choices import Choice, Reading
from reac.drafting.cues import PROOF, SIGN, AnyOf, Gives, If, Says, Unless
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.readings import absent, fits, same_as
from reac.runtime.reading.cell_address import column_letters, split_range


def validation(sheet: Sheet) -> Iterator[Choice]:
    if not sheet.has_changed("validation_rules"):
        return
    pointer = f"{sheet.pointer}/validation_rules"
    rules = [
        rule for rule in sheet.after.get("validation_rules", ()) if rule not in sheet.before.get("validation_rules", ())
    ]
    if not rules:
        return
    loose = []
    for key in ("prompt", "message"):
        given = AnyOf((Says("sheet_message"), *(Gives(rule[key]) for rule in rules if key in rule)))
        loose.append(If(Unless(given), f"{pointer}/*/{key}"))
    lists = [f"{pointer}/*/choices"] if any("choices" in rule for rule in rules) else []
    check = same_as([pointer], **{"except": loose}, unordered=[If(Unless(Says("order")), each) for each in lists])
    strict = Reading(name="exact", text="the same rule", checks=[check], excepts=[pointer], prior=SIGN)
    readings = [replace(strict, cues=[Says("sheet_rejecting", PROOF)])]
    if all(rule.get("type") == "list" for rule in rules):
        offering = {**check, "except": [*loose, f"{pointer}/*/alert"]}
        text = "the same list, whether or not it refuses other values"
        readings.append(replace(strict, name="offers", text=text, checks=[offering], prior=PROOF))
    question = f'What is required of the validation on "{sheet.name}"?'
    yield sheet.book.choice("validation", question, readings, sheet.edits_of("validation_rules"), topic="validation")


def filters(sheet: Sheet) -> Iterator[Choice]:
    keys = ("filter", "filter_criteria", "hidden_rows")
    buttons, criteria, hidden = (f"{sheet.pointer}/{key}" for key in keys)
    edits = [edit for key in keys for edit in sheet.edits_of(key)]
    question = f'What is required of the filter on "{sheet.name}"?'
    if sheet.has_changed("filter_criteria") and "filter_criteria" in sheet.after:
        rows = [same_as([hidden], id="rows shown")] if "hidden_rows" in sheet.after else []
        excepts = [buttons, criteria, hidden]
        cues = [Says("sheet_filter", PROOF)]
        readings = [
            Reading(name="filter", text="that filter", checks=[same_as([criteria]), *rows], excepts=excepts, cues=cues)
        ]
        if rows:
            if_any = {"kind": "any_of", "checks": [same_as([criteria]), absent(criteria)]}
            text = "those rows shown, by that filter or by hiding the rest"
            readings.append(Reading(name="rows", text=text, checks=[if_any, *rows], excepts=excepts, prior=SIGN))
        yield sheet.book.choice("filter", question, readings, edits, topic="filters")
    elif sheet.has_changed("filter") and "filter" in sheet.after and "filter" not in sheet.before:
        # How far down the buttons' range goes is the program's choice.
        top, left, _, right = split_range(sheet.after["filter"])
        start = f"{column_letters(left)}{top}:{column_letters(right)}"
        check = fits(buttons, {"starts_with": start}) if ":" in sheet.after["filter"] else same_as([buttons])
        there = Reading(name="exact", text="buttons on those headings", checks=[check], excepts=[buttons])
        means = Reading(
            name="free", text="not asked for", excepts=[buttons], prior=SIGN, frees="a way to sort or find rows"
        )
        readings = [replace(there, cues=[Says("sheet_filter", PROOF)]), means]
        yield sheet.book.choice("filter buttons", question, readings, sheet.edits_of("filter"), topic="filter buttons")
