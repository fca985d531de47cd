"""The inputs that may be perturbed, as columns of like values, each with the way in which it may vary.

A probe must stay among the workbooks that the task is about, or it would fail formulas that are right. So headings and
labels stay, blanks stay blank, types stay, codes stay codes, and keys that must be sorted stay where they are.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from reac.formats.sheets.probes.precedents import Cell
from reac.formats.sheets.probes.tracing import Trace
from reac.formats.sheets.reader.calculation.book import FormulaBook, FormulaSheet
from reac.formats.sheets.reader.calculation.values import CellError, cell_value_key, fifteen_digits
from reac.formats.sheets.reader.cell_values import date_kind
from reac.formats.sheets.reader.places import box_holds, place_address
from reac.runtime.reading.cell_address import split_range

_ONE_ROW = 1 << 15


class Variation(Enum):
    # New numbers of about the same size.
    MEASURE = auto()
    # Values drawn again from `choices`.
    CATEGORY = auto()
    # The same values in another order.
    PERMUTATION = auto()
    # As a permutation, with the other keys of its table.
    KEY = auto()


@dataclass(eq=False)
class Column:
    cells: list[Cell]
    values: list[Any]
    is_date: bool
    variation: Variation = Variation.MEASURE
    choices: tuple[Any, ...] = ()

    @cached_property
    def unit(self) -> float:
        """What its numbers are multiples of: a decimal place, or a day, an hour, a minute or a second."""
        units = [1, 1 / 24, 1 / 1440, 1 / 86400] if self.is_date else [10.0**-places for places in range(7)]
        fitting = (unit for unit in units if all(abs(math.remainder(value / unit, 1)) < 1e-5 for value in self.values))
        return next(fitting, units[-1])

    @cached_property
    def step(self) -> float:
        """How far a number must move to pass a bound. Whole numbers stay whole."""
        return self.unit if self.unit == 1 or self.is_date else min(self.unit, 0.01)

    def rounded(self, number: float) -> float:
        return fifteen_digits(round(number / self.unit) * float(self.unit))

    @cached_property
    def least(self) -> Any:
        return min(self.values)

    def allows(self, number: float) -> bool:
        return number >= 0 or self.least < 0

    @property
    def rows(self) -> tuple[Any, ...]:
        return self.cells[0][0], *(place >> 15 for _, place in self.cells)


class Inputs:
    def __init__(self, trace: Trace, seed_view: dict[str, Any] | None) -> None:
        self.book = trace.calculator.book
        sorted_keys = {cell for lookup in trace.lookups.values() if lookup.is_nearest for cell in lookup.keys}
        layouts = {sheet.name: _Layout(sheet) for sheet in self.book.sheets.values()}
        cells = []
        for cell in dict.fromkeys([*trace.reads, *self._parameters(trace)]):
            name, place = cell
            is_fixed = cell in sorted_keys or isinstance(self.value(cell), CellError) or layouts[name].is_caption(place)
            if not is_fixed:
                cells.append(cell)
        self.columns = self._in_columns(self._given(cells, seed_view) or cells, layouts)
        self.column_of = {cell: column for column in self.columns for cell in column.cells}
        # Numbers whose largest or smallest is sought are amounts, even if that one is then looked up among them.
        ranked = self._columns_among(cell for cells in trace.ranked for cell in cells)
        amounts = [column for column in ranked if column.variation is Variation.MEASURE]
        self._note_codes(trace)
        self._note_keys(trace)
        for column in amounts:
            column.variation = Variation.MEASURE

    def value(self, cell: Cell) -> Any:
        name, place = cell
        return self.book.sheets[name.lower()].constants[place]

    def values_of(self, cells: tuple[Cell, ...], like: Any) -> tuple[Any, ...]:
        """The distinct values of some cells that have the type of `like`, without captions if any of them may vary."""
        varied = [cell for cell in cells if cell in self.column_of]
        return tuple(dict.fromkeys(value for value in map(self.value, varied or cells) if type(value) is type(like)))

    def _parameters(self, trace: Trace) -> list[Cell]:
        """The criteria that are no labels. A summary's formula may spell out the label of its own row or column."""

        def line(cell: Cell) -> tuple[Any, ...]:
            """The labels of rows stand in one column, and those of columns in one row."""
            name, place = cell
            row, column = divmod(place, _ONE_ROW)
            return name, trace.labels[cell], column if trace.labels[cell] == "row" else row

        def is_label(cell: Cell) -> bool:
            name, place = cell
            validated = self.book.sheets[name.lower()].view.get("validated", ())
            if any(box_holds(split_range(each), place) for each in validated):
                return False
            return counts[line(cell)] > 1 or (trace.labels[cell] == "row" and isinstance(self.value(cell), str))

        counts = Counter(map(line, trace.labels))
        return [cell for cell in trace.labels if not is_label(cell)]

    def _given(self, cells: list[Cell], seed_view: dict[str, Any] | None) -> list[Cell]:
        """The cells that the seed has too, even if they moved along. Another workbook need not have the rest."""
        if seed_view is None:
            return cells
        in_rows, in_columns = set(), set()
        for sheet in FormulaBook(seed_view).sheets.values():
            for place, value in sheet.constants.items():
                in_rows.add((place >> 15, value))
                in_columns.add((place & 32767, value))

        def is_given(cell: Cell) -> bool:
            row, column = divmod(cell[1], _ONE_ROW)
            return (row, self.value(cell)) in in_rows or (column, self.value(cell)) in in_columns

        return list(filter(is_given, cells))

    def _in_columns(self, cells: list[Cell], layouts: dict[str, "_Layout"]) -> list[Column]:
        columns: dict[Any, Column] = {}
        for cell in sorted(cells):
            name, place = cell
            value, layout = self.value(cell), layouts[name]
            code = layout.sheet.view["cells"][place_address(place)].get("number_format", "")
            is_date = isinstance(value, float) and bool(date_kind(code))
            key = name, place & 32767, layout.first_row(place >> 15), type(value), is_date, "%" in code
            column = columns.setdefault(key, Column([], [], is_date))
            column.cells.append(cell)
            column.values.append(value)
        for column in columns.values():
            if isinstance(column.values[0], bool):
                column.variation, column.choices = Variation.CATEGORY, (False, True)
            elif isinstance(column.values[0], str):
                _vary_as_codes(column, *layouts[column.cells[0][0]].codes_around(column))
        return list(columns.values())

    def _columns_among(self, cells: Any) -> list[Column]:
        return list(dict.fromkeys(self.column_of[cell] for cell in cells if cell in self.column_of))

    def _note_codes(self, trace: Trace) -> None:
        """Numbers that are tested for being equal to something other than 0 are codes, not amounts."""
        tests = [each for group in trace.conditions.values() for each in group if each.operator in ("=", "<>")]
        for cells in {id(test.cells): test.cells for test in tests if test.bound}.values():
            for column in self._columns_among(cells):
                _vary_as_codes(column)
        for alike in trace.comparisons.values():
            operator, left, right = alike[0]
            is_against_constant = left.node.kind == "range" and right.node.kind == "constant"
            if operator in ("=", "<>") and is_against_constant and right.node.value:
                for column in self._columns_among(trace.precedents.sources(left, 1)):
                    _vary_as_codes(column, right.node.value)

    def _note_keys(self, trace: Trace) -> None:
        exact_keys = [lookup.keys for lookup in trace.lookups.values() if not lookup.is_nearest]
        keys = [column for cells in exact_keys for column in self._columns_among(cells)]
        sought = [(lookup.sought, lookup.keys, lookup.is_nearest) for lookup in trace.lookups.values()]
        by_column = {self.column_of[cell]: cell for cell in trace.criteria if cell in self.column_of}
        sought += [({cell: None}, trace.criteria[cell], False) for cell in by_column.values()]
        for cells, among, is_nearest in sought:
            for column in self._columns_among(cells):
                self._draw_from_keys(column, among, is_nearest)
        for column in keys:
            column.variation = Variation.KEY

    def _draw_from_keys(self, column: Column, keys: tuple[Cell, ...], is_nearest: bool) -> None:
        """What is looked up varies among the keys, and the values that it has which are no keys."""
        choices = self.values_of(keys, column.values[0])
        known = set(map(cell_value_key, choices))
        missing = [value for value in dict.fromkeys(column.values) if cell_value_key(value) not in known]
        if (is_nearest and missing) or column.cells[0] in keys:
            return
        # The first of some sorted keys may be their heading.
        if is_nearest and choices and choices[0] not in column.values:
            choices = choices[1:]
        column.variation, column.choices = Variation.CATEGORY, (*choices, *missing)


