"""Views written out by hand: a cell is its value, its formula, or the whole of what a view holds for it."""

from reac.formats.sheets.reader.calculation.book import FormulaBook
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.results import view_value
from reac.formats.sheets.reader.formulas.prefixes import needs_prefix
from reac.formats.sheets.reader.formulas.spelling import spell_formula
from reac.formats.sheets.reader.formulas.tokens import formula_tokens
from reac.runtime.reading.cell_address import column_letters, split_address, split_range


def cell(content):
    if isinstance(content, dict):
        return content
    return {"formula": content} if isinstance(content, str) and content.startswith("=") else {"value": content}


def sheet(cells, name="Data", **parts):
    return {"name": name, "cells": {address: cell(content) for address, content in cells.items()}, **parts}


def workbook(cells, *other_sheets, **parts):
    return {"sheets": [sheet(cells, **parts), *other_sheets]}


def table(rows, at="A1"):
    top, left = split_address(at)
    return {
        column_letters(left + across) + str(top + down): value
        for down, row in enumerate(rows)
        for across, value in enumerate(row)
        if value is not None
    }


def filled(formula, cell_range):
    """A formula, written for the first cell of a range, in every cell of it."""
    top, left, bottom, right = split_range(cell_range)
    return {
        column_letters(column) + str(row): "=" + spell_formula(formula, row - top, column - left)
        for row in range(top, bottom + 1)
        for column in range(left, right + 1)
    }


def date(text):
    return {"value": text, "number_format": "yyyy-mm-dd"}


def calculated(view, address):
    return view_value(Calculator(FormulaBook(view)).value("Data", *split_address(address)))


def with_function_prefixes(formula):
    """A view's formula as an .xlsx file must store it."""
    stored = []
    for kind, token in formula_tokens(formula):
        if kind == "name" and needs_prefix(token):
            stored.append("_xlfn._xlws." if token.upper() in ("FILTER(", "SORT(") else "_xlfn.")
        stored.append(token)
    return "".join(stored)
