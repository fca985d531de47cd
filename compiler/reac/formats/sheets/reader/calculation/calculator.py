"""Calculating a workbook's cells on demand, each once, in the order in which they need each other."""

from __future__ import annotations

from typing import Any, Callable

from reac.formats.sheets.reader.calculation.book import FormulaBook, FormulaSheet
from reac.formats.sheets.reader.calculation.frame import FormulaFrame
from reac.formats.sheets.reader.calculation.grids import GRID_SIZE_LIMIT, Grid, Reference, as_grid, stretched_cells
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable
from reac.formats.sheets.reader.formulas.spelling import spell_formula
from reac.formats.sheets.reader.formulas.tree import FormulaNode
from reac.formats.sheets.reader.places import box_size, places_in_box
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, cell_place

# What NOW() gives unless a probe says otherwise: a verdict must not depend on the day of grading.
CALCULATION_MOMENT = 46023.5
# References remember what was worked out from them. All are dropped after this many steps, to bound the memory.
REFERENCE_MEMORY_STEPS = 10_000_000


class CellsNeeded(Exception):
    """A formula reads formulas that are not calculated yet. It is tried again after them, so chains need no stack."""

    def __init__(self, sheet: FormulaSheet, places: list[int]) -> None:
        self.sheet, self.places = sheet, places


