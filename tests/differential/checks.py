"""Checks of every kind, aimed at what a file holds in the end state."""

import hashlib
from typing import Any

from reac.formats.sheets.reader.sheet_table import sheet_table
from reac.reference.places import is_element, whole_text
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import column_letters
from reac.task.pointers import pointer_text
from tests.differential.dice import Dice, places
from tests.differential.matchers import expected, matcher_for, where_for
from tests.differential.pointers import as_record, pointer_to, selector_for, stray_segment
from tests.differential.subjects import FOLDERS, OFFICE_FORMATS, Subject, file_name

Check = dict[str, Any]


def count(dice: Dice, likely: int) -> Check:
    return {dice.pick("equals", "at_least", "at_most"): max(0, likely + dice.pick(0, 0, 0, 0, 0, 1, -1))}


def file_check(dice: Dice, subject: Subject) -> Check:
    data, folder = subject.saved["end"][subject.path], subject.path.rpartition("/")[0]
    elsewhere = dice.pick(f"{dice.choice(FOLDERS)}/{file_name(dice)}", subject.path + "/x", dice.choice(FOLDERS))
    glob = dice.pick(f"{folder}/*", f"{folder}/**", "**/*.pdf", "*/*", "**/*~", subject.path, subject.path[:-2] + "*")
    return dice.pick(
        {"kind": dice.pick("file_present", "file_absent"), "file": dice.pick(subject.path, elsewhere)},
        {"kind": dice.pick("file_present", "file_absent"), "file": dice.pick(subject.path, elsewhere)},
        {"kind": dice.pick("folder_present", "folder_absent"), "file": dice.pick(folder, elsewhere)},
        {"kind": dice.pick("folder_present", "folder_absent"), "file": dice.pick(folder, elsewhere)},
        {"kind": "file_count", "glob": glob, **count(dice, dice.pick(1, 1, 2))},
        {"kind": "file_size", "file": subject.path, **count(dice, len(data))},
        {"kind": "file_hash", "file": subject.path, "sha256": hashlib.sha256(data).hexdigest()},
    )


def _lines(dice: Dice, subject: Subject) -> Check:
    def line(exactly: float) -> str:
        return str(expected(dice, dice.choice(lines), exactly)).replace("\n", "")

    lines = (subject.end_view["lines"] if subject.format == "text" else None) or [dice.word()]
    kind = dice.pick("lines_present", "lines_absent", "line_count", "line_count")
    if kind != "line_count":
        wanted = [line(0.9 if kind == "lines_present" else 0.2) for _ in dice.times(1, 2)]
        return {"kind": kind, "lines": list(dict.fromkeys(wanted))}
    test = dice.pick({"exact": line(0.8)}, {"contains": line(1)[:2]}, {"match": matcher_for(dice, line(1))})
    return {"kind": kind, **test, **count(dice, 1)}


def _place(dice: Dice, view: Any, suits: Any = lambda value: True) -> tuple[str, Any]:
    everywhere = list(places(view))
    suitable = [(path, value) for path, value in everywhere if suits(value)]
    path, value = dice.choice(suitable if suitable and dice.chance(0.93) else everywhere)
    return pointer_to(dice, view, path), value


def _value(dice: Dice, subject: Subject) -> Check:
    view = subject.end_view
    pointer, value = _place(dice, view, lambda value: value is not view and len(str(value)) < 300)
    kind = dice.pick("value_equals", "value_absent", "value_matches", "value_matches", "value_matches")
    if not pointer or dice.chance(0.7 if kind == "value_absent" else 0.1):
        pointer, value = f"{dice.pick(pointer, pointer.rpartition('/')[0])}/{stray_segment(dice)}", None
    if kind == "value_matches":
        return {"kind": kind, "pointer": pointer, "match": matcher_for(dice, value, view)}
    return {"kind": kind, "pointer": pointer, **(_wanted(dice, value) if kind == "value_equals" else {})}


def _wanted(dice: Dice, value: Any) -> Check:
    wanted = expected(dice, value)
    has_tolerance = type(wanted) in (int, float) and dice.chance(0.5)
    return {"value": wanted, **({"tolerance": dice.pick(0, 0.1, 1)} if has_tolerance else {})}


def _members(dice: Dice, subject: Subject) -> Check:
    pointer, array = _place(dice, subject.end_view, lambda value: isinstance(value, list))
    members = array if isinstance(array, list) else []
    if members and dice.chance(0.6):
        matching = selector_for(dice, dice.choice(members))
        return {"kind": "member_count", "pointer": pointer, "matching": matching, **count(dice, 1)}
    return {"kind": "member_count", "pointer": pointer, **count(dice, len(members))}


