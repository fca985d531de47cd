"""Probes that change all the inputs at once. Each is a mapping from cell to its new value."""

import itertools
import re
from collections.abc import Iterator
from random import Random
from typing import Any

from reac.formats.sheets.probes.columns import Column, Inputs, Variation
from reac.formats.sheets.probes.precedents import Cell
from reac.formats.sheets.probes.tracing import Trace
from reac.formats.sheets.reader.calculation.serials import typed_serial
from reac.formats.sheets.reader.calculation.values import fifteen_digits

Changes = dict[Cell, Any]
# Words that follow a wrong result in a verdict, and the changes.
Probe = tuple[str, Changes]

_MOST_DRAWS = 30


def fresh_numbers(inputs: Inputs, random: Random, reach: float = 0) -> Changes:
    """Another number in every cell, within its column's span, or `reach` times further."""
    changes: Changes = {}
    measures = [column for column in inputs.columns if column.variation is Variation.MEASURE]
    for column in measures:
        changes.update(zip(column.cells, _drawn_numbers(column, random, reach), strict=True))
    _keep_dates_in_order([column for column in measures if column.is_date], changes)
    return changes


def _span(column: Column, reach: float) -> tuple[float, float]:
    low, high = min(column.values), max(column.values)
    is_day = column.is_date and low > 366
    margin = (400 if is_day else max(-low, high, 1)) * reach
    if len(set(column.values)) < 3:
        margin += 20 if is_day else max(0.4 * max(-low, high), 3 * column.unit)
    # A sign stays, and so does a share below 1.
    floor = min(low, max(low / 4, column.unit)) if low >= 0 else low - margin
    ceiling = max(high, 1 - column.unit) if 0 < high < 1 and not reach else high + margin
    return max(low - margin, floor), min(high + margin, ceiling)


def _drawn_numbers(column: Column, random: Random, reach: float) -> list[float]:
    low, high = _span(column, reach)
    has_ties = len(set(column.values)) < len(column.values)
    drawn: set[float] = set()
    numbers: list[float] = []
    for old in column.values:
        for _ in range(_MOST_DRAWS):
            new = column.rounded(low + (high - low) * random.random())
            # Where the data has no ties, right formulas may differ on them.
            if abs(new - old) > column.unit / 2 and (has_ties or new not in drawn):
                break
        else:
            new = column.rounded(high + (1 + len(numbers)) * column.unit)
        numbers.append(new)
        drawn.add(new)
    return numbers


def _keep_dates_in_order(columns: list[Column], changes: Changes) -> None:
    """An end stays after its start, since DATEDIF and its like refuse anything else."""
    for first, second in itertools.permutations(columns[:12], 2):
        if first.rows == second.rows and all(map(float.__le__, first.values, second.values)):
            for start, end in zip(first.cells, second.cells, strict=True):
                changes[start], changes[end] = sorted((changes[start], changes[end]))


def other_entries(inputs: Inputs, random: Random, rotate: bool = False) -> Changes:
    """Texts and codes drawn again, or in another order. Rotating changes every cell that can change."""
    changes: Changes = {}
    key_orders: dict[Any, list[int]] = {}
    for column in inputs.columns:
        size = len(column.cells)
        if column.variation is Variation.CATEGORY:
            following = dict(zip(column.choices, column.choices[1:] + column.choices[:1], strict=True))
            values = [following.get(old, old) if rotate else random.choice(column.choices) for old in column.values]
            changes.update(zip(column.cells, values, strict=True))
        elif column.variation is not Variation.MEASURE:
            order = [*range(1, size), 0] if rotate else random.sample(range(size), size)
            if column.variation is Variation.KEY:
                order = key_orders.setdefault(column.rows, order)
            changes.update(zip(column.cells, (column.values[position] for position in order), strict=True))
    return changes


def general_probes(inputs: Inputs, random: Random) -> Iterator[Probe]:
    """The most telling come first, since a large workbook gets only a few."""
    yield "with other numbers in its inputs", fresh_numbers(inputs, random)
    yield "with other entries in its inputs", fresh_numbers(inputs, random) | other_entries(inputs, random, rotate=True)
    for _ in range(3):
        yield "with other entries in its inputs", fresh_numbers(inputs, random) | other_entries(inputs, random)


def extreme_probes(trace: Trace, inputs: Inputs) -> Iterator[Probe]:
    """The largest and the smallest number at the ends of each range, which a short range would miss."""
    for about, step in (("first", 1), ("last", -1)):
        changes: Changes = {}
        for cells in trace.ranked:
            measures = [cell for cell in cells if is_measure(inputs, cell)]
            if len(measures) > 1:
                numbers = [inputs.value(cell) for cell in measures]
                largest, *_, smallest = measures[::step]
                changes[largest] = fifteen_digits(max(numbers) + 7 * inputs.column_of[largest].unit)
                lower = min(numbers) - inputs.column_of[smallest].step
                changes[smallest] = fifteen_digits(lower) if inputs.column_of[smallest].allows(lower) else min(numbers)
        yield f"when the largest number comes {about}", changes


def zero_probes(trace: Trace, inputs: Inputs) -> Iterator[Probe]:
    yield "when a divisor is 0", {cell: 0.0 for cell in trace.divisors if is_measure(inputs, cell)}


def is_measure(inputs: Inputs, cell: Cell) -> bool:
    return cell in inputs.column_of and inputs.column_of[cell].variation is Variation.MEASURE


def bolder_probes(inputs: Inputs, random: Random) -> Iterator[Probe]:
    """Probes that go beyond the data. They are for results that nothing else has moved, such as one year's YEAR."""
    yield "with other entries in its inputs", other_entries(inputs, random, rotate=True)
    for reach in (1, 1, 10):
        yield "with quite other numbers in its inputs", fresh_numbers(inputs, random, reach)
    texts = {cell: inputs.value(cell) for cell in inputs.column_of if isinstance(inputs.value(cell), str)}
    yield "with other text in its inputs", {cell: _other_text(text) for cell, text in texts.items()}


def _other_text(text: str) -> str:
    """A text of the same pattern: its words are longer, and a date or number is still one."""
    if typed_serial(text) is not None:
        return re.sub(r"[0-9]{4}", lambda year: str(int(year[0]) + 4), text)
    moved = text.translate(str.maketrans("123456789", "234567891"))
    return re.sub(r"[A-Za-z]+", _longer_word, moved)


def _longer_word(match: re.Match[str]) -> str:
    word = match[0]
    first = "Q" if word[0].isupper() else "q"
    last = "X" if word.isupper() else "x"
    return first + word + last
