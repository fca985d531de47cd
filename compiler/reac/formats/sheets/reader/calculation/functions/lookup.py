"""Looking values up, and working with references."""

from __future__ import annotations

import re
from typing import Any, Sequence

from reac.formats.sheets.reader.calculation.criteria import equal_positions, sorted_position
from reac.formats.sheets.reader.calculation.grids import Grid, Reference, as_grid, as_reference
from reac.formats.sheets.reader.calculation.values import (
    CellError,
    Uncalculable,
    cell_value_key,
    to_cell_integer,
    without_error,
)
from reac.formats.sheets.reader.formulas.spelling import formula_sheet_prefix
from reac.formats.sheets.reader.formulas.tree import FormulaNode
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, column_letters


def xl_line(grid: Grid) -> Grid:
    """A grid that must be one row or one column."""
    if grid.height > 1 and grid.width > 1:
        raise CellError("#N/A")
    if not grid.is_reference and grid.height == grid.width:
        without_error(grid.at(0, 0))
    return grid


def xl_match(value: Any, grid: Grid, order: float = 1) -> int:
    if value is None:
        raise CellError("#N/A")
    if order:
        return sorted_position(xl_line(grid), value, descending=order < 0) + 1
    positions = equal_positions(xl_line(grid), value)
    if not positions:
        raise CellError("#N/A")
    return positions[0] + 1


def xl_vlookup(value: Any, table: Grid, column: int, is_sorted: bool = True) -> Any:
    height, width = table.extent()
    row = xl_match(value, table.part(0, 0, height, 1), is_sorted)
    if not 1 <= column <= width:
        raise CellError("#VALUE!" if column < 1 else "#REF!")
    return table.at(row - 1, column - 1)


def xl_hlookup(value: Any, table: Grid, row: int, is_sorted: bool = True) -> Any:
    height, width = table.extent()
    column = xl_match(value, table.part(0, 0, 1, width), is_sorted)
    if not 1 <= row <= height:
        raise CellError("#VALUE!" if row < 1 else "#REF!")
    return table.at(row - 1, column - 1)


def xl_lookup(value: Any, keys: Grid, results: Grid | None = None) -> Any:
    height, width = keys.extent()
    if results is None:
        return xl_hlookup(value, keys, height) if width > height else xl_vlookup(value, keys, width)
    position = xl_match(value, keys) - 1
    if not results.is_reference and position >= len(results.values):
        raise CellError("#N/A")
    return results.at(position, 0) if xl_line(results).width == 1 else results.at(0, position)


def xl_xmatch(value: Any, grid: Grid, mode: int = 0, direction: int = 1) -> int:
    if mode not in (-1, 0, 1, 2) or min(grid.height, grid.width) > 1:
        raise CellError
    positions = equal_positions(grid, value, wildcards=mode == 2)
    if not positions and mode in (-1, 1):
        wanted, index = cell_value_key(value), grid.index()
        grid.spend(2 * len(index))
        beyond = [key for key in index if key[0] == wanted[0] and (key > wanted) == (mode > 0)]
        if beyond:
            positions = index[min(beyond) if mode > 0 else max(beyond)]
    if not positions:
        raise CellError("#N/A")
    return positions[-1 if direction == -1 else 0] + 1


def xl_xlookup(
    value: Any, keys: Grid, results: Grid, fallback: Grid | None = None, mode: int = 0, direction: int = 1
) -> Any:
    height, width = results.extent()
    is_vertical = keys.extent() == (height, 1)
    if not is_vertical and keys.extent() != (1, width):
        raise CellError
    try:
        position = xl_xmatch(value, keys, mode, direction) - 1
    except CellError as error:
        if error.code != "#N/A" or fallback is None or (not fallback.is_reference and fallback.values == [None]):
            raise
        return fallback
    return results.part(position, 0, 1, width) if is_vertical else results.part(0, position, height, 1)


def xl_index(grid: Grid, row: int, column: int | None = None, area: int = 1) -> Grid:
    height, width = grid.extent()
    if column is None:
        row, column = (0, row) if height == 1 else (row, 0)
    if row < 0 or column < 0:
        raise CellError
    if row > height or column > width or area > 1:
        raise CellError("#REF!")
    return grid.part(max(row - 1, 0), max(column - 1, 0), 1 if row else height, 1 if column else width)


