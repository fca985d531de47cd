"""Choosing probes for a range, and recording them as `reader/calculation/probing.py` reads them."""

import base64
import itertools
import json
import zlib
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from reac.formats.sheets.probes.boundaries import comparison_probes, condition_probes, lookup_probes, probed_calculator
from reac.formats.sheets.probes.columns import Inputs
from reac.formats.sheets.probes.perturbations import (
    Changes,
    Probe,
    bolder_probes,
    extreme_probes,
    general_probes,
    zero_probes,
)
from reac.formats.sheets.probes.precedents import Site
from reac.formats.sheets.probes.tracing import Trace
from reac.formats.sheets.reader.calculation.book import CALCULATION_STEP_LIMIT, FormulaBook, FormulaSheet
from reac.formats.sheets.reader.calculation.calculator import CALCULATION_MOMENT, Calculator
from reac.formats.sheets.reader.calculation.probing import (
    CONSTANT_FORMULA,
    EMPTY_OF_ARRAY,
    READING_FORMULA,
    is_constant_formula,
    probed_result,
    probed_results,
)
from reac.formats.sheets.reader.calculation.results import same_result
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable
from reac.formats.sheets.reader.formulas.spelling import spell_formula, without_anchors
from reac.formats.sheets.reader.places import box_holds, place_address
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import split_range

_REFERENCE_STEPS = 1_000_000_000
_MOST_PROBES = 48
_FEWEST_PROBES = 3
# Past the fewest probes, no more are added once they hold this many values or take this many steps.
_MOST_VALUES = 120_000
_MOST_STEPS = 40_000_000
# How many times the reference's steps another formula may take, beyond the usual limit.
_LEEWAY = 20
_LONGEST_PLAIN_DATA = 4000
# How far the clock is put forward, for formulas that read it.
_DAYS_LATER = (47.25, 400.125, 1111.0)


def make_probes(
    reference_view: dict[str, Any], sheet: str, cell_range: str, seed_view: dict[str, Any] | None = None
) -> dict[str, Any]:
    """What `miscomputed_cells` needs to tell whether a range computes as the reference's does."""
    maker = _Maker(reference_view, sheet, cell_range)
    own, places = maker.sheet, maker.places_in(maker.box)
    computed = [place for place in places if own.formula_at(place)]
    if not computed:
        raise Fail("missing", f'has no formula in {cell_range} of the sheet "{sheet}"')
    anchors = dict.fromkeys(own.anchors.get(place, place) for place in computed)
    sites = [maker.trace.precedents.formula_site((own.name, place)) for place in anchors]
    maker.follow([site for site in sites if site], seed_view)
    results = probed_results(maker.trace.calculator, own, places)
    for place in computed:
        if results[place] == CellError("#NAME?"):
            address = place_address(place)
            raise Fail("unreadable", f'has a formula that opens as #NAME? at {address} of the sheet "{sheet}"')
    spelled = {place: results.pop(place) for place in computed if isinstance(results[place], Uncalculable)}
    maker.watched = {place: results[place] for place in computed if place in results}
    maker.trials[0]["results"] = _runs(results)
    maker.add_probes()
    formulas = {place: _formula_grade(own, place, results.get(place)) for place in computed}
    seen = {place: own.stored[place] for place in maker.watched if place in own.stored and maker.trace.is_volatile}
    return maker.packed(
        formulas=_runs(formulas),
        typed=_runs(seen),
        spelled={
            place_address(place): [_spelling(own, place), reason.description, _stored(own.stored.get(place))]
            for place, reason in spelled.items()
        },
    )


