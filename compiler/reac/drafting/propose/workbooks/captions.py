"""Telling a heading or a label, whose words may be anybody's, from a text that is data."""

import math
from itertools import takewhile
from typing import Any

from reac.changes.grids import Cell
from reac.drafting.propose.workbooks.book import Sheet
from reac.drafting.propose.workbooks.cells import has_entry
from reac.formats.sheets.reader.cell_values import holds_text
from reac.formats.sheets.reader.formulas.tokens import formula_reads
from reac.knowledge.values import is_number

# How far to the right of a label its figure may stand.
_LABEL_REACH = 30
# A new record may well hold the sum of fewer by chance.
_FEWEST_TERMS = 4


def is_text(sheet: Sheet, cell: Cell) -> bool:
    held = sheet.new.get(cell, {})
    return "formula" not in held and holds_text(held) and bool(held["value"].strip())


def is_caption(sheet: Sheet, cell: Cell) -> bool:
    return is_text(sheet, cell) and (_is_heading(sheet, cell) or _is_label(sheet, cell))


def is_top_of_column(sheet: Sheet, cell: Cell) -> bool:
    row, column = cell
    return not has_entry(sheet.new.get((row - 1, column)))


def is_beside_headings(sheet: Sheet, cell: Cell) -> bool:
    """Whether it carries on a row of the seed's headings."""
    row, column = cell
    for other in (column - 1, column + 1):
        beside = row, other
        heads_column = is_top_of_column(sheet, beside) and has_entry(sheet.new.get((row + 1, other)))
        if heads_column and is_text(sheet, beside) and beside not in sheet.fresh:
            return True
    return False


def _is_heading(sheet: Sheet, cell: Cell) -> bool:
    row, column = cell
    below = row + 1, column
    if not is_top_of_column(sheet, cell):
        return False
    if below not in sheet.written:
        return cell in sheet.fresh and is_beside_headings(sheet, cell)
    if "formula" in sheet.new[below]:
        return True
    # A heading that was copied with its column is as much data as the rest. A new file's may be from any file.
    is_copied = sheet.book.is_new or sheet.new[cell]["value"] in sheet.book.old_values
    heads_data = not is_text(sheet, below) or sheet.new[below]["value"] in sheet.book.old_values
    return not is_copied and (heads_data or is_beside_headings(sheet, cell))


def _is_label(sheet: Sheet, cell: Cell) -> bool:
    """Whether it names a figure that is worked out from other rows, as "Total" does."""
    row, column = cell
    if cell not in sheet.fresh or sheet.new[cell]["value"] in sheet.book.old_data:
        return False
    if (row - 1, column) in sheet.written and (row + 1, column) in sheet.written:
        return False
    to_the_right = ((row, other) for other in range(column + 1, column + _LABEL_REACH))
    beside = [each for each in to_the_right if each in sheet.written]
    if beside and all(_is_typed_total(sheet, each) for each in beside):
        return True
    formulas = (sheet.new[each].get("formula", "") for each in beside)
    reads = (read for formula in formulas for read in formula_reads(formula))
    return any(other_sheet or top < bottom for other_sheet, (top, _, bottom, _) in reads)


def _is_typed_total(sheet: Sheet, cell: Cell) -> bool:
    """Whether it holds the sum of the figures right above it."""
    row, column = cell
    total = sheet.new[cell].get("value")
    if not total or not is_number(total):
        return False
    above = (sheet.values.get((other, column)) for other in range(row - 1, 0, -1))
    terms: list[Any] = list(takewhile(is_number, above))
    return len(terms) >= _FEWEST_TERMS and math.isclose(sum(terms), total)
