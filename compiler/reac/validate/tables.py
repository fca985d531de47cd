"""Tables, columns and sheets: refusing names that no state holds, and noting those that must stay."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from reac.reference.tables import table_of
from reac.runtime.failure import Fail
from reac.states.state import State
from reac.states.task_states import States
from reac.task import model
from reac.task.matchers import Field, Simple, Where
from reac.task.origin import Location
from reac.task.pointers import Pointer, Selector, Step
from reac.task.problems import Problems, quote, suggestion
from reac.validate.formats import TAGGED_INTEGER_HOLDERS

# Past this, REA spells a SQLite integer as {"integer": "..."}.
_SAFE_INTEGER = 2**53 - 1


def all_states(states: States) -> list[State]:
    """Without an end state, a name that the agent is to create cannot be told from a typo."""
    return list(dict.fromkeys([*states.trusted, *states.outcomes.values()])) if states.end else []


def _refuse_unknown(name: str, known: Iterable[str], what: str, at: Location, problems: Problems) -> None:
    known = list(dict.fromkeys(known))
    if name not in known:
        problems.error(at, f"no state holds the {what} {quote(name)}", suggestion(name, known, "the states hold"))


def _refuse_unknown_table(source: model.Source, name: str, at: Location, states: States, problems: Problems) -> None:
    assert source.record and source.record.tables
    tables = source.record.tables
    views = []
    is_nowhere = bool(states.end)
    for state in all_states(states):
        try:
            known = state.formats(source.path, source.version).get(source.record.name)
            is_as_known = known is not None and source.seed_tables is None
            document = known if is_as_known else state.document(source, streamed=True, table=name)
        except Fail:
            is_nowhere = False
            continue
        views += [document.view] if document else []
        if document and name in tables.names(document.view):
            return
    if views:
        names = [table for view in views for table in tables.names(view)]
        _refuse_unknown(name, names, tables.noun or "table", at, problems)
    elif is_nowhere and "checks" not in at[1:]:
        # In a group, it may be an alternative that no state shows.
        problems.error(at, f"no state holds {quote(source.path)}, and so none holds {quote(name)}", "correct `file`")


def _columns(check: model.Rows, state: State | None) -> Sequence[str] | None:
    try:
        return table_of(check, state)[0] if state else None
    except Fail:
        return None


def named_fields(check: model.Rows) -> list[Field]:
    tests = check.where.tests if check.where else ()
    fields = [field for test in tests if isinstance(test, Where) for field in test.fields]
    return [field for field in fields if field.pointer is None or isinstance(field.pointer.steps[0], str)]


def with_table_needs(check: model.Rows, states: States, problems: Problems) -> model.Rows:
    tables = check.tables
    in_end = _columns(check, states.end)
    if tables is None or not tables.has_columns:
        return replace(check, needs_table=in_end is not None)
    if check.table is not None and tables.noun:
        _refuse_unknown_table(check.source, check.table, (*check.at, "table"), states, problems)
    fields = named_fields(check)
    if any(field.column not in (in_end or ()) for field in fields):
        held = [columns for state in all_states(states) if (columns := _columns(check, state)) is not None]
        for field in fields if held else ():
            at = (*check.at, "where", field.pointer.text if field.pointer else field.column)
            _refuse_unknown(field.column, [column for columns in held for column in columns], "column", at, problems)
    # REA's rule, that what is missing matches nothing, is for databases alone.
    is_strict = tables.has_header
    needed = tuple(field.column for field in fields if is_strict or field.column in (in_end or ()))
    if is_strict and not needed:
        # Without its header, a table's first row would be taken for one and go uncounted.
        in_seed = _columns(check, states.seed) or ()
        needed = tuple(column for column in in_end or () if column in in_seed)[:1]
    needs_file = not is_strict or in_end is not None
    return replace(check, needs_table=is_strict or in_end is not None, needs_columns=needed, needs_file=needs_file)


def refuse_unknown_sheet(check: model.Cell, states: States, problems: Problems) -> None:
    if check.sheet is not None and check.source.record and check.source.record.cells and check.source.record.cells.find:
        _refuse_unknown_table(check.source, check.sheet, (*check.at, "sheet"), states, problems)


def refuse_unknown_in_pointer(
    source: model.Source, pointer: Pointer, at: Location, states: States, problems: Problems
) -> None:
    tables = source.record and source.record.tables
    if not tables:
        return
    steps, table = pointer.steps, None
    if tables.tables_key:
        if len(steps) < 2 or steps[0] != tables.tables_key:
            return
        table = _table_named(steps[1], is_listed=tables.rows_key is None)
        if table is None:
            return
        _refuse_unknown_table(source, table, at, states, problems)
        steps = steps[2:]
    if steps[:1] == (tables.rows_key,):
        _refuse_unknown_columns(source, table, steps[1:], at, states, problems)


def _table_named(step: Step, *, is_listed: bool) -> str | None:
    """Tables that are listed, as sheets are, are named by a selector, and others by their key."""
    if isinstance(step, Selector):
        names = [each.value for each in step.conditions if each.path == ("name",) and not each.negated]
        return str(names[0]) if names and is_listed else None
    return str(step) if isinstance(step, str | int) and not is_listed else None


def _refuse_unknown_columns(
    source: model.Source, table: str | None, steps: Sequence[Step], at: Location, states: States, problems: Problems
) -> None:
    """`steps` go from a table's rows: a selector on columns, then a column."""
    row, cell = (*steps, None, None)[:2]
    conditions = row.conditions if isinstance(row, Selector) else ()
    names = [*(condition.path[0] for condition in conditions if condition.path and condition.form != "added"), cell]
    rows = model.Rows(
        id="", kind="row_count", at=at, source=source, table=table, pointer=None, where=None, bounds=model.Bounds(0)
    )
    known = [column for state in all_states(states) for column in _columns(rows, state) or ()]
    for name in names if known else ():
        if isinstance(name, str):
            _refuse_unknown(name, known, "column", at, problems)


def _untagged(value: Any) -> Any:
    if isinstance(value, list):
        return [_untagged(member) for member in value]
    if not isinstance(value, dict):
        return value
    digits = value.get("integer") if len(value) == 1 else None
    if isinstance(digits, str) and digits.isascii() and digits.removeprefix("-").isdigit() and len(digits) <= 20:
        return int(digits) if abs(int(digits)) > _SAFE_INTEGER else value
    return {key: _untagged(member) for key, member in value.items()}


def with_exact_integers(check: model.Value) -> model.Value:
    """Our SQLite view holds a large integer as itself, and REA's tasks spell it with a tag."""
    if check.kind != "value_equals" or check.source.format not in TAGGED_INTEGER_HOLDERS:
        return check
    (test,) = check.matcher.tests
    assert isinstance(test, Simple)
    exact = _untagged(test.operand)
    tests = (Simple("one_of", [test.operand, exact]),)
    return check if exact == test.operand else replace(check, matcher=replace(check.matcher, tests=tests))
