"""Making a task ready to grade: each file's format fixed, each reference loaded."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reac.formats.shape import FREE_FORM
from reac.reference.places import members
from reac.runtime.added import ADDED
from reac.runtime.failure import Fail
from reac.states.task_states import States
from reac.task import model
from reac.task.load import refuse_unowned
from reac.task.pointers import Pointer
from reac.task.problems import Problems, quote
from reac.validate.added import files_with_added_tables, table_name, with_added_file, with_added_found, with_seed_tables
from reac.validate.copies import with_deleted_content
from reac.validate.fitness import refuse_unfit
from reac.validate.formats import with_format
from reac.validate.many import prepared_many
from reac.validate.near_misses import with_near_misses
from reac.validate.operands import with_cell_operands, with_value_operands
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
    if isinstance(check, model.FileCount):
        refuse_foreign_glob(check, states, problems)
    if not isinstance(check, model.FileCheck):
        return check
    path = check.source.path
    if ADDED not in path or task.version == 1:
        return _on_file(check, task, states, problems)
    # It is prepared on the file that the end state has, and graded on whichever the agent made.
    return model.on_path(_on_file(with_added_file(check, states, problems), task, states, problems), path)


def _on_file(check: model.FileCheck, task: model.Task, states: States, problems: Problems) -> model.FileCheck:
    if isinstance(check, model.Comparison):
        return with_references(check, task, states, problems)
    if isinstance(check, model.Existence) and check.no_copies:
        return with_deleted_content(check, task, states, problems)
    if not isinstance(check, model.ViewCheck):
        return check
    before = len(problems.found)
    try:
        check = _with_view(check, task, states, problems)
        refuse_unfit(check, problems)
        return check if len(problems.found) > before else _with_needs(check, task, states, problems)
    except Fail as failure:
        message = f"in one of the task's states, {quote(check.source.path)} {failure.description}"
        problems.error(check.at, message, "mend the pointer; `reac show` prints those of a file")
        return check


def _with_view(check: model.ViewCheck, task: model.Task, states: States, problems: Problems) -> model.ViewCheck:
    """With how its file is read, and with what `[added]` stands for."""
    check = with_format(check, states.trusted)
    source = check.source
    if source.version > 1 and source.aspect is None and _reads_values(check):
        # A table that may stand anywhere must not stand where nobody can see it.
        wanted = ("visible_values", "values") if isinstance(check, model.LabelledValues) else ("values",)
        offered = source.record.aspects if source.record else {}
        source = replace(source, aspect=next((aspect for aspect in wanted if aspect in offered), None))
    if source.path in files_with_added_tables(task):
        source = with_seed_tables(source, states.seed)
    changes: dict[str, Any] = {"source": source}
    for field in ("sheet", "table"):
        if hasattr(check, field) and source.seed_tables is not None:
            changes[field] = table_name(getattr(check, field))
    if pointer := getattr(check, "pointer", None):
        changes["pointer"] = with_added_found(pointer, source, states.seed, (*check.at, "pointer"), problems)
    elif isinstance(check, model.Rows | model.SameRows) and check.table is None and _may_be_one_array(source):
        changes["pointer"] = Pointer("", ())
    return replace(check, **changes)


def _reads_values(check: model.ViewCheck) -> bool:
    """Such a check gets a formula's result, also where none is stored."""
    if isinstance(check, model.Cell):
        return check.matcher is not None
    return isinstance(check, model.Rows | model.SameRows | model.LabelledValues) and not getattr(check, "pointer", None)


def _with_needs(check: model.ViewCheck, task: model.Task, states: States, problems: Problems) -> model.ViewCheck:
    if isinstance(check, model.PointerCheck | model.ValuesMatch):
        refuse_unknown_in_pointer(check.source, check.pointer, (*check.at, "pointer"), states, problems)
    if isinstance(check, model.Many):
        return prepared_many(check, task, states, problems)
    if isinstance(check, model.Cell):
        refuse_unknown_sheet(check, states, problems)
        return with_cell_operands(check, states, problems)
    if isinstance(check, model.Rows):
        if not (check.tables and check.tables.has_columns):
            refuse_misspelled_field(check, states, problems)
        return with_near_misses(with_table_needs(check, states, problems), states)
    if isinstance(check, model.Value):
        return with_exact_integers(with_value_operands(check, states, problems))
    return check


def _may_be_one_array(source: model.Source) -> bool:
    return source.record is not None and source.record.shape is FREE_FORM and source.record.tables is None


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for _, member in members(value):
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
