"""Offering each change to the proposers, in their order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reac.changes.files import FileDiff
from reac.changes.grouping import changes_of
from reac.drafting.choices import Choice
from reac.drafting.example import Example, Proposer, Work
from reac.drafting.propose import files, generic, prose, workbooks

# Each is offered every file, and what is left of its changes.
PROPOSERS: tuple[Proposer, ...] = (*workbooks.PROPOSERS, *prose.PROPOSERS, generic.any_change)


def propose(example: Example, diffs: Sequence[FileDiff]) -> Iterator[Choice]:
    read = [diff for diff in diffs if diff.edits or (diff.kind == "created" and diff.format)]
    for diff in read:
        yield from _choices(Work(example, diff, changes_of([diff]) if diff.edits else []))
    for change in changes_of([diff for diff in diffs if diff not in read and diff.kind != "resaved"]):
        yield from files.whole_files(change, example)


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
