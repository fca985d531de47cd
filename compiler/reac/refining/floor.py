"""The mutants that a task catches, and that loosening it may not let pass unless a label calls for that."""

import posixpath
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from reac.auditing.grader import Grader
from reac.auditing.reach import Reach
from reac.auditing.requirements import unrequired, whole_example
from reac.changes.edits import Edit, edits_between
from reac.changes.files import FileDiff, diff_file, diff_states
from reac.changes.parsing import parse
from reac.changes.sequences import frozen
from reac.formats.shape import Keys, Role
from reac.mutants.generating import wrong_states
from reac.mutants.mutant import Fault, Mutant
from reac.refining.judging import Candidate, Judge, Known
from reac.runtime.failure import Fail
from reac.states.overlay import EditedView, Overlay
from reac.states.task_states import States

# That a place has several right values does not make it right to leave it undone, empty or doubled.
_NEVER_IMPLIED = ("partial", "do-nothing", "hollow", "wipe", "corrupt", "duplicate", "shotgun", "over-delete")
# A look that varies at this many places is taken to vary at all that are like them.
_MANY_PLACES = 4
_NEW_MEMBER = -1


@dataclass(frozen=True)
class _Deviation:
    """One way in which a state differs from the end state. `is_incidental`: it is a look, an id or a time."""

    file: str
    place: Keys
    kind: str
    value: Hashable = None
    is_incidental: bool = False

    @property
    def family(self) -> Hashable:
        return self.file, len(self.place), self.place[-1:]


class _Variety:
    """The places at which correct states deviate from the end state."""

    def __init__(self, seen: Iterable[_Deviation]) -> None:
        self._places: set[tuple[str, Keys]] = set()
        self._incidental: dict[Hashable, set[Keys]] = defaultdict(set)
        self._folders_of_new_files: set[str] = set()
        for each in seen:
            self._places.add((each.file, each.place))
            if each.place and isinstance(each.place[-1], int):
                # A member that was reworded may show as changed in one state, and as removed and added in another.
                self._places.add((each.file, (*each.place[:-1], _NEW_MEMBER)))
            if each.is_incidental:
                self._incidental[each.family].add(each.place)
            if each.kind == "created":
                self._folders_of_new_files.add(posixpath.dirname(each.file))

    def takes_in(self, deviation: _Deviation, *, is_renamed: bool) -> bool:
        """`is_renamed`: the same state lacks a file that correct states lack too."""
        file, place = deviation.file, deviation.place
        if deviation.kind == "created" and is_renamed:
            return posixpath.dirname(file) in self._folders_of_new_files
        is_within = any((file, place[:length]) in self._places for length in range(len(place) + 1))
        return is_within or len(self._incidental[deviation.family]) >= _MANY_PLACES