def _vary_as_codes(column: Column, *others: Any) -> None:
    choices = dict.fromkeys([*column.values, *column.choices])
    has_repeats = len(set(column.values)) < len(column.values)
    choices.update(dict.fromkeys(other for other in others if type(other) is type(column.values[0])))
    if has_repeats or len(choices) > len(column.values):
        column.variation, column.choices = Variation.CATEGORY, tuple(choices)
    elif len(column.values) > 1 or isinstance(column.values[0], str):
        column.variation = Variation.PERMUTATION


class _Layout:
    """A sheet as blocks of rows, between empty ones."""

    def __init__(self, sheet: FormulaSheet) -> None:
        self.sheet = sheet

    @cached_property
    def _first_rows(self) -> dict[int, int]:
        firsts: dict[int, int] = {}
        for row in sorted({place >> 15 for place in [*self.sheet.constants, *self.sheet.formulas]}):
            firsts[row] = firsts.get(row - 1, row)
        return firsts

    @cached_property
    def _caption_rows(self) -> set[int]:
        """The rows of headings, which come before a block's first number, and the rows of totals."""
        first_numbers: dict[int, int] = {}
        totals = set()
        for place, value in sorted(self.sheet.constants.items()):
            if isinstance(value, float):
                first_numbers.setdefault(self.first_row(place >> 15), place >> 15)
            elif isinstance(value, str) and re.search(r"(?i)^ *(sub-?)?totals?\b|\btotals?:? *$", value):
                totals.add(place >> 15)
        headings = {row for first, number in first_numbers.items() for row in range(first, min(number, first + 3))}
        return headings | totals

    def first_row(self, row: int) -> int:
        return self._first_rows[row]

    def codes_around(self, column: Column) -> list[str]:
        """For a lone text, the others of its table's column, if they repeat as codes do."""
        row, number = divmod(column.cells[0][1], _ONE_ROW)
        if len(column.cells) > 1:
            return []
        near = range(max(self.first_row(row), row - 100), row + 100)
        places = [each * _ONE_ROW + number for each in near if self._first_rows.get(each) == self.first_row(row)]
        constants = self.sheet.constants
        texts = [constants[at] for at in places if isinstance(constants.get(at), str) and not self.is_caption(at)]
        return texts if len(set(texts)) < len(texts) else []

    def is_caption(self, place: int) -> bool:
        if not isinstance(self.sheet.constants[place], str):
            return False
        starts_block = self.first_row(place >> 15) == place >> 15
        return place >> 15 in self._caption_rows or (starts_block and place + _ONE_ROW in self.sheet.constants)
