"""One sitting at the review page: the groups, their labels, and what can be undone."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reac.errors import Diagnostic, ReacError
from reac.grading.worker import find_home, opened_home
from reac.reviewing.grouping import Group
from reac.reviewing.labels import Verdict, label, remove_label, reverse_label, task_file, verdict_of
from reac.reviewing.listing import list_home
from reac.reviewing.noise import Noise
from reac.reviewing.review import load_for_review, review_loaded, rollout_path
from reac.reviewing.verdicts import Progress
from reac.states.state import State


class Session:
    """Each label is written to the task's folder at once, so nothing is lost when the session ends."""

    def __init__(self, task: Path, rollouts: Path, jobs: int | None = None, progress: Progress | None = None) -> None:
        self.task, self.rollouts, self.jobs = task, rollouts, jobs
        self._made: set[str] = set()
        self.reload(progress)

    def reload(self, progress: Progress | None = None) -> None:
        """Grade and group again, with the task as it now is. The groups are new ones, so undoing starts afresh."""
        loaded = load_for_review(self.task)
        noise = Noise(loaded)
        self.review = review_loaded(loaded, noise, self.rollouts, self.jobs, progress)
        self.loaded, self.noise = loaded, noise
        self.groups = {group.id: group for group in self.review.groups}
        self._states = {group.id: self._place(group.label) for group in self.review.groups if group.label}
        self._history: list[tuple[Group, Verdict | None]] = []

    @property
    def labels(self) -> dict[str, Verdict]:
        """By the group's id."""
        return {group: verdict_of(state) for group, state in self._states.items() if state.is_dir()}

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @contextmanager
    def home_of(self, rollout: str) -> Iterator[State]:
        with opened_home(find_home(rollout_path(self.rollouts, rollout)), self.loaded.task.home) as home:
            yield State(Path(os.fsdecode(home)))

    def set_label(self, group: Group, verdict: Verdict | None) -> tuple[Diagnostic, ...]:
        """None takes its label off."""
        previous = self.labels.get(group.id)
        if verdict == previous:
            return ()
        warnings = self._change(group, verdict)
        self._history.append((group, previous))
        return warnings

    def undo(self) -> Group | None:
        """Returns the group whose label went back."""
        if not self._history:
            return None
        group, previous = self._history[-1]
        self._change(group, previous)
        self._history.pop()
        return group

    def _change(self, group: Group, verdict: Verdict | None) -> tuple[Diagnostic, ...]:
        current = self.labels.get(group.id)
        if verdict == current:
            return ()
        if current is None:
            assert verdict is not None
            kept = label(self.task, os.fsdecode(find_home(rollout_path(self.rollouts, group.rollouts[0]))), verdict)
            self._states[group.id] = self._place(kept.state)
            if kept.action == "added":
                self._made.add(group.id)
            return kept.warnings
        state = self._states[group.id]
        if verdict is not None:
            self._states[group.id] = reverse_label(state)
        elif group.id in self._made or self._is_copy(state, group):
            remove_label(state)
            del self._states[group.id]
        else:
            raise ReacError(f"{state.name} is no copy of {group.rollouts[0]}, so it was not deleted; do that by hand")
        return ()

    def _is_copy(self, state: Path, group: Group) -> bool:
        with self.home_of(group.rollouts[0]) as home:
            return list_home(state) == list_home(home.folder)

    def _place(self, state: str) -> Path:
        return task_file(self.task).parent / state
