"""The words of version 2, aimed at what a file holds in the end state."""

from typing import Any

from reac.runtime.reading.cell_address import column_letters
from tests.differential.checks import Check, table_of
from tests.differential.dice import Dice, places
from tests.differential.matchers import matcher_for, options_for
from tests.differential.pointers import as_record, pointer_to
from tests.differential.subjects import Subject

STATES = ("seed", "reference")


def cell_range(dice: Dice) -> str:
    left, top = dice.randint(1, 3), dice.randint(1, 6)
    last = f"{column_letters(left + dice.randint(0, 2))}{top + dice.randint(0, 6)}"
    return f"{column_letters(left)}{top}:{last}"


def relative(dice: Dice) -> Check:
    bound = {dice.pick("above", "below", "at_least", "at_most"): dice.choice(STATES)}
    either = {"any_of": [{"as_in": state} for state in STATES]}
    return dice.pick({"as_in": dice.choice(STATES)}, {"as_in": "reference"}, either, bound, bound | {"tolerance": 1})


def pattern(dice: Dice, view: Any) -> tuple[str, Any]:
    path, value = dice.choice(list(places(view)))
    if path[:1] == ("sheets",) and path[2:3] == ("cells",) and len(path) > 3 and dice.chance(0.7):
        cells = dice.pick(cell_range(dice), cell_range(dice), "B:B", "2:3")
        return "/".join([pointer_to(dice, view, path[:3]), cells, *map(str, path[4:])]), value
    return pointer_to(dice, view, path, is_pattern=True), value


def _values_match(dice: Dice, subject: Subject) -> Check:
    pointer, value = pattern(dice, subject.end_view)
    match = relative(dice) if dice.chance(0.5) else matcher_for(dice, value, subject.end_view)
    return {"kind": "values_match", "pointer": pointer, "match": match}


def _relative_value(dice: Dice, subject: Subject) -> Check:
    path, _ = dice.choice(list(places(subject.end_view)))
    return {"kind": "value_matches", "pointer": pointer_to(dice, subject.end_view, path), "match": relative(dice)}


def _added_member(dice: Dice, subject: Subject) -> Check:
    arrays = [path for path, value in places(subject.end_view) if isinstance(value, list)] or [()]
    pointer = pointer_to(dice, subject.end_view, dice.choice(arrays)) + "/[added]"
    return dice.pick({"kind": "value_absent"}, {"kind": "value_matches", "match": {"empty": False}}) | {
        "pointer": pointer
    }


def _same_rows(dice: Dice, subject: Subject) -> Check:
    table, rows = table_of(dice, subject)
    check = {"kind": "same_rows", **table}
    record = as_record(dice.choice(rows or [{}]))
    columns = list(record) if isinstance(record, dict) else []
    if subject.format == "sheets" and dice.chance(0.4):
        return check | {"range": cell_range(dice)}
    if columns and dice.chance(0.4):
        check["columns"] = columns = dice.some(columns, 2, 1)
    if columns and dice.chance(0.5):
        check["sorted_by"] = dice.some(columns, 2, 1)
    return check | ({"match": options_for(dice, dice.word())} if dice.chance(0.3) else {})


def _labelled_values(dice: Dice, subject: Subject) -> Check:
    table, rows = table_of(dice, subject)
    lines = [list(record.values()) for record in map(as_record, rows) if isinstance(record, dict) and len(record) > 1]
    values = {str(line[0]): dice.pick({"equals": line[1]}, [{"equals": line[-1]}]) for line in dice.some(lines, 3)}
    named = {"table": table["table"]} if "table" in table and (subject.format != "sheets" or dice.chance(0.5)) else {}
    return {"kind": "labelled_values", **named, "values": values or {dice.word(): 1}}


def _cells_compute(dice: Dice, subject: Subject) -> Check:
    sheet = dice.pick(subject.end_view["sheets"][0], dice.choice(subject.end_view["sheets"]))
    formulas = [address for address, cell in sheet["cells"].items() if "formula" in cell]
    cells = dice.choice(formulas) if formulas and dice.chance(0.8) else cell_range(dice)
    how = {"typed": dice.chance(0.3)}
    if "conditional_rules" in sheet and dice.chance(0.7):
        cells, how = sheet["conditional_rules"][0]["range"], {"aspect": "look", "exact_colors": dice.chance(0.5)}
    return {"kind": "cells_compute", "sheet": sheet["name"], "range": cells, **how}


def _any_formula(dice: Dice, subject: Subject) -> Check:
    sheet = dice.choice(subject.end_view["sheets"])
    return {
        "kind": "cell_equals",
        "sheet": sheet["name"],
        "cell": dice.choice([*sheet["cells"], "F9"]),
        "formula": True,
    }


_ANYWHERE = (_values_match, _values_match, _relative_value, _added_member)
_SUITED = {
    "text": (),
    "csv": (*_ANYWHERE, _same_rows, _same_rows, _labelled_values, _labelled_values),
    "sqlite": (*_ANYWHERE, _same_rows, _labelled_values),
    "sheets": (_values_match, _same_rows, _labelled_values, _cells_compute, _cells_compute, _any_formula),
    "json": (*_ANYWHERE, _same_rows),
    "jsonl": (*_ANYWHERE, _same_rows),
}


def version_2_check(dice: Dice, subject: Subject) -> Check | None:
    suited = _SUITED.get(subject.format, _ANYWHERE)
    return dice.choice(suited)(dice, subject) if suited else None


def with_version_2_rules(dice: Dice, check: Check, subject: Subject, meaning: Any) -> Check:
    """A comparison of one file, narrowed or loosened."""
    more = {
        "only": [pattern(dice, meaning)[0] for _ in dice.times(1, 2)],
        "either": [dice.pick("", pattern(dice, meaning)[0])],
        "compare": [*check.get("compare", ()), {"pointer": pattern(dice, meaning)[0], "match": relative(dice)}],
    }
    if dice.chance(0.2):
        aspects = ("values", "text", "look") if subject.format == "sheets" else ("values",)
        return {"kind": check["kind"], "aspect": dice.pick("bytes", *aspects)}
    return check | {field: more[field] for field in dice.some(list(more), 2, 1)}


def deletion(dice: Dice, subject: Subject) -> Check:
    """Of a file that other files may be copies of, or of one that is named only by being new."""
    folder = subject.path.rpartition("/")[0]
    return dice.pick(
        {"kind": "file_absent", "file": subject.path, dice.pick("no_copies", "for_good"): True},
        {"kind": dice.pick("file_present", "file_absent"), "file": f"{folder}/[added]"},
    )
