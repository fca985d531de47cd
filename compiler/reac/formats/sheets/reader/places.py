"""A cell's address, as a view has it, and its `cell_place`, the number by which cells sort into row order."""

from __future__ import annotations

from typing import Any

from reac.runtime.reading.cell_address import column_letters, column_number

ADDRESS_DIGITS = "0123456789"


class ColumnNumbers(dict):  # type: ignore[type-arg]
    def __missing__(self, letters: str) -> int:
        self[letters] = number = column_number(letters)
        return number


class ColumnLetters(dict):  # type: ignore[type-arg]
    def __missing__(self, number: int) -> str:
        self[number] = letters = column_letters(number)
        return letters


COLUMN_NUMBERS = ColumnNumbers()
COLUMN_LETTERS = ColumnLetters()


def place_address(place: int) -> str:
    return f"{COLUMN_LETTERS[place & 32767]}{place >> 15}"


def address_place(address: str) -> int:
    """Only for a key of a view's `cells`, which needs none of the checks of `split_address`."""
    letters = address.rstrip(ADDRESS_DIGITS)
    column: int = COLUMN_NUMBERS[letters]
    return int(address[len(letters) :]) << 15 | column


def in_row_order(cells: dict[str, Any]) -> dict[str, Any]:
    return {address: cells[address] for address in sorted(cells, key=address_place)}


def addressed_cells(by_place: dict[int, Any]) -> dict[str, Any]:
    return {place_address(place): by_place[place] for place in sorted(by_place)}


def box_size(box: tuple[int, int, int, int]) -> int:
    top, left, bottom, right = box
    return max(bottom - top + 1, 0) * max(right - left + 1, 0)


def box_holds(box: tuple[int, int, int, int], place: int) -> bool:
    top, left, bottom, right = box
    return top <= place >> 15 <= bottom and left <= place & 32767 <= right


def places_in_box(box: tuple[int, int, int, int]) -> list[int]:
    top, left, bottom, right = box
    return [row << 15 | column for row in range(top, bottom + 1) for column in range(left, right + 1)]
