"""What `unchanged` and `same_as` compare in a task of version 2: the view, less what programs work out."""

from __future__ import annotations

import copy
import re
from typing import Any

from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.cell_values import SheetBudget, holds_text, iso_serial
from reac.formats.sheets.reader.chart_data import CHART_SERIES_PARTS, last_used_row, pivot_round, sheet_ranges
from reac.formats.sheets.reader.derived_cells import forget_derived_formats
from reac.formats.sheets.reader.formulas.spelling import formula_sheet_prefix
from reac.formats.sheets.reader.rules import boxes_meet
from reac.formats.sheets.reader.workbook import refuse_partial_sheets, sheet_cells_meaning, within_memory
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import column_letters, column_number, range_name, split_address, split_range

PIVOT_STEP_LIMIT = 20_000_000
# Programs put in one of these, by the computer's country, where a file names no paper.
USUAL_PAPERS = ("A4", "Letter")
# Excel's other built-in dates, as LibreOffice writes them out for a file from some countries.
LOCAL_DATE_FORMATS = {"d/mmm/yy": "d-mmm-yy", "d/mmm": "d-mmm", "mmm/yy": "mmm-yy"}
# What Excel gives a cell in East Asian countries, as it gives Calibri elsewhere.
LOCAL_PLAIN_FONTS = (
    "等线",
    "DengXian",
    "宋体",
    "SimSun",
    "新細明體",
    "游ゴシック",
    "Yu Gothic",
    "맑은 고딕",
    "Malgun Gothic",
)
# In a formula: a string or a sheet's name, or the column and the row of a cell with their anchors.
ANCHORED_CELL = r"""("[^"]*"?|'[^']*'?)|(?<![A-Za-z0-9_.$])(\$?)([A-Z]{1,3})(\$?)([0-9]{1,7})(?![A-Za-z0-9_(!])"""


def is_format_idle_on_text(code: str) -> bool:
    """Whether a number format shows text as it is. Only its fourth section, or one with `@`, applies to text."""
    sections = re.sub('"[^"]*"', '""', code).split(";")
    return sections[-1].strip() == "@" or (len(sections) < 4 and "@" not in sections[-1])


def settle_looks(cells: dict[str, Any], default_valign: str | None) -> None:
    """Drop the formatting that nobody chose or that does nothing, and spell the built-in dates in one way."""
    idle: dict[str, bool] = {}
    for cell in cells.values():
        if cell.get("font") in LOCAL_PLAIN_FONTS:
            del cell["font"]
        # Programs disagree on whether a cell that names no alignment has the workbook's.
        if default_valign and cell.get("valign") == default_valign:
            del cell["valign"]
        code = cell.get("number_format")
        if code in LOCAL_DATE_FORMATS:
            cell["number_format"] = LOCAL_DATE_FORMATS[code]
        if code and holds_text(cell):
            if code not in idle:
                idle[code] = is_format_idle_on_text(code)
            if idle[code]:
                del cell["number_format"]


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


def fold_pivot_output(pivot: dict[str, Any], sheet: dict[str, Any]) -> None:
    """Take a pivot table's cells off the sheet, and keep their numbers and dates, by size, as its `results`."""
    top, left, bottom, right = split_range(pivot.pop("range", ""))
    numbers = []
    for address in list(sheet["cells"]):
        row, column = split_address(address)
        if top <= row <= bottom and left <= column <= right:
            cell = sheet["cells"].pop(address)
            is_date = isinstance(cell.get("value"), str) and not holds_text(cell)
            numbers.append(iso_serial(cell["value"]) if is_date else cell.get("value"))
    pivot["results"] = sorted(number for number in numbers if type(number) in (int, float))
    # Its columns are fitted to it.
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
        row, column = split_address(address)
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


def sheet_meaning(shown: dict[str, Any], view: dict[str, Any]) -> dict[str, Any]:
    sheet: dict[str, Any] = copy.deepcopy({**shown, "cells": {}})
    sheet["cells"] = sheet_cells_meaning(shown["cells"])
    if "row_heights" in sheet:
        forget_fitted_heights(sheet["row_heights"], shown["cells"])
    for pivot in sheet.get("pivots", ()):
        fold_pivot_output(pivot, sheet)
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


def whole_workbook_meaning(view: dict[str, Any]) -> dict[str, Any]:
    refuse_partial_sheets(view, "damaged")
    refuse_partial_sheets(view, "incomplete")
    pivots = sum(len(sheet.get("pivots", ())) for sheet in view["sheets"])
    if pivots * sum(len(sheet["cells"]) + 1000 for sheet in view["sheets"]) > PIVOT_STEP_LIMIT:
        raise Fail("limit", "is over the limit of 20,000,000 for its pivot tables times its cells")
    sheets = [sheet_meaning(sheet, view) for sheet in view["sheets"]]
    for sheet in sheets:
        settle_looks(sheet["cells"], view.get("default_valign"))
    forget_derived_formats(sheets)
    whole = {key: copy.deepcopy(part) for key, part in view.items() if key in ("names", "protected", "macros")}
    return {"sheets": sheets, **whole}


def workbook_meaning(view: dict[str, Any]) -> dict[str, Any]:
    return within_memory(whole_workbook_meaning, view)
