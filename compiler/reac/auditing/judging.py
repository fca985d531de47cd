"""Grading trials with the reference evaluator, and telling whether one really differs from the end state."""

from collections.abc import Iterable, Sequence

from reac.auditing.constraints import is_possible
from reac.auditing.overlay import Base, Overlay
from reac.auditing.scene import Scene
from reac.auditing.sight import sees
from reac.auditing.subject import Edited
from reac.auditing.trees import ancestors
from reac.auditing.trial import Trial
from reac.drafting.edits import FileChange, file_change, view_edits
from reac.drafting.reading import meaning, view_as
from reac.formats.registry import LOG_SUFFIXES
from reac.reference.evaluate import CheckResult, evaluate_check
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.states.state import State
from reac.task.model import Check, Comparison, Group, walk


class Judge:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.base = scene, Base(scene.end)
        self._formats = {change.path: change.format for change in scene.changes}
        self._last: tuple[Trial, Overlay] | None = None

    def state(self, trial: Trial) -> Overlay:
        if self._last is None or self._last[0] is not trial:
            self._last = trial, Overlay(self.base, trial.files)
        return self._last[1]

    def failures(self, checks: Iterable[Check], trial: Trial) -> Iterable[CheckResult]:
        """Lazily, and only by the checks that can see what the trial changes."""
        reply = self.scene.reply if trial.reply is None else trial.reply
        rows = (evaluate_check(check, self.state(trial), reply) for check in checks if sees(check, trial))
        return (row for row in rows if not row["result"])

    def passes(self, checks: Sequence[Check], trial: Trial) -> bool:
        return not any(self.failures(sorted(checks, key=_cost), trial))

    def is_wrong(self, trial: Trial) -> bool:
        """Whether it can exist, and differs by more than noise from the end state and at all from each `pass-*`."""
        if trial.reply is not None:
            return True
        scene = self.scene
        if not all(is_possible(scene, each) for each in trial.files.values() if isinstance(each, Edited)):
            return False
        if not any(self._matters(change) for change in self._changes(scene.end, trial)):
            return False
        return all(any(self._changes(state, trial)) for state in scene.states.correct[1:])

    def differs(self, trial: Trial) -> bool:
        return any(self._changes(self.scene.end, trial))

    def _changes(self, correct: State, trial: Trial) -> Iterable[FileChange]:
        state = self.state(trial)
        for path, content in trial.files.items():
            if any(path.removesuffix(suffix) in trial.files.keys() - {path} for suffix in (*LOG_SUFFIXES, "-shm")):
                continue
            if isinstance(content, Edited):
                yield from _view_change(correct, state, path, content.subject.format)
            elif path in self.scene.folders:
                yield FileChange(path, "content")
            elif change := file_change(correct, state, path, self._formats.get(path)):
                yield change

    def _matters(self, change: FileChange) -> bool:
        work = next((work for work in self.scene.works if work.path == change.path), None)
        meant = {edit.new_path for edit in work.edits} if work else set()
        return not change.edits or any(
            edit.old_path in meant
            or (work and not work.is_noise(edit.old_path) and meant.intersection(ancestors(edit.old_path)))
            or not self.scene.noise.of_edit(change, edit)
            for edit in change.edits
        )


def _view_change(correct: State, state: State, path: str, format: str) -> Iterable[FileChange]:
    old, new = view_as(correct, path, format), view_as(state, path, format)
    try:
        before, after = ABSENT if old is ABSENT else meaning(format, old), meaning(format, new)
    except Fail:
        before = after = ABSENT
    if before is ABSENT:
        yield FileChange(path, "content")
    elif edits := view_edits(format, before, after):
        yield FileChange(path, "edited", format, before, after, tuple(edits))


def _cost(check: Check) -> bool:
    return any(isinstance(each, Comparison) for each in walk((check,)))


class Tally:
    """Grades wrong states, and keeps track of the checks that none has tripped yet."""

    def __init__(self, judge: Judge, checks: Sequence[Check]) -> None:
        self.judge, self.checks = judge, checks
        self.untripped = [check for check in walk(tuple(checks)) if not isinstance(check, Group)]

    def passes(self, trial: Trial) -> bool:
        tried = self.untripped
        self.untripped = [check for check in tried if not any(self.judge.failures([check], trial))]
        own, still = {id(check) for check in self.checks}, set(map(id, self.untripped))
        if any(id(check) in own - still for check in tried):
            return False
        return self.judge.passes([check for check in self.checks if id(check) not in still], trial)
