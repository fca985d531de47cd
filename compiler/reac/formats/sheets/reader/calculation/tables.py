"""Structured references, such as `Sales[Price]` and `Sales[[#This Row],[Jan]:[Mar]]`."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.sheets.reader.calculation.book import FormulaBook, FormulaSheet
from reac.formats.sheets.reader.calculation.values import CellError
from reac.runtime.reading.cell_address import split_range


def find_sheet_table(book: FormulaBook, name: str) -> tuple[FormulaSheet, dict[str, Any]] | None:
    for sheet in book.sheets.values():
        for table in sheet.view.get("tables", ()):
            book.budget.spend(2)
            if table.get("name", "").lower() == name.lower():
                return sheet, table
    return None


def table_name_at(sheet: FormulaSheet, row: int, column: int) -> str:
    for table in sheet.view.get("tables", ()):
        top, left, bottom, right = split_range(table["range"])
        if top <= row <= bottom and left <= column <= right:
            return str(table.get("name", ""))
    return ""


def table_column_key(name: str) -> str:
    """A column's name without spaces, which a view's formulas do not always keep."""
    return "".join(name.lower().split())


def table_box(table: dict[str, Any], brackets: str, row: int) -> tuple[int, int, int, int]:
    """The box that some square brackets name in a table, for a formula in this row."""
    top, left, bottom, right = split_range(table["range"])
    first, last = top + bool(table.get("header", True)), bottom - bool(table.get("totals"))
    spans = {
        "#all": (top, bottom),
        "#data": (first, last),
        "#headers": (top, first - 1),
        "#totals": (last + 1, bottom),
        "#thisrow": (row, row),
    }
    names = [table_column_key(name) for name in table.get("columns", ())]
    items = re.findall(r"\[@?((?:'.|[^\[\]'])+)\]", brackets)
    if brackets.startswith("[@"):
        items.append("#thisrow")
    rows: list[int] = []
    columns: list[int] = []
    for item in map(table_column_key, items):
        name = re.sub("'(.)", r"\1", item)
        if item == "#thisrow" and not first <= row <= last:
            raise CellError
        if item in spans and spans[item][0] <= spans[item][1]:
            rows += spans[item]
        elif name in names:
            columns.append(left + names.index(name))
        elif item != "@":
            raise CellError("#REF!")
    rows, columns = rows or [first, last], columns or [left, right]
    return min(rows), min(columns), max(rows), max(columns)
