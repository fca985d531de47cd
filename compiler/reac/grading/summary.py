"""What one results file says, gathered a row at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from reac.grading.rates import CurvePoint, Rates, Tally, curve, rates
from reac.grading.rows import Row
from reac.targets.wordings import BASE_STYLE

CHECK_EXAMPLES = 3
ERROR_EXAMPLES = 10
NO_VALUE = "(none)"


@dataclass(frozen=True)
class Example:
    """A rollout, and what was found in it or went wrong with it."""

    task: str
    wording: str
    rollout: str
    description: str


@dataclass(frozen=True)
class FailingCheck:
    """A check that `failed` in so many of its task's `graded` rollouts."""

    task: str
    check: str
    failed: int
    graded: int
    reasons: Mapping[str, int]
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Summary:
    """One results file. The check that fails most comes first. `by_key` is empty unless a key was named."""

    file: str
    overall: Rates
    by_task: Mapping[str, Rates]
    by_style: Mapping[str, Rates]
    curve: tuple[CurvePoint, ...]
    failing_checks: tuple[FailingCheck, ...]
    error_examples: tuple[Example, ...]
    by_key: Mapping[str, Rates] = field(default_factory=dict)


@dataclass
class _Failures:
    count: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    examples: list[Example] = field(default_factory=list)


class Summariser:
    """`verifiers` holds the digests that the rows of each task carry."""

    def __init__(self, key: str | None = None) -> None:
        self.verifiers: defaultdict[str, set[str]] = defaultdict(set)
        self._key = key
        # By task, style and wording.
        self._tallies: defaultdict[tuple[str, str, str], Tally] = defaultdict(Tally)
        # By the key's value, and then by task and wording.
        self._keyed: defaultdict[str, defaultdict[tuple[str, str], Tally]] = defaultdict(lambda: defaultdict(Tally))
        # By task and check.
        self._failures: defaultdict[tuple[str, str], _Failures] = defaultdict(_Failures)
        self._errors: list[Example] = []

    def add(self, row: Row) -> None:
        _count(self._tallies[row.task, row.style, row.wording], row)
        if self._key is not None:
            value = row.text_at(self._key)
            _count(self._keyed[NO_VALUE if value is None else value][row.task, row.wording], row)
        if row.passed is None:
            _offer(self._errors, ERROR_EXAMPLES, row, row.error)
            return
        if row.verifier:
            self.verifiers[row.task].add(row.verifier)
        for check in row.checks:
            if not check["result"]:
                failures = self._failures[row.task, check["id"]]
                failures.count += 1
                if check.get("reason"):
                    failures.reasons[str(check["reason"])] += 1
                _offer(failures.examples, CHECK_EXAMPLES, row, str(check.get("description") or ""))

    def summary(self, file: str, k: int) -> Summary:
        tasks: defaultdict[str, list[Tally]] = defaultdict(list)
        styles: defaultdict[str, list[Tally]] = defaultdict(list)
        for (task, style, _), tally in self._tallies.items():
            tasks[task].append(tally)
            styles[style].append(tally)
        by_task = {task: rates(tasks[task], k) for task in sorted(tasks)}
        by_style = {style: rates(styles[style], k) for style in sorted(styles, key=_base_first)}
        failing = self._failing_checks(by_task)
        tallies = list(self._tallies.values())
        by_key = {value: rates(list(self._keyed[value].values()), k) for value in sorted(self._keyed, key=_natural)}
        errors = tuple(self._errors)
        return Summary(file, rates(tallies, k), by_task, by_style, curve(tallies, k), failing, errors, by_key)

    def _failing_checks(self, by_task: Mapping[str, Rates]) -> tuple[FailingCheck, ...]:
        found = []
        for (task, check), failures in self._failures.items():
            reasons, examples = dict(failures.reasons.most_common()), tuple(failures.examples)
            found.append(FailingCheck(task, check, failures.count, by_task[task].graded, reasons, examples))
        return tuple(sorted(found, key=lambda each: (-each.failed, each.task, each.check)))


def _base_first(style: str) -> tuple[bool, str]:
    return style != BASE_STYLE, style


def _count(tally: Tally, row: Row) -> None:
    if row.passed is None:
        tally.errors += 1
    else:
        tally.graded += 1
        tally.passed += row.passed
        tally.score += row.score


def _natural(value: str) -> tuple[bool, str]:
    """An order in which step-900 comes before step-1000."""
    return value == NO_VALUE, re.sub(r"(?<![.\d])\d+", lambda digits: digits[0].zfill(30), value)


def _offer(examples: list[Example], limit: int, row: Row, description: str) -> None:
    """Keep the row as an example, if there is room and no other says the same."""
    if len(examples) < limit and all(example.description != description for example in examples):
        examples.append(Example(row.task, row.wording, row.rollout, description))
