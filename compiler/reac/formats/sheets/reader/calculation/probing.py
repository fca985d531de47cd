"""Checking that cells compute as the reference's do: on the workbook as it is, and on probes.

`probes/` makes the probes at compile time. They hold the reference's "sheet", the "range", the "steps" allowed, and
"data": JSON, compressed if it is long. In it, values stand in runs down a column, as {"C2": [3, 5]}.

    trials    the workbook as it is, then each probe: "about", its input "cells" by sheet, "now" and "random", and the
              "results" of the reference. A probe has only those that differ from the first trial's
    formulas  for each cell of the range that a formula fills, its grade: see READING_FORMULA
    typed     what a person saw in cells that depend on the clock
    spelled   the formulas that cannot be calculated, each with the reason and its stored result
    pinned    by sheet, such formulas outside the range, each with the result that stands in for it
"""

from __future__ import annotations

import binascii
import itertools
import json
import re
import zlib
from typing import Any, Iterator

from reac.formats.sheets.reader.calculation.book import FormulaBook, FormulaSheet
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.results import same_result, view_value
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable
from reac.formats.sheets.reader.formulas.spelling import without_anchors
from reac.formats.sheets.reader.formulas.tokens import FORMULA_TOKEN
from reac.formats.sheets.reader.places import address_place, box_holds, place_address
from reac.runtime.reading.cell_address import split_range
from reac.runtime.values import shown

# The grades of a cell that a formula fills: it reads something, it is constant, or it is the empty rest of an array.
READING_FORMULA = 2
CONSTANT_FORMULA = 1
EMPTY_OF_ARRAY = 0


def probe_data(probes: dict[str, Any]) -> Any:
    text = probes["data"]
    return json.loads(text if text[0] == "{" else zlib.decompress(binascii.a2b_base64(text)))


def probe_value(stored: Any) -> Any:
    """An error is stored as a list that holds its code."""
    if type(stored) is list:
        return CellError(stored[0])
    return float(stored) if type(stored) is int else stored


def values_by_place(runs: dict[str, list[Any]]) -> dict[int, Any]:
    values: dict[int, Any] = {}
    for address, run in runs.items():
        values.update(zip(itertools.count(address_place(address), 1 << 15), map(probe_value, run)))
    return values


def probe_inputs(book: FormulaBook, data: dict[str, Any], trial: dict[str, Any], own: str) -> dict[str, Any]:
    """A trial as `Calculator` takes it. The checked sheet is stored as "", since its name may be free."""
    cells: dict[str, dict[int, Any]] = {sheet.name: {} for sheet in book.sheets.values()}
    for name in {*trial.get("cells", ()), *data.get("pinned", ())}:
        sheet = book.sheets.get((name or own).lower())
        if sheet is None:
            continue
        for place, (formula, stored) in pinned_results(data, name).items():
            if without_anchors(sheet.formula_at(place) or "") == formula:
                cells[sheet.name][place] = probe_value(stored)
        cells[sheet.name].update(values_by_place(trial.get("cells", {}).get(name, {})))
    return {**trial, "cells": cells}


def pinned_results(data: dict[str, Any], sheet: str) -> dict[int, Any]:
    return {address_place(at): pin for at, pin in data.get("pinned", {}).get(sheet, {}).items()}


def probe_calculators(
    view: dict[str, Any], probes: dict[str, Any], sheet: str = ""
) -> Iterator[tuple[str, Calculator]]:
    """The workbook as it is, and then under each probe, with words that say what the probe did."""
    book, data = FormulaBook(view, probes["steps"]), probe_data(probes)
    for trial in data["trials"]:
        yield trial["about"], Calculator(book, probe_inputs(book, data, trial, sheet or probes["sheet"]))


def probed_result(calculator: Calculator, sheet: FormulaSheet, place: int) -> Any:
    """A cell's value, or the `Uncalculable` that says why it has none."""
    try:
        return calculator.value(sheet.name, place >> 15, place & 32767)
    except Uncalculable as reason:
        return Uncalculable(reason.description)


def probed_results(calculator: Calculator, sheet: FormulaSheet, places: list[int]) -> dict[int, Any]:
    """The `probed_result` of each."""
    calculator.calculate(sheet, places)
    known = calculator.known[sheet]
    return {place: known[place] if place in known else probed_result(calculator, sheet, place) for place in places}


def is_constant_formula(formula: str) -> bool:
    """Whether a formula reads no cell, name, place or clock, as `=4*20` does not."""
    readers = ("ROW(", "COLUMN(", "INDIRECT(", "NOW(", "TODAY(", "RAND(", "RANDBETWEEN(")
    for match in re.finditer(FORMULA_TOKEN, formula):
        kind, token = match.lastgroup, match[0]
        is_name = kind == "name" and not token.endswith("(")
        if kind == "range" or is_name or token in readers or token.startswith("["):
            return False
    return True


def stands_in_for_error(found: Any, formula: str) -> bool:
    """Whether a result is one that a guard such as IFERROR would give: nothing, 0, or words from the formula."""
    if type(found) is str:
        return found == "" or '"' + found.replace('"', '""') + '"' in formula
    return type(found) is float and found == 0


