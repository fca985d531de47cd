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
    views = []
    is_nowhere = bool(states.end)
    for state in all_states(states):
        try:
            document = state.formats(source.path).get(source.format or "") or state.document(source, table=name)
        except Fail:
            is_nowhere = False
            continue
        views += [document.view] if document else []
        if document and name in _table_names(document.view):
            return
    if views:
        known = [table for view in views for table in _table_names(view)]
        _refuse_unknown(name, known, "sheet" if source.format == "sheets" else "table", at, problems)
    elif is_nowhere and "checks" not in at[1:]:
        # In a group, it may be an alternative that no state shows.
        problems.error(at, f"no state holds {quote(source.path)}, and so none holds {quote(name)}", "correct `file`")


def _table_names(view: Any) -> list[str]:
    return [sheet["name"] for sheet in view["sheets"]] if "sheets" in view else list(view["tables"])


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
    format = check.source.format
    in_end = _columns(check, states.end)
    if check.pointer is not None or format not in ("sqlite", "sheets", "csv"):
        return replace(check, needs_table=in_end is not None)
    if check.table is not None and format != "csv":
        _refuse_unknown_table(check.source, check.table, (*check.at, "table"), states, problems)
    fields = named_fields(check)
    if any(field.column not in (in_end or ()) for field in fields):
        held = [columns for state in all_states(states) if (columns := _columns(check, state)) is not None]
        for field in fields if held else ():
            at = (*check.at, "where", field.pointer.text if field.pointer else field.column)
            _refuse_unknown(field.column, [column for columns in held for column in columns], "column", at, problems)
    # REA's rule, that what is missing matches nothing, is for databases alone.
    is_strict = format != "sqlite"
    needed = tuple(field.column for field in fields if is_strict or field.column in (in_end or ()))
    if is_strict and not needed:
        # Without its header, a table's first row would be taken for one and go uncounted.
        in_seed = _columns(check, states.seed) or ()
        needed = tuple(column for column in in_end or () if column in in_seed)[:1]
    needs_file = not is_strict or in_end is not None
    return replace(check, needs_table=is_strict or in_end is not None, needs_columns=needed, needs_file=needs_file)


def refuse_unknown_sheet(check: model.Cell, states: States, problems: Problems) -> None:
    if check.sheet is not None and check.source.format == "sheets":
        _refuse_unknown_table(check.source, check.sheet, (*check.at, "sheet"), states, problems)


def refuse_unknown_in_pointer(
    source: model.Source, pointer: Pointer, at: Location, states: States, problems: Problems
) -> None:
    top, step = (*pointer.steps, None, None)[:2]
    if (source.format, top) == ("sqlite", "tables") and isinstance(step, str | int):
        _refuse_unknown_table(source, str(step), at, states, problems)
    if (source.format, top, pointer.steps[2:3]) == ("sqlite", "tables", ("rows",)):
        _refuse_unknown_columns(source, str(step), pointer.steps[3:], at, states, problems)
    if (source.format, top) == ("csv", "rows"):
        _refuse_unknown_columns(source, None, pointer.steps[1:], at, states, problems)
    if (source.format, top) == ("sheets", "sheets") and isinstance(step, Selector):
        for condition in step.conditions:
            if condition.path == ("name",) and not condition.negated:
                _refuse_unknown_table(source, condition.value, at, states, problems)


def _refuse_unknown_columns(
    source: model.Source, table: str | None, steps: Sequence[Step], at: Location, states: States, problems: Problems
) -> None:
    """`steps` go from a table's rows: a selector on columns, then a column."""
    row, cell = (*steps, None, None)[:2]
    conditions = row.conditions if isinstance(row, Selector) else ()
    names = [*(condition.path[0] for condition in conditions if condition.path), cell]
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
    if check.kind != "value_equals" or check.source.format not in ("sqlite", "auto"):
        return check
    (test,) = check.matcher.tests
    assert isinstance(test, Simple)
    exact = _untagged(test.operand)
    tests = (Simple("one_of", [test.operand, exact]),)
    return check if exact == test.operand else replace(check, matcher=replace(check.matcher, tests=tests))
