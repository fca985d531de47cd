"""Rollouts, grouped by what they did."""

import hashlib
import os
import re
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reac.grading.worker import find_home, opened_home, read_ending
from reac.reference.evaluate import CheckResult, evaluate
from reac.reviewing.comparing import DIFFERENCES_KEPT, Comparer, Difference, Finding
from reac.reviewing.noise import Noise
from reac.states.state import State
from reac.validate.loading import LoadedTask

_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)*")


@dataclass(frozen=True)
class Group:
    """Rollouts that did the same thing, noise aside, and fail the same checks. The first stands for them all.

    `differences` are some of the `difference_count` ways in which it is not as the end state, and `distance`
    counts the values that part it from the nearest correct state. It is `new` if it passes and no correct state did
    the same. `label` is the `pass-*` or `fail-*` state that belongs in the group.
    """

    id: str
    passed: bool
    idle: bool
    new: bool
    label: str | None
    score: float
    distance: int
    failing_checks: tuple[CheckResult, ...]
    reply: str | None
    differences: tuple[Difference, ...]
    difference_count: int
    rollouts: tuple[str, ...]


class _Conduct(NamedTuple):
    """What was done. `answer` is the gist of the reply, if the task reads one."""

    findings: frozenset[Finding]
    answer: tuple[str, ...]


class _Key(NamedTuple):
    conduct: _Conduct
    failures: tuple[tuple[str, str], ...]


@dataclass
class _Members:
    first: Mapping[str, Any]
    reply: str | None
    names: list[str] = field(default_factory=list)


class Grouper:
    def __init__(self, loaded: LoadedTask, noise: Noise, database: sqlite3.Connection) -> None:
        self._task, states = loaded.task, loaded.states
        self._noise = noise
        self._reads_reply = loaded.task.reads_reply
        self._right_reply = states.replies.get("end")
        self._comparer = Comparer(noise.end or noise.seed, noise, database)
        self._members: dict[_Key, _Members] = {}

        idle = [*states.idle.values(), noise.seed] if noise.seed else states.idle.values()
        self._idle = {self._conduct_of(state, None) for state in idle}
        self._correct = {self._conduct_of(states.end, self._right_reply)} if states.end else set()
        self._labels: dict[_Key, str] = {}
        for name, state in states.outcomes.items():
            reply = states.replies.get(name, self._right_reply)
            conduct = self._conduct_of(state, reply)
            result = evaluate(self._task, state, self._task.expect, reply)
            self._labels.setdefault(_Key(conduct, _failures(result["checks"])), name)
            if name.startswith("pass-"):
                self._correct.add(conduct)

    def add(self, name: str, place: bytes, result: Mapping[str, Any]) -> None:
        """`place` is the rollout's path, without the suffix of a tar file."""
        reply = read_ending(place)[1] if self._reads_reply else None
        with opened_home(find_home(place), self._task.home) as home:
            conduct = _Conduct(self._comparer.compare(home), self._gist(reply))
        key = _Key(conduct, _failures(result["checks"]))
        if key not in self._members:
            self._members[key] = _Members(result, reply)
        self._members[key].names.append(name)

    def groups(self) -> list[Group]:
        """Failures, the nearest to right first; then new passes, other passes and idle runs, the largest first."""
        return sorted((self._group(key, members) for key, members in self._members.items()), key=_rank)

    def _conduct_of(self, state: State, reply: str | None) -> _Conduct:
        findings = self._comparer.compare(os.fsencode(state.folder), self._noise.listing_of(state))
        return _Conduct(findings, self._gist(reply) if self._reads_reply else ())

    def _gist(self, reply: str | None) -> tuple[str, ...]:
        """No two agents word a reply alike. Where the right one gives a number, only the numbers count."""
        if not reply:
            return ()
        numbers = _NUMBER.findall(reply) if _NUMBER.search(self._right_reply or "") else []
        return tuple(sorted(set(numbers)) or re.findall(r"\w+", reply.casefold()))

    def _group(self, key: _Key, members: _Members) -> Group:
        conduct, result = key.conduct, members.first
        findings = sorted(conduct.findings, key=lambda finding: finding.path)
        share = max(1, DIFFERENCES_KEPT // max(1, len(findings)))
        differences = [difference for finding in findings for difference in finding.differences[:share]]
        correct = self._correct or {_Conduct(frozenset(), ())}
        identity = sorted(finding.digest for finding in findings), conduct.answer, key.failures
        is_correct = conduct in self._correct
        return Group(
            id=hashlib.sha256(repr(identity).encode()).hexdigest()[:10],
            passed=result["passed"],
            idle=conduct in self._idle and not (is_correct and result["passed"]),
            new=result["passed"] and not is_correct,
            label=self._labels.get(key),
            score=result["score"],
            distance=min(_distance(conduct, other) for other in correct),
            failing_checks=tuple(check for check in result["checks"] if not check["result"]),
            reply=members.reply,
            differences=tuple(differences[:DIFFERENCES_KEPT]),
            difference_count=sum(finding.count for finding in findings),
            rollouts=tuple(members.names),
        )


def _failures(checks: Iterable[CheckResult]) -> tuple[tuple[str, str], ...]:
    return tuple((check["id"], check["reason"]) for check in checks if not check["result"])


def _distance(ours: _Conduct, theirs: _Conduct) -> int:
    return sum(finding.weight for finding in ours.findings ^ theirs.findings) + (ours.answer != theirs.answer)


def _rank(group: Group) -> tuple[object, ...]:
    nearness = (0, 0) if group.passed else (-group.score, group.distance)
    return group.idle, group.passed, not group.new, nearness, -len(group.rollouts), group.rollouts[0]
