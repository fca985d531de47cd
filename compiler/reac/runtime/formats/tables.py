"""What table-like views share: rows that know their columns, and finding the header."""

from __future__ import annotations

from typing import Any, Iterable, Mapping, Optional, Sequence, Tuple

from reac.runtime.office.cell_address import column_letters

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


def header_index(rows: Sequence[Sequence[int]]) -> int:
    """Which of the first non-empty rows is the header, given the columns that each fills.

    It is the first that reaches as far right as the usual row, so titles above it are passed over.
    """
    reaches = sorted(max(row) for row in rows)
    usual = reaches[len(reaches) // 2]
    filled = min(2, max(map(len, rows)))
    wide = [index for index, row in enumerate(rows) if len(row) >= filled]
    return next((index for index in wide if max(rows[index]) >= usual), wide[0])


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