def xl_offset(grid: Grid, rows: int, columns: int, height: Any = None, width: Any = None) -> Grid:
    reference = as_reference(grid)
    height = reference.extent()[0] if height is None else to_cell_integer(height)
    width = reference.extent()[1] if width is None else to_cell_integer(width)
    if not height or not width:
        raise CellError("#REF!")
    # A negative size reaches up or to the left.
    return reference.part(rows + min(height + 1, 0), columns + min(width + 1, 0), abs(height), abs(width))


def xl_indirect(frame: Any, text: str, is_a1: bool = True) -> Reference:
    def a1_address(match: re.Match[str]) -> str:
        row = int(match[2]) if match[2] else frame.row + int(match[1] or 0)
        column = int(match[4]) if match[4] else frame.column + int(match[3] or 0)
        return column_letters(column) + str(row)

    part = r"(?:\[(-?[0-9]{1,7})\]|([0-9]{1,7}))?"
    try:
        node = frame.book.tree(text if is_a1 else re.sub(rf"(?i)\bR{part}C{part}(?![^:])", a1_address, text))
    except Uncalculable:
        raise CellError("#REF!") from None
    found = frame.evaluate(node, True) if node.kind in ("range", "name", "table") else None
    if not isinstance(found, Reference):
        raise CellError("#REF!")
    return found


def xl_address(row: int, column: int, anchors: int = 1, is_a1: Any = None, sheet: str = "") -> str:
    if not (0 < row <= LAST_ROW and 0 < column <= LAST_COLUMN and 0 <= anchors <= 4):
        raise CellError
    fixed_row, fixed_column = anchors in (0, 1, 2), anchors in (0, 1, 3)
    if is_a1 is None or is_a1:
        address = "$" * fixed_column + column_letters(column) + "$" * fixed_row + str(row)
    else:
        address = (f"R{row}" if fixed_row else f"R[{row}]") + (f"C{column}" if fixed_column else f"C[{column}]")
    return formula_sheet_prefix(sheet) + address if sheet else address


def xl_own_range(frame: Any, nodes: Sequence[FormulaNode], arrays: bool) -> Reference:
    """The range that ROW or COLUMN is asked about."""
    if nodes:
        return as_reference(frame.evaluate(nodes[0], arrays))
    box = frame.sheet.arrays.get(frame.row << 15 | frame.column, (frame.row, frame.column) * 2)
    return as_reference(frame.calculator.reference(frame.sheet, box))


def xl_row(frame: Any, nodes: Sequence[FormulaNode], arrays: bool) -> Any:
    reference = xl_own_range(frame, nodes, arrays)
    count = reference.height if arrays else 1
    frame.spend(2 * count)
    return Grid([float(reference.box[0] + step) for step in range(count)])


def xl_column(frame: Any, nodes: Sequence[FormulaNode], arrays: bool) -> Any:
    reference = xl_own_range(frame, nodes, arrays)
    count = reference.width if arrays else 1
    frame.spend(2 * count)
    return Grid([float(reference.box[1] + step) for step in range(count)], count)


LAZY_LOOKUP_FUNCTIONS: dict[str, tuple[int, int, Any]] = {
    "COLUMN": (0, 1, xl_column),
    "ROW": (0, 1, xl_row),
    # How a file stores the operator @.
    "SINGLE": (1, 1, lambda frame, nodes, arrays: as_grid(frame.operand(nodes[0], False)).at(0, 0)),
}
LOOKUP_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "ADDRESS": ("ii|ivt", xl_address),
    # How a file stores the operator #.
    "ANCHORARRAY": ("@r", lambda frame, grid: frame.calculator.spilled(as_reference(grid))),
    "COLUMNS": ("a", lambda grid: grid.extent()[1]),
    "HLOOKUP": ("vai|b", xl_hlookup),
    "HYPERLINK": ("t|v", lambda target, label=None: target if label is None else label),
    "INDEX": ("ai|ii", xl_index),
    "INDIRECT": ("@t|b", xl_indirect),
    "LOOKUP": ("va|a", xl_lookup),
    "MATCH": ("vr|n", xl_match),
    "OFFSET": ("rii|vv", xl_offset),
    "ROWS": ("a", lambda grid: grid.extent()[0]),
    "VLOOKUP": ("vai|b", xl_vlookup),
    "XLOOKUP": ("vaa|rii", xl_xlookup),
    "XMATCH": ("va|ii", xl_xmatch),
}
