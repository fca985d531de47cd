"""Served views in the form that our readers give, and pointers into ones that may be truncated."""

from __future__ import annotations

from typing import Any, Sequence

from reac.formats.rea.reader.members import EntryText, UnviewedEntry
from reac.formats.xml.reader import XmlView
from reac.runtime.pointer import step_into
from reac.runtime.reading.tables import Row, column_places
from reac.runtime.serving.reply import cut_short, is_cut, served_entry
from reac.runtime.values import ABSENT


class ServedDatabase(dict):  # type: ignore[type-arg]
    """REA's view of a database has no schema, so no pointer into that passes."""

    def get(self, key: str, default: Any = None) -> Any:
        if key == "schema" and key not in self:
            raise cut_short()
        return super().get(key, default)


def with_unserved(view: Any, reference: Any, key: str, steps: Sequence[Any] = ()) -> Any:
    """What an app leaves out of a view, such as a database's schema, is not compared."""
    if key not in view and key in steps[:1]:
        raise cut_short()
    return {key: reference[key], **view}


def adopted_cell(cell: Any) -> Any:
    """REA wraps an integer that JSON would round."""
    return int(cell["integer"]) if isinstance(cell, dict) and "integer" in cell else cell


def adopted_table(table: Any) -> Any:
    places = column_places(table.get("columns", ()))
    rows = [Row(list(map(adopted_cell, row)), places) for row in table.get("rows", ())]
    return {**table, "rows": rows}


def adopted_member(member: Any) -> Any:
    if member.get("view_error") or member["format"] in (None, "binary"):
        return UnviewedEntry(member)
    return {**member, "view": EntryText(member["view"]) if member["format"] == "text" else adopted(member)}


def adopted(entry: Any) -> Any:
    view = entry["view"]
    if entry["format"] == "xml":
        return XmlView(view)
    if entry["format"] == "keyfile":
        # REA keeps the spaces that end a value, and the reference was read without them.
        groups = {}
        for name, keys in view["groups"].items():
            groups[name] = {key: text.rstrip() for key, text in keys.items()}
        return {**view, "groups": groups}
    if entry["format"] == "sqlite":
        return ServedDatabase(view, tables={name: adopted_table(table) for name, table in view["tables"].items()})
    if entry["format"] == "zip":
        return {**view, "entries": list(map(adopted_member, view["entries"]))}
    return view


def served_view(home: Any, path: str, formats: str) -> Any:
    return adopted(served_entry(home, path, formats))


def served_plain_view(home: Any, path: str, formats: str) -> Any:
    """For formats that need no adopting, whose verifiers then do not carry that code."""
    return served_entry(home, path, formats)["view"]


def has_cut_entry(entry: Any) -> bool:
    inner = entry["view"]["entries"] if entry["format"] == "zip" else ()
    return any(member["view"] is not None and is_cut(member) for member in inner)


def require_whole(home: Any, path: str) -> None:
    entry = home.views.get(path) if home.lacks_bytes(path) else None
    if entry and (is_cut(entry) or has_cut_entry(entry)):
        raise cut_short()


def resolve_served(home: Any, path: str, node: Any, steps: Sequence[Any]) -> Any:
    """As `resolve`, but a truncated view decides no selector, no absence and no whole array or object."""
    entry: Any = home.views[path] if home.lacks_bytes(path) else None
    is_zip = bool(entry) and entry["format"] == "zip"
    cut = bool(entry) and is_cut(entry)
    for position, step in enumerate(steps, 1):
        if isinstance(node, list) and callable(step):
            if cut:
                raise cut_short()
            step = step(node, position == len(steps))
        node, parent = step_into(node, step), node
        # From /entries/N/view on, only that entry's own truncation counts.
        if is_zip and position == 3 and step == "view" and node is not ABSENT:
            cut, is_zip = is_cut(parent), False
    is_container = isinstance(node, (dict, list))
    if cut and (node is ABSENT or is_container):
        raise cut_short()
    if is_zip and is_container and len(steps) != 1 and has_cut_entry(entry):
        raise cut_short()
    return node
