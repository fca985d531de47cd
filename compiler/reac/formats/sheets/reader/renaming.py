"""A workbook's view with sheets renamed, wherever they are referred to."""

from __future__ import annotations

from typing import Any, Mapping

from reac.formats.sheets.reader.chart_data import CHART_SERIES_PARTS, sheet_ranges
from reac.formats.sheets.reader.formulas.spelling import rename_sheets_in_formula

# The keys that hold formulas or ranges, by the key of the sheet that they are under.
SHEET_REFERENCE_KEYS = {
    "conditional_rules": ("formula", "value"),
    "validation_rules": ("values",),
    "sparklines": ("data",),
    "pivots": ("source",),
}


def with_renamed_references(part: Any, keys: tuple[str, ...], names: dict[str, str], is_reference: bool) -> Any:
    if isinstance(part, dict):
        return {key: with_renamed_references(member, keys, names, key in keys) for key, member in part.items()}
    if isinstance(part, list):
        return [with_renamed_references(member, keys, names, is_reference) for member in part]
    return rename_sheets_in_formula(part, names) if is_reference and isinstance(part, str) else part


def series_with_renamed_sheets(series: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    # A series' name may be plain text.
    parts = [part for part in CHART_SERIES_PARTS if sheet_ranges(series.get(part))]
    return {**series, **{part: rename_sheets_in_formula(series[part], names) for part in parts}}


def holder_with_renamed_sheets(holder: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    """A copy of a sheet or a workbook, whose defined names follow the sheets."""
    defined = {name: rename_sheets_in_formula(formula, names) for name, formula in holder.get("names", {}).items()}
    return {**holder, "names": defined} if defined else dict(holder)


def renamed_sheet(shown: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    sheet = holder_with_renamed_sheets(shown, names)
    sheet["name"] = names.get(sheet["name"], sheet["name"])
    sheet["cells"] = cells = dict(sheet["cells"])
    for address, cell in cells.items():
        if "!" in cell.get("formula", ""):
            cells[address] = {**cell, "formula": rename_sheets_in_formula(cell["formula"], names)}
    for key, reference_keys in SHEET_REFERENCE_KEYS.items():
        if key in sheet:
            sheet[key] = with_renamed_references(sheet[key], reference_keys, names, False)
    if "charts" in sheet:
        sheet["charts"] = [
            {**chart, "series": [series_with_renamed_sheets(series, names) for series in chart["series"]]}
            for chart in sheet["charts"]
        ]
    return sheet


def rename_sheets(view: dict[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """`names` maps old names to new ones. The view is left as it is."""
    names = dict(names)
    renamed = holder_with_renamed_sheets(view, names)
    renamed["sheets"] = [renamed_sheet(sheet, names) for sheet in view["sheets"]]
    return renamed
