"""The `values` aspect of a workbook: what its cells hold once it is calculated."""

from __future__ import annotations

import math
import re
from typing import Any

from reac.formats.sheets.reader.calculation.book import FormulaBook, FormulaSheet
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.values import CellError
from reac.formats.sheets.reader.cell_values import cell_number, date_kind, serial_value
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import column_letters


def place_address(place: int) -> str:
    return column_letters(place & 32767) + str(place >> 15)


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
    pairs = [pair for pair in zip(first_parts[1::2], second_parts[1::2]) if pair[0] != pair[1]]
    return all(max(map(len, pair)) > 14 and math.isclose(*map(float, pair), rel_tol=1e-11) for pair in pairs)


def sheet_values(calculator: Calculator, sheet: FormulaSheet) -> dict[str, Any]:
    calculator.calculate(sheet, sorted(calculator.pending[sheet]))
    known = calculator.known[sheet]
    cells = {}
    for place in sorted({*known, *calculator.pending[sheet]}):
        address = place_address(place)
        cell = sheet.view["cells"].get(address, {})
        if place not in known:
            # It cannot be calculated. This is neither empty nor a guess, and equal only to the same formula.
            value = sheet.formula_at(place)
        elif place in sheet.constants or (place in sheet.stored and same_result(known[place], sheet.stored[place])):
            value = cell["value"]
        else:
            value = view_value(known[place], cell.get("number_format", ""))
        if value is not None and value != "":
            cells[address] = {"value": value}
    return cells


def typed_values(sheet: dict[str, Any]) -> dict[str, Any]:
    return {address: {"value": cell["value"]} for address, cell in sheet["cells"].items() if "value" in cell}


def workbook_values(calculator: Calculator) -> dict[str, Any]:
    sheets = calculator.book.sheets.values()
    return {"sheets": [{"name": sheet.name, "cells": sheet_values(calculator, sheet)} for sheet in sheets]}


def sheets_values(view: dict[str, Any]) -> dict[str, Any]:
    """Each sheet's name and the values of its cells, calculated afresh unless that is past the limits."""
    if not any("formula" in cell for sheet in view["sheets"] for cell in sheet["cells"].values()):
        return {"sheets": [{"name": sheet["name"], "cells": typed_values(sheet)} for sheet in view["sheets"]]}
    book = FormulaBook(view)
    try:
        return workbook_values(Calculator(book))
    except Fail:
        if not book.has_results:
            raise
    book = FormulaBook(view)
    return workbook_values(Calculator(book, {"cells": {sheet.name: sheet.stored for sheet in book.sheets.values()}}))