def make_rule_probes(
    reference_view: dict[str, Any],
    sheet: str,
    cell_range: str,
    conditions: list[tuple[str, str]],
    seed_view: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """What `probe_calculators` needs to try conditional rules on a range.

    Each condition is a formula, written for the first cell of its ranges, and those ranges with spaces between them.
    """
    maker = _Maker(reference_view, sheet, cell_range)
    checked = set(maker.places_in(maker.box))
    sites = []
    for formula, ranges in conditions:
        boxes = [split_range(each) for each in ranges.split()]
        top, left, _, _ = boxes[0]
        places = [place for box in boxes for place in maker.places_in(box) if place in checked]
        for place in places:
            row, column = divmod(place, 1 << 15)
            try:
                tree = maker.book.tree(spell_formula(formula, row - top, column - left))
            except Uncalculable:
                break
            sites.append(Site(maker.sheet, row, column, tree))
    maker.follow(sites, seed_view)
    maker.sites = sites
    maker.add_probes()
    return maker.packed()


class _Maker:
    def __init__(self, view: dict[str, Any], sheet: str, cell_range: str) -> None:
        self.book = FormulaBook(view, _REFERENCE_STEPS)
        self.range, self.box = cell_range, split_range(cell_range)
        calculator = Calculator(self.book, {})
        self.sheet = calculator.sheet(sheet)
        self.trace = Trace(calculator, {})
        self.trials: list[dict[str, Any]] = [{"about": ""}]
        # The cells whose results are recorded, with those on the workbook as it is; or the rules that are tried.
        self.watched: dict[int, Any] = {}
        self.sites: list[Site] = []
        self.moved: set[int] = set()
        self.values = self.steps = 0

    def places_in(self, box: tuple[int, int, int, int]) -> list[int]:
        """The cells of the sheet's box that are in use."""
        used = {*self.sheet.constants, *self.sheet.formulas, *self.sheet.anchors}
        return sorted(place for place in used if box_holds(box, place))

    def follow(self, sites: list[Site], seed_view: dict[str, Any] | None) -> None:
        self.trace.follow(sites)
        pinned = self._uncalculable_sources()
        if pinned:
            self.trace = Trace(Calculator(self.book, {"cells": pinned}), pinned)
            self.trace.follow(sites)
        self.inputs = Inputs(self.trace, seed_view)

    def _uncalculable_sources(self) -> dict[str, dict[int, Any]]:
        """The stored results of the formulas outside the range that it rests on, and that cannot be calculated."""
        pinned: dict[str, dict[int, Any]] = {}
        if not self.book.has_results:
            return pinned
        checked = set(self.places_in(self.box))
        for name, place in self.trace.formulas:
            sheet = self.book.sheets[name.lower()]
            is_outside = sheet is not self.sheet or place not in checked
            result = probed_result(self.trace.calculator, sheet, place)
            if is_outside and place in sheet.stored and isinstance(result, Uncalculable):
                pinned.setdefault(name, {})[place] = sheet.stored[place]
        return pinned

    def add_probes(self) -> None:
        random = Random(f"probes of {self.range}")
        general = general_probes(self.inputs, random)
        pointed = _in_turn(
            comparison_probes(self.trace, self.inputs),
            condition_probes(self.trace, self.inputs, random),
            lookup_probes(self.trace, self.inputs),
            itertools.chain(extreme_probes(self.trace, self.inputs), zero_probes(self.trace, self.inputs)),
        )
        tried: list[Changes] = []
        for about, proposed in itertools.chain(itertools.islice(general, _FEWEST_PROBES), pointed, general):
            changes = {cell: value for cell, value in proposed.items() if value != self.inputs.value(cell)}
            if changes and changes not in tried:
                tried.append(changes)
                self._add(about, changes)
            if self._is_full():
                break
        if self.trace.is_volatile:
            for count, days in enumerate(_DAYS_LATER, 1):
                self._add("at another time", {}, {"now": CALCULATION_MOMENT + days, "random": count})
        bolder = bolder_probes(self.inputs, random)
        while len(self.moved) < len(self.watched) and (probe := next(bolder, None)):
            about, changes = probe
            if changes:
                self._add(about, changes, only_if_moving=True)

    def _is_full(self) -> bool:
        probes = len(self.trials) - 1
        is_large = self.values > _MOST_VALUES or self.steps > _MOST_STEPS
        return probes >= _MOST_PROBES or (probes >= _FEWEST_PROBES and is_large)

    def _add(
        self, about: str, changes: Changes, clock: dict[str, Any] | None = None, only_if_moving: bool = False
    ) -> None:
        steps_before = self.book.budget.steps
        calculator = probed_calculator(self.trace, changes, clock)
        for site in self.sites:
            site.value(calculator)
        results = {}
        for place, result in probed_results(calculator, self.sheet, list(self.watched)).items():
            # A probe may lead into a branch that cannot be calculated. Like an error, that decides nothing.
            if isinstance(result, Uncalculable) or (only_if_moving and place in self.moved):
                results[place] = CellError("#N/A")
            elif not same_result(result, self.watched[place]):
                results[place] = result
        moved = {place for place, result in results.items() if not isinstance(result, CellError)}
        if only_if_moving and not moved:
            return
        self.moved |= moved
        self.values += len(changes) + len(results)
        self.steps += steps_before - self.book.budget.steps
        cells: dict[str, dict[int, Any]] = {}
        for (name, place), value in changes.items():
            cells.setdefault(self._stored_name(name), {})[place] = value
        trial = {"about": about, "cells": {name: _runs(values) for name, values in cells.items()}, **(clock or {})}
        self.trials.append({**trial, "results": _runs(results)})

    def _stored_name(self, name: str) -> str:
        return "" if name == self.sheet.name else name

    def packed(self, **parts: Any) -> dict[str, Any]:
        pinned: dict[str, dict[str, Any]] = {}
        for name, values in self.trace.pinned.items():
            sheet = self.book.sheets[name.lower()]
            pins = {place_address(place): [_spelling(sheet, place), _stored(value)] for place, value in values.items()}
            pinned[self._stored_name(name)] = pins
        data = {key: part for key, part in {"trials": self.trials, "pinned": pinned, **parts}.items() if part}
        text = json.dumps(data, separators=(",", ":"))
        if len(text) > _LONGEST_PLAIN_DATA:
            text = base64.b64encode(zlib.compress(text.encode())).decode()
        steps = min(CALCULATION_STEP_LIMIT + _LEEWAY * self.steps // 10**6 * 10**6, _REFERENCE_STEPS)
        return {"sheet": self.sheet.name, "range": self.range, "steps": steps, "data": text}


def _in_turn(*sources: Iterable[Probe]) -> Iterator[Probe]:
    """One from each in turn, so that a limit on their number leaves some of every kind."""
    return (probe for row in itertools.zip_longest(*sources) for probe in row if probe)


def _formula_grade(sheet: FormulaSheet, place: int, result: Any) -> int:
    if place not in sheet.formulas and result in (None, ""):
        return EMPTY_OF_ARRAY
    return CONSTANT_FORMULA if is_constant_formula(sheet.formula_at(place) or "") else READING_FORMULA


def _spelling(sheet: FormulaSheet, place: int) -> str:
    return without_anchors(sheet.formula_at(place) or "")


def _stored(value: Any) -> Any:
    if isinstance(value, CellError):
        return [value.code]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value


def _runs(values: dict[int, Any]) -> dict[str, list[Any]]:
    """Values as runs down each column, by their first cell."""
    runs: dict[str, list[Any]] = {}
    run: list[Any] = []
    for place in sorted(values, key=lambda place: (place & 32767, place)):
        above = place - (1 << 15)
        if above not in values:
            run = runs[place_address(place)] = []
        run.append(_stored(values[place]))
    return runs