class Calculator:
    """One state of a workbook.

    A stored result may be stale or made up, so every formula is calculated. With no `probe`, the stored result stands
    in where that fails, or depends on the clock or on chance. With one, even {}, it never does: the probe's "cells"
    ({sheet: {place: value}}) replace the workbook's, its "now" is the time, and its "random" the seed of RAND.
    """

    def __init__(self, book: FormulaBook, probe: dict[str, Any] | None = None) -> None:
        self.book, self.budget = book, book.budget
        self.may_use_stored = probe is None and book.has_results
        probe = probe or {}
        self.now, self.random = probe.get("now", CALCULATION_MOMENT), probe.get("random", 0)
        self.known: dict[FormulaSheet, dict[int, Any]] = {}
        self.pending: dict[FormulaSheet, set[int]] = {}
        # These stay pending, so that whatever reads one comes upon its reason.
        self.failures: dict[tuple[FormulaSheet, int], str] = {}
        self.spills: dict[tuple[FormulaSheet, int], tuple[int, int, int, int]] = {}
        self.forget_references()
        for sheet in book.sheets.values():
            self.budget.spend(10 + (len(sheet.constants) + len(sheet.formulas) + len(sheet.anchors)) // 2)
            known = self.known[sheet] = dict(sheet.constants)
            known.update(probe.get("cells", {}).get(sheet.name, {}))
            self.pending[sheet] = {*sheet.formulas, *sheet.anchors}.difference(known)
        for sheet in book.sheets.values():
            # A dynamic array may now reach cells that look empty, so it goes first.
            self.calculate(sheet, [place for place in sheet.arrays if sheet.formulas[place].get("spills")])

    def sheet(self, name: str) -> FormulaSheet:
        if name.lower() not in self.book.sheets:
            raise Fail("missing", f'has no sheet "{name}"')
        return self.book.sheets[name.lower()]

    def value(self, sheet_name: str, row: int, column: int) -> Any:
        sheet = self.sheet(sheet_name)
        return self.settled(lambda: self.cell(sheet, row, column))

    def values_in(self, sheet_name: str, box: tuple[int, int, int, int]) -> list[Any]:
        """A range's values, row by row. One of whole rows or columns ends soon after the last cell in use."""
        values: list[Any] = self.settled(self.reference(self.sheet(sheet_name), box).cells)
        return values

    def evaluate(
        self, formula: str, sheet_name: str, row: int, column: int, origin: tuple[int, int] | None = None
    ) -> Any:
        """What a conditional rule's formula, written for the cell `origin`, gives at this cell."""
        sheet = self.sheet(sheet_name)
        top, left = origin or (row, column)
        self.budget.spend(10 * len(formula))
        tree = self.book.tree(spell_formula(formula, row - top, column - left))
        return self.settled(lambda: as_grid(FormulaFrame(self, sheet, row, column).evaluate(tree, True)).at(0, 0))

    def settled(self, work: Callable[[], Any]) -> Any:
        while True:
            try:
                return work()
            except CellsNeeded as needed:
                self.calculate(needed.sheet, needed.places)

    def forget_references(self) -> None:
        self.references: dict[tuple[FormulaSheet, tuple[int, int, int, int]], Reference] = {}
        # Those that name their sheet, by their nodes.
        self.named_ranges: dict[FormulaNode, Reference] = {}
        self.forget_at = self.budget.steps - REFERENCE_MEMORY_STEPS

    def reference(self, sheet: FormulaSheet, box: tuple[int, int, int, int]) -> Reference:
        reference = self.references.get((sheet, box))
        if reference is None:
            if min(box) < 1 or box[2] > LAST_ROW or box[3] > LAST_COLUMN:
                raise CellError("#REF!")
            self.budget.spend(30)
            reference = self.references[sheet, box] = Reference(self, sheet, box)
        return reference

    def cell(self, sheet: FormulaSheet, row: int, column: int) -> Any:
        place = row << 15 | column
        if place in self.pending[sheet]:
            self.require(sheet, [place])
        return self.known[sheet].get(place)

    def read(self, sheet: FormulaSheet, top: int, left: int, height: int, width: int) -> list[Any]:
        places: Any = range(cell_place(top, left), cell_place(top + height, left), 1 << 15)
        if width > 1:
            places = places_in_box((top, left, top + height - 1, left + width - 1))
        if not self.pending[sheet].isdisjoint(places):
            self.require(sheet, sorted(self.pending[sheet].intersection(places)))
        return list(map(self.known[sheet].get, places))

    def require(self, sheet: FormulaSheet, places: list[int]) -> None:
        self.budget.spend(30 + 5 * len(places))
        for place in places:
            failure = self.failures.get((sheet, sheet.anchors.get(place, place)))
            if failure:
                raise Uncalculable(failure)
        raise CellsNeeded(sheet, places)

    def spilled(self, anchor: Reference) -> Reference:
        """The range that `A1#` means."""
        anchor.at(0, 0)
        place = cell_place(*anchor.box[:2])
        box = self.spills.get((anchor.sheet, place)) or anchor.sheet.arrays.get(place)
        if box is None:
            raise CellError("#REF!")
        return self.reference(anchor.sheet, box)

    def calculate(self, sheet: FormulaSheet, places: list[int]) -> None:
        pending = self.pending[sheet]
        for place in places:
            anchor = sheet.anchors.get(place, place)
            if place not in pending or (sheet, anchor) in self.failures:
                continue
            try:
                self.calculate_cell(sheet, anchor)
            except (CellsNeeded, Uncalculable):
                self.calculate_chain(sheet, anchor, place)

    def calculate_chain(self, first_sheet: FormulaSheet, first_anchor: int, first_place: int) -> None:
        """A cell and, before it, all that it needs. An array's cells wait for the one that holds its formula."""
        stack = [(first_sheet, first_anchor, first_place)]
        waiting = set()
        while stack:
            sheet, place, wanted = stack[-1]
            try:
                if wanted in self.pending[sheet] and (sheet, place) not in self.failures:
                    waiting.add((sheet, place))
                    self.calculate_cell(sheet, place)
            except CellsNeeded as needed:
                cells = [(needed.sheet, needed.sheet.anchors.get(each, each), each) for each in needed.places]
                if waiting.isdisjoint(cell[:2] for cell in cells):
                    stack.extend(reversed(cells))
                    continue
                self.give_up(sheet, place, "has a circular reference")
            except Uncalculable as reason:
                self.give_up(sheet, place, reason.description)
            waiting.discard((sheet, place))
            stack.pop()

    def give_up(self, sheet: FormulaSheet, place: int, reason: str) -> None:
        if not self.use_stored(sheet, place):
            self.failures[sheet, place] = reason

    def use_stored(self, sheet: FormulaSheet, place: int) -> bool:
        if not (self.may_use_stored and place in sheet.stored):
            return False
        own = sheet.cells_filled_by(place)
        self.known[sheet].update({at: sheet.stored.get(at) for at in own})
        self.pending[sheet].difference_update(own)
        return True

    def calculate_cell(self, sheet: FormulaSheet, place: int) -> None:
        if self.budget.steps < self.forget_at:
            self.forget_references()
        cell = sheet.formulas[place]
        frame = FormulaFrame(self, sheet, place >> 15, place & 32767)
        is_array = place in sheet.arrays
        result: Any = CellError("#NAME?")
        if "unprefixed" not in cell:
            result = frame.operand(self.book.cell_tree(sheet, place), is_array)
        if frame.is_volatile and self.use_stored(sheet, place):
            return
        if is_array:
            results = self.array_results(sheet, place, as_grid(result))
            # A probe's value stays.
            self.known[sheet].update({at: value for at, value in results.items() if at not in self.known[sheet]})
            self.pending[sheet].difference_update(results)
            return
        if isinstance(result, Grid):
            result = result.at(0, 0)
        self.known[sheet][place] = 0.0 if result is None else result
        self.pending[sheet].remove(place)

    def array_results(self, sheet: FormulaSheet, anchor: int, result: Grid) -> dict[int, Any]:
        top, left, bottom, right = sheet.arrays[anchor]
        own = sheet.cells_filled_by(anchor)
        results = dict.fromkeys(own)
        if sheet.formulas[anchor].get("spills"):
            bottom, right = top + result.height - 1, left + result.width - 1
            if not self.can_spill(sheet, (top, left, bottom, right), results):
                return {**results, anchor: CellError("#SPILL!")}
            self.spills[sheet, anchor] = top, left, bottom, right
        places = places_in_box((top, left, bottom, right))
        self.budget.spend(10 * (len(own) + len(places)))
        for place, value in zip(places, stretched_cells(result, bottom - top + 1, right - left + 1)):
            if place in results or (sheet, anchor) in self.spills:
                results[place] = 0.0 if value is None else value
        if len(results) > len(own):
            self.book.last_row = max(self.book.last_row, bottom)
            self.book.last_column = max(self.book.last_column, right)
            self.forget_references()
        return results

    def can_spill(self, sheet: FormulaSheet, box: tuple[int, int, int, int], own: dict[int, Any]) -> bool:
        _, _, bottom, right = box
        if bottom > LAST_ROW or right > LAST_COLUMN or box_size(box) > GRID_SIZE_LIMIT:
            return False
        others = [place for place in places_in_box(box) if place not in own]
        return self.pending[sheet].isdisjoint(others) and all(self.known[sheet].get(at) is None for at in others)
