"""Grading some checks on a task's states, each set of checks only once."""

import json
from collections.abc import Sequence
from pathlib import Path

from reac.drafting.choices import Json
from reac.errors import Refusal
from reac.reference.evaluate import CheckResult, evaluate_check
from reac.states.state import State
from reac.states.task_states import States
from reac.task.load import parse_task
from reac.task.model import Check, Group
from reac.task.origin import Origin
from reac.validate.loading import LoadedTask, load_task

_MOST_CHECKS = 32


class Trial:
    """Some checks, ready to grade. `faults` says why they cannot be, by the index of each check that was refused."""

    def __init__(self, checks: Sequence[Check], faults: dict[int, str]) -> None:
        self.checks = checks
        self.faults = faults
        self._rows: dict[tuple[int, State], CheckResult] = {}

    def failures(self, state: State) -> dict[int, str]:
        """Why each check that fails does, by its index."""
        if self.faults:
            return self.faults
        rows = {index: self._row(index, state) for index in range(len(self.checks))}
        return {index: row["description"] for index, row in rows.items() if not row["result"]}

    def passes(self, state: State) -> bool:
        """It stops at the first check that fails."""
        return not self.faults and all(self._row(index, state)["result"] for index in range(len(self.checks)))

    def _row(self, index: int, state: State) -> CheckResult:
        if (index, state) not in self._rows:
            self._rows[index, state] = evaluate_check(self.checks[index], state)
        return self._rows[index, state]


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
            self._trials[key] = self._prepared(checks) if checks else Trial((), {})
        return self._trials[key]

    def _prepared(self, checks: Sequence[Json]) -> Trial:
        """A task has room for only so many checks, so many are loaded as one group."""
        numbered = [{**check, "id": str(index)} for index, check in enumerate(checks)]
        is_grouped = len(checks) > _MOST_CHECKS
        members = [{key: value for key, value in check.items() if key != "guard"} for check in numbered]
        try:
            task = self.load([{"kind": "all_of", "checks": members}] if is_grouped else numbered, validate=False).task
        except Refusal as refusal:
            indexes = {check["id"]: index for index, check in enumerate(numbered)}
            return Trial((), {indexes.get(each.check, len(checks) - 1): each.message for each in refusal.diagnostics})
        first = task.checks[0]
        return Trial(first.checks if is_grouped and isinstance(first, Group) else task.checks, {})
