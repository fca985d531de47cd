"""Functions that make and reshape arrays."""

from __future__ import annotations

import math
from typing import Any

from reac.formats.sheets.reader.calculation.grids import Grid, check_grid_size, grid_of_rows
from reac.formats.sheets.reader.calculation.values import (
    CellError,
    cell_value_key,
    to_cell_integer,
    to_cell_number,
    to_cell_truth,
)


def xl_rows(grid: Grid, by_column: bool = False) -> list[list[Any]]:
    grid.spend(10 * grid.height * grid.width)
    return (grid.transposed() if by_column else grid).rows()


def xl_from_rows(rows: list[list[Any]], by_column: bool = False) -> Grid:
    return grid_of_rows(rows).transposed() if by_column else grid_of_rows(rows)


def xl_filter(grid: Grid, tests: Grid, fallback: Grid | None = None) -> Grid:
    by_column = (tests.height, tests.width) != (grid.height, 1)
    if by_column and (tests.height, tests.width) != (1, grid.width):
        raise CellError
    kept = [row for row, test in zip(xl_rows(grid, by_column), tests.cells()) if to_cell_truth(test)]
    return xl_from_rows(kept, by_column) if kept or fallback is None else fallback


def xl_unique(grid: Grid, by_column: bool = False, only_once: bool = False) -> Grid:
    alike: dict[Any, list[list[Any]]] = {}
    for row in xl_rows(grid, by_column):
        alike.setdefault(tuple(map(cell_value_key, row)), []).append(row)
    return xl_from_rows([rows[0] for rows in alike.values() if len(rows) == 1 or not only_once], by_column)


def xl_sorted_rows(rows: list[list[Any]], orders: list[tuple[list[Any], int]]) -> list[list[Any]]:
    """Rows by lists of keys, each with 1 or -1. Ties keep their order, and blanks go last either way."""
    positions = list(range(len(rows)))
    for values, direction in reversed(orders):
        if len(values) != len(rows) or direction not in (-1, 0, 1):
            raise CellError
        keys = [((value is None) == (direction >= 0), cell_value_key(value)) for value in values]
        positions.sort(key=keys.__getitem__, reverse=direction < 0)
    return [rows[position] for position in positions]


def xl_sort(grid: Grid, columns: Grid | None = None, directions: Grid | None = None, by_column: bool = False) -> Grid:
    rows = xl_rows(grid, by_column)
    numbers = [to_cell_integer(value) or 1 for value in columns.cells()] if columns else [1]
    signs = [to_cell_integer(value) for value in directions.cells()] if directions else [1]
    if len(numbers) > len(rows[0]) or not all(0 < number <= len(rows[0]) for number in numbers):
        raise CellError
    orders = [([row[number - 1] for row in rows], sign) for number, sign in zip(numbers, signs * len(numbers))]
    return xl_from_rows(xl_sorted_rows(rows, orders), by_column)


def xl_sortby(grid: Grid, *keys: Grid) -> Grid:
    by_column = keys[0].width > 1
    signs = [to_cell_integer(direction.at(0, 0)) for direction in keys[1::2]] + [1]
    orders = [(key.cells(), sign) for key, sign in zip(keys[::2], signs)]
    return xl_from_rows(xl_sorted_rows(xl_rows(grid, by_column), orders), by_column)


def xl_sequence(height: Any, width: Any = None, start: Any = None, step: Any = None) -> Grid:
    given = height, width, start, step
    height, width, start, step = [1.0 if each is None else to_cell_number(each) for each in given]
    if height < 0 or width < 0:
        raise CellError
    check_grid_size(int(height), int(width))
    if not math.isfinite(start + step * height * width):
        raise CellError("#NUM!")
    return Grid([start + step * count for count in range(int(height) * int(width))], int(width))


def xl_cut(grid: Grid, rows: Any, columns: Any, drops: bool) -> Grid:
    """TAKE and DROP. A negative count starts from the end."""

    def span(count: Any, size: int) -> range:
        if count is None:
            return range(size)
        at = to_cell_integer(count)
        return range(size)[at:] if (at >= 0) == drops else range(size)[:at]

    down, across = span(rows, grid.extent()[0]), span(columns, grid.extent()[1])
    if not down or not across:
        raise CellError("#CALC!")
    return grid.part(down[0], across[0], len(down), len(across))


def xl_picked(grid: Grid, picks: tuple[Grid, ...], by_column: bool) -> Grid:
    rows = xl_rows(grid, by_column)
    numbers = [to_cell_integer(value) for pick in picks for value in pick.cells()]
    if not all(0 < abs(number) <= len(rows) for number in numbers):
        raise CellError
    return xl_from_rows([rows[number - (number > 0)] for number in numbers], by_column)


def xl_stack(grids: tuple[Grid, ...], by_column: bool) -> Grid:
    check_grid_size(sum(grid.height * grid.width for grid in grids), 1)
    return xl_from_rows([row for grid in grids for row in xl_rows(grid, by_column)], by_column)


def xl_tocol(grid: Grid, ignored: int = 0, by_column: bool = False) -> Grid:
    values = (grid.transposed() if by_column else grid).cells()
    if ignored in (1, 3):
        values = [value for value in values if value is not None]
    if ignored in (2, 3):
        values = [value for value in values if type(value) is not CellError]
    return Grid(values)


def xl_mmult(frame: Any, left: Grid, right: Grid) -> Grid:
    if left.width != right.height or any(len(grid.numbers()) < grid.height * grid.width for grid in (left, right)):
        raise CellError
    check_grid_size(left.height, right.width)
    frame.spend(2 * left.height * left.width * right.width)
    columns = right.transposed().rows()
    sums = [math.fsum(map(float.__mul__, row, column)) for row in left.rows() for column in columns]
    return Grid([total if math.isfinite(total) else CellError("#NUM!") for total in sums], right.width)


ARRAY_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "CHOOSECOLS": ("aa*a", lambda grid, *picks: xl_picked(grid, picks, True)),
    "CHOOSEROWS": ("aa*a", lambda grid, *picks: xl_picked(grid, picks, False)),
    "DROP": ("av|v", lambda grid, rows, columns=None: xl_cut(grid, rows, columns, True)),
    "FILTER": ("aa|a", xl_filter),
    "HSTACK": ("a*a", lambda *grids: xl_stack(grids, True)),
    "MMULT": ("@aa", xl_mmult),
    "SEQUENCE": ("v|vvv", xl_sequence),
    "SORT": ("a|aab", xl_sort),
    "SORTBY": ("aa*a", xl_sortby),
    "TAKE": ("av|v", lambda grid, rows, columns=None: xl_cut(grid, rows, columns, False)),
    "TOCOL": ("a|ib", xl_tocol),
    "TOROW": ("a|ib", lambda *arguments: xl_tocol(*arguments).transposed()),
    "TRANSPOSE": ("a", lambda grid: grid.transposed()),
    "UNIQUE": ("a|bb", xl_unique),
    "VSTACK": ("a*a", lambda *grids: xl_stack(grids, False)),
}
