"""Making a task ready to grade: each file's format fixed, each reference loaded."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reac.formats.shape import FREE_FORM
from reac.states.task_states import States
from reac.task import model
from reac.task.load import refuse_unowned
from reac.task.pointers import Pointer
from reac.task.problems import Problems, quote
from reac.validate.fitness import refuse_unfit
from reac.validate.formats import with_format
from reac.validate.near_misses import with_near_misses
from reac.validate.references import with_references
from reac.validate.tables import refuse_unknown_in_pointer, refuse_unknown_sheet, with_exact_integers, with_table_needs
from reac.validate.vacuity import refuse_foreign_glob, refuse_misspelled_field

_EXPECTING_FIELDS = ("value", "lines", "exact", "contains", "where", "match")


def prepare(task: model.Task, states: States, problems: Problems) -> tuple[model.Task, set[str]]:
    """The task, and the ids of its checks that were refused."""
    if states.owned_paths and not task.owned_paths:
        task = replace(task, owned_paths=states.owned_paths)
        refuse_unowned(task, problems)
    checks = tuple(_prepared(check, task, states, problems) for check in task.checks)
    return replace(task, checks=checks), {found.check for found in problems.found if found.check}


def _prepared(check: model.Check, task: model.Task, states: States, problems: Problems) -> model.Check:
    if isinstance(check, model.Group):
        return replace(check, checks=tuple(_prepared(member, task, states, problems) for member in check.checks))
    _refuse_captured_home(check, task, states, problems)
    if isinstance(check, model.Comparison):
        return with_references(check, task, states, problems)
    if isinstance(check, model.FileCount):
        refuse_foreign_glob(check, states, problems)
    if not isinstance(check, model.ViewCheck):
        return check
    check = with_format(check, states.trusted)
    if isinstance(check, model.Rows) and check.table is None and _may_be_one_array(check.source):
        check = replace(check, pointer=check.pointer or Pointer("", ()))
    before = len(problems.found)
    refuse_unfit(check, problems)
    if len(problems.found) > before:
        return check
    if isinstance(check, model.PointerCheck):
        refuse_unknown_in_pointer(check.source, check.pointer, (*check.at, "pointer"), states, problems)
    if isinstance(check, model.Cell):
        refuse_unknown_sheet(check, states, problems)
    if isinstance(check, model.Rows):
        if not (check.tables and check.tables.has_columns):
            refuse_misspelled_field(check, states, problems)
        return with_near_misses(with_table_needs(check, states, problems), states)
    return with_exact_integers(check) if isinstance(check, model.Value) else check


def _may_be_one_array(source: model.Source) -> bool:
    return source.record is not None and source.record.shape is FREE_FORM and source.record.tables is None


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for member in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _strings(member)


def _refuse_captured_home(check: model.Check, task: model.Task, states: States, problems: Problems) -> None:
    written: Any = task.written
    for step in check.at:
        written = written[step]
    homes = dict.fromkeys(home for state in states.trusted for home in state.homes if home.strip("/"))
    for field in () if check.allow_volatile else _EXPECTING_FIELDS:
        for home in homes:
            if any(_names(text, home) for text in _strings(written.get(field))):
                message = f"`{field}` names the captured home {quote(home)}, which another run will not have"
                problems.error((*check.at, field), message, 'leave it out, or add "allow_volatile": true')


def _names(text: str, home: str) -> bool:
    """`/home/al` is in `/home/al/notes`, but not in `/home/alice`."""
    return any(not (rest[:1].isalnum() or rest[:1] in ("_", "-")) for rest in text.split(home)[1:])
