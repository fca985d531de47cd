"""Probes that put inputs just at, above and below the bounds that the reference tests, which chance seldom does."""

import math
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from reac.formats.sheets.probes.columns import Inputs, Variation
from reac.formats.sheets.probes.perturbations import Changes, Probe, fresh_numbers, is_measure
from reac.formats.sheets.probes.precedents import Cell, Site
from reac.formats.sheets.probes.tracing import Condition, Lookup, Trace
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.values import cell_value_key, fifteen_digits

_SIDES = ((0, "at a bound"), (-1, "just below a bound"), (1, "just above a bound"))
# How many of a summary's formulas get probes of their own.
_CONDITION_GROUPS = 6
_BOUNDED_COMPARISONS = 12


def probed_calculator(trace: Trace, changes: Changes, clock: dict[str, Any] | None = None) -> Calculator:
    cells = {name: dict(pinned) for name, pinned in trace.pinned.items()}
    for (name, place), value in changes.items():
        cells.setdefault(name, {})[place] = value
    return Calculator(trace.calculator.book, {"cells": cells, **(clock or {})})


def _beside(inputs: Inputs, bounds: dict[Cell, float], side: int) -> Changes:
    """Each cell at its bound, or at the nearest number on one side that its column could hold."""
    changes = {}
    for cell, bound in bounds.items():
        column = inputs.column_of[cell]
        steps = round(bound / column.step, 6)
        nearest = {-1: math.ceil(steps) - 1, 0: steps, 1: math.floor(steps) + 1}[side]
        number = fifteen_digits(float(nearest) * column.step)
        if nearest % 1 == 0 and column.allows(number):
            changes[cell] = number
    return changes


def _spread(items: list[Any], most: int) -> list[Any]:
    """So many of some items, evenly, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[position * (len(items) - 1) // (most - 1)] for position in range(most)]


def condition_probes(trace: Trace, inputs: Inputs, random: Random) -> Iterator[Probe]:
    """Every row meets a total's criteria, which a short range would miss; then every row is near each bound."""
    for conditions in _spread(list(trace.conditions.values()), _CONDITION_GROUPS):
        meeting: Changes = {}
        for condition in conditions:
            meeting |= _meeting(inputs, condition)
        if meeting:
            yield "when every row meets the criteria", fresh_numbers(inputs, random) | meeting
        for condition in conditions:
            if isinstance(condition.bound, float) and condition.operator not in ("=", "<>"):
                bounds = {cell: condition.bound for cell in condition.cells if is_measure(inputs, cell)}
                for side, words in _SIDES:
                    changes = _beside(inputs, bounds, side)
                    yield f"with inputs {words}", (meeting | changes) if changes else {}


def _meeting(inputs: Inputs, condition: Condition) -> Changes:
    cells = [cell for cell in condition.cells if cell in inputs.column_of]
    alike = [cell for cell in cells if type(inputs.value(cell)) is type(condition.meeting)]
    if all(inputs.column_of[cell].variation in (Variation.MEASURE, Variation.CATEGORY) for cell in alike):
        return dict.fromkeys(alike, condition.meeting)
    # Where each row has a key of its own, a lookup is as right as a total, so keys are never repeated.
    return _moved_to(inputs, alike[-1], condition.meeting)


def _moved_to(inputs: Inputs, end: Cell, value: Any) -> Changes:
    """A value in this cell and nowhere else in its column. Where it stood, this cell's value goes."""
    column, key = inputs.column_of[end], cell_value_key(value)
    stood = [cell for cell in column.cells if cell_value_key(inputs.value(cell)) == key]
    return {**dict.fromkeys(stood, inputs.value(end)), end: value}


def lookup_probes(trace: Trace, inputs: Inputs) -> Iterator[Probe]:
    """Look up the first and the last key; among sorted keys, each one and its neighbours."""
    for end, words in ((0, "first"), (-1, "last")):
        changes: Changes = {}
        for lookup in trace.lookups.values():
            changes |= _seeking_end(inputs, lookup, end)
        yield f"when the {words} key is looked up", changes
    for lookup in trace.lookups.values():
        if lookup.is_nearest:
            yield from _at_sorted_keys(inputs, lookup)


def _seeking_end(inputs: Inputs, lookup: Lookup, end: int) -> Changes:
    """What is sought becomes the key at that end. If it cannot vary, that key becomes what is sought."""
    sought = [cell for cell in lookup.sought if cell in inputs.column_of]
    varied = [cell for cell in lookup.keys if cell in inputs.column_of]
    if varied and not sought and lookup.first_sought in inputs.column_of[varied[end]].values:
        return _moved_to(inputs, varied[end], lookup.first_sought)
    changes: Changes = {}
    for column in dict.fromkeys(inputs.column_of[cell] for cell in sought):
        choices = set(column.choices)
        keys = [key for key in inputs.values_of(lookup.keys, column.values[0]) if key in choices]
        if keys and column.variation is Variation.CATEGORY:
            changes |= dict.fromkeys(column.cells, keys[end])
    return changes


