"""The points that a workbook's charts draw, from the cells that their series name."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.office.reader.charts import CHART_POINT_LIMIT, chart_point
from reac.formats.sheets.reader.formulas.spelling import unquoted_sheet_name
from reac.formats.sheets.reader.places import box_holds
from reac.runtime.reading.cell_address import cell_place, column_letters, split_address, split_range

CHART_SERIES_PARTS = ("name", "categories", "values")
SHEET_RANGE = r"((?:'[^']*')+|[^'!,()]+)!([$A-Z0-9:]+)"


def sheet_ranges(reference: Any) -> list[tuple[str, tuple[int, int, int, int]]]:
    """The sheets and boxes of `Data!B2:B9` or `(Data!B2,Data!B9)`; none for anything else."""
    if not isinstance(reference, str) or len(reference) > 2000:
        return []
    if not re.fullmatch(rf"\(?{SHEET_RANGE}(?:,{SHEET_RANGE})*\)?", reference):
        return []
    ranges = []
    for sheet, cells in re.findall(SHEET_RANGE, reference):
        ranges.append((unquoted_sheet_name(sheet), split_range(cells)))
    return ranges if all(box[0] for _, box in ranges) else []


def last_used_row(sheet: dict[str, Any]) -> int:
    return split_address(next(reversed(sheet["cells"]), ""))[0]


def pivot_holding(sheet: dict[str, Any], box: tuple[int, int, int, int]) -> dict[str, Any] | None:
    """The pivot table whose output holds the box."""
    top, left, bottom, right = box
    for pivot in sheet.get("pivots", ())[:100]:
        output = split_range(pivot.get("range", ""))
        if box_holds(output, cell_place(top, left)) and box_holds(output, cell_place(bottom, right)):
            return dict(pivot)
    return None


class ChartPoints:
    def __init__(self, sheets: list[dict[str, Any]]) -> None:
        self.sheets = {sheet["name"].lower(): sheet for sheet in sheets}
        self.room = CHART_POINT_LIMIT

    def points(self, reference: Any, is_pivot_chart: bool) -> list[Any] | None:
        """None if the cells do not say: they are too many or elsewhere, or a formula has no stored result."""
        points = []
        ranges = sheet_ranges(reference)
        for name, (top, left, bottom, right) in ranges:
            sheet = self.sheets.get(name.lower())
            if sheet is None:
                return None
            pivot = is_pivot_chart and pivot_holding(sheet, (top, left, bottom, right))
            if pivot and "no_total_row" not in pivot and top < bottom == split_range(pivot["range"])[2]:
                # A pivot chart's ranges take in the grand total, which it does not draw.
                bottom -= 1
            rows = range(top, min(bottom, last_used_row(sheet)) + 1)
            self.room -= (len(rows) + 1) * (right - left + 1)
            if self.room < 0:
                return None
            columns = [column_letters(column) for column in range(left, right + 1)]
            cells = [sheet["cells"].get(column + str(row), {}) for row in rows for column in columns]
            if any("formula" in cell and "value" not in cell for cell in cells):
                return None
            points += [chart_point(str(cell.get("value", ""))) for cell in cells]
        while points and points[-1] is None:
            points.pop()
        return points if ranges else None

    def resolve(self, series: dict[str, Any], is_pivot_chart: bool) -> None:
        """Set a series' `data`. Where the cells do not say, it keeps what the chart itself stores."""
        stored = series.pop("data", {})
        data: dict[str, Any] = {}
        for part in CHART_SERIES_PARTS:
            reference = series.get(part)
            if isinstance(reference, list) or (part == "name" and not sheet_ranges(reference)):
                # The series holds these itself.
                points = [reference] if isinstance(reference, str) else reference
            else:
                points = self.points(reference, is_pivot_chart)
            if points is None:
                points = stored.get(part)
            if points and part == "name":
                data[part] = " ".join(str(each) for each in points if each is not None)
            elif points:
                data[part] = points
        if data:
            series["data"] = data


def resolve_charts(sheets: list[dict[str, Any]]) -> None:
    resolver = ChartPoints(sheets)
    for sheet in sheets:
        for chart in sheet.get("charts", ()):
            for series in chart["series"]:
                resolver.resolve(series, "pivot_chart" in chart)