def _text(dice: Dice, subject: Subject) -> Check:
    def has_text(value: Any) -> bool:
        return is_element(value) or (isinstance(value, dict) and "text" in value) or dice.chance(0.02)

    pointer, node = _place(dice, subject.end_view, has_text)
    text = whole_text(node) or (str(dict.get(node, "text", "")) if isinstance(node, dict) else "")
    check: Check = {"kind": dice.pick("text_equals", "text_contains", "text_absent"), "pointer": pointer}
    if subject.format not in OFFICE_FORMATS and dice.chance(0.25):
        check["text_attribute"] = name = dice.pick("id", "fill", "p:kind", dice.awkward())
        text = "".join(inner["attributes"].get(name, "") for _, inner in places(node) if is_element(inner))
    if check["kind"] != "text_equals":
        text = text[dice.randint(0, len(text) // 2) :][:8] or "a"
    check["value"] = str(expected(dice, text, 0.3 if check["kind"] == "text_absent" else 0.8))
    return check | ({"normalize_whitespace": dice.chance(0.8)} if dice.chance(0.4) else {})


def table_of(dice: Dice, subject: Subject) -> tuple[Check, list[Any]]:
    """How a check names some table of the file, and its rows."""
    view = subject.end_view
    if subject.format == "sqlite" and view["tables"] and dice.chance(0.9):
        name = dice.choice(list(view["tables"]))
        stray = dice.pick(name.upper(), "recent", "sqlite_master", dice.awkward())
        return {"table": stray if dice.chance(0.08) else name}, view["tables"][name]["rows"]
    if subject.format == "sheets":
        name = dice.choice(view["sheets"])["name"]
        return {"table": name}, _sheet_records(view, name)
    if subject.format == "csv" and dice.chance(0.9):
        return {}, view["rows"]
    if isinstance(view, list) and dice.chance(0.8):
        return {}, view
    pointer, rows = _place(dice, view, lambda value: isinstance(value, list))
    return {"pointer": pointer}, rows if isinstance(rows, list) else []


def _sheet_records(view: Any, name: str) -> list[Any]:
    def cell(row: Any, column: str) -> Any:
        try:
            return row.get(column)
        except Fail:
            return 80

    columns, rows = sheet_table(view, name)
    return [{column: cell(row, column) for column in columns or ()} for row in rows]


def _rows(dice: Dice, subject: Subject) -> Check:
    table, rows = table_of(dice, subject)
    kind = dice.pick("row_present", "row_absent", "row_count")
    if kind == "row_count" and dice.chance(0.25):
        return {"kind": kind, **table, **count(dice, len(rows))}
    view = subject.end_view if dice.chance(0.3) else None
    row = dice.choice(rows or [{}])
    if kind == "row_absent":
        row = dice.near(as_record(row))
    where = where_for(dice, row, view)
    return {"kind": kind, **table, "where": where, **(count(dice, 1) if kind == "row_count" else {})}


def _selected_row(dice: Dice, subject: Subject) -> Check:
    """A cell of the row of a database that a selector names."""
    tables = subject.end_view["tables"]
    rows = [(name, row) for name, table in tables.items() for row in table["rows"]]
    if not rows:
        return _rows(dice, subject)
    name, row = dice.choice(rows)
    column, value = dice.choice(list(as_record(row).items()))
    pointer = pointer_text(("tables", name, "rows", selector_for(dice, row), column))
    return dice.pick(*[{"kind": "value_equals", **_wanted(dice, value)}] * 3, {"kind": "value_absent"}) | {
        "pointer": pointer
    }


def _cell(dice: Dice, subject: Subject) -> Check:
    view, check = subject.end_view, {"kind": "cell_equals"}
    if subject.format == "sheets":
        sheet = dice.choice(view["sheets"])
        check["sheet"], cells = dice.awkward() if dice.chance(0.05) else sheet["name"], sheet["cells"]
    else:
        grid = enumerate([view["columns"], *view["rows"]] if subject.format == "csv" else [], 1)
        cells = {f"{column_letters(c)}{r}": {"value": value} for r, row in grid for c, value in enumerate(row, 1)}
    formulas = [address for address, cell in cells.items() if "formula" in cell]
    check["cell"] = dice.choice(formulas if formulas and dice.chance(0.3) else [*cells, "F9"])
    cell = cells.get(check["cell"], {})
    if dice.chance(0.6 if "formula" in cell else 0.03):
        formula = cell.get("formula", "=A1")
        return check | {"formula": dice.pick(formula, formula.lower().replace("b", "$b"), "=" + dice.awkward())}
    return check | dice.pick(_wanted(dice, cell.get("value")), {"match": matcher_for(dice, cell.get("value"))})


_POINTED = (_value, _value, _value, _members, _rows)
_SUITED = {
    "text": (_lines,),
    "keyfile": (_value,),
    "jsonl": (_value, _members, _rows, _rows),
    "xml": (*_POINTED, _text, _text, _text),
    "zip": (*_POINTED, _text),
    "csv": (_value, _members, _rows, _rows, _rows, _cell, _cell),
    "sqlite": (_value, _members, _rows, _rows, _rows, _rows),
    "sheets": (_value, _rows, _rows, _cell),
    "document": (_value, _members, _text, _text),
    "slides": (_value, _members, _text, _text),
}


def view_check(dice: Dice, subject: Subject, *, is_uniform: bool) -> Check:
    """Now and then it does not suit the file. Uniform checks are all of the last sort listed, as fast paths need."""
    suited = _SUITED.get(subject.format, _POINTED)
    if is_uniform and subject.format == "sqlite":
        return dice.pick(_rows, _rows, _selected_row)(dice, subject)
    if is_uniform:
        return suited[-1](dice, subject)
    return dice.choice((_lines, _value, _members, _rows) if dice.chance(0.04) else suited)(dice, subject)
