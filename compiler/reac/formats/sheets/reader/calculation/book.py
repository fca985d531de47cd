"""A workbook's view, laid out for calculating. It never changes, so every probe shares it."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.sheets.reader.calculation.grids import CalculationBudget
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable
from reac.formats.sheets.reader.cell_values import CELL_ERRORS, DAMAGED_CELL, iso_serial
from reac.formats.sheets.reader.formulas.filled_down import FormulaPattern, is_time_for_pattern
from reac.formats.sheets.reader.formulas.tree import FormulaNode, FormulaSyntaxError, movable_tree, parse_formula
from reac.formats.sheets.reader.places import address_place, box_size, places_in_box
from reac.runtime.reading.cell_address import split_range

CALCULATION_STEP_LIMIT = 100_000_000
STORED_ERRORS = (*CELL_ERRORS, DAMAGED_CELL, "#SPILL!", "#CALC!")
STORED_CLOCK = r"(-?)([0-9]{2,9}):([0-9]{2}):([0-9]{2}(?:\.[0-9]{3})?)"
STORED_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9]{2}:[0-9]{2}:[0-9]{2}(?:\.[0-9]{3})?)?"


def calculated_value(cell: dict[str, Any]) -> Any:
    """The stored value of a view's cell as formulas see it."""
    value = cell.get("value")
    if type(value) is int:
        return float(value)
    if type(value) is not str or cell.get("is_text"):
        return value
    if value in STORED_ERRORS:
        return CellError(value)
    if not value[-2:].isdigit():
        return value
    clock = re.fullmatch(STORED_CLOCK, value)
    if clock:
        seconds = int(clock[2]) * 3600 + int(clock[3]) * 60 + float(clock[4])
        return (-seconds if clock[1] else seconds) / 86400
    if re.fullmatch(STORED_DATE, value):
        is_before_leap_day = "1900" < value < "1900-03"
        return iso_serial(value) - is_before_leap_day
    return value


class FormulaSheet:
    """A sheet's cells by `cell_place`."""

    def __init__(self, view: dict[str, Any], budget: CalculationBudget) -> None:
        self.view, self.name = view, view["name"]
        self.names = {name.lower(): formula for name, formula in view.get("names", {}).items()}
        self.constants: dict[int, Any] = {}
        self.formulas: dict[int, dict[str, Any]] = {}
        self.stored: dict[int, Any] = {}
        self.trees: dict[int, FormulaNode] = {}
        # The box of each array formula, and for each of its cells the one that holds the formula.
        self.arrays: dict[int, tuple[int, int, int, int]] = {}
        self.anchors: dict[int, int] = {}
        for address, cell in view["cells"].items():
            place = address_place(address)
            if "formula" in cell:
                self.formulas[place] = cell
                if "value" in cell and "unprefixed" not in cell:
                    self.stored[place] = calculated_value(cell)
            elif "value" in cell:
                self.constants[place] = calculated_value(cell)
        for place, cell in self.formulas.items():
            if "array" in cell:
                self.add_array(place, split_range(cell["array"]), budget)

    def add_array(self, anchor: int, box: tuple[int, int, int, int], budget: CalculationBudget) -> None:
        row, column = divmod(anchor, 1 << 15)
        if box[:2] != (row, column):
            box = row, column, row, column
        self.arrays[anchor] = box
        budget.spend(50 * box_size(box))
        for place in places_in_box(box):
            if place not in self.formulas:
                self.anchors[place] = anchor
            if place in self.constants:
                self.stored[place] = self.constants.pop(place)

    def cells_filled_by(self, anchor: int) -> list[int]:
        """A formula's own cell, and the rest of its array."""
        places = places_in_box(self.arrays[anchor]) if anchor in self.arrays else [anchor]
        return [place for place in places if self.anchors.get(place, place) == anchor]

    def formula_at(self, place: int) -> str | None:
        """The formula that fills a cell: its own, or that of the array that it is part of."""
        return self.formulas.get(self.anchors.get(place, place), {}).get("formula")


class FormulaBook:
    def __init__(self, view: dict[str, Any], steps: int = CALCULATION_STEP_LIMIT) -> None:
        self.budget = CalculationBudget(steps)
        self.sheets = {each["name"].lower(): FormulaSheet(each, self.budget) for each in view["sheets"]}
        self.names = {name.lower(): formula for name, formula in view.get("names", {}).items()}
        self.trees: dict[str, FormulaNode | None] = {}
        # By column, the last formula that was parsed there, as a pattern and a movable tree, and its row.
        self.filled: dict[int, tuple[FormulaPattern, FormulaNode, int]] = {}
        self.misses: dict[int, int] = {}
        self.last_row = self.last_column = 1
        for sheet in self.sheets.values():
            places = [0, *sheet.constants, *sheet.formulas, *sheet.anchors]
            self.last_row = max(self.last_row, max(places) >> 15)
            self.last_column = max(self.last_column, *{place & 32767 for place in places})
        # Libraries that do not calculate store 0 for every result.
        self.has_results = any(value != 0 for sheet in self.sheets.values() for value in sheet.stored.values())

    def cell_tree(self, sheet: FormulaSheet, place: int) -> FormulaNode:
        """A formula that is filled down is parsed once."""
        if place not in sheet.trees:
            sheet.trees[place] = self.tree_in_column(sheet.formulas[place]["formula"], place >> 15, place & 32767)
        return sheet.trees[place]

    def tree_in_column(self, formula: str, row: int, column: int) -> FormulaNode:
        if column in self.filled:
            pattern, tree, first_row = self.filled[column]
            if pattern.filled(row - first_row, formula):
                self.budget.spend(2 * len(formula))
                return tree
        tree = self.tree(formula)
        self.misses[column] = self.misses.get(column, 0) + 1
        if is_time_for_pattern(self.misses[column]):
            self.filled[column] = FormulaPattern(formula, str), movable_tree(tree, row), row
        return tree

    def tree(self, formula: str) -> FormulaNode:
        if formula not in self.trees:
            self.budget.spend(100 + 20 * len(formula))
            try:
                self.trees[formula] = parse_formula(formula)
            except FormulaSyntaxError:
                self.trees[formula] = None
        tree = self.trees[formula]
        if tree is None:
            raise Uncalculable("is malformed, nested too deeply or refers to another file")
        return tree
