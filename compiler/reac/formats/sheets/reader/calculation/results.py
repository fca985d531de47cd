"""The `values` aspect of a workbook: what its cells hold once it is calculated."""

from __future__ import annotations

import math
import re
from typing import Any, Callable

from reac.formats.sheets.reader.calculation.book import FormulaBook, FormulaSheet
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.values import CellError
from reac.formats.sheets.reader.cell_values import cell_number, date_kind, serial_value
from reac.formats.sheets.reader.places import place_address
from reac.formats.sheets.reader.workbook import sheet_cell, within_memory
from reac.runtime.failure import Fail


def view_value(value: Any, number_format: str = "") -> Any:
    """A calculated value as a view shows it in a cell of this format."""
    if type(value) is float:
        return serial_value(cell_number(f"{value:.15g}"), number_format and date_kind(number_format), 1900)
    return value.code if type(value) is CellError else value


def same_result(found: Any, wanted: Any) -> bool:
    if type(found) is float and type(wanted) is float:
        return abs(found - wanted) <= 1e-9 * abs(wanted) + 1e-12
    if found in (None, "") and wanted in (None, ""):
        return True
    if type(found) is str and type(wanted) is str and found != wanted:
        return differ_by_float_noise(found, wanted)
    return type(found) is type(wanted) and found == wanted


def differ_by_float_noise(first: str, second: str) -> bool:
    """A number that is joined into a text shows 15 digits, and the last depend on the order of the arithmetic."""
    first_parts, second_parts = (re.split(r"(?<![0-9])([0-9]+\.[0-9]+)", text) for text in (first, second))
    if first_parts[::2] != second_parts[::2]:
        return False
    for one, other in zip(first_parts[1::2], second_parts[1::2]):
        is_long = max(len(one), len(other)) > 14
        if one != other and not (is_long and math.isclose(float(one), float(other), rel_tol=1e-11)):
            return False
    return True


def calculated_view_value(calculator: Calculator, sheet: FormulaSheet, place: int) -> Any:
    known, cell = calculator.known[sheet], sheet.view["cells"].get(place_address(place), {})
    if place not in known:
        # It cannot be calculated. This is neither empty nor a guess, and equal only to the same formula.
        return sheet.formula_at(place)
    if place in sheet.constants or (place in sheet.stored and same_result(known[place], sheet.stored[place])):
        return cell["value"]
    return view_value(known[place], cell.get("number_format", ""))


def value_cell(value: Any) -> dict[str, Any]:
    return {} if value is None or value == "" else {"value": value}


def sheet_values(calculator: Calculator, sheet: FormulaSheet) -> dict[str, Any]:
    calculator.calculate(sheet, sorted(calculator.pending[sheet]))
    cells = {}
    for place in sorted({*calculator.known[sheet], *calculator.pending[sheet]}):
        cell = value_cell(calculated_view_value(calculator, sheet, place))
        if cell:
            cells[place_address(place)] = cell
    return cells


def typed_values(sheet: dict[str, Any]) -> dict[str, Any]:
    cells = sheet["cells"].items()
    return {address: {"value": cell["value"]} if len(cell) > 1 else cell for address, cell in cells if "value" in cell}


def workbook_values(calculator: Calculator) -> dict[str, Any]:
    sheets = calculator.book.sheets.values()
    return {"sheets": [{"name": sheet.name, "cells": sheet_values(calculator, sheet)} for sheet in sheets]}


def with_stored_fallback(view: dict[str, Any], work_out: Callable[[Calculator], Any]) -> Any:
    """Formulas are calculated afresh. Past the limits, their stored results stand in, if there are any."""
    book = FormulaBook(view)
    try:
        return work_out(Calculator(book))
    except Fail:
        if not book.has_results:
            raise
    book = FormulaBook(view)
    return work_out(Calculator(book, {"cells": {sheet.name: sheet.stored for sheet in book.sheets.values()}}))


def sheets_values(view: dict[str, Any]) -> Any:
    """Each sheet's name and the values of its cells."""
    if any("formula" in cell for sheet in view["sheets"] for cell in sheet["cells"].values()):
        return within_memory(with_stored_fallback, view, workbook_values)
    return {"sheets": [{"name": sheet["name"], "cells": typed_values(sheet)} for sheet in view["sheets"]]}


def typed_cell(view: dict[str, Any], sheet_name: str, address: str) -> dict[str, Any] | None:
    """A cell as `sheets_values` has it, or None if a formula may give its value.

    A formula is never calculated alone: in a circle, or near the limit on steps, the order decides the result.
    """
    cell = sheet_cell(view, sheet_name, address)
    cells = next(sheet["cells"] for sheet in view["sheets"] if sheet["name"] == sheet_name)
    if "formula" in cell or any("array" in each for each in cells.values()):
        return None
    return value_cell(cell.get("value"))
