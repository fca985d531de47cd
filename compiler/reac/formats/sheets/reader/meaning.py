"""What `unchanged` and `same_as` compare in a task of version 2: the view, less what programs work out."""

from __future__ import annotations

import copy
import re
from typing import Any

from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.cell_meanings import CellMeanings, SettledLooks
from reac.formats.sheets.reader.cell_values import SheetBudget, holds_text, iso_serial
from reac.formats.sheets.reader.chart_data import CHART_SERIES_PARTS, last_used_row, pivot_round, sheet_ranges
from reac.formats.sheets.reader.derived_cells import array_results
from reac.formats.sheets.reader.formulas.spelling import formula_sheet_prefix
from reac.formats.sheets.reader.places import address_place, box_holds
from reac.formats.sheets.reader.rules import boxes_meet
from reac.formats.sheets.reader.workbook import refuse_partial_sheets, within_memory
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import column_letters, column_number, range_name, split_range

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


def fold_pivot_output(pivot: dict[str, Any], sheet: dict[str, Any], left_out: set[str]) -> None:
    """Add a pivot table's cells to `left_out`, and keep their numbers and dates, by size, as its `results`."""
    box = split_range(pivot.pop("range", ""))
    values = []
    for address, cell in sheet["cells"].items():
        if box_holds(box, address_place(address)) and address not in left_out:
            left_out.add(address)
            if "value" in cell and "formula" not in cell:
                is_date = isinstance(cell["value"], str) and not holds_text(cell)
                values.append(iso_serial(cell["value"]) if is_date else cell["value"])
    pivot["results"] = sorted(value for value in values if type(value) in (int, float))
    # Its columns are fitted to it.
    _, left, _, right = box
    for letters in list(sheet.get("column_widths", ())):
        if left <= column_number(letters) <= right:
            del sheet["column_widths"][letters]


def shows_the_same_results(found: Any, wanted: Any) -> bool:
    """Whether one pivot table's numbers are all among the other's. Some layouts add subtotals, or repeat labels."""
    if not isinstance(found, list) or not isinstance(wanted, list):
        return False
    fewer, more = sorted((found, wanted), key=len)
    rest = iter(more)
    return all(any(is_same_point(number, other) for other in rest) for number in fewer)


def is_same_point(one: Any, other: Any) -> bool:
    if isinstance(one, (int, float)) and isinstance(other, (int, float)):
        return abs(one - other) <= 1e-9 * abs(other)
    return bool(one == other)


def rule_formula_meaning(formula: str, boxes: list[tuple[int, int, int, int]]) -> str:
    """The formula without the anchors that do nothing, as that of a column does in a rule on one column."""
    is_one_row = len({edge for box in boxes for edge in box[0::2]}) == 1
    is_one_column = len({edge for box in boxes for edge in box[1::2]}) == 1

    def unanchor(match: re.Match[str]) -> str:
        if match[1]:
            return match[1]
        return ("" if is_one_column else match[2]) + match[3] + ("" if is_one_row else match[4]) + match[5]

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


def pivot_source_ranges(source: str, view: dict[str, Any]) -> list[Any]:
    """The source as a sheet's name and a box, also where it is a table or a name."""
    for sheet in view["sheets"]:
        for table in sheet.get("tables", ()):
            if table.get("name", "").lower() == source.lower():
                top, left, bottom, right = split_range(table["range"])
                return [(sheet["name"], (top, left, bottom - ("totals" in table), right))]
    named = {name.lower(): formula[1:] for name, formula in view.get("names", {}).items()}
    return sheet_ranges(named.get(source.lower(), source))


def narrow_pivot_source(pivot: dict[str, Any], view: dict[str, Any]) -> None:
    """Cut a pivot's source down to the rows that hold data and the columns that it uses."""
    ranges = pivot_source_ranges(pivot.get("source", ""), view)
    sheet = next((sheet for sheet in view["sheets"] if ranges and sheet["name"] == ranges[0][0]), None)
    if sheet is None:
        return
    cells, (top, left, bottom, right) = sheet["cells"], ranges[0][1]
    headings = {str(cells.get(column_letters(at) + str(top), {}).get("value")): at for at in range(left, right + 1)}
    filled: dict[int, set[int]] = {}
    for address, cell in cells.items():
        row, column = divmod(address_place(address), 1 << 15)
        if top <= row <= bottom and left <= column <= right and ("value" in cell or "formula" in cell):
            filled.setdefault(column, set()).add(row)
    bottom = max(map(max, filled.values()), default=min(bottom, max(top, last_used_row(sheet))))
    for value in pivot.get("values", ()):
        # Every column without a gap gives the same counts.
        column = headings.get(value.get("field"), 0)
        if value.get("aggregate") == "count" and len(filled.get(column, ())) > bottom - top:
            del value["field"]
    fields = [field for axis in ("rows", "columns", "pages") for field in pivot.get(axis, ())]
    fields += [value["field"] for value in pivot.get("values", ()) if "field" in value]
    used = [headings.get(field) or headings.get(field.rpartition(" (by ")[0], 0) for field in fields]
    if used and all(used):
        left, right = min(used), max(used)
    pivot["source"] = formula_sheet_prefix(sheet["name"]) + range_name((top, left, bottom, right))


def series_meaning(series: dict[str, Any], sheets: dict[str, Any]) -> None:
    """Put each range beside its points, for `draws_the_same` to judge."""
    data = series.pop("data", {})
    drawn = sheet_ranges(series.get("values"))
    if drawn and pivot_round(sheets.get(drawn[0][0], {}), drawn[0][1]):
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
    # These are no words of anybody's: a placeholder, or the caption of a pivot table.
    if chart.get("title") in (None, "Chart Title") or (chart["title"] == name and "name" not in first):
        chart.pop("title", None)


def sheet_meaning(shown: dict[str, Any], view: dict[str, Any], left_out: set[str]) -> dict[str, Any]:
    """All but the cells, which are still the view's. Those that do not count are added to `left_out`."""
    sheet: dict[str, Any] = copy.deepcopy({**shown, "cells": {}})
    sheet["cells"] = shown["cells"]
    if "row_heights" in sheet:
        forget_fitted_heights(sheet["row_heights"], shown["cells"])
    for pivot in sheet.get("pivots", ()):
        fold_pivot_output(pivot, sheet, left_out)
        narrow_pivot_source(pivot, view)
        pivot.pop("name", None)
        for value in pivot.get("values", ()):
            value.pop("caption", None)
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
