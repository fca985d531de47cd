"""A sheet as the three readers gather it, and the one way in which it becomes a view."""

from __future__ import annotations

from typing import Any, Callable

from reac.formats.sheets.reader.cell_values import SheetBudget, cell_text
from reac.formats.sheets.reader.chart_data import CHART_SERIES_PARTS
from reac.formats.sheets.reader.number_formats import spell_number_format
from reac.formats.sheets.reader.places import in_row_order, place_address
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, cell_place, range_name

# What programs give a cell for which nobody chose a font or a size. They put in their own where a file names none.
PLAIN_FONTS = ("Aptos Narrow", "Arial", "Calibri", "Cambria", "DejaVu Sans", "Liberation Sans", "Sans")
PLAIN_LOOKS = {
    "color": ("#000000",),
    "fill": ("#ffffff",),
    "font": PLAIN_FONTS,
    "size": (10, 11),
    "valign": ("bottom",),
}
LOOK_KEYS = (
    "number_format",
    "bold",
    "italic",
    "underline",
    "strike",
    "color",
    "fill",
    "font",
    "size",
    "align",
    "valign",
    "wrap",
    "border",
)
CHART_OUTLINE_KEYS: tuple[str, ...] = ("type", "stacking", "title", "x_title", "y_title")
BORDER_SIDES = ("left", "right", "top", "bottom")


def cell_look(**look: Any) -> dict[str, Any]:
    """A cell's formatting without its defaults. Every value is immutable, so a shallow copy is a whole one."""
    look["number_format"] = spell_number_format(look.get("number_format", ""))
    look["border"] = " ".join(look.get("border", ()))
    if isinstance(look.get("size"), str):
        # It is no number.
        del look["size"]
    look["wrap"] = look.get("wrap") or look.get("align") == "justify"
    return {key: look[key] for key in LOOK_KEYS if look.get(key) and look[key] not in PLAIN_LOOKS.get(key, ())}


def cell_without(cell: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: part for key, part in cell.items() if key not in keys}


