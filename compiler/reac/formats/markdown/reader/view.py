"""Markdown as the text that it is, with each table also as rows."""

from __future__ import annotations

import re
from typing import Any, BinaryIO

from reac.formats.markdown.reader.blocks import MarkdownTable, markdown_cells, markdown_tables
from reac.formats.text.reader import text_view
from reac.runtime.failure import Fail
from reac.runtime.limits import VALUE_LIMIT
from reac.runtime.reading.csv_cells import csv_cells, decimal_marks
from reac.runtime.reading.tables import Row, Table, column_names, column_places
from reac.runtime.values import ABSENT

MARKDOWN_ALIGNMENTS = {"--": "", ":-": "left", "-:": "right", "::": "center"}


def markdown_cell_text(cell: str) -> str:
    """Without backslash escapes, or the marks that make the whole of it bold, italic or code."""
    for mark in ("**", "__", "*", "_", "`") if cell.startswith(("*", "_", "`")) else ():
        inner = cell[len(mark) : -len(mark)]
        is_wrapped = inner and cell.startswith(mark) and cell.endswith(mark) and not inner.endswith("\\")
        if is_wrapped and inner == inner.strip() and mark not in inner:
            if mark == "`":
                return inner.replace("\\|", "|")
            cell = inner
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", cell) if "\\" in cell else cell


def markdown_table_view(table: MarkdownTable) -> dict[str, Any]:
    header, delimiters, *body = (markdown_cells(text) for _, text in table.lines)
    columns = column_names([markdown_cell_text(cell) for cell in header])
    # A page shows just as many cells in a row as the header has.
    fitted = (row[: len(columns)] + [""] * (len(columns) - len(row)) for row in body)
    texts = [list(map(markdown_cell_text, row)) for row in fitted]
    marks = decimal_marks((cell for row in texts[:1000] for cell in row), ",")
    places = column_places(columns)
    view: dict[str, Any] = {
        "heading": table.heading,
        "columns": columns,
        "rows": [Row(csv_cells(row, marks), places) for row in texts],
    }
    alignments = [MARKDOWN_ALIGNMENTS[cell[0] + cell[-1]] for cell in delimiters]
    if any(alignments):
        view["alignments"] = {column: side for column, side in zip(columns, alignments) if side}
    return view


def markdown_view(file: BinaryIO, encoding: str = "utf-8") -> dict[str, Any]:
    view = text_view(file, encoding)
    tables = markdown_tables(view["lines"])
    if sum(table.most_cells() for table in tables) > VALUE_LIMIT:
        raise Fail("limit", "is over the limit of 2,000,000 cells in its tables")
    view["tables"] = [markdown_table_view(table) for table in tables]
    return view


def markdown_meaning(view: Any) -> Any:
    """The lines, with those of tables spelled one way: `| a | b |`."""
    lines = list(view["lines"])
    for table in markdown_tables(lines):
        for number, (marks, text) in enumerate(table.lines):
            cells = markdown_cells(text)
            if number == 1:
                cells = ["---"] * len(cells)
            lines[table.start + number] = marks + "| " + " | ".join(cells) + " |"
    return {"lines": lines}


def markdown_table_names(view: Any) -> list[str]:
    """A table answers to its number, from 1, and to the heading above it."""
    numbers = [str(number) for number in range(1, len(view["tables"]) + 1)]
    return numbers + list(dict.fromkeys(table["heading"] for table in view["tables"] if table["heading"]))


def markdown_table(view: Any, name: str | None) -> Table:
    tables = [] if view is ABSENT else view["tables"]
    if name is not None:
        numbered = [table for number, table in enumerate(tables, 1) if str(number) == name]
        tables = numbered or [table for table in tables if table["heading"] == name]
    if len(tables) > 1:
        raise Fail("ambiguous", f"has {len(tables)} tables" + (f" under the heading {name}" if name else ""))
    return (tables[0]["columns"], tables[0]["rows"]) if tables else (None, ())
