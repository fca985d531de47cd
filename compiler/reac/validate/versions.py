"""Warning of a change between a version 1 task's states that only version 2 would see."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from reac.errors import Diagnostic
from reac.formats.signature import LATEST_VERSION
from reac.formats.source import Source
from reac.reference.diff import differences
from reac.reference.places import value_at
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.states.state import State
from reac.states.task_states import States
from reac.task import model
from reac.task.pointers import pointer_text
from reac.task.problems import quote
from reac.validate.format_rules import format_rules


def version_warnings(task: model.Task, states: States) -> list[Diagnostic]:
    if task.version == LATEST_VERSION or states.seed is None or states.end is None:
        return []
    warnings = []
    for source, check in dict(_sources(task)).items():
        with suppress(Fail):
            if place := next(_unseen_changes(source, states.seed, states.end), None):
                message = f"{quote(source.path)} changes at {quote(place)}, which a task of version 1 does not compare"
                fix = f'add "version": {LATEST_VERSION}, and check that place or except it'
                warnings.append(task.origin.diagnostic(check.at, message, fix, severity="warning"))
    return warnings


def _sources(task: model.Task) -> Iterator[tuple[Source, model.Check]]:
    """The files that the task reads in a format whose meaning has grown."""
    for check in model.walk(task.checks):
        sources = [check.source] if isinstance(check, model.ViewCheck) else []
        if isinstance(check, model.Comparison):
            sources = [file.source for file in check.files]
        yield from ((each.as_written, check) for each in sources if each.record and each.record.released_meaning)


def _unseen_changes(source: Source, seed: State, end: State) -> Iterator[str]:
    if seed.digest(source.path) == end.digest(source.path):
        return
    old, new = seed.document(source), end.document(source)
    if old is None or new is None:
        return
    latest = replace(source, version=LATEST_VERSION)
    seen_before, seen_after = source.meaning_of(old.view), source.meaning_of(new.view)
    before, after = latest.meaning_of(old.view), latest.meaning_of(new.view)
    for difference in differences(before, after, [*format_rules(latest)]):
        is_removed = difference.kind == "removed"
        path, seen = (difference.old_path, seen_before) if is_removed else (difference.new_path, seen_after)
        if difference.kind != "unmet" and value_at(seen, path) is ABSENT:
            yield pointer_text(path)
