"""What `unchanged` and `same_as` compare: a view, less what only reflects how the file was written."""

from __future__ import annotations

from typing import Any

from reac.runtime.reading.cell_address import column_letters
from reac.runtime.reading.csv_cells import csv_cells


def text_meaning(view: Any) -> Any:
    return {"lines": view["lines"]}


def element_meaning(element: Any) -> Any:
    children: list[Any] = []
    for child in element["children"]:
        if isinstance(child, str) and children and isinstance(children[-1], list):
            children[-1].append(child)
        else:
            children.append([child] if isinstance(child, str) else element_meaning(child))
    attributes = {key: value for key, value in element["attributes"].items() if key.split(":")[0] != "xmlns"}
    joined = ["".join(child) if isinstance(child, list) else child for child in children]
    return {"name": element["name"], "attributes": attributes, "children": joined}


def xml_meaning(view: Any) -> Any:
    return {"root": element_meaning(view["root"])}


def sqlite_meaning(view: Any) -> Any:
    tables = {}
    for name, table in view["tables"].items():
        rows = [dict(zip(table["columns"], row)) for row in table["rows"]]
        tables[name] = {"columns": table["columns"], "primary_key": table["primary_key"], "rows": rows}
    return {"tables": tables, "schema": view["schema"]}


def csv_meaning(view: Any) -> Any:
    names = view["columns"]
    widest = max(map(len, view["rows"]), default=0)
    names = [*names, *(f"({column_letters(number + 1)})" for number in range(len(names), widest))]
    rows = [dict(zip(names, csv_cells(row, view["decimal"]))) for row in view["rows"]]
    # A row that runs past the header makes a column, which leave to add a row does not allow.
    return {"separator": view["separator"], "titles": view["titles"], "columns": names, "rows": rows}


def zip_meaning(view: Any) -> Any:
    entries = []
    for entry in view["entries"]:
        if entry["view"] is None:
            entries.append({"name": entry["name"], "sha256": entry["sha256"]})
        else:
            meaning = {"text": text_meaning, "xml": xml_meaning}.get(entry["format"])
            inner = meaning(entry["view"]) if meaning else entry["view"]
            entries.append({"name": entry["name"], "format": entry["format"], "view": inner})
    return {"entries": entries}
