"""A sheet's cells by row and column."""

from collections.abc import Iterator, Mapping
from typing import Any

from reac.changes.grids import Cell, address
from reac.drafting.choices import Json
from reac.runtime.reading.cell_address import split_address

# What is typed into a cell.
ENTRY_KEYS = ("value", "formula", "array", "spills", "is_text", "unprefixed")


class Cells(Mapping[Cell, Any]):
    """A window on a view's cells, so that looking at one does not cost reading all. With `key`, on just that key."""

    def __init__(self, by_address: Mapping[str, Json], key: str | None = None) -> None:
        self._by_address, self._key = by_address, key

    def __getitem__(self, cell: Cell) -> Any:
        held = self._by_address[address(cell)]
        return held[self._key] if self._key else held

    def __iter__(self) -> Iterator[Cell]:
        return map(split_address, self._by_address)

    def __len__(self) -> int:
        return len(self._by_address)

    def all_values(self) -> list[Any]:
        """As `values`, without spelling each address."""
        held = self._by_address.values()
        return [each[self._key] for each in held] if self._key else list(held)


def has_entry(cell: Json | None) -> bool:
    return cell is not None and ("value" in cell or "formula" in cell)
