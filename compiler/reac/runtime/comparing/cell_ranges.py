"""A pattern's segment that names a range of cells."""

from __future__ import annotations

from typing import Any

from reac.runtime.reading.cell_address import column_letters, split_address, split_range

# A larger range, such as a whole column, names only the cells that hold something.
MOST_EMPTY_CELLS = 1_000_000


class CellRange:
    """`F2:F13`, `B:B` or `2:3`. In an object that has this very key, it is that key."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.top, self.left, self.bottom, self.right = split_range(text)
        self.size = (self.bottom - self.top + 1) * (self.right - self.left + 1)

    def addresses(self) -> list[str]:
        columns = [column_letters(column) for column in range(self.left, self.right + 1)]
        return [f"{letters}{row}" for row in range(self.top, self.bottom + 1) for letters in columns]

    def holds(self, address: str) -> bool:
        row, column = split_address(address)
        return self.top <= row <= self.bottom and self.left <= column <= self.right

    def keys_in(self, cells: Any, with_empty: bool = False) -> list[str]:
        if not isinstance(cells, dict):
            return []
        if self.text in cells:
            return [self.text]
        if with_empty and self.size <= MOST_EMPTY_CELLS and self.text[0].isalpha():
            return self.addresses()
        if self.size <= len(cells):
            return [address for address in self.addresses() if address in cells]
        return [address for address in cells if self.holds(address)]
