"""Offering each change to the proposers, in their order."""

from collections.abc import Iterator
from dataclasses import replace

from reac.changes.grouping import changes_of
from reac.drafting.choices import Choice
from reac.drafting.example import Example, Proposer, Work
from reac.drafting.propose import (
    archives,
    echoes,
    generic,
    lines,
    mappings,
    new_files,
    prose,
    recordings,
    records,
    styles,
    tables,
    workbooks,
)
from reac.drafting.propose.files.bulk import in_bulk
from reac.drafting.propose.files.deletions import deletions, folders_left, spared_clutter
from reac.drafting.propose.files.names import file_name
from reac.drafting.propose.files.opaque import opaque_file
from reac.drafting.propose.files.properties import properties

# Each is offered every file, and what is left of its changes.
PROPOSERS: tuple[Proposer, ...] = (
    *workbooks.PROPOSERS,
    *prose.PROPOSERS,
    *lines.PROPOSERS,
    recordings.recording,
    archives.archive,
    new_files.table,
    new_files.data,
    tables.columns,
    tables.order,
    *records.PROPOSERS,
    styles.declarations,
    echoes.echoes,
    mappings.values,
    generic.any_change,
)


def propose(example: Example) -> Iterator[Choice]:
    together = [*in_bulk(example), *deletions(example)]
    yield from together
    taken = {diff for choice in together for diff in choice.whole}
    for diff in example.diffs:
        if diff in taken:
            continue
        is_link = diff.new_entry is not None and diff.new_entry.link is not None
        if diff.edits or (diff.kind == "created" and not is_link and diff.format):
            yield from _choices(Work(example, diff, changes_of([diff]) if diff.edits else []))
        elif diff.kind not in ("resaved", "mode"):
            yield opaque_file(diff, example)
        yield from properties(diff, example)
        yield from file_name(diff, example)
    yield from folders_left(example)
    yield from spared_clutter(example)


def _choices(work: Work) -> Iterator[Choice]:
    for proposer in PROPOSERS:
        choices = list(proposer(work))
        if choices and work.is_new:
            yield from (replace(choice, whole=choice.whole or [work.diff]) for choice in choices)
            return
        yield from choices
        work = work.without(edit for choice in choices for edit in choice.edits)
        if not work.changes and not work.is_new:
            return
