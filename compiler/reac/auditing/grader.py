"""Grading mutants with the reference evaluator."""

import re
from collections.abc import Iterable, Iterator, Mapping

from reac.auditing.reach import sees
from reac.mutants.mutant import Mutant
from reac.reference.evaluate import CheckResult, evaluate_check
from reac.states.overlay import Content, Overlay
from reac.states.state import State
from reac.task.model import Check, Comparison, FileCount, Group, Many, Reply, Task, walk

_MOST_EXTRA_FILES = 100


class Grader:
    """`untripped` are the checks that nothing has made fail yet."""

    def __init__(self, task: Task, end: State, reply: str | None) -> None:
        self.end, self.reply = end, reply
        self.checks = sorted(task.checks, key=_cost)
        self.untripped = [check for check in walk(task.checks) if not isinstance(check, Group)]

    def failures(
        self, checks: Iterable[Check], files: Mapping[str, Content], reply: str | None = None
    ) -> Iterator[CheckResult]:
        """Lazily. `reply` replaces that of the end state."""
        return self._failures(checks, Overlay(self.end, files), reply)

    def passes(self, files: Mapping[str, Content]) -> bool:
        return not any(self.failures(self.checks, files))

    def survives(self, mutant: Mutant) -> bool:
        """As `passes`, and it tries each check that is still untripped."""
        state = Overlay(self.end, mutant.files)
        tripped = {id(check) for check in self.untripped if any(self._failures([check], state, mutant.reply))}
        tried = set(map(id, self.untripped))
        self.untripped = [check for check in self.untripped if id(check) not in tripped]
        if any(id(check) in tripped for check in self.checks):
            return False
        return not any(self._failures([check for check in self.checks if id(check) not in tried], state, mutant.reply))

    def try_counts(self) -> None:
        """No mutant of the work puts a file where only a count of files looks."""
        self.untripped = [check for check in self.untripped if not self._fails_with_extra_files(check)]

    def _fails_with_extra_files(self, check: Check) -> bool:
        if not isinstance(check, FileCount):
            return False
        most = check.bounds.at_most
        if most is None or most >= _MOST_EXTRA_FILES:
            return False
        names = [re.sub(r"\*+", f"extra-{number}", check.glob) for number in range(most + 1)]
        return any(self.failures([check], dict.fromkeys(names, b"extra\n")))

    def _failures(self, checks: Iterable[Check], state: Overlay, reply: str | None) -> Iterator[CheckResult]:
        for check in checks:
            reads_reply = reply is not None and any(isinstance(each, Reply) for each in walk((check,)))
            if reads_reply or sees(check, state.replaced):
                row = evaluate_check(check, state, self.reply if reply is None else reply)
                if not row["result"]:
                    yield row


def _cost(check: Check) -> int:
    return sum(isinstance(each, Comparison | Many) for each in walk((check,)))
