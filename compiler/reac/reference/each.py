"""Checks on many places at once: `values_match`, `cells_compute`, `same_rows` and `labelled_values`."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from reac.reference.matching import fits
from reac.reference.normalising import alike
from reac.reference.pairing import left_over
from reac.reference.places import named_values
from reac.reference.truncation import decided_value
from reac.reference.values import pointable, required
from reac.runtime.checks.labels import label_text, sheet_grids, table_grids
from reac.runtime.checks.same_rows import MOST_ROWS_PAIRED, plain_cell, plain_rows, range_table
from reac.runtime.failure import Fail
from reac.runtime.reading.tables import Table
from reac.runtime.values import ABSENT, shown
from reac.states.state import State
from reac.task import model
from reac.task.pointers import pointer_text
from reac.task.relative import with_operands

Findings = tuple[int, Sequence[str]]


def findings(check: model.Many, state: State) -> Findings:
    """How many things the check looks at, and what is wrong with each that is wrong."""
    view = required(pointable(check.source, state, whole=True).view, "")
    return _FINDERS[type(check)](check, view, state)


def expect_none_wrong(check: model.Many, state: State) -> str:
    total, wrong = findings(check, state)
    if wrong:
        listed = "; ".join(wrong[:3]) + ("; and more" if len(wrong) > 3 else "")
        raise Fail("differs", f"has {len(wrong)} of {total} {check.noun} wrong: {listed}")
    return f"has the {check.noun} wanted, {total} in all"


def _values(check: model.ValuesMatch, view: Any, state: State) -> Findings:
    total, wrong = 0, []
    # One place at a time, so that of two failures the earlier gives the reason.
    for path, taken, found in named_values(view, check.pointer.steps):
        total += 1
        matcher = check.matcher
        if check.operands:
            matcher = with_operands(matcher, iter(check.operands.get(taken, check.operands["*"])))
        if not fits(found, matcher, view):
            wrong.append(f"{pointer_text(path)} is {shown(found)}")
    if not total:
        raise Fail("missing", "has no place that the pointer names")
    return total, wrong


def _computed(check: model.CellsCompute, view: Any, state: State) -> Findings:
    function, arguments = check.judged_by
    found: Findings = function(view, check.sheet, check.probes, *arguments)
    return found


def whole_table(check: model.SameRows, state: State) -> Table:
    document = pointable(check.source, state, whole=True)
    view = required(document.view, "")
    if check.range:
        return range_table(view, check.table or "", check.range)
    if check.pointer is None:
        assert check.source.record and check.source.record.tables
        return check.source.record.tables.rows(view, check.table)
    found = decided_value(document, check.pointer.steps)
    if found is not ABSENT and not isinstance(found, list):
        raise Fail("format", f"has {shown(found)} where rows are wanted, which is not an array")
    return (None, ()) if found is ABSENT else ((), found)


def _rows(check: model.SameRows, view: Any, state: State) -> Findings:
    table, wanted = whole_table(check, state), check.wanted
    if table[0] is None:
        raise Fail("missing", "lacks its table")
    for column in table[0] if wanted["is_whole"] else ():
        if column not in wanted["columns"]:
            raise Fail("present", f"has the column {shown(column)}, which the reference lacks")
    found, rows = plain_rows(table, wanted["columns"], wanted["known"]), wanted["rows"]
    gone, come = _unpaired(rows, found, lambda old, new: alike(new, old, check.options))
    wrong = [f"{shown(row)} is missing" for row in gone] + [f"{shown(row)} is extra" for row in come[len(gone) :]]
    if not wrong:
        for number, (new, old) in enumerate(zip(found, rows, strict=True), 1):
            keys = [(_folded(new[index]), _folded(old[index])) for index in wanted["sorted_by"]]
            if not all(alike(ours, theirs, check.options) for ours, theirs in keys):
                wrong.append(f"row {number}, {shown(new)}, is out of order")
    return len(rows), wrong


def _folded(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value


def _unpaired(olds: list[Any], news: list[Any], same: Callable[[Any, Any], bool]) -> tuple[list[Any], list[Any]]:
    waiting: dict[str, list[Any]] = {}
    for row in news:
        waiting.setdefault(repr(row), []).append(row)
    gone = []
    for row in olds:
        if waiting.get(repr(row)):
            waiting[repr(row)].pop()
        else:
            gone.append(row)
    come = [row for rows in waiting.values() for row in rows]
    if len(gone) > MOST_ROWS_PAIRED:
        # Spelled otherwise throughout, as 1.0 for 1: in their own order they may still pair up.
        pairs = list(itertools.zip_longest(sorted(gone, key=str), sorted(come, key=str)))
        unlike = [(old, new) for old, new in pairs if old is None or new is None or not same(old, new)]
        return [old for old, _ in unlike if old is not None], [new for _, new in unlike if new is not None]
    return left_over(gone, come, same), left_over(come, gone, lambda new, old: same(old, new))


def _labels(check: model.LabelledValues, view: Any, state: State) -> Findings:
    record = check.source.record
    assert record and record.tables
    grids = sheet_grids(view, check.table) if check.is_on_sheets else table_grids(record.tables.rows(view, check.table))
    fewest = list(check.values)
    for grid in grids:
        filled = {place: value for place, value in grid.items() if plain_cell(value) is not None}
        for turned in (filled, {(column, row): value for (row, column), value in filled.items()}):
            for run in _runs(turned):
                fewest = min(fewest, _misfits(check, turned, run), key=len)
    return len(check.values), [f"{shown(label)} does not stand beside its value" for label in fewest]


def _runs(grid: dict[tuple[int, int], Any]) -> Iterator[list[tuple[int, int]]]:
    """Each unbroken run of cells down a column."""
    for row, column in grid:
        if (row - 1, column) not in grid:
            below = ((other, column) for other in itertools.count(row))
            yield list(itertools.takewhile(grid.__contains__, below))


def _misfits(check: model.LabelledValues, grid: dict[tuple[int, int], Any], run: list[tuple[int, int]]) -> list[str]:
    texts = {row: label_text(value) for row, column in run if _may_be_label(value := grid[row, column])}
    rows = {label: [row for row, text in texts.items() if text == label_text(label)] for label in check.values}
    wrong = {label for label in rows if not rows[label]}
    if len(wrong) == len(rows):
        return list(rows)
    labelled = {row for listed in rows.values() for row in listed}
    columns = sorted({column for row, column in grid if row in labelled and column > run[0][1]})

    def fits_in(label: str, index: int, column: int) -> bool:
        return all(fits(grid.get((row, column)), check.values[label][index]) for row in rows[label])

    for index in range(max(map(len, check.values.values()))):
        tested = [label for label in rows if label not in wrong and index < len(check.values[label])]
        by_column = [{label for label in tested if not fits_in(label, index, column)} for column in columns]
        wrong |= min(by_column, key=len, default=set(tested))
    return [label for label in rows if label in wrong]


def _may_be_label(value: Any) -> bool:
    return isinstance(value, str | int | float) and not isinstance(value, bool)


_FINDERS: dict[type[model.Many], Callable[[Any, Any, State], Findings]] = {
    model.ValuesMatch: _values,
    model.CellsCompute: _computed,
    model.SameRows: _rows,
    model.LabelledValues: _labels,
}
