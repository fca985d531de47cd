"""The lines of a table as they are drawn, whether a style, the table or either of two cells asks for them."""

from __future__ import annotations

from collections import Counter
from typing import Any, Dict, Tuple

from reac.formats.office.reader.markup import rounded_to
from reac.formats.office.reader.paragraphs import BOX_SIDES

BORDER_GROUPS = (*BOX_SIDES, "rows", "columns")
# For each side: the step to the cell beyond it, and that cell's side.
BORDER_NEIGHBOURS = {
    "top": (-1, 0, "bottom"),
    "left": (0, -1, "right"),
    "bottom": (1, 0, "top"),
    "right": (0, 1, "left"),
}
# A cell, one of its sides, and the line that is drawn there, if any.
CellEdge = Tuple[Dict[str, Any], str, Any]


def table_line(color: str | None, points: float) -> tuple[str, float]:
    """A line's colour, and its width to a quarter of a point."""
    return color or "#000000", max(rounded_to(points, 4), 0.25)


def outer_sides(row: int, rows: int, column: int, columns: int) -> tuple[bool, ...]:
    """Whether each of a cell's BOX_SIDES is on the table's edge."""
    return row == 0, column == 0, row == rows - 1, column == columns - 1


def lines_of_cell(cell_format: dict[str, Any], outer: tuple[bool, ...]) -> dict[str, Any]:
    """Each side's `cell_line_`, or else the `table_line_` that runs there. `outer` marks the sides on the edge."""
    lines = {}
    for side, is_outer in zip(BOX_SIDES, outer):
        inside = "insideH" if side in ("top", "bottom") else "insideV"
        group = side if is_outer else inside
        lines[side] = cell_format.get("cell_line_" + side, cell_format.get("table_line_" + group))
    return lines


def covering_cells(rows: list[list[dict[str, Any]]]) -> dict[tuple[int, int], dict[str, Any]]:
    """By row and column, the cell that shows there. A merged cell's lines go round all the places that it covers."""
    cells: dict[tuple[int, int], dict[str, Any]] = {}
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            merged_with = (y, x - 1) if cell.get("merged") == "left" else (y - 1, x)
            cells[y, x] = cells.get(merged_with, cell) if "merged" in cell else cell
    return cells


def table_edges(rows: list[list[dict[str, Any]]]) -> dict[str, list[CellEdge]]:
    """The sides of all cells, in BORDER_GROUPS."""
    cells = covering_cells(rows)
    groups: dict[str, list[CellEdge]] = {group: [] for group in BORDER_GROUPS}
    for (y, x), cell in cells.items():
        for side, (down, across, facing) in BORDER_NEIGHBOURS.items():
            neighbour = cells.get((y + down, x + across))
            line = cell.get("lines", {}).get(side)
            if neighbour is None:
                groups[side].append((cell, side, line))
            elif neighbour is not cell:
                line = line or neighbour.get("lines", {}).get(facing)
                groups["rows" if down else "columns"].append((cell, side, line))
    return groups


def add_cell_border(cell: dict[str, Any], side: str) -> None:
    sides = [*cell.get("borders", "").split(), side]
    cell["borders"] = " ".join(each for each in BOX_SIDES if each in sides)


def with_table_borders(table: dict[str, Any]) -> dict[str, Any]:
    """Replace the cells' `lines` (by side, a colour and width or None) with `borders`.

    The table lists the groups of lines that are drawn in full. A cell lists the sides that it has beyond those.
    """
    groups = table_edges(table["rows"])
    whole = [group for group, edges in groups.items() if edges and all(line for _, _, line in edges)]
    drawn: Counter[tuple[Any, ...]] = Counter()
    for group, edges in groups.items():
        for cell, side, line in edges:
            if line:
                drawn[tuple(line)] += 1
            if line and group not in whole:
                add_cell_border(cell, side)
    for row in table["rows"]:
        for cell in row:
            cell.pop("lines", None)
    if not drawn:
        return table
    color, width = max(sorted(drawn), key=drawn.__getitem__)
    is_all = all(group in whole or not edges for group, edges in groups.items())
    shown = {"borders": "all" if is_all else " ".join(whole), "border_color": color != "#000000" and color}
    return {**table, **{key: value for key, value in shown.items() if value}, "border_width": width}