class Floor:
    def __init__(self, judge: Judge, states: States) -> None:
        self._judge, self._states = judge, states
        self._task = judge.original.task
        self._reach = Reach(self._task)
        self.roots = tuple(self._task.endpoints) or self._task.owned_paths or states.owned_paths or ("",)
        self._diffs: dict[Known, list[FileDiff]] = {}
        self._deviations: dict[Known, set[_Deviation]] = {}

    def diffs(self, known: Known) -> list[FileDiff]:
        """From the end state to this one."""
        if known not in self._diffs:
            end, version, formats = self._judge.end.state, self._task.version, self._reach.formats
            self._diffs[known] = diff_states(end, known.state, self.roots, version=version, formats=formats)
        return self._diffs[known]

    def breach(self, candidate: Candidate, correct: Sequence[Known]) -> Mutant | None:
        """A mutant that the candidate lets pass, that the task did not, and that no correct state calls for."""
        for known, mutant in self._mutants.items():
            is_released = self._judge.passes(candidate.parts, known) and self._was_caught(known, mutant)
            if is_released and not self._is_called_for(mutant, correct):
                return mutant
        return None

    @cached_property
    def _mutants(self) -> dict[Known, Mutant]:
        """They are built without the labels, or none would touch a place in which a correct state differs."""
        seed, end = self._judge.seed.state, self._judge.end
        example, _ = whole_example(
            self._task, replace(self._states, outcomes={}), seed, end.state, self.roots, self._reach
        )
        free = set(unrequired(example, Grader(self._task, end.state, end.reply)))
        example = replace(example, changes=[change for change in example.changes if change not in free])
        mutants = {}
        for mutant in wrong_states(example):
            if mutant.operator != "tamper":
                reply = end.reply if mutant.reply is None else mutant.reply
                known = Known(mutant.id, Overlay(end.state, mutant.files), False, reply, frozenset(mutant.files))
                mutants[known] = mutant
        return mutants

    def _was_caught(self, known: Known, mutant: Mutant) -> bool:
        """A check that fails on the end state fails every mutant, which shows nothing."""
        judge = self._judge
        sound = [part for part in judge.original.parts if mutant.is_certain or judge.holds(part, judge.end)]
        return not judge.passes(sound, known)

    def _is_called_for(self, mutant: Mutant, correct: Sequence[Known]) -> bool:
        """It does only what correct states do; or is one more value, at a place where they have several."""
        if mutant.reply is not None:
            return any(known.reply == mutant.reply for known in correct)
        seen = {deviation for known in correct for deviation in self._seen_in(known)}
        own = set(self._of_mutant(mutant))
        unseen = own - seen
        if not unseen:
            return mutant.operator != "sabotage"
        if mutant.is_certain or mutant.fault is Fault.OUTRIGHT or mutant.operator in _NEVER_IMPLIED:
            return False
        is_renamed = any(each.kind == "deleted" for each in own & seen)
        variety = _Variety(seen)
        return all(variety.takes_in(deviation, is_renamed=is_renamed) for deviation in unseen)

    def _seen_in(self, known: Known) -> set[_Deviation]:
        if known not in self._deviations:
            self._deviations[known] = {each for diff in self.diffs(known) for each in _of_diff(diff, known)}
        return self._deviations[known]

    def _of_mutant(self, mutant: Mutant) -> Iterator[_Deviation]:
        end, version = self._judge.end.state, self._task.version
        known = Known(mutant.id, Overlay(end, mutant.files), False)
        for path, content in mutant.files.items():
            if not isinstance(content, EditedView):
                diff = diff_file(end, known.state, path, version, self._reach.formats.get(path))
                yield from _of_diff(diff, known) if diff else ()
                continue
            try:
                old, new = parse(end, content.source), parse(known.state, content.source)
            except Fail:
                yield _Deviation(path, (), "unreadable")
                continue
            yield from _of_edits(path, edits_between(new.format, old.meaning, new.meaning, version))


def _is_incidental(edit: Edit) -> bool:
    return edit.site.is_look or edit.site.role in (Role.ID, Role.TIME)


def _of_diff(diff: FileDiff, known: Known) -> Iterator[_Deviation]:
    if diff.changes_mode and diff.old_entry:
        yield _Deviation(diff.path, ("mode",), "mode")
    if diff.kind == "moved" and diff.origin:
        yield _Deviation(diff.origin, (), "deleted")
    if diff.kind in ("edited", "resaved", "mode"):
        yield from _of_edits(diff.path, diff.edits)
    elif diff.kind == "replaced" and known.state.is_regular(diff.path):
        yield _Deviation(diff.path, (), diff.kind, known.state.digest(diff.path))
    else:
        yield _Deviation(diff.path, (), "created" if diff.origin else diff.kind)


def _of_edits(file: str, edits: Iterable[Edit]) -> Iterator[_Deviation]:
    for edit in edits:
        if edit.site.is_derived:
            continue
        place = edit.old_path
        if edit.kind == "added":
            place += (_NEW_MEMBER if edit.is_member else edit.new_path[-1],)
        elif edit.kind == "reordered":
            place += ("order",)
        yield _Deviation(file, place, edit.kind, frozen(edit.after), _is_incidental(edit))
