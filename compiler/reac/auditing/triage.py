"""Telling a survivor from a mutant that the task frees in so many words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from reac.auditing import answers
from reac.auditing.grader import Grader
from reac.auditing.reach import Reach
from reac.auditing.variance import Variance
from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.grouping import Change
from reac.formats.shape import Keys, Role
from reac.mutants.example import Example
from reac.mutants.misses import junk, nothing
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.spots import Spot
from reac.mutants.trees import ancestors, spread
from reac.mutants.work import EditedMeaning, Work, own_edits
from reac.runtime.values import ABSENT

MATCHER = "a matcher accepts it"
EXCEPTED = "a comparison allows it"
UNNAMED = "no check names the file"
CHOSEN = "the checks ask for other parts of the new file"
ANY_NAME = "the checks leave the name free"
SHOWN = "the task's own states differ there"


@dataclass(frozen=True)
class Leave:
    """Why a mutant that passes is no survivor, and a state in which its place varies, if there is one."""

    reason: str
    shown_by: str | None = None


class Triage:
    """It is asked only about what passes, and gives None for a survivor.

    How a check treats a place is found by trying it: one that refuses junk there is declaring what else it accepts.
    """

    def __init__(self, example: Example, grader: Grader, reach: Reach, variance: Variance) -> None:
        self.example, self.grader, self.reach, self.variance = example, grader, reach, variance
        self._takes_junk = cache(lambda work, spot: self._takes(work, spot, junk(spot)))
        self._is_unchecked = cache(self._takes_anything)

    def of_undone(self, change: Change) -> Leave | None:
        if state := self.variance.optional_in(change):
            return Leave(SHOWN, state)
        if change.edits:
            leaves = [self._of_undone_edit(change.diff, edit) for edit in spread(own_edits(change), 2)]
        else:
            leaves = [self._of_undone_file(diff) for diff in spread(change.diffs, 2)]
        return leaves[0] if all(leaves) else None

    def _of_undone_file(self, diff: FileDiff) -> Leave | None:
        path = diff.path
        is_compared = bool(self.reach.comparing(path))
        if answers.is_file_meant(diff, self.example.prompt) or (self.reach.naming(path) and not is_compared):
            return None
        return Leave(EXCEPTED if is_compared else UNNAMED, self.variance.varies_in(path, None))

    def _of_undone_edit(self, diff: FileDiff, edit: Edit) -> Leave | None:
        work, shown_by = self.example.work_in(diff), self.variance.varies_in(diff.path, edit)
        spots = work.spots_of(edit)
        is_compared = self._is_compared(work, edit.new_path)
        is_needed = answers.is_removal_spelled(work, edit) or any(answers.is_answer(work, spot) for spot in spots)
        if not shown_by and (self.reach.is_named(diff.path) or answers.is_file_meant(diff, work.prompt)):
            is_needed = is_needed or not is_compared or self._is_persons_edit(work, edit)
        if not is_needed:
            uncompared = SHOWN if shown_by else UNNAMED
            return Leave(EXCEPTED if is_compared else uncompared, shown_by)
        if spots and not any(self._takes_junk(work, spot) for spot in spots[:4]):
            return Leave(MATCHER, shown_by)
        return None

    def _is_persons_edit(self, work: Work, edit: Edit) -> bool:
        if answers.is_in_document(work.path, edit.site):
            return answers.is_deliberate(work, edit)
        return self.reach.singles_out(work.path, work.tree, edit.new_path) and answers.is_choice_named(work, edit)

    def of_mutant(self, mutant: Mutant) -> Leave | None:
        if mutant.fault is Fault.OUTRIGHT or mutant.is_certain:
            return None
        if mutant.fault is Fault.FILE:
            return self._of_file(mutant)
        content = mutant.files[mutant.file]
        works = [content.work] if isinstance(content, EditedMeaning) else self.example.works
        work, spot = next(work for work in works if work.path == mutant.file), mutant.spot
        shown_by = self.variance.varies_in(work.path, spot.edit if spot else None)
        if mutant.name == "partial/not-added" and not shown_by and spot and _is_of_a_new_record(work, spot):
            return None
        if spot and mutant.fault is not Fault.EXTRA:
            if self._takes_junk(work, spot):
                if self._must_be_checked(work, spot, mutant.fault):
                    return None
            elif mutant.fault is Fault.VALUE or mutant.name == "collateral/changed":
                return Leave(MATCHER, shown_by)
        if self._is_compared(work, mutant.path):
            return Leave(EXCEPTED, shown_by)
        if work.is_created:
            return self._of_new_file(work, mutant)
        if not self.reach.is_named(work.path) and not work.changes:
            return self._of_file(mutant)
        return Leave(SHOWN, shown_by) if shown_by and mutant.fault is Fault.VALUE else None

    def _must_be_checked(self, work: Work, spot: Spot, fault: Fault) -> bool:
        """Of a place that takes junk."""
        is_persons = spot.is_content and answers.is_in_document(work.path, spot.site)
        if fault is Fault.COLLATERAL:
            return is_persons
        if spot.is_whole_edit:
            # One look was given to several places, and the task requires it of the others.
            alike = [change for change in work.changes if change.kind == "formatted" and len(change.edits) > 1]
            return answers.is_answer(work, spot) or any(spot.edit in change.edits for change in alike)
        # What is new may show one value in two places, of which a check needs only one.
        twins = [other for other in work.spots if other.edit is spot.edit and other.value == spot.value]
        is_answer = answers.is_answer(work, spot) and all(self._takes_junk(work, twin) for twin in twins)
        return is_answer or (is_persons and self._is_unchecked(work, _whole_of(work, spot)))

    def _of_new_file(self, work: Work, mutant: Mutant) -> Leave | None:
        is_among_guesses = mutant.name == "shotgun/rival" and mutant.spot and answers.is_answer(work, mutant.spot)
        if is_among_guesses or mutant.operator == "sabotage" or self._is_unchecked(work, ()):
            return None
        return Leave(CHOSEN)

    def _of_file(self, mutant: Mutant) -> Leave | None:
        path, shown_by = mutant.file, self.variance.varies_in(mutant.file, None)
        diff = next((diff for diff in self.example.worked if diff.path == path), None)
        if mutant.name in ("partial/undone", "unsaved/clutter"):
            return self._of_undone_file(diff) if diff else None
        if mutant.operator in ("superstring", "wrong-target", "unsaved"):
            return Leave(ANY_NAME) if self.reach.leaves_name_free(path) else None
        if mutant.name == "partial/mode":
            # Every file of a copy from another file system may be executable.
            is_chosen = diff and diff.kind == "created" and "exec" not in self.example.prompt.lower()
            return Leave(CHOSEN) if is_chosen else None
        if self.reach.guarding(path):
            return Leave(EXCEPTED, shown_by)
        return Leave(SHOWN, shown_by) if shown_by else None

    def _is_compared(self, work: Work, path: Keys) -> bool:
        """A comparison of some parts of a file leaves the look of the others free."""
        is_look = work.site(path).is_look and bool(self.reach.comparing(work.path))
        return is_look or self.reach.compares(work.path, work.tree, path)

    def _takes_anything(self, work: Work, root: Keys) -> bool:
        """Whether all the content of a new member, or of a new file, may be junk or empty."""
        spots = [spot for spot in work.spots_within(root) if spot.is_content][:6]
        if not spots:
            return not any(check.source.record for check in self.reach.naming(work.path))
        nothings = [ABSENT if work.is_cell(spot.path[:-1]) else nothing(spot) for spot in spots]
        return all(self._takes(work, spot, [*junk(spot), none]) for spot, none in zip(spots, nothings, strict=True))

    def _takes(self, work: Work, spot: Spot, values: Sequence[object]) -> bool:
        return all(self.grader.passes({work.path: work.edited(work.with_value(spot.path, value))}) for value in values)


def _is_of_a_new_record(work: Work, spot: Spot) -> bool:
    """Such as one of four holes in a drawing, where the task requires the others."""
    edit = spot.edit
    return edit is not None and edit.holder.role is Role.RECORDS and answers.is_in_document(work.path, edit.site)


def _whole_of(work: Work, spot: Spot) -> Keys:
    """The new file or member that holds the spot; or within that, a thing of its own, such as a sheet's chart."""
    root = spot.edit.new_path if spot.edit else ()
    inner = [path for path in ancestors(spot.path) if len(path) > len(root)]
    records = [path for path in inner if work.site(path[:-1]).role is Role.RECORDS and isinstance(work.at(path), dict)]
    return records[-1] if records and spot.edit else root