class ProbedRange:
    """The cells of a range on their way through the trials. `wrong` holds the first fault of each."""

    def __init__(self, view: dict[str, Any], sheet: str, probes: dict[str, Any], may_be_typed: bool) -> None:
        self.book, self.data = FormulaBook(view, probes["steps"]), probe_data(probes)
        self.may_be_typed = may_be_typed
        first = self.data["trials"][0]
        self.calculator = Calculator(self.book, probe_inputs(self.book, self.data, first, sheet))
        self.sheet = self.calculator.sheet(sheet)
        self.wanted = values_by_place(first["results"])
        self.computed = values_by_place(self.data["formulas"])
        self.seen = values_by_place(self.data.get("typed", {}))
        box = split_range(probes["range"])
        used = {*self.calculator.known[self.sheet], *self.calculator.pending[self.sheet]}
        inside = {place for place in used if box_holds(box, place)}
        self.places = sorted(inside.union(self.wanted, self.computed))
        self.found = probed_results(self.calculator, self.sheet, self.places)
        self.wrong: dict[int, str] = {}

    def words(self, value: Any, place: int) -> str:
        cell = self.sheet.view["cells"].get(place_address(place), {})
        return "nothing" if value is None else shown(view_value(value, cell.get("number_format", "")))

    def fault(self, place: int, found: Any, wanted: Any, about: str = "") -> str:
        formula = self.sheet.formula_at(place)
        unprefixed = self.sheet.formulas.get(place, {}).get("unprefixed")
        if type(found) is Uncalculable:
            return f"has {shown(formula)}, which {found.description}"
        if unprefixed:
            return f"has {shown(formula)}, which opens as #NAME? since {unprefixed[0]} is stored without _xlfn."
        holds = f"has {shown(formula)}, which gives" if formula else "has"
        when = f" {about}" if about else ""
        return f"{holds} {self.words(found, place)}{when}; wanted {self.words(wanted, place)}"

    def is_typed(self, place: int) -> bool:
        if self.sheet.formula_at(place):
            return False
        # What is neither a formula nor a constant, and yet is there, spilled from a dynamic array.
        return place in self.sheet.constants or self.found[place] is None

    def is_constant_in_disguise(self, place: int, found: Any, wanted: Any) -> bool:
        """No probe moves a count of filled cells, so `=14` for it must be told by its form."""
        if self.may_be_typed or self.computed.get(place) != READING_FORMULA or not same_result(found, wanted):
            return False
        formula = self.sheet.formula_at(place)
        return formula is not None and is_constant_formula(formula)

    def fault_in_spelling(self, place: int) -> str:
        formula, reason, stored = self.data["spelled"][place_address(place)]
        found, written = self.found[place], self.sheet.formula_at(place)
        if written and without_anchors(written) == formula and getattr(found, "description", "") == reason:
            return ""
        if self.may_be_typed and stored is not None and same_result(found, probe_value(stored)):
            return ""
        holds = shown(written) if written else self.words(found, place)
        return f"has {holds}; wanted {shown(formula)} as it is spelled, since it {reason}"

    def fault_as_it_is(self, place: int) -> str:
        found, wanted = self.found[place], self.wanted.get(place)
        if place_address(place) in self.data.get("spelled", ()):
            return self.fault_in_spelling(place)
        if self.is_typed(place):
            wanted = self.seen.get(place, wanted)
            if self.computed.get(place) and not self.may_be_typed:
                return f"has {self.words(found, place)}; wanted a formula"
        elif self.is_constant_in_disguise(place, found, wanted):
            return f"has {shown(self.sheet.formula_at(place))}; wanted a formula that reads cells"
        is_guarded = type(wanted) is CellError and stands_in_for_error(found, self.sheet.formula_at(place) or "")
        if same_result(found, wanted) or (is_guarded and self.computed.get(place)):
            return ""
        return self.fault(place, found, wanted)

    def check(self) -> None:
        for place in self.places:
            fault = self.fault_as_it_is(place)
            if fault:
                self.wrong[place] = fault
        right = [place for place in self.computed if place not in self.wrong and place in self.wanted]
        typed = {place for place in right if self.may_be_typed and self.is_typed(place)}
        live = [place for place in right if place not in typed]
        if live:
            self.check_on_probes(live, typed)

    def check_on_probes(self, places: list[int], typed: set[int]) -> None:
        moved = set()
        faults: dict[int, str] = {}
        for trial in self.data["trials"][1:]:
            wanted = {**self.wanted, **values_by_place(trial["results"])}
            inputs = probe_inputs(self.book, self.data, trial, self.sheet.name)
            # A typed value that is right stays right, for the formulas that build on it.
            inputs["cells"][self.sheet.name].update({place: wanted[place] for place in typed})
            for place, found in probed_results(Calculator(self.book, inputs), self.sheet, places).items():
                if place not in moved and not same_result(found, self.found[place]):
                    moved.add(place)
                # Where the reference has an error, the probe has left the ground on which formulas must agree.
                is_decided = place in faults or type(wanted[place]) is CellError
                if not is_decided and not same_result(found, wanted[place]):
                    faults[place] = self.fault(place, found, wanted[place], trial["about"])
        # A formula that no probe moves, such as =4*20, is a typed value.
        self.wrong.update({at: fault for at, fault in faults.items() if at in moved or not self.may_be_typed})


def miscomputed_cells(
    view: dict[str, Any], sheet: str, probes: dict[str, Any], may_be_typed: bool = False
) -> tuple[int, list[str]]:
    """How many cells of the range are in use, here or in the reference, and what is wrong with each wrong one."""
    probed = ProbedRange(view, sheet, probes, may_be_typed)
    probed.check()
    return len(probed.places), [f"{place_address(place)} {fault}" for place, fault in sorted(probed.wrong.items())]
