"""A task's example, and which of its changes the task does not require."""

from collections.abc import Sequence
from functools import partial

from reac.auditing.answers import is_name_spelled
from reac.auditing.grader import Grader
from reac.auditing.reach import Reach
from reac.auditing.tolerances import tolerance_for
from reac.auditing.variance import Run, Variance
from reac.changes.files import FileDiff, diff_file, diff_states
from reac.changes.grouping import Change, changes_of
from reac.mutants.example import Example
from reac.mutants.generating import budget
from reac.mutants.wrong.undone import without
from reac.runtime.checks.copies import TRASH_FOLDERS
from reac.states.globs import glob_fits
from reac.states.state import State
from reac.states.task_states import States
from reac.task.model import Reply, Task, walk


def whole_example(
    task: Task, states: States, seed: State, end: State, roots: Sequence[str], reach: Reach
) -> tuple[Example, Variance]:
    """The example with every change taken for work, and what the other states show to vary."""
    listed = {state: {path for root in roots for path in state.files(root)} for state in (seed, end)}

    def as_deletion(diff: FileDiff, state: State) -> FileDiff | None:
        """A file manager deletes a file by moving it to the Trash, which is no part of the work unless that is said."""
        is_in_trash = any(glob_fits(diff.path, f"{folder}/**") for folder in TRASH_FOLDERS)
        if diff.kind != "moved" or not diff.origin or not is_in_trash:
            return None
        if reach.asks_about(diff.path) or "trash" in task.prompt.lower():
            return None
        return diff_file(seed, state, diff.origin, task.version)

    def diffs_to(state: State) -> list[FileDiff]:
        """Clutter counts where a check or the prompt names it."""
        found = diff_states(seed, state, roots, version=task.version, formats=reach.formats, with_clutter=True)
        found = [as_deletion(diff, state) or diff for diff in found]
        plain = listed[seed] | {path for root in roots for path in state.files(root)}
        plain |= {diff.path for diff in found if diff.is_folder or is_name_spelled(diff.path, task.prompt)}
        kept = [diff for diff in found if diff.path in plain or reach.asks_about(diff.path)]
        return [diff for diff in kept if diff.kind != "unreadable"]

    def run(name: str, state: State) -> Run:
        return Run(name, {diff.path: diff for diff in diffs_to(state)})

    passing = [run(name, state) for name, state in states.outcomes.items() if name.startswith("pass-")]
    variance = Variance(passing, [run(name, state) for name, state in states.idle.items()])
    diffs = diffs_to(end)
    # A question or a refusal may well repeat the request.
    is_reply_work = task.expect == "act" and any(isinstance(check, Reply) for check in walk(task.checks))
    example = Example(
        seed,
        end,
        diffs,
        changes_of(diffs),
        prompt=task.prompt,
        reply=states.replies.get("end") if is_reply_work else None,
        roots=roots,
        version=task.version,
        varying=variance.places(diffs),
        watched=frozenset(reach.watched(listed[end])),
        tolerance=partial(tolerance_for, task),
    )
    return example, variance


def unrequired(example: Example, grader: Grader) -> list[Change]:
    """The changes that can be undone unnoticed. Most of a profile's can, so they are tried many at a time."""
    found: list[Change] = []
    pending: list[Sequence[Change]] = [example.changes] if example.changes else []
    for _ in range(4 * budget(example).mutants + 8):
        if not pending:
            break
        changes = pending.pop()
        if grader.passes(without(example, changes)):
            found += changes
        elif len(changes) > 1:
            middle = len(changes) // 2
            pending += [changes[middle:], changes[:middle]]
    return found
