"""Cells, as a grid."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from reac.changes.grids import Cell, address
from reac.formats.shape import Keys, Role
from reac.reviewing.exhibits.parts import Part, style_of, text_of, window
from reac.runtime.reading.cell_address import column_letters, split_address

ROWS_SHOWN = 24
COLUMNS_SHOWN = 9

_LONGEST_TEXT = 120


@dataclass(frozen=True)
class GridCell:
    """`was` is what it held in the seed, if that was something else."""

    address: str
    text: str
    was: str
    style: str
    is_formula: bool
    is_number: bool
    is_changed: bool
    differs: bool


@dataclass(frozen=True)
class Grid:
    layout: ClassVar[str] = "grid"
    columns: list[str]
    rows: dict[int, list[GridCell]]
    hidden: int


@dataclass(frozen=True)
class Frame:
    """The rows and columns to show."""

    rows: list[int]
    columns: list[int]


def frame_for(sides: Sequence[tuple[Part, Container[Keys]]]) -> Frame:
    """One for both sides, around the cells that differ and then those that were changed, with the headings."""
    differing: list[Cell] = []
    changed: list[Cell] = []
    used: list[Cell] = []
    for part, differences in sides:
        names = _names(part)
        differing += [split_address(name) for name in names if (*part.path, name) in differences]
        changed += map(split_address, _changed(part))
        used += map(split_address, names)
    used = [cell for cell in used if cell != (0, 0)] or [(1, 1)]
    wanted = [min(used), *sorted(differing), *sorted(changed)]
    last_row = max(row for row, _ in used)
    last_column = max(column for _, column in used)
    rows = window((row for row, _ in wanted), range(1, last_row + 1), ROWS_SHOWN)
    columns = window((column for _, column in wanted), range(1, last_column + 1), COLUMNS_SHOWN)
    return Frame(rows, columns)


def grid_of(part: Part, differences: Container[Keys], frame: Frame) -> Grid:
    changed = _changed(part)

    def shown(cell: Cell) -> GridCell:
        name = address(cell)
        holder = _cells(part.after).get(name, {})
        entry, is_formula = _entry(part, name, holder)
        old_entry, _ = _entry(part, name, _cells(part.before).get(name, {}))
        text, old_text = text_of(entry, _LONGEST_TEXT), text_of(old_entry, _LONGEST_TEXT)
        return GridCell(
            address=name,
            text=text,
            was="" if old_text == text else old_text,
            style=style_of(holder),
            is_formula=is_formula,
            is_number=isinstance(entry, int | float),
            is_changed=name in changed,
            differs=(*part.path, name) in differences,
        )

    rows = {row: [shown((row, column)) for column in frame.columns] for row in frame.rows}
    visible = {cell.address for cells in rows.values() for cell in cells}
    return Grid(list(map(column_letters, frame.columns)), rows, len(changed - visible))


def _cells(grid: Any) -> dict[str, Any]:
    return grid if isinstance(grid, dict) else {}


def _names(part: Part) -> set[str]:
    return {*_cells(part.before), *_cells(part.after)}


def _changed(part: Part) -> set[str]:
    if not isinstance(part.before, dict):
        return set(_cells(part.after))
    depth = len(part.path)
    return {str(edit.path[depth]) for edit in part.edits if len(edit.path) > depth}


def _entry(part: Part, name: str, cell: dict[str, Any]) -> tuple[Any, bool]:
    """What was typed into the cell, and whether that is a formula."""
    roles = {key: part.site.below({name: cell}, (name, key)).role for key in cell}
    for role in (Role.FORMULA, Role.CONTENT):
        if keys := [key for key in cell if roles[key] is role]:
            return cell[keys[0]], role is Role.FORMULA
    return "", False
