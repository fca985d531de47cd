"""Markdown from its view, and other ways to write its tables."""

import io
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.markdown.reader.blocks import MarkdownTable, markdown_cells, markdown_tables
from reac.formats.markdown.reader.view import markdown_view
from reac.formats.text.respellings import Text
from reac.formats.text.writer import write_lines


def write_markdown(view: Any) -> bytes:
    return write_lines(view["lines"])


def view_of_lines(meaning: Any, like: Any) -> Any:
    return markdown_view(io.BytesIO(write_markdown(meaning)))


def _padded(table: MarkdownTable) -> Iterator[str]:
    rows = [markdown_cells(text) for _, text in table.lines]
    widths = [max(3, *map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    rows[1] = [cell[0] + "-" * (width - 2) + cell[-1] for cell, width in zip(rows[1], widths, strict=False)]
    for (marks, _), row in zip(table.lines, rows, strict=True):
        yield marks + "| " + " | ".join(map(str.ljust, row, widths)) + " |"


def padded_tables(source: Text, view: Any) -> Iterator[Rewrite]:
    lines = list(view["lines"])
    for table in markdown_tables(lines):
        lines[table.start : table.start + len(table.lines)] = _padded(table)
    if lines != view["lines"]:
        padded = write_markdown({"lines": lines})
        yield Rewrite("padded", "has its tables padded, so that their columns line up", padded)
