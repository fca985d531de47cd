"""What the `pass-*` states, which are correct too, and the `idle-*`, which hold no work, show to vary."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.grouping import Change
from reac.changes.sequences import frozen
from reac.formats.shape import Keys
from reac.mutants.trees import ancestors
from reac.mutants.work import own_edits


@dataclass(frozen=True)
class Run:
    """How one state differs from the seed."""

    name: str
    diffs: Mapping[str, FileDiff]

    @cached_property
    def edits(self) -> dict[tuple[str, Keys], Edit]:
        return {(path, _place(edit)): edit for path, diff in self.diffs.items() for edit in diff.edits}

    @cached_property
    def holders(self) -> set[tuple[str, Keys]]:
        return {(path, holder) for path, place in self.edits for holder in ancestors(place)}

    def touches(self, path: str, edit: Edit | None) -> bool:
        """Whether it changes the file, and in it the edit's place, something above or something within."""
        diff = self.diffs.get(path)
        if diff is None or edit is None or diff.kind not in ("edited", "resaved"):
            return diff is not None
        place = _place(edit)
        return (path, place) in self.holders or any((path, above) in self.edits for above in ancestors(place))


class Variance:
    def __init__(self, passing: Sequence[Run], idle: Sequence[Run]) -> None:
        self.passing, self.idle = passing, idle

    def optional_in(self, change: Change) -> str | None:
        """A correct state that lacks the change, or an idle one that makes it too."""
        path = change.diff.path
        edits: Sequence[Edit | None] = own_edits(change) or [None]
        for run in self.passing:
            if not any(run.touches(path, edit) for edit in edits):
                return run.name
        for run in self.idle:
            if all(_is_churn(run, path, edit) for edit in edits):
                return run.name
        return None

    def varies_in(self, path: str, edit: Edit | None) -> str | None:
        """A state that has at the edit's place what the end state does not; with no edit, an idle one."""
        if edit:
            for run in self.passing:
                other = run.edits.get((path, _place(edit)))
                if other is None or frozen(other.after) != frozen(edit.after):
                    return run.name
        return next((run.name for run in self.idle if run.touches(path, edit)), None)

    def places(self, own: Sequence[FileDiff]) -> dict[str, frozenset[Keys]]:
        """By file, where some state differs from the seed and the end state does not. The empty path is the file."""
        example = Run("end", {diff.path: diff for diff in own})
        found: dict[str, set[Keys]] = defaultdict(set)
        for run in (*self.passing, *self.idle):
            for path, diff in run.diffs.items():
                if diff.kind not in ("edited", "resaved") and path not in example.diffs:
                    found[path].add(())
                if diff.kind == "moved" and diff.origin:
                    found[diff.origin].add(())
                edits = [edit for edit in diff.edits if edit.kind in ("changed", "removed")]
                found[path].update(edit.old_path for edit in edits if not example.touches(path, edit))
        return {path: frozenset(places) for path, places in found.items()}

    def noise(self, change: Change) -> Iterator[tuple[str, Edit]]:
        """For one value that an idle state also writes over: that state, and its edit."""
        edits = own_edits(change)
        for run in self.idle if len(edits) == 1 and edits[0].kind == "changed" else ():
            other = run.edits.get((change.diff.path, _place(edits[0])))
            if other and other.kind == "changed" and other.old_pointer == edits[0].old_pointer:
                yield run.name, other


def _is_churn(run: Run, path: str, edit: Edit | None) -> bool:
    """An application that writes out a default does not show that another value there is none of the work."""
    other = run.edits.get((path, _place(edit))) if edit else None
    if edit and other and edit.kind == "added" and not edit.is_member:
        return frozen(other.after) == frozen(edit.after)
    return run.touches(path, edit)


def _place(edit: Edit) -> Keys:
    """In the seed. The members that an array gains have one place, after its others."""
    if edit.kind != "added":
        return edit.old_path
    return (*edit.old_path, -1 if edit.is_member else edit.path[-1])
