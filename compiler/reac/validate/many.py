"""Preparing the checks on many places: their probes, their reference's rows, and what the seed would earn."""

from collections.abc import Sequence
from dataclasses import replace

from reac.formats.documents import Document
from reac.reference.each import findings, whole_table
from reac.runtime.added import ADDED
from reac.runtime.checks.same_rows import plain_rows
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import split_range
from reac.runtime.reading.tables import Table
from reac.runtime.values import ABSENT
from reac.states.state import State
from reac.states.task_states import States
from reac.task import model
from reac.task.problems import Problems, quote, suggestion
from reac.validate.operands import state_views, values_at, with_operand_table
from reac.validate.origins import reference_origin


def prepared_many(check: model.Many, task: model.Task, states: States, problems: Problems) -> model.Many:
    before = len(problems.found)
    cell_range = getattr(check, "range", None)
    if cell_range and not split_range(cell_range)[0]:
        problems.error((*check.at, "range"), f"{quote(cell_range)} is no range of a sheet", "write it as F2:F13")
    elif isinstance(check, model.ValuesMatch):
        _refuse_empty_pattern(check, states, problems)
        check = with_operand_table(check, states, problems)
    elif isinstance(check, model.CellsCompute | model.SameRows):
        check = _with_reference(check, task, states, problems)
    is_sound = len(problems.found) == before
    return _with_wrong_in_seed(check, states, problems) if check.partial and is_sound else check


def _refuse_empty_pattern(check: model.ValuesMatch, states: States, problems: Problems) -> None:
    """Where no state holds a value, a test for none would pass whatever the agent did."""
    held = values_at(state_views(check.source, states), check.pointer.steps)
    is_shown = states.seed is not None and states.end is not None
    if is_shown and not check.guard and all(value is ABSENT for values in held.values() for value in values):
        message = f"neither the seed nor the end state holds a value at {quote(check.pointer.text)}"
        problems.error(
            (*check.at, "pointer"), message, 'correct the pointer; if it is to stay empty, add "guard": true'
        )


def _with_reference(
    check: model.CellsCompute | model.SameRows, task: model.Task, states: States, problems: Problems
) -> model.Many:
    origin, path = reference_origin(check.reference, check.source.path, task, states, states.end)
    if origin is None:
        problems.error(check.at, f"{check.kind} needs the end state", "put it in end/ beside task.json")
        return check
    source = replace(check.source, path=path)
    try:
        if isinstance(check, model.CellsCompute):
            return replace(check, probes=_probes(check, origin.document(source), states.seed))
        return _with_rows(check, whole_table(replace(check, source=source), origin), states.seed, problems)
    except Fail as failure:
        message = f"in the reference, {quote(path)} {failure.description}"
        problems.error(check.at, message, "correct the check; `reac show` prints what a file holds")
        return check


def _probes(check: model.CellsCompute, reference: Document | None, seed: State | None) -> object:
    assert check.source.record and check.source.record.formulas
    formulas = check.source.record.formulas
    if reference is None:
        raise Fail("missing", "does not exist")
    # A draft loads one check several times.
    key = "probes", check.sheet, check.range, check.is_look, check.exact_colors, check.source, seed
    if key not in reference.derived:
        in_seed = seed.document(check.source) if seed else None
        arguments = reference.view, check.sheet, check.range, in_seed.view if in_seed else None
        if check.is_look:
            reference.derived[key] = formulas.make_look_probes(*arguments, check.exact_colors)
        else:
            reference.derived[key] = formulas.make_probes(*arguments)
    return reference.derived[key]


def _with_rows(check: model.SameRows, reference: Table, seed: State | None, problems: Problems) -> model.SameRows:
    header, rows = reference
    known = _seed_columns(check, seed) if ADDED in (check.columns or ()) else []
    columns = list(check.columns or header or ()) or None
    if columns is None and check.sorted_by:
        rows = list(rows)
        columns = list(dict.fromkeys(key for row in rows if isinstance(row, dict) for key in row))
    for index, column in enumerate(check.sorted_by):
        if column not in (columns or ()):
            message = f"{quote(column)} is not among the columns that are compared"
            problems.error((*check.at, "sorted_by", index), message, suggestion(column, columns or ()))
    wanted = {
        "columns": columns,
        "is_whole": bool(header) and check.columns is None,
        "known": known,
        "sorted_by": [columns.index(column) for column in check.sorted_by if columns and column in columns],
        "rows": plain_rows((header, rows), columns, known),
    }
    return replace(check, wanted=wanted)


def _seed_columns(check: model.SameRows, seed: State | None) -> Sequence[str]:
    try:
        return list(whole_table(check, seed)[0] or ()) if seed else []
    except Fail:
        return []


def _with_wrong_in_seed(check: model.Many, states: States, problems: Problems) -> model.Many:
    if states.seed is None or states.end is None:
        problems.error(
            (*check.at, "partial"), "`partial` needs the seed and the end state", "put them beside task.json"
        )
        return check
    for state, is_seed in ((states.seed, True), (states.end, False)):
        try:
            total, wrong = findings(check, state)
            # Where the seed lacks the file or the sheet, all is wrong in it.
            return replace(check, wrong_in_seed=max(1, len(wrong) if is_seed else total))
        except Fail:
            continue
    return check
