"""The lines of a table as they are drawn, whether a style, the table or either of two cells asks for them."""

from __future__ import annotations

from typing import Any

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


def table_line(color: str | None, points: float) -> tuple[str, float]:
    """A line's colour, and its width to a quarter of a point."""
    return color or "#000000", max(rounded_to(points, 4), 0.25)


def lines_of_cell(cell_format: dict[str, Any], outer: tuple[bool, ...]) -> dict[str, Any]:
    """Each side's `cell_line_`, or else the `table_line_` that runs there. `outer` marks the sides on the edge."""
    lines = {}
    for side, is_outer in zip(BOX_SIDES, outer):
        group = side if is_outer else "insideH" if side in ("top", "bottom") else "insideV"
        lines[side] = cell_format.get("cell_line_" + side, cell_format.get("table_line_" + group))
    return lines


def with_table_borders(table: dict[str, Any]) -> dict[str, Any]:
    """Replace the cells' `lines` (by side, a colour and width or None) with `borders`.

    The table lists the groups of lines that are drawn in full. A cell lists the sides that it has beyond those.
    """
    rows = table["rows"]
    # A merged cell's lines go round all the places that it covers.
    owners: dict[tuple[int, int], dict[str, Any]] = {}
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            owners[y, x] = owners.get((y, x - 1) if cell.get("merged") == "left" else (y - 1, x), cell)
            if "merged" not in cell:
                owners[y, x] = cell
    groups: dict[str, list[tuple[dict[str, Any], str, Any]]] = {group: [] for group in BORDER_GROUPS}
    for (y, x), cell in owners.items():
        for side, (down, across, facing) in BORDER_NEIGHBOURS.items():
            neighbour = owners.get((y + down, x + across))
            if neighbour is not cell:
                line = cell.get("lines", {}).get(side) or (neighbour or {}).get("lines", {}).get(facing)
                groups[side if neighbour is None else "rows" if down else "columns"].append((cell, side, line))
    whole = [group for group, edges in groups.items() if edges and all(line for _, _, line in edges)]
    for group, edges in groups.items():
        for cell, side, line in [] if group in whole else edges:
            if line:
                sides = [*cell.get("borders", "").split(), side]
                cell["borders"] = " ".join(each for each in BOX_SIDES if each in sides)
    for row in rows:
        for cell in row:
            cell.pop("lines", None)
    drawn: dict[tuple[Any, ...], int] = {}
    for line in (tuple(line) for edges in groups.values() for _, _, line in edges if line):
        drawn[line] = drawn.get(line, 0) + 1
    if not drawn:
        return table
    color, width = max(sorted(drawn), key=drawn.__getitem__)
    is_all = all(group in whole or not edges for group, edges in groups.items())
    shown = {"borders": "all" if is_all else " ".join(whole), "border_color": color != "#000000" and color}
    return {**table, **{key: value for key, value in shown.items() if value}, "border_width": width}
