"""A chart as it is compared: by what it draws."""

from __future__ import annotations

from typing import Any

from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.chart_data import CHART_SERIES_PARTS, pivot_holding, sheet_ranges


def is_same_point(one: Any, other: Any) -> bool:
    if isinstance(one, (int, float)) and isinstance(other, (int, float)):
        return abs(one - other) <= 1e-9 * abs(other)
    return bool(one == other)


def series_meaning(series: dict[str, Any], sheets: dict[str, Any]) -> None:
    """Put each range beside its points, for `draws_the_same` to judge."""
    data = series.pop("data", {})
    drawn = sheet_ranges(series.get("values"))
    for sheet_name, box in drawn[:1]:
        if pivot_holding(sheets.get(sheet_name, {}), box):
            # It is a caption or an item of the pivot table.
            series.pop("name", None)
    for part in CHART_SERIES_PARTS:
        if part in series:
            is_own = not sheet_ranges(series[part]) and part in data
            series[part] = stated_members(range=None if is_own else series[part], data=data.get(part))


def draws_the_same(found: Any, wanted: Any) -> bool:
    """Whether two parts of a series name the same cells, or cells that hold the same."""
    if not isinstance(found, dict) or not isinstance(wanted, dict):
        return False
    if "range" in wanted and found.get("range") == wanted["range"]:
        return True
    if "data" not in found or "data" not in wanted or len(found["data"]) != len(wanted["data"]):
        return False
    # A library that does not calculate stores 0 for every result, so zeros say nothing of which cells are drawn.
    return any(wanted["data"]) and all(map(is_same_point, found["data"], wanted["data"]))


def chart_meaning(chart: dict[str, Any], sheets: dict[str, Any]) -> None:
    first = chart["series"][0] if chart["series"] else {}
    name = first.get("data", {}).get("name")
    chart.pop("pivot_chart", None)
    if chart.pop("auto_title", False):
        chart["title"] = name
    for series in chart["series"]:
        if series is not first and series.get("type", chart["type"]) not in ("scatter", "bubble"):
            # The first series' categories serve all.
            series.pop("categories", None)
        series_meaning(series, sheets)
    # Nobody wrote a title that is the program's placeholder, or the caption of a pivot table.
    if chart.get("title") in (None, "Chart Title") or (chart["title"] == name and "name" not in first):
        chart.pop("title", None)