def _at_sorted_keys(inputs: Inputs, lookup: Lookup) -> Iterator[Probe]:
    measures = [cell for cell in lookup.sought if is_measure(inputs, cell)]
    if not measures:
        return
    bounds = _spread(list(inputs.values_of(lookup.keys, 0.0)), 8)
    # A column of lookups tries several keys in one probe.
    for first in range(0, len(bounds), len(measures)):
        at_keys = {cell: bounds[(first + count) % len(bounds)] for count, cell in enumerate(measures)}
        for side, words in _SIDES[:2]:
            yield f"with inputs {words}", _beside(inputs, at_keys, side)


def comparison_probes(trace: Trace, inputs: Inputs) -> Iterator[Probe]:
    for alike in _spread(list(trace.comparisons.values()), _BOUNDED_COMPARISONS):
        pairs = [(left, right) for _, left, right in alike]
        operator, _, _ = alike[0]
        sides = _SIDES[:1] if operator in ("=", "<>") else _SIDES
        yield "when the compared texts are equal", _equal_texts(trace, inputs, pairs)
        others: Changes = {}
        bounds = _solved(trace, inputs, pairs, others)
        if not _beside(inputs, bounds, 0):
            # No row can make C*D just 500, but any can once D is 1.
            others = {cell: 1.0 for sources in _sources(trace, inputs, pairs) for cell in sources[1:]}
            simpler = _solved(trace, inputs, pairs, others)
            others, bounds = (others, simpler) if _beside(inputs, simpler, 0) else ({}, bounds)
        for side, words in sides:
            changes = _beside(inputs, bounds, side)
            yield f"with inputs {words}", (others | changes) if changes else {}


def _equal_texts(trace: Trace, inputs: Inputs, pairs: list[tuple[Site, Site]]) -> Changes:
    changes: Changes = {}
    for own, other in [*pairs, *((right, left) for left, right in pairs)]:
        cells = [cell for cell in trace.precedents.own_cell(own) if cell in inputs.column_of]
        text = other.value(trace.calculator)
        is_free = changes.keys().isdisjoint(trace.precedents.own_cell(other))
        if cells and is_free and text and isinstance(text, str) and isinstance(inputs.value(cells[0]), str):
            changes[cells[0]] = text
    return changes


def _sources(trace: Trace, inputs: Inputs, pairs: list[tuple[Site, Site]]) -> list[list[Cell]]:
    """For each comparison, the numbers that it rests on, with the most its own first."""
    sources = []
    for left, right in pairs:
        cells = dict.fromkeys(trace.precedents.sources(left) + trace.precedents.sources(right))
        sources.append([cell for cell in cells if is_measure(inputs, cell)])
    sharing = Counter(cell for cells in sources for cell in cells)
    return [sorted(cells, key=sharing.__getitem__) for cells in sources]


def _solved(trace: Trace, inputs: Inputs, pairs: list[tuple[Site, Site]], others: Changes) -> dict[Cell, float]:
    """For one input of each comparison, the number at which its two sides meet, by the secant method."""
    sources = _sources(trace, inputs, pairs)
    if len(pairs) > 1 and all(len(cells) > 1 and cells[0] in sources[-1] for cells in sources):
        # Each row moves what all are compared with, as an average, so only one can be put at its bound.
        sources, pairs = sources[:1], pairs[:1]
    unknowns = {cells[0]: pair for cells, pair in zip(sources, pairs, strict=True) if cells}

    def gaps(numbers: dict[Cell, float]) -> dict[Cell, float]:
        calculator = probed_calculator(trace, others | numbers)
        values = {cell: [side.value(calculator) for side in unknowns[cell]] for cell in numbers}
        return {cell: a - b for cell, (a, b) in values.items() if isinstance(a, float) and isinstance(b, float)}

    before = {cell: inputs.value(cell) for cell in unknowns}
    now = {cell: number + 1 for cell, number in before.items()}
    gaps_before = gaps(before) if unknowns else {}
    solved: dict[Cell, float] = {}
    for _ in range(6):
        gaps_now = gaps(now) if gaps_before else {}
        solved |= {cell: now[cell] for cell, gap in gaps_now.items() if abs(gap) < 1e-9}
        following = {}
        for cell, gap in gaps_now.items():
            rise = gap - gaps_before.get(cell, gap)
            if rise and cell not in solved:
                following[cell] = now[cell] - gap * (now[cell] - before[cell]) / rise
        if not following:
            break
        before, gaps_before = now, gaps_now
        now = {cell: number for cell, number in following.items() if abs(number) < 1e12}
    return solved
