"""The `values` aspect of a workbook: what its cells hold once it is calculated."""

from __future__ import annotations

from typing import Any

from reac.formats.sheets.reader.calculation.book import FormulaBook, FormulaSheet
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable
from reac.formats.sheets.reader.cell_values import cell_number, date_kind, serial_value
from reac.runtime.reading.cell_address import column_letters


def place_address(place: int) -> str:
    return column_letters(place & 32767) + str(place >> 15)


def view_value(value: Any, number_format: str = "") -> Any:
    """A calculated value as a view shows it in a cell of this format."""
    if type(value) is float:
        return serial_value(cell_number(f"{value:.15g}"), number_format and date_kind(number_format), 1900)
    return value.code if type(value) is CellError else value


def sheet_values(calculator: Calculator, sheet: FormulaSheet) -> dict[str, Any]:
    calculator.calculate(sheet, sorted(calculator.pending[sheet]))
    cells = {}
    for place in sorted({*calculator.known[sheet], *calculator.pending[sheet]}):
        address = place_address(place)
        cell = sheet.view["cells"].get(address, {})
        value = cell.get("value")
        if place not in sheet.constants and not (place in sheet.stored and calculator.book.has_results):
            try:
                calculated = calculator.value(sheet.name, place >> 15, place & 32767)
                value = view_value(calculated, cell.get("number_format", ""))
            except Uncalculable:
                # Neither empty nor a guess, and equal only to the same formula.
                value = sheet.formula_at(place)
        if value is not None and value != "":
            cells[address] = {"value": value}
    return cells


def sheets_values(view: dict[str, Any]) -> dict[str, Any]:
    """Each sheet's name and the values of its cells. A formula with no stored result is calculated."""
    calculator = Calculator(FormulaBook(view))
    sheets = calculator.book.sheets.values()
    return {"sheets": [{"name": sheet.name, "cells": sheet_values(calculator, sheet)} for sheet in sheets]}