def joined_spans(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        start, end = joined[-1] if joined else (0, 0)
        if joined and first <= end + 1:
            joined[-1] = start, max(last, end)
        elif first <= last:
            joined.append((first, last))
    return joined


def equal_runs(looks: dict[int, Any]) -> list[tuple[int, int, Any]]:
    """Neighbouring rows or columns that are alike, as (first, last, what they have)."""
    runs: list[tuple[int, int, Any]] = []
    for number, look in sorted(looks.items()):
        if runs and runs[-1][1:] == (number - 1, look):
            runs[-1] = runs[-1][0], number, look
        else:
            runs.append((number, number, look))
    return runs


def covered_ranges(boxes: list[tuple[int, int, int, int]], budget: SheetBudget) -> list[str]:
    """The cells of some boxes, as ranges that do not depend on how a program cut them up."""
    spans: dict[int, list[tuple[int, int]]] = {}
    for top, left, bottom, right in boxes:
        if not top:
            continue
        span = top, bottom
        for column in budget.counted(left, right):
            spans.setdefault(column, []).append(span)
    runs = equal_runs({column: joined_spans(each) for column, each in spans.items()})
    return [range_name((top, left, bottom, right)) for left, right, each in runs for top, bottom in each]


def outline_of_chart(chart: dict[str, Any]) -> dict[str, Any]:
    """A chart's type, titles and ranges, without how it is drawn."""
    outline = {key: chart[key] for key in CHART_OUTLINE_KEYS if key in chart}
    outline["series"] = []
    for series in chart["series"]:
        outline["series"].append({key: series[key] for key in CHART_SERIES_PARTS if key in series})
    return outline


def chart_order(chart: dict[str, Any]) -> str:
    outline = outline_of_chart(chart)
    return ascii([outline["series"], outline, chart])


class SheetBuilder:
    """`cells` are by address and in row order. Some may be one object, so a cell is replaced and never changed.

    `comments` and `links` are by `cell_place`. `painted` holds (top, left, bottom, right, `blank_look`).
    """

    def __init__(self, budget: SheetBudget) -> None:
        self.budget = budget
        self.name, self.hidden, self.filter, self.damaged = "", False, "", ""
        self.frozen = 0, 0
        self.cells: dict[str, dict[str, Any]] = {}
        self.is_in_order = True
        self.comments: dict[int, str] = {}
        self.links: dict[int, str] = {}
        self.painted: list[tuple[int, int, int, int, dict[str, Any]]] = []
        self.merges: list[tuple[int, int, int, int]] = []
        self.hidden_rows: list[tuple[int, int]] = []
        self.hidden_columns: list[tuple[int, int]] = []
        self.pictures: list[str] = []
        self.charts: list[dict[str, Any]] = []
        self.text_boxes: list[str] = []
        self.validated: list[tuple[int, int, int, int]] = []
        self.conditional: list[tuple[int, int, int, int]] = []
        # Names, tables, pivots, rules and settings, as the view has them.
        self.details: dict[str, Any] = {}

    def add_details(self, read: Callable[[], dict[str, Any]]) -> None:
        """A fault in these leaves the cells and drawings to be checked."""
        try:
            self.details.update(read())
        except Fail as failure:
            self.details["incomplete"] = failure.description

    def whole_line_looks(self) -> tuple[dict[int, Any], dict[int, Any]]:
        """The looks that run to the foot of the grid, by column, and those that run to its right edge, by row."""
        columns: dict[int, Any] = {}
        rows: dict[int, Any] = {}
        for _, left, bottom, right, look in self.painted:
            if bottom == LAST_ROW:
                columns.update(dict.fromkeys(self.budget.counted(left, right), look))
        for top, _, bottom, right, look in self.painted:
            if right == LAST_COLUMN and bottom < LAST_ROW and look != columns.get(right):
                rows.update(dict.fromkeys(self.budget.counted(top, bottom), look))
        return columns, rows

    def paint(self) -> dict[str, Any]:
        """Add the empty cells that show a fill or a border. Those of whole rows and columns are returned as ranges."""
        columns, rows = self.whole_line_looks()
        column_runs = equal_runs(columns)
        run_ends = {column: last for first, last, _ in column_runs for column in range(first, last + 1)}
        covered = self.merged_places()
        for top, left, bottom, right, look in self.painted:
            if columns.get(left) == look and run_ends[left] >= right:
                continue
            for row in self.budget.counted(top, bottom):
                if rows.get(row) == look:
                    continue
                for column in self.budget.counted(left, right):
                    place = cell_place(row, column)
                    if place not in covered and columns.get(column) != look:
                        self.paint_cell(place_address(place), look)
        boxes = [((1, first, LAST_ROW, last), look) for first, last, look in column_runs]
        boxes += [((first, 1, last, LAST_COLUMN), look) for first, last, look in equal_runs(rows)]
        self.budget.spend(len(boxes))
        return {range_name(box): dict(look) for box, look in boxes}

    def paint_cell(self, address: str, look: dict[str, Any]) -> None:
        if address not in self.cells:
            self.budget.spend(1)
            self.cells[address], self.is_in_order = look, False

    def merged_places(self) -> set[int]:
        """The cells that a merge hides, as far as any is painted."""
        foot = max((bottom for _, _, bottom, _, _ in self.painted if bottom < LAST_ROW), default=0)
        places: set[int] = set()
        for top, left, bottom, right in self.merges:
            for row in range(top, min(bottom, foot) + 1):
                hidden = self.budget.counted(cell_place(row, left), cell_place(row, right))
                places.update(hidden[1:] if row == top else hidden)
        return places

    def add_comments_and_links(self) -> None:
        cells = self.cells
        for place, text in self.comments.items():
            address = place_address(place)
            if text.strip():
                self.is_in_order &= address in cells
                cells[address] = {**cells.get(address, {}), "comment": cell_text(text).strip()}
        for place, target in self.links.items():
            # LibreOffice keeps a link in a cell's text, so only there.
            cell = cells.get(place_address(place), {})
            leaves_workbook = target and not target.startswith("#")
            if leaves_workbook and isinstance(cell.get("value"), str) and "formula" not in cell:
                cells[place_address(place)] = {**cell, "link": target.rstrip("/")}

    def drop_unreliable_looks(self) -> None:
        cells = self.cells
        for top, left, _, _ in self.merges:
            # Programs disagree on which cell of a merge holds its far borders.
            address = place_address(cell_place(top, left))
            if "border" in cells.get(address, ()):
                near = " ".join(side for side in cells[address]["border"].split() if side in ("left", "top"))
                cells[address] = cell_without(cells[address], "border")
                if near:
                    cells[address]["border"] = near
        for address, cell in cells.items():
            if "wrap" in cell and "\n" in str(cell.get("value")):
                # LibreOffice wraps such a cell of its own accord.
                cells[address] = cell_without(cell, "wrap")

    def shown_cells(self) -> dict[str, Any]:
        cells = self.cells if self.is_in_order else in_row_order(self.cells)
        if all(cells.values()):
            return cells
        return {address: cell for address, cell in cells.items() if cell}

    def view(self) -> dict[str, Any]:
        self.merges = sorted({box for box in self.merges if box[0] and box[:2] != box[2:]})
        validated, conditional = (covered_ranges(boxes, self.budget) for boxes in (self.validated, self.conditional))
        formats = self.paint()
        self.add_comments_and_links()
        self.drop_unreliable_looks()
        hidden_columns = joined_spans(self.hidden_columns)
        parts = {
            "name": self.name,
            "hidden": self.hidden,
            "cells": self.shown_cells(),
            "formats": formats,
            "merges": [range_name(box) for box in self.merges],
            "hidden_rows": [f"{first}:{last}" for first, last in joined_spans(self.hidden_rows)],
            "hidden_columns": [range_name((1, left, LAST_ROW, right)) for left, right in hidden_columns],
            "frozen": {key: count for key, count in zip(("rows", "columns"), self.frozen) if count > 0},
            "filter": self.filter,
            "validated": validated,
            "conditional": conditional,
            "pictures": [{"sha256": digest} for digest in sorted(self.pictures)],
            # Gnumeric turns the order of drawings round at each save.
            "charts": sorted(self.charts, key=chart_order),
            "text_boxes": sorted(text.strip() for text in self.text_boxes if text.strip()),
            "damaged": self.damaged,
            **self.details,
        }
        return {key: part for key, part in parts.items() if part or key in ("name", "cells")}
