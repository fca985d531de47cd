"""SQLite and CSV: rows, known by what a person would call them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from reac.drafting import noise_names as known
from reac.drafting.alignment import ROW_ID, frozen
from reac.drafting.drafters.values import draft_value, stamp_matcher, telling_fields
from reac.drafting.edits import Edit
from reac.drafting.file_draft import (
    FileDraft,
    Json,
    TangledError,
    count_fitting,
    exactly,
    field_key,
    last_step,
    parent_of,
    slug,
)
from reac.drafting.prompt import words
from reac.drafting.selectors import Selectors, as_pattern, label_fields
from reac.reference.places import Path, value_at
from reac.runtime.reading.csv_cells import CsvCell
from reac.task.pointers import escape, parse_selector

UNASKED_NAME = "the name of a new index, which the prompt does not give"


def draft_tables(draft: FileDraft, edits: Sequence[Edit]) -> None:
    depth = 3 if draft.change.format == "sqlite" else 1
    by_row: dict[Path, list[Edit]] = defaultdict(list)
    for edit in edits:
        if edit.path[0] == "schema":
            _definition(draft, edit)
            continue
        if edit.kind == "reordered" or len(edit.path) <= depth or edit.path[depth - 1] != "rows":
            raise TangledError
        if edit.is_member:
            (_added if edit.kind == "added" else _removed)(draft, edit)
        else:
            by_row[edit.new_path[: depth + 1]].append(edit)
    for cells in by_row.values():
        if any(cell.kind != "changed" or len(cell.path) != depth + 2 for cell in cells):
            raise TangledError
        _changed(draft, draft.above(cells[0], depth + 1), cells)
    _merge_alike(draft)


def _definition(draft: FileDraft, edit: Edit) -> None:
    """A new index may have any name, unless the prompt gives one."""
    is_index = edit.kind == "added" and edit.path[1] == "indexes" and not draft.strict
    found = re.fullmatch(r"(create (?:unique )?index )\w+( on .*)", edit.after) if is_index else None
    if found and draft.prompt.text and not draft.prompt.has_value(edit.path[2]):
        match = {"starts_with": found[1], "ends_with": found[2]}
        draft.excepts.append({"pointer": "/schema/indexes", "added": 1, "match": match})
        draft.left_out.append((edit.pointer, UNASKED_NAME))
    else:
        draft_value(draft, edit)


def table_of(draft: FileDraft, edit: Edit) -> Json:
    return {"table": edit.path[1]} if draft.change.format == "sqlite" else {}


def _rows(draft: FileDraft, edit: Edit) -> tuple[Any, Any]:
    path = edit.path[: 3 if draft.change.format == "sqlite" else 1]
    return value_at(draft.change.before, path), value_at(draft.change.after, path)


def _written(value: Any) -> Any:
    """A CSV numeral is written as its number, so that 2.50 may be saved as 2.5."""
    if not isinstance(value, CsvCell):
        return exactly(value)
    identity = value.identity()
    return identity[0] if isinstance(identity, tuple) and len(value) < 16 else str.__str__(value)


def _label(fields: dict[Path, Any]) -> Any:
    record = {str(path[0]): value for path, value in fields.items()}
    return next((record[name] for name in label_fields(record)), "row")


def _count(draft: FileDraft, edit: Edit, name: str, fields: dict[Path, Any], more: Json | None = None) -> Json:
    where = {field_key(path): _written(value) for path, value in fields.items()} | (more or {})
    was, count = (count_fitting(rows, fields) for rows in _rows(draft, edit))
    is_one = edit.kind == "changed" and count == 1
    draft.count_rows(name, where, count, was=0 if is_one else was, **table_of(draft, edit))
    return where


def _reference(draft: FileDraft, table: Any, column: str, value: Any) -> Json | None:
    """A matcher for a cell that holds the generated id of another new row."""
    parts = words(column)
    if draft.change.format != "sqlite" or not parts or parts[-1] not in ("id", "fk", "parent", "ref", "uuid", "guid"):
        return None
    tables = draft.change.after["tables"]
    named = [name for name in tables if len(parts) > 1 and name.lower().rpartition("_")[2].startswith(parts[-2][:-1])]
    targets = [table] if "parent" in parts else named or [name for name in tables if name != table]
    for other in draft.edits:
        if other.kind != "added" or other.path[2:-1] != ("rows",) or other.path[1] not in targets:
            continue
        key = "".join(tables[other.path[1]]["primary_key"])
        if key in other.after and other.after[key] == value and draft.noise.of_new(draft.change, (*other.path, key)):
            selector = Selectors().own(draft.siblings(other), int(other.path[-1]))
            if selector and not selector.startswith(f"[{key}"):
                return {"value_at": f"{parent_of(other.pointer)}/{escape(selector)}/{escape(key)}"}
    return None


def _added(draft: FileDraft, edit: Edit) -> None:
    kept = {path[:1] for path in draft.new_fields(edit)}
    fields: dict[Path, Any] = {(column,): value for column, value in edit.after.items() if (column,) in kept}
    links = {c: link for (c,), v in fields.items() if (link := _reference(draft, edit.path[1], str(c), v))}
    fields = {path: value for path, value in fields.items() if path[0] not in links}
    where: Json = {}
    if fields:
        where = _count(draft, edit, slug(_label(fields), "added"), fields)
    else:
        draft.check(slug(edit.path[1], "count"), "row_count", **table_of(draft, edit), equals=len(draft.siblings(edit)))
    if links:
        draft.excepts.append({"pointer": as_pattern(parent_of(edit.pointer)), "added": 1, "where": where | links})
    else:
        draft.allow(edit, placed=draft.change.format == "csv" and draft.keeps_places, where=where)


def _removed(draft: FileDraft, edit: Edit) -> None:
    old, new = _rows(draft, edit)
    texts: list[dict[Path, Any]] = [{(c,): v} for c, v in edit.before.items() if type(v) is str]
    named = (f for f in texts if draft.prompt.has_value(*f.values()) and count_fitting(old, f) == 1)
    fields = next((f for f in named if not count_fitting(new, f)), None) or telling_fields(edit.before, old, new)
    _count(draft, edit, slug("no", _label(fields)), fields)
    has_twin = draft.change.format == "csv" and count_fitting(new, fields) > 0
    draft.allow(edit, placed=has_twin)


def _changed(draft: FileDraft, row: Edit, cells: list[Edit]) -> None:
    selector = parse_selector(last_step(row.pointer))
    if selector is None:
        raise TangledError
    fields: dict[Path, Any] = {c.path[:1]: row.after[str(c.path[0])] for c in selector.conditions}
    name = slug(_label(fields), *(cell.path[-1] for cell in cells[:2] if cell.path[-1:] not in fields))
    stamps: Json = {}
    for cell in cells:
        column = str(cell.path[-1])
        if link := _reference(draft, row.path[1], column, cell.after):
            draft.compare.append({"pointer": as_pattern(cell.old_pointer), "match": link})
            continue
        if stamp := stamp_matcher(draft, cell):
            stamps[field_key((column,))] = stamp
        else:
            fields[column,] = cell.after
        draft.free(cell)
    _count(draft, row, name, fields, stamps)
    if draft.change.format == "sqlite" and "value" in map(str.lower, row.after):
        # INSERT OR REPLACE gives a setting's row a new id.
        for key in draft.change.after["tables"][row.path[1]]["primary_key"]:
            if type(row.after[key]) is int and (key,) not in fields and ROW_ID.fullmatch(key):
                draft.free(row, "/" + key)
                draft.left_out.append((f"{row.pointer}/{key}", known.GENERATED))


def state_bulk_update(draft: FileDraft) -> bool:
    """Where every edit gives one column of one table the same value, count the rows that hold it."""
    first = draft.edits[0]
    same = (first.path[:-2], first.path[-1], first.after)
    if any(edit.kind != "changed" or (edit.path[:-2], edit.path[-1], edit.after) != same for edit in draft.edits):
        return False
    _count(draft, replace(first, kind="added"), slug(first.path[-1], first.after), {first.path[-1:]: first.after})
    return True


def _merge_alike(draft: FileDraft) -> None:
    """Three or more rows that differ only in their name become one check."""
    # A count of new rows would take one of them twice for two different ones.
    kinds = ["row_absent"] + ["row_present"] * all(edit.kind != "added" for edit in draft.edits)
    groups: dict[Any, list[Json]] = defaultdict(list)
    for check in draft.checks:
        if check["kind"] in kinds:
            first, *rest = check["where"].items()
            groups[check["kind"], check.get("table"), first[0], frozen(dict(rest))].append(check)
    for (kind, table, column, _), checks in groups.items():
        names = [check["where"][column] for check in checks]
        if len(checks) < 3 or any(isinstance(name, dict) for name in names):
            continue
        draft.checks[:] = [check for check in draft.checks if check not in checks]
        fields = {**({"table": table} if table else {}), "where": checks[0]["where"] | {column: {"one_of": names}}}
        if kind == "row_absent":
            draft.check(slug(table or "rows", "removed"), kind, **fields)
        else:
            draft.check(slug(table or "rows", *list(fields["where"])[1:2]), "row_count", **fields, equals=len(names))
