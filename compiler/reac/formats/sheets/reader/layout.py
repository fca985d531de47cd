"""Sizes of columns and rows, and the page set-up, without what programs put there by default."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.cell_values import SheetBudget
from reac.formats.sheets.reader.sheet_builder import joined_spans
from reac.runtime.reading.cell_address import LAST_ROW, column_letters, range_name, split_range

# A run of so many columns or rows of one size is the sheet's default, written out.
DEFAULT_COLUMN_RUN = 200
DEFAULT_ROW_RUN = 10_000
# In inches: the margins of Excel, openpyxl, LibreOffice and Gnumeric.
PLAIN_SIDE_MARGINS = (0.7, 0.75, 0.79)
PLAIN_END_MARGINS = (0.3, 0.51, 0.75, 0.79, 0.98, 1, 1.02, 1.03, 1.05)
# By Excel's number for it: a paper's name, and its sides in millimetres.
PAPER_SIZES = {
    1: ("Letter", 216, 279),
    3: ("Tabloid", 279, 432),
    5: ("Legal", 216, 356),
    7: ("Executive", 184, 267),
    8: ("A3", 297, 420),
    9: ("A4", 210, 297),
    11: ("A5", 148, 210),
    12: ("B4", 250, 353),
    13: ("B5", 176, 250),
}
# LibreOffice's own header and footer.
PLAIN_PAGE_TEXTS = ({"center": "&A"}, {"center": "Page &P"})


def layout_number(number: float) -> float:
    rounded = round(number, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def column_widths_view(runs: list[tuple[int, int, float]], default: float, budget: SheetBudget) -> dict[str, Any]:
    """`runs` are (first column, last column, width in characters)."""
    default = next((width for first, last, width in runs if last - first >= DEFAULT_COLUMN_RUN), default)
    # Programs write out the standard width, of a little over 8 characters, each in its own measure.
    is_standard = 8 <= default <= 13
    widths = {}
    for first, last, width in sorted(runs):
        if abs(width - default) > 0.25 and not (is_standard and 8.3 <= width <= 9.3):
            for column in budget.counted(first, last):
                widths[column_letters(column)] = layout_number(width)
    return stated_members(column_widths=widths, default_width=None if is_standard else layout_number(default))


def row_heights_view(runs: list[tuple[int, int, float]], default: float, budget: SheetBudget) -> dict[str, Any]:
    """`runs` are (first row, last row, height in points), of the rows that do not fit themselves to their cells."""
    default = next((height for first, last, height in runs if last - first >= DEFAULT_ROW_RUN), default)
    heights = {}
    for first, last, height in runs:
        if abs(height - default) > 0.5:
            budget.spend(last - first + 1)
            heights.update(dict.fromkeys(map(str, range(first, last + 1)), layout_number(height)))
    return stated_members(row_heights=heights, default_height=None if 12 <= default <= 17 else layout_number(default))


def outline_groups_view(rows: list[tuple[int, int]], columns: list[tuple[int, int]]) -> dict[str, Any]:
    return stated_members(
        grouped_rows=[f"{first}:{last}" for first, last in joined_spans(rows)],
        grouped_columns=[range_name((1, first, LAST_ROW, last)) for first, last in joined_spans(columns)],
    )


def page_margins_view(inches: dict[str, float]) -> dict[str, float]:
    margins = {}
    for side, margin in inches.items():
        if round(margin, 2) not in (PLAIN_SIDE_MARGINS if side in ("left", "right") else PLAIN_END_MARGINS):
            margins[side] = layout_number(margin)
    return margins


def page_text_view(sections: dict[str, str]) -> dict[str, str]:
    """A header or footer by `left`, `center` and `right`, with Excel's codes for fields."""
    shown = {side: " ".join(text.split()) for side, text in sections.items() if text.strip()}
    return {} if shown in PLAIN_PAGE_TEXTS else shown


def ranges_without_sheets(formula: str) -> list[str]:
    """The ranges of `Data!$A$1:$B$9,'My data'!$1:$1`, without their sheets."""
    bare = re.sub(r"(?:'[^']*')+!|[^,!']*!", "", formula[:10_000])
    boxes = [split_range(each) for each in bare.split(",")]
    return [range_name(box) for box in boxes if box[0]]
