"""What `unchanged` and `same_as` compare in a task of version 2: the view, less what programs work out."""

from __future__ import annotations

import copy
import re
from typing import Any

from reac.formats.sheets.reader.cell_meanings import CellMeanings, SettledLooks
from reac.formats.sheets.reader.cell_values import SheetBudget
from reac.formats.sheets.reader.chart_meaning import chart_meaning
from reac.formats.sheets.reader.derived_cells import array_results
from reac.formats.sheets.reader.pivot_meaning import pivot_meaning
from reac.formats.sheets.reader.rules import boxes_meet
from reac.formats.sheets.reader.workbook import refuse_partial_sheets, within_memory
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import split_range

PIVOT_STEP_LIMIT = 20_000_000
# Programs put in one of these, by the computer's country, where a file names no paper.
USUAL_PAPERS = ("A4", "Letter")
# In a formula: a string or a sheet's name, or the column and the row of a cell with their anchors.
ANCHORED_CELL = r"""("[^"]*"?|'[^']*'?)|(?<![A-Za-z0-9_.$])(\$?)([A-Z]{1,3})(\$?)([0-9]{1,7})(?![A-Za-z0-9_(!])"""


def forget_fitted_heights(heights: dict[str, float], cells: dict[str, Any]) -> None:
    """Drop the heights that rows would take by themselves. openpyxl saves each as if somebody had set it."""
    tallest: dict[str, float] = {}
    for address, cell in cells.items():
        row = address.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        if row in heights:
            has_lines = "wrap" in cell or "\n" in str(cell.get("value"))
            tallest[row] = max(tallest.get(row, 0), float("inf") if has_lines else 1.5 * cell.get("size", 0))
    for row, height in list(heights.items()):
        if 12 <= height <= max(tallest.get(row, 0), 17.5):
            del heights[row]


def rule_formula_meaning(formula: str, boxes: list[tuple[int, int, int, int]]) -> str:
    """The formula without the anchors that do nothing, as that of a column does in a rule on one column."""
    is_one_row = len({edge for box in boxes for edge in box[0::2]}) == 1
    is_one_column = len({edge for box in boxes for edge in box[1::2]}) == 1

    def unanchor(match: re.Match[str]) -> str:
        quoted, column_anchor, letters, row_anchor, digits = match.groups("")
        if quoted:
            return quoted
        column = letters if is_one_column else column_anchor + letters
        row = digits if is_one_row else row_anchor + digits
        return column + row

    return re.sub(ANCHORED_CELL, unanchor, formula)


def settle_conditional_rules(rules: list[dict[str, Any]]) -> None:
    budget = SheetBudget()
    later: list[tuple[int, int, int, int]] = []
    for rule in reversed(rules):
        boxes = [split_range(each) for each in rule["range"].split()]
        if "formula" in rule:
            rule["formula"] = rule_formula_meaning(rule["formula"], boxes)
        if "stop" in rule and not boxes_meet(boxes, later, budget):
            del rule["stop"]
        # LibreOffice writes the default colour of text into a rule's style.
        if rule.get("look", {}).get("color") == "#000000" and len(rule["look"]) > 1:
            del rule["look"]["color"]
        later += boxes


def sheet_meaning(shown: dict[str, Any], view: dict[str, Any], left_out: set[str]) -> dict[str, Any]:
    """All but the cells, which are still the view's. Those that do not count are added to `left_out`."""
    sheet: dict[str, Any] = copy.deepcopy({**shown, "cells": {}})
    sheet["cells"] = shown["cells"]
    if "row_heights" in sheet:
        forget_fitted_heights(sheet["row_heights"], shown["cells"])
    for pivot in sheet.get("pivots", ()):
        pivot_meaning(pivot, sheet, view, left_out)
    settle_conditional_rules(sheet.get("conditional_rules", []))
    for table in sheet.get("tables", ()):
        # LibreOffice drops it.
        table.pop("style", None)
    if "charts" in sheet:
        by_name = {each["name"]: each for each in view["sheets"]}
        for chart in sheet["charts"]:
            chart_meaning(chart, by_name)
    if sheet.get("print", {}).get("paper") in USUAL_PAPERS:
        del sheet["print"]["paper"]
    # The rules say where they apply.
    sheet.pop("validated", None)
    sheet.pop("conditional", None)
    return {key: part for key, part in sheet.items() if part or key in ("name", "cells")}


def streamed_meaning(view: dict[str, Any]) -> dict[str, Any]:
    """Each sheet's `cells` are an iterator of addresses and cells. They must be gone through in order."""
    refuse_partial_sheets(view, "damaged")
    refuse_partial_sheets(view, "incomplete")
    pivots = sum(len(sheet.get("pivots", ())) for sheet in view["sheets"])
    if pivots * sum(len(sheet["cells"]) + 1000 for sheet in view["sheets"]) > PIVOT_STEP_LIMIT:
        raise Fail("limit", "is over the limit of 20,000,000 for its pivot tables times its cells")
    left_out = [array_results(sheet["cells"]) for sheet in view["sheets"]]
    sheets = [sheet_meaning(sheet, view, addresses) for sheet, addresses in zip(view["sheets"], left_out)]
    cells = CellMeanings(view["sheets"], left_out, SettledLooks(view.get("default_valign")).of_cell)
    for index, sheet in enumerate(sheets):
        sheet["cells"] = cells.of_sheet(index)
    return {"sheets": sheets, **{key: part for key, part in view.items() if key in ("names", "protected", "macros")}}


def whole_workbook_meaning(view: dict[str, Any]) -> dict[str, Any]:
    meaning = streamed_meaning(view)
    for sheet in meaning["sheets"]:
        sheet["cells"] = dict(sheet["cells"])
    return meaning


def workbook_meaning(view: dict[str, Any]) -> Any:
    return within_memory(whole_workbook_meaning, view)
