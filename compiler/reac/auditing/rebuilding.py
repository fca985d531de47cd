"""From an edited meaning back to the view that a real file with that meaning has."""

import hashlib
import json
import re
from collections.abc import Iterator
from typing import Any

from reac.auditing.rendering import render
from reac.formats.rea.reader.members import UnviewedEntry
from reac.formats.xml.reader import XmlView
from reac.runtime.reading.cell_address import split_address
from reac.runtime.reading.csv_cells import csv_cells
from reac.runtime.reading.tables import Row, column_places

_REFERENCE = re.compile(r"\b([A-Z]{1,3})([0-9]{1,7})\b(?::([A-Z]{1,3})([0-9]{1,7})\b)?")
_WHOLE_LINES = re.compile(r"\b[A-Z]{1,3}:[A-Z]{1,3}\b|\b[0-9]+:[0-9]+\b")
# What a meaning calls a column past the header.
_UNNAMED = re.compile(r"\([A-Z]+\)")
# Past this many changed cells, no formula keeps its stored result.
_TRACED_CELLS = 50


class Rebuilder:
    """The parts that an edit left alone keep their own view, with what their meaning leaves out."""

    def __init__(self, format: str, view: Any, tree: Any) -> None:
        self.format, self.view, self.tree = format, view, tree
        self.originals = {id(part): shown for part, shown in _parts(format, view, tree)}

    def view_of(self, tree: Any) -> Any:
        return self._view(self.format, tree, self.view)

    def _view(self, format: str, tree: Any, like: Any) -> Any:
        match format:
            case "text":
                return {"lines": tree["lines"], "line_count": len(tree["lines"]), "truncated": False}
            case "xml":
                return XmlView({**like, "root": self._root(tree["root"], like.get("root")), "truncated": False})
            case "csv":
                named = [name for name in tree["columns"] if name in like["columns"] or not _UNNAMED.fullmatch(name)]
                table = {**tree, "columns": named}
                return {**like, **table, "rows": self._rows(table, like["decimal"])}
            case "sqlite":
                tables = {n: {**t, "rows": self._rows(t), "truncated": False} for n, t in tree["tables"].items()}
                return {**like, **tree, "tables": tables}
            case "zip":
                entries = [self.originals.get(id(entry)) or self._entry(entry) for entry in tree["entries"]]
                return {**like, "entries": entries, "entry_count": len(entries)}
            case "sheets":
                return {"sheets": self._sheets(tree["sheets"])}
        return tree

    def _root(self, element: Any, like: Any) -> Any:
        declared = {k: v for k, v in (like["attributes"] if like else {}).items() if k.partition(":")[0] == "xmlns"}
        built = self._element(element)
        return {**built, "attributes": declared | built["attributes"]}

    def _element(self, element: Any) -> Any:
        if isinstance(element, str) or id(element) in self.originals:
            return self.originals.get(id(element), element)
        return {**element, "children": [self._element(child) for child in element["children"] if child]}

    def _rows(self, table: Any, decimal: str | None = None) -> list[Any]:
        columns = table["columns"]
        places = column_places(columns)

        def built(row: Any) -> Row:
            if decimal is None:
                return Row([row.get(column) for column in columns], places)
            cells = [row.get(column, "") for column in columns] + [row[key] for key in row if key not in places]
            return Row(csv_cells(map(str, cells), decimal), places)

        # The rows of a table share their `places`, so one comparison tells whether the columns are still theirs.
        shown = [self.originals.get(id(row)) for row in table["rows"]]
        if next((row.places for row in shown if row), places) != places:
            return [built(row) for row in table["rows"]]
        return [original or built(row) for row, original in zip(table["rows"], shown, strict=True)]

    def _entry(self, entry: Any) -> Any:
        like = next((each for each in self.view["entries"] if each["name"] == entry["name"]), {"size": 1})
        if "view" not in entry:
            return UnviewedEntry({"size": like["size"], **entry, "format": "binary", "view": None})
        view = self._view(entry["format"], entry["view"], like.get("view") or {})
        data = render(entry["format"], view) or json.dumps(view).encode()
        return {**entry, "size": len(data), "sha256": hashlib.sha256(data).hexdigest(), "view": view}

    def _sheets(self, sheets: list[Any]) -> list[Any]:
        changed = _changed_cells(self.tree["sheets"], sheets)
        frozen = {sheet["name"]: {"frozen": sheet["frozen"]} for sheet in self.view["sheets"] if "frozen" in sheet}
        built = [
            {
                **frozen.get(sheet["name"], {}),
                **sheet,
                "cells": {address: self.originals.get(id(cell), cell) for address, cell in sheet["cells"].items()},
            }
            for sheet in sheets
        ]
        _forget_stale_results(built, changed)
        return built


def _parts(format: str, view: Any, tree: Any) -> Iterator[tuple[Any, Any]]:
    """Each row, cell, element or entry of a meaning, with its view."""
    if format == "csv":
        yield from zip(tree["rows"], view["rows"], strict=True)
    elif format == "sqlite":
        for name, table in tree["tables"].items():
            yield from zip(table["rows"], view["tables"][name]["rows"], strict=True)
    elif format == "zip":
        yield from zip(tree["entries"], view["entries"], strict=True)
    elif format == "sheets":
        for sheet, shown in zip(tree["sheets"], view["sheets"], strict=True):
            yield from ((cell, shown["cells"][address]) for address, cell in sheet["cells"].items())
    elif format == "xml":
        pairs = [(tree["root"], view["root"])]
        for element, shown in pairs:
            pairs += zip(_elements(element), _elements(shown), strict=True)
        yield from pairs


def _elements(parent: Any) -> list[Any]:
    return [child for child in parent["children"] if not isinstance(child, str)]


def _changed_cells(before: list[Any], after: list[Any]) -> set[tuple[int, int]]:
    """Where a value or formula differs, on whichever sheet."""
    old, new = ({sheet["name"]: sheet["cells"] for sheet in sheets} for sheets in (before, after))
    changed: set[tuple[int, int]] = set()
    for name in old.keys() | new.keys():
        a, b = old.get(name, {}), new.get(name, {})
        for address in () if a is b else a.keys() | b.keys():
            x, y = a.get(address, {}), b.get(address, {})
            if x is not y and (x.get("value"), x.get("formula")) != (y.get("value"), y.get("formula")):
                changed.add(split_address(address))
    return changed


def _forget_stale_results(sheets: list[Any], changed: set[tuple[int, int]]) -> None:
    """An application would work these out again, so a check must not find the old ones."""
    pending = [(s["cells"], at) for s in sheets for at, c in s["cells"].items() if "formula" in c and "value" in c]
    while changed and pending:
        kept = []
        for cells, address in pending:
            if len(changed) > _TRACED_CELLS or _reads(cells[address]["formula"], changed):
                cells[address] = {key: part for key, part in cells[address].items() if key != "value"}
                changed.add(split_address(address))
            else:
                kept.append((cells, address))
        pending = kept if len(kept) < len(pending) else []


def _reads(formula: str, cells: set[tuple[int, int]]) -> bool:
    plain = formula.replace("$", "")
    for match in _REFERENCE.finditer(plain):
        top, left = _corner(match[1], match[2])
        bottom, right = _corner(match[3], match[4]) if match[3] else (top, left)
        if any(top <= row <= bottom and left <= column <= right for row, column in cells):
            return True
    return bool(_WHOLE_LINES.search(plain))


def _corner(letters: str, digits: str) -> tuple[int, int]:
    """Unlike a cell's address, this may be a name that only looks like one."""
    return int(digits), sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))
