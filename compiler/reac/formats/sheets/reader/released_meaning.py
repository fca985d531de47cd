"""What `unchanged` and `same_as` compare in a task of version 1."""

from __future__ import annotations

from typing import Any

from reac.formats.sheets.reader.cell_meanings import CellMeanings, released_look
from reac.formats.sheets.reader.derived_cells import array_results
from reac.formats.sheets.reader.sheet_builder import outline_of_chart
from reac.formats.sheets.reader.workbook import refuse_partial_sheets, within_memory

RELEASED_SHEET_KEYS = (
    "name",
    "hidden",
    "cells",
    "formats",
    "merges",
    "hidden_rows",
    "hidden_columns",
    "filter",
    "validated",
    "conditional",
    "pictures",
    "charts",
    "text_boxes",
)


def released_workbook_meaning(view: dict[str, Any]) -> dict[str, Any]:
    refuse_partial_sheets(view, "damaged")
    cells = CellMeanings(view["sheets"], [array_results(sheet["cells"]) for sheet in view["sheets"]], released_look)
    sheets = []
    for index, shown in enumerate(view["sheets"]):
        sheet = {key: part for key, part in shown.items() if key in RELEASED_SHEET_KEYS}
        sheet["cells"] = dict(cells.of_sheet(index))
        if "charts" in sheet:
            sheet["charts"] = [outline_of_chart(chart) for chart in sheet["charts"]]
        sheets.append(sheet)
    return {"sheets": sheets}


def sheets_meaning(view: dict[str, Any]) -> Any:
    return within_memory(released_workbook_meaning, view)
