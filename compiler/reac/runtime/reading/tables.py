"""What table-like views share: rows that know their columns, and finding the header."""

from __future__ import annotations

import re
from typing import Any, Iterable, Mapping, Optional, Sequence, Tuple

from reac.runtime.reading.cell_address import column_letters

# The columns, None if there is no such table, and the rows.
Table = Tuple[Optional[Sequence[str]], Iterable[Any]]


class Row(list):  # type: ignore[type-arg]
    """An array of cells that also answers to its columns' names."""

    __slots__ = ("places",)

    def __init__(self, cells: Iterable[Any], places: Mapping[str, int]) -> None:
        super().__init__(cells)
        self.places = places

    def get(self, column: str, default: Any = None) -> Any:
        return self[self.places[column]] if column in self.places else default


def column_places(columns: Sequence[str]) -> dict[str, int]:
    return {column: place for place, column in enumerate(columns)}


def holds_figure(row: Mapping[int, Any]) -> bool:
    """A number or a date, but for a year, which may head a column."""
    return any(re.fullmatch(r"(?!(19|20)[0-9]{2}\Z)-?[0-9][-0-9.,/]*", str(cell)) for cell in row.values())


def is_title(row: Mapping[int, Any], below: Mapping[int, Any]) -> bool:
    """A wide one: a label with its value (`Exported:`, a date), or a few headings over a fuller row of them."""
    if len(row) == 2 and [str(row[column]).rstrip().endswith(":") for column in sorted(row)] == [True, False]:
        return True
    return 2 * len(row) <= len(below) and not holds_figure(below)


def heads_labelled_column(rows: Sequence[Mapping[int, Any]]) -> bool:
    """Whether the first row is one heading beside a blank corner, as pandas and R write a column with its labels."""
    columns = sorted({column for row in rows for column in row})
    if len(rows) < 2 or len(columns) != 2 or list(rows[0]) != columns[1:] or len(rows[1]) != 2:
        return False
    # Words over figures are a header of their own, and the first row is its title.
    return holds_figure(rows[1]) or not any(map(holds_figure, rows[2:]))


def header_index(rows: Sequence[Mapping[int, Any]]) -> int:
    """Which of the first non-empty rows is the header, given the cells that each fills, by column.

    It is the first that reaches as far right as the usual row, so titles above it are passed over.
    """
    if heads_labelled_column(rows):
        return 0
    reaches = sorted(max(row) for row in rows)
    usual = reaches[len(reaches) // 2]
    filled = min(2, max(map(len, rows)))
    wide = [index for index, row in enumerate(rows) if len(row) >= filled]
    heads = [index for n, index in enumerate(wide[:-1]) if not is_title(rows[index], rows[wide[n + 1]])] + wide[-1:]
    at = next((index for index in heads if max(rows[index]) >= usual), heads[0])
    # Where the last columns have no heading, that was the first row of data.
    is_data = at - 1 in heads and holds_figure(rows[at]) and not holds_figure(rows[at - 1])
    return at - 1 if is_data and 2 * len(rows[at - 1]) > len(rows[at]) else at


def column_names(header: Sequence[str]) -> list[str]:
    """A blank or repeated heading is told apart by its column: `Price (D)`."""
    names = [name.strip() for name in header]
    counts: dict[str, int] = {}
    for name in names:
        counts[name] = counts.get(name, 0) + 1
    return [
        name if name and counts[name] == 1 else f"{name} ({column_letters(number)})".lstrip()
        for number, name in enumerate(names, 1)
    ]
