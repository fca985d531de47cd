"""Grading versions of a task on the states whose verdicts are known, each check on each state only once."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from reac.auditing.reach import sees
from reac.errors import Refusal
from reac.reference.evaluate import CheckResult, evaluate_check
from reac.reference.places import value_at
from reac.states.state import State
from reac.states.task_states import States
from reac.task.load import parse_task
from reac.task.model import Check, Comparison, Group, Many, Reply, Task, walk
from reac.task.origin import Location, Origin
from reac.validate.after_setup import after_setup
from reac.validate.loading import load_task

Json = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Known:
    """A state with its verdict. `paths`, if given, are the only files in which it differs from the end state."""

    name: str
    state: State
    is_correct: bool
    reply: str | None = None
    paths: frozenset[str] | None = None


@dataclass(frozen=True, eq=False)
class Part:
    """A check that must hold by itself: one of the task's, or a member of an `all_of`. Equal `key`s grade alike."""

    written: Json
    check: Check
    key: str

    @property
    def at(self) -> Location:
        return self.check.at

    @property
    def file(self) -> str:
        return file_of(self.written)


@dataclass(frozen=True, eq=False)
class Candidate:
    """A version of the task that loads."""

    written: Json
    task: Task
    parts: Sequence[Part]

    def part(self, check: Check) -> Part:
        return _part(self.written, check)

    def check_at(self, at: Location) -> Check:
        return next(check for check in walk(self.task.checks) if check.at == at)


class Judge:
    def __init__(self, task: Task, states: States) -> None:
        assert states.seed and states.end
        self._path, self._states = task.origin.path, states
        self._rows: dict[tuple[str, Known], CheckResult] = {}
        reply = states.replies.get("end")
        self.end = Known("end", states.end, True, reply)
        self.seed = Known("seed", after_setup(task, states.seed), False)
        labelled = [
            Known(name, state, name.startswith("pass-"), states.replies.get(name, reply))
            for name, state in states.outcomes.items()
        ]
        # Where the agent should ask or decline, doing nothing fails by its outcome, whatever the checks say.
        idle = [self.seed, *(Known(name, state, False) for name, state in states.idle.items())]
        self.correct = [self.end, *(each for each in labelled if each.is_correct)]
        self.wrong = [*(idle if task.expect == "act" else ()), *(each for each in labelled if not each.is_correct)]
        self.original = _candidate(load_task(task, states, validate=False).task)

    def load(self, written: Json) -> Candidate | None:
        """None if it is refused, or would pay for doing nothing."""
        try:
            task = parse_task(Origin(self._path, json.dumps(written).encode()))
            candidate = _candidate(load_task(task, self._states, validate=False).task)
        except Refusal:
            return None
        return candidate if self._idle_credit(candidate) <= self._idle_credit(self.original) else None

    def row(self, part: Part, known: Known) -> CheckResult:
        if known.paths is not None and not _reads_reply(part.check) and not sees(part.check, known.paths):
            known = self.end
        if (part.key, known) not in self._rows:
            self._rows[part.key, known] = evaluate_check(part.check, known.state, known.reply)
        return self._rows[part.key, known]

    def holds(self, part: Part, known: Known) -> bool:
        return self.row(part, known)["result"]

    def passes(self, parts: Iterable[Part], known: Known) -> bool:
        by_cost = sorted(parts, key=lambda part: ((part.key, known) not in self._rows, _is_slow(part.check)))
        return all(self.holds(part, known) for part in by_cost)

    def failing(self, candidate: Candidate, correct: Sequence[Known]) -> list[Part]:
        return [part for part in candidate.parts if not all(self.holds(part, known) for known in correct)]

    def _idle_credit(self, candidate: Candidate) -> int:
        earning = [check for check in candidate.task.checks if check.id in candidate.task.weights]
        return sum(self.holds(candidate.part(check), self.seed) for check in earning)


def file_of(check: Json) -> str:
    """That of a group is its first member's. It is "" for the home and for the reply."""
    return file_of(check["checks"][0]) if "checks" in check else str(check.get("file", ""))


def _candidate(task: Task) -> Candidate:
    written = dict(task.written)
    return Candidate(written, task, [_part(written, check) for check in _required(task.checks)])


def _required(checks: Sequence[Check]) -> Iterator[Check]:
    for check in checks:
        if isinstance(check, Group) and check.kind == "all_of":
            yield from _required(check.checks)
        else:
            yield check


def _part(task: Json, check: Check) -> Part:
    written = value_at(task, check.at)
    # One check's `[added]` changes how the others read the file.
    names_added = "[added" in json.dumps(task["checks"])
    return Part(written, check, json.dumps([task.get("version"), names_added, written]))


def _reads_reply(check: Check) -> bool:
    return any(isinstance(each, Reply) for each in walk((check,)))


def _is_slow(check: Check) -> bool:
    return any(isinstance(each, Comparison | Many) for each in walk((check,)))
