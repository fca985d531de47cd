"""A chart in a document or on a slide, as tasks of version 1 compare it."""

from __future__ import annotations

from typing import Any

from reac.formats.office.reader.visibility import without_keys

CHART_LATER_KEYS = ("pivot_chart", "three_d", "legend", "x_axis", "y_axis")
SERIES_LATER_KEYS = ("type", "secondary", "labels", "trend_lines", "marker", "line", "color", "error_bars")


def chart_without_details(chart: Any) -> Any:
    released = without_keys(chart, CHART_LATER_KEYS)
    return {**released, "series": without_keys(chart["series"], SERIES_LATER_KEYS)} if "series" in chart else released
