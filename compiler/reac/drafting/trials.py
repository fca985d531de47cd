"""Grading some checks on a task's states, each set of checks only once."""

import json
from collections.abc import Sequence
from pathlib import Path

from reac.drafting.assembly import with_own_ids
from reac.drafting.choices import Json
from reac.errors import Refusal
from reac.reference.evaluate import evaluate_check
from reac.states.state import State
from reac.states.task_states import States
from reac.task.load import parse_task
from reac.task.model import Task
from reac.task.origin import Origin
from reac.validate.loading import LoadedTask, load_task


class Trial:
    """Some checks, ready to grade. `faults` says why they cannot be, by the index of each check that was refused."""

    def __init__(self, task: Task | None, faults: dict[int, str]) -> None:
        self.task = task
        self.faults = faults
        self._failures: dict[State, dict[int, str]] = {}

    def failures(self, state: State) -> dict[int, str]:
        """Why each check that fails does, by its index."""
        if self.task is None:
            return self.faults
        if state not in self._failures:
            rows = [evaluate_check(check, state) for check in self.task.checks]
            self._failures[state] = {index: row["description"] for index, row in enumerate(rows) if not row["result"]}
        return self._failures[state]


class Trials:
    """`head` holds the task's fields other than its checks."""

    def __init__(self, folder: Path, states: States, head: Json) -> None:
        self.folder = folder
        self.states = states
        self.head = head
        self._trials: dict[str, Trial] = {}

    def load(self, checks: Sequence[Json], *, validate: bool) -> LoadedTask:
        data = json.dumps({**self.head, "checks": checks}).encode()
        return load_task(parse_task(Origin(self.folder / "task.json", data)), self.states, validate=validate)

    def of(self, checks: Sequence[Json]) -> Trial:
        key = repr(checks)
        if key not in self._trials:
            self._trials[key] = self._prepared(with_own_ids(checks)) if checks else Trial(None, {})
        return self._trials[key]

    def _prepared(self, checks: list[Json]) -> Trial:
        try:
            return Trial(self.load(checks, validate=False).task, {})
        except Refusal as refusal:
            indexes = {check["id"]: index for index, check in enumerate(checks)}
            return Trial(None, {indexes.get(each.check, len(checks) - 1): each.message for each in refusal.diagnostics})
