"""The work not done, or done in part."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.grouping import Change
from reac.mutants.example import Example
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.trees import spread
from reac.mutants.work import Work, own_edits, shortened
from reac.runtime.listing import is_clutter
from reac.runtime.values import shown
from reac.states.overlay import Content, File

_FEW_EDITS = 8
_NOT_DONE = {
    "added": "{} was not added",
    "removed": "{} was not removed",
    "reordered": "{} is still in its old order",
}
_STILL = {
    "mode": "has the executable bit that it had",
    "relinked": "is the link, or the file, that it was",
    "resaved": "has the bytes that it had",
    "replaced": "was not changed",
}


def do_nothing(example: Example) -> Iterator[Mutant]:
    if not example.changes:
        return
    yield Mutant("do-nothing/seed", "", "Nothing was done", example.as_seed, is_certain=True)
    if any(work.changes for work in example.works):
        description = "The files were only opened and saved again"
        yield Mutant("do-nothing/saved", "", description, without(example, example.changes), is_certain=True)


def change_undone(example: Example, change: Change) -> Mutant:
    """The state that lacks just this change."""
    if not change.edits:
        diff = change.diff
        how = _STILL.get(diff.kind) or f"was not {diff.kind}"
        description = f"{change.pattern or 'The home'} {how}"
        files = example.as_seeded(change.diffs)
        is_left_over = is_clutter(diff.path, False, [posixpath.splitext(posixpath.basename(diff.path))[0]])
        name = "unsaved/clutter" if is_left_over else "partial/undone"
        return Mutant(name, change.pattern, description, files, fault=Fault.FILE)
    work, edits = example.work_in(change.diff), own_edits(change)
    if len(edits) == 1:
        return _edit_undone(work, edits[0], change.edits)
    description = f"{{}} is as it was: none of its {len(edits)} edits was made"
    return work.mutant("partial/undone", change.pattern, description, work.without(change.edits), Fault.VALUE)


def partial(example: Example) -> Iterator[Mutant]:
    """Each change not done, or done in part, and one done alone."""
    yield from (change_undone(example, change) for change in spread(example.changes, 16) if len(example.changes) > 1)
    for work in example.works:
        for change in spread(work.changes, 16):
            edits = own_edits(change)
            # A few edits may each have a check of their own. Many have one check, which a sample tests.
            chosen = edits if len(edits) <= _FEW_EDITS else spread(edits, 3)
            yield from (_edit_undone(work, edit, [edit]) for edit in chosen if len(edits) > 1)
    for change in spread([change for change in example.changes if not change.edits], 12):
        for diff in spread(change.diffs, 2):
            yield from _file_steps(example, diff, is_one_of_many=len(change.diffs) > 1)
    edited = [change for work in example.works for change in work.changes]
    for change in spread(edited, 2) if len(example.changes) > 2 else ():
        files = without(example, [other for other in example.changes if other is not change])
        path, place = change.diff.path, shortened(change.pattern)
        yield Mutant("partial/only", path, f"Of all the work, only that at {place} in {path} was done", files, place)


def mode_undone(example: Example) -> Iterator[Mutant]:
    """Beside other work on the same file."""
    for diff in example.sample:
        data = example.bytes_of(diff.path)
        if diff.changes_mode and diff.kind != "mode" and diff.new_entry and data is not None:
            was = not diff.new_entry.is_executable
            description = f"{diff.path} is {'still' if was else 'not'} executable"
            yield Mutant("partial/mode", diff.path, description, {diff.path: File(data, was)}, fault=Fault.FILE)


def _edit_undone(work: Work, edit: Edit, edits: Sequence[Edit]) -> Mutant:
    description = _NOT_DONE.get(edit.kind) or f"{{}} is still {shown(edit.before)}"
    spot = next(iter(work.spots_of(edit)), None)
    return work.mutant(f"partial/not-{edit.kind}", edit.pointer, description, work.without(edits), Fault.VALUE, spot)


def _file_steps(example: Example, diff: FileDiff, *, is_one_of_many: bool) -> Iterator[Mutant]:
    path, origin = diff.path, diff.origin
    if is_one_of_many:
        files = example.as_seeded([diff])
        yield Mutant("partial/undone", path, f"{path} was not {diff.kind}", files, fault=Fault.FILE)
    if diff.kind == "moved" and origin:
        description = f"{origin} was copied to {path}, not moved"
        yield Mutant("partial/copied", path, description, {origin: example.bytes_of(path)}, is_certain=True)
        yield Mutant("partial/lost", path, f"{origin} was deleted, not moved to {path}", {path: None}, is_certain=True)


def without(example: Example, changes: Sequence[Change]) -> dict[str, Content]:
    """The files of the state that lacks these changes. Edits that are no part of them stay."""
    files = example.as_seeded([diff for change in changes if not change.edits for diff in change.diffs])
    edits: dict[FileDiff, list[Edit]] = defaultdict(list)
    for change in changes:
        if change.edits:
            edits[change.diff] += change.edits
    for diff, undone in edits.items():
        work = example.work_in(diff)
        files[diff.path] = work.edited(work.without(undone))
    return files
