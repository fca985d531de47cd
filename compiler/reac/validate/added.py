"""Finding what `[added]` stands for: the members, sheets and files that the seed already has."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reac.formats.source import Source
from reac.reference.places import matching_paths, resolve
from reac.runtime.added import ADDED, added_name, member_identity
from reac.runtime.failure import Fail
from reac.states.state import State
from reac.states.task_states import States
from reac.task import model
from reac.task.origin import Location
from reac.task.pointers import Added, Condition, Pointer, Selector, Step
from reac.task.problems import Problems, quote

# Each is listed in the verifier.
_MOST_KNOWN_MEMBERS = 20_000
_ADDED_TABLE = re.compile(r"\[added(?: ([1-9][0-9]?))?\]")


def table_name(written: str | None) -> str | None:
    """A sheet's name as the view has it, once those that the seed lacks are named by their order."""
    added = _ADDED_TABLE.fullmatch(written or "")
    return added_name(int(added[1] or 1)) if added else written


def files_with_added_tables(task: model.Task) -> set[str]:
    """Every check on such a file reads the added sheets by those names, so that all agree on what formulas refer to."""
    checks = [check for check in model.walk(task.checks) if isinstance(check, model.FileCheck)]
    return {path for check in checks for path, is_named in _mentions(check) if is_named}


def _mentions(check: model.FileCheck) -> Iterator[tuple[str, bool]]:
    def names_table(pointer: Pointer | None) -> bool:
        return pointer is not None and any(isinstance(step, Added) for step in pointer.steps[1:2])

    path = check.source.path
    for field in ("sheet", "table"):
        written = getattr(check, field, None)
        yield path, table_name(written) != written
    yield path, names_table(getattr(check, "pointer", None))
    for rule in check.rules if isinstance(check, model.Comparison) else ():
        yield rule.file or path, names_table(rule.pointer)


def with_seed_tables(source: Source, seed: State | None) -> Source:
    record = source.record
    if seed is None or not (record and record.rename and record.tables):
        return source
    with suppress(Fail):
        document = seed.document(replace(source, aspect=None))
        return replace(source, seed_tables=tuple(record.tables.names(document.view)) if document else ())
    return source


def with_added_found(
    pointer: Pointer, source: Source, seed: State | None, at: Location, problems: Problems, *, in_meaning: bool = False
) -> Pointer:
    """Each `[added]` of the pointer as a selector."""
    if not any(isinstance(step, Added) for step in pointer.steps):
        return pointer
    if seed is None:
        problems.error(at, f"{ADDED} needs the seed state", "put it in seed/ beside task.json")
    view = _seed_view(source, seed, in_meaning)
    steps: list[Step] = []
    for step in pointer.steps:
        if not isinstance(step, Added):
            steps.append(step)
        elif source.seed_tables is not None and len(steps) == 1:
            steps.append(Selector(step.text, (Condition("field", ("name",), added_name(step.number)),)))
        else:
            if step.number > 1:
                problems.error(at, f"{step.text} is for sheets", f"write {ADDED}, or name the member by a selector")
            steps.append(_not_in_seed(step, source, view, steps, at, problems))
    return replace(pointer, steps=tuple(steps))


def _seed_view(source: Source, seed: State | None, in_meaning: bool) -> Any:
    with suppress(Fail):
        if seed and (document := seed.document(source)):
            return source.meaning_of(document.view) if in_meaning else document.view
    return None


def _not_in_seed(
    step: Added, source: Source, view: Any, way: Sequence[Step], at: Location, problems: Problems
) -> Selector:
    key: tuple[str, ...] = ()
    known: set[str] = set()
    for path in matching_paths(view, way):
        members = resolve(view, path)
        if isinstance(members, dict):
            problems.error(at, f"{ADDED} names a member of an array, and this is an object", "name the key")
        elif isinstance(members, list):
            key = source.record.shape.place_at(path, members).key if source.record else ()
            known |= {member_identity(member, key) for member in members}
    if len(known) > _MOST_KNOWN_MEMBERS:
        message = f"{ADDED} is over the limit of {_MOST_KNOWN_MEMBERS:,} members in the seed"
        problems.error(at, message, "name the member by a selector")
    return Selector(step.text, (Condition("added", key, tuple(sorted(known))),))


def with_added_file(check: model.FileCheck, states: States, problems: Problems) -> model.FileCheck:
    """The check, on the file that its path names in the end state."""
    pattern = check.source.path
    folder = pattern.rpartition("/")[0]
    at = (*check.at, "file")
    if ADDED in folder or pattern.count(ADDED) > 1:
        problems.error(at, f"{ADDED} stands once, in the name of the file", "name its folder")
    elif states.seed is None or states.end is None:
        problems.error(at, f"{ADDED} needs the seed and the end state", "put them in seed/ and end/ beside task.json")
    else:
        try:
            seed_files = states.seed.files_beside(pattern)
            in_end = states.end.added_file(pattern, seed_files)
        except Fail as failure:
            problems.error(at, f"in the end state, {quote(pattern)} {failure.description}", "give more of its name")
            return check
        return replace(check, source=replace(check.source, path=in_end or pattern), seed_files=tuple(seed_files))
    return check
