"""Operators on single values."""

from __future__ import annotations

from typing import Any, Callable

from reac.formats.sheets.reader.calculation.values import CellError, compare_cell_values, to_cell_number, to_cell_text


def xl_add(left: Any, right: Any) -> float:
    first = to_cell_number(left)
    total = first + to_cell_number(right)
    # What is left when two numbers cancel in all 15 digits is noise.
    return total if abs(total) > abs(first) * 1e-15 else 0.0


def xl_power(left: Any, right: Any) -> float:
    base, exponent = to_cell_number(left), to_cell_number(right)
    if base == 0 and exponent == 0:
        raise CellError("#NUM!")
    if base >= 0 or exponent % 1 == 0:
        return float(base**exponent)
    if abs(1 / exponent % 2 - 1) > 1e-12:
        raise CellError("#NUM!")
    # An odd root of a negative number.
    return -float((-base) ** exponent)


CELL_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": xl_add,
    "-": lambda left, right: xl_add(to_cell_number(left), -to_cell_number(right)),
    "*": lambda left, right: to_cell_number(left) * to_cell_number(right),
    "/": lambda left, right: to_cell_number(left) / to_cell_number(right),
    "^": xl_power,
    "&": lambda left, right: to_cell_text(left) + to_cell_text(right),
    "=": lambda left, right: compare_cell_values(left, right) == 0,
    "<>": lambda left, right: compare_cell_values(left, right) != 0,
    "<": lambda left, right: compare_cell_values(left, right) < 0,
    "<=": lambda left, right: compare_cell_values(left, right) <= 0,
    ">": lambda left, right: compare_cell_values(left, right) > 0,
    ">=": lambda left, right: compare_cell_values(left, right) >= 0,
}
