"""Addresses of cells and ranges. Rows and columns count from 1."""

from __future__ import annotations

import re

LAST_ROW = 1 << 20
LAST_COLUMN = 1 << 14
CELL_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")


def column_letters(number: int) -> str:
    letters = ""
    while number > 0:
        number, digit = divmod(number - 1, 26)
        letters = chr(65 + digit) + letters
    return letters


def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - 64
    return number


def split_address(address: str) -> tuple[int, int]:
    """The row and column of `B8`; (0, 0) for what is not an address on the grid."""
    match = CELL_ADDRESS.fullmatch(address)
    row, column = (int(match[2]), column_number(match[1])) if match else (0, 0)
    return (row, column) if 0 < row <= LAST_ROW and column <= LAST_COLUMN else (0, 0)


def cell_place(row: int, column: int) -> int:
    """One number for a cell, which sorts in row order; `divmod(place, 1 << 15)` undoes it."""
    return row << 15 | column


def split_range(text: str) -> tuple[int, int, int, int]:
    """The box (top, left, bottom, right) of `B2:C8`, `B8`, `B:C` or `2:8`; its top is 0 for anything else."""
    first, _, last = text.replace("$", "").partition(":")
    if first.isalpha() and last:
        first, last = first + "1", last + str(LAST_ROW)
    elif first.isdigit() and last:
        first, last = "A" + first, "XFD" + last
    (top, left), (bottom, right) = split_address(first), split_address(last or first)
    return min(top, bottom), min(left, right), max(top, bottom), max(left, right)


def range_name(box: tuple[int, int, int, int]) -> str:
    top, left, bottom, right = box
    if (top, bottom) == (1, LAST_ROW):
        return column_letters(left) + ":" + column_letters(right)
    if (left, right) == (1, LAST_COLUMN):
        return f"{top}:{bottom}"
    first, last = column_letters(left) + str(top), column_letters(right) + str(bottom)
    return first if first == last else first + ":" + last


def whole_number(text: str | None, default: int = 0) -> int:
    """A count or an index in an attribute. One of over ten digits is past every limit, however long it is."""
    digits = (text or "").strip()
    return min(int(digits[:11]), 1 << 30) if digits.isdigit() and digits.isascii() else default
