"""Arrays and references: the values that fill a rectangle."""

from __future__ import annotations

from typing import Any, Callable

from reac.formats.sheets.reader.calculation.values import CellError, cell_value_key, without_error
from reac.runtime.failure import Fail

GRID_SIZE_LIMIT = 2_000_000


class CalculationBudget:
    """The steps that are left. A step is about the work of reading one cell of a range."""

    def __init__(self, steps: int) -> None:
        self.allowed = self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Fail("limit", f"has formulas that take over the limit of {self.allowed:,} steps to calculate")


def check_grid_size(height: int, width: int) -> None:
    if height * width > GRID_SIZE_LIMIT:
        raise Fail("limit", "has a formula over the limit of 2,000,000 cells in one range or array")


class Grid:
    """An array. Its values are in one list, row by row, and positions count from 0."""

    is_reference = False
    # How many empty cells of a very large range lie beyond `height` and `width`.
    left_out = 0

    def __init__(self, values: list[Any], width: int = 1) -> None:
        if not values:
            raise CellError("#CALC!")
        self.values = values
        self.height, self.width = len(values) // width, width
        self.memory: dict[Any, Any] = {}

    def cells(self) -> list[Any]:
        return self.values

    def at(self, row: int, column: int) -> Any:
        return self.values[row * self.width + column]

    def part(self, row: int, column: int, height: int, width: int) -> Grid:
        starts = range(row * self.width + column, (row + height) * self.width, self.width)
        return Grid([value for start in starts for value in self.values[start : start + width]], width)

    def extent(self) -> tuple[int, int]:
        """The height and width as written, with the cells that are left out."""
        return self.height, self.width

    def spend(self, steps: int) -> None:
        """Count work done on a reference. That on an array is counted when it is passed to a function."""

    def rows(self) -> list[list[Any]]:
        cells = self.cells()
        return [cells[start : start + self.width] for start in range(0, len(cells), self.width)]

    def transposed(self) -> Grid:
        cells = self.cells()
        return Grid([value for column in range(self.width) for value in cells[column :: self.width]], self.height)

    def remembered(self, key: Any, work_out: Callable[[], Any]) -> Any:
        """What a column of formulas would otherwise work out from the same range in every row."""
        if key not in self.memory:
            self.memory[key] = work_out()
        return self.memory[key]

    def keys(self) -> list[tuple[int, Any]]:
        def work_out() -> list[tuple[int, Any]]:
            self.spend(4 * self.height * self.width)
            return [cell_value_key(value) for value in self.cells()]

        keys: list[tuple[int, Any]] = self.remembered("keys", work_out)
        return keys

    def index(self) -> dict[tuple[int, Any], list[int]]:
        """The positions of each value, by its key."""
        if "index" not in self.memory:
            positions: dict[tuple[int, Any], list[int]] = {}
            for position, key in enumerate(self.keys()):
                positions.setdefault(key, []).append(position)
            self.memory["index"] = positions
        index: dict[tuple[int, Any], list[int]] = self.memory["index"]
        return index

    def numbers(self) -> list[float]:
        """The numbers, without text, truth values and blanks. An error is raised."""
        numbers: list[float] = self.remembered("numbers", lambda: numbers_among(self.cells()))
        self.spend(len(numbers) // 4)
        return numbers


class SingleValue(Grid):
    """One value, given where a range might be. SUM("3") counts it, though it would skip a cell that holds "3"."""


class Reference(Grid):
    """A range of a sheet. Its cells are calculated only when they are asked for."""

    is_reference = True

    def __init__(self, calculator: Any, sheet: Any, box: tuple[int, int, int, int]) -> None:
        self.calculator, self.sheet, self.box = calculator, sheet, box
        self.memory = {}
        height, width = self.extent()
        # Cut alike wherever they start, so that ranges of one size stay of one size.
        last_row, last_column = calculator.book.last_row, calculator.book.last_column
        self.height = last_row + 1 if height > last_row + 2000 else height
        self.width = last_column + 1 if width > last_column + 2000 else width
        self.left_out = height * width - self.height * self.width

    def cells(self) -> list[Any]:
        check_grid_size(self.height, self.width)
        self.spend(self.height * self.width)
        if "cells" not in self.memory:
            self.memory["cells"] = self.calculator.read(self.sheet, self.box[0], self.box[1], self.height, self.width)
        cells: list[Any] = self.memory["cells"]
        return cells

    def numbers(self) -> list[float]:
        # A running total's range is that of the row before, and one row more.
        top, left, bottom, right = self.box
        shorter = self.calculator.references.get((self.sheet, (top, left, bottom - 1, right)))
        if "numbers" not in self.memory and shorter and "numbers" in shorter.memory:
            last_row = self.calculator.read(self.sheet, bottom, left, 1, self.width)
            self.spend(self.width)
            self.memory["numbers"] = shorter.memory["numbers"] + numbers_among(last_row)
        return super().numbers()

    def at(self, row: int, column: int) -> Any:
        return self.calculator.cell(self.sheet, self.box[0] + row, self.box[1] + column)

    def part(self, row: int, column: int, height: int, width: int) -> Grid:
        top, left = self.box[0] + row, self.box[1] + column
        part: Grid = self.calculator.reference(self.sheet, (top, left, top + height - 1, left + width - 1))
        return part

    def extent(self) -> tuple[int, int]:
        top, left, bottom, right = self.box
        return bottom - top + 1, right - left + 1

    def spend(self, steps: int) -> None:
        self.calculator.budget.spend(steps)


def numbers_among(values: list[Any]) -> list[float]:
    numbers = [value for value in values if type(value) is float]
    if len(numbers) < len(values) and CellError in map(type, values):
        without_error(next(value for value in values if type(value) is CellError))
    return numbers


def as_grid(value: Any) -> Grid:
    return value if isinstance(value, Grid) else SingleValue([value])


def as_reference(grid: Any) -> Reference:
    if not isinstance(grid, Reference):
        without_error(as_grid(grid).at(0, 0))
        raise CellError
    return grid


def grid_of_rows(rows: list[list[Any]]) -> Grid:
    """Short rows are filled up with #N/A."""
    width = max(map(len, rows), default=1)
    check_grid_size(len(rows), width)
    return Grid([value for row in rows for value in row + [CellError("#N/A")] * (width - len(row))], width)


def stretched_cells(value: Any, height: int, width: int) -> list[Any]:
    """A value or grid over a larger rectangle: one row or column is repeated, and what is still missing is #N/A."""
    if not isinstance(value, Grid):
        return [value] * (height * width)
    if (value.height, value.width) == (height, width):
        return value.cells()
    missing = CellError("#N/A")
    rows = [stretched_line(row, width, missing) for row in value.rows()]
    return [member for row in stretched_line(rows, height, [missing] * width) for member in row]


def stretched_line(members: list[Any], length: int, filler: Any) -> list[Any]:
    return members * length if len(members) == 1 else (members + [filler] * length)[:length]
