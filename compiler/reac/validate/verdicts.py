"""Grading a task on its own states, and refusing it where a verdict is wrong."""

from collections.abc import Sequence
from dataclasses import replace

from reac.errors import Diagnostic
from reac.reference.evaluate import CheckResult, Result, evaluate
from reac.states.state import State
from reac.states.task_states import States
from reac.task.model import Task
from reac.task.problems import Problems

# Failures that say nothing of what the seed holds.
_UNSEEN = ("unreadable", "limit", "truncated")


def refuse_wrong_verdicts(
    task: Task, states: States, refused: set[str], problems: Problems
) -> tuple[tuple[str, ...] | None, list[Diagnostic]]:
    """The checks that fail on the seed, and warnings. Checks beside a refused one are still held to the end state."""
    sound = replace(task, checks=tuple(check for check in task.checks if check.id not in refused))

    def graded(name: str, state: State) -> Result:
        return evaluate(sound, state, task.expect, states.replies.get(name, states.replies.get("end")))

    correct = {"end": states.end} if states.end else {}
    for name, state in (correct | states.outcomes).items():
        result = graded(name, state)
        if not name.startswith("fail-"):
            _refuse_failures(sound, result["checks"], "the end state" if name == "end" else name, problems)
        elif result["passed"] and not refused:
            fix = "add a check that catches it, such as `unchanged`; `reac audit` suggests some"
            problems.error(("checks",), f"the task passes on {name}, which must fail", fix)
    if states.seed is None or refused:
        return None, []
    on_seed = evaluate(task, states.seed)["checks"]
    _refuse_idle_credit(task, on_seed, problems)
    return tuple(row["id"] for row in on_seed if not row["result"]), _guard_warnings(task, on_seed)


def _refuse_failures(task: Task, rows: Sequence[CheckResult], where: str, problems: Problems) -> None:
    for check, row in zip(task.checks, rows, strict=False):
        if not row["result"]:
            fix = "correct the check or the state; `reac show` prints what a file holds"
            if check.kind == "reply_matches" and row["reason"] == "missing":
                fix = "put a correct reply in end.reply.txt beside task.json"
            problems.error(check.at, f"fails on {where}: {row['description']}", fix)


def _refuse_idle_credit(task: Task, rows: Sequence[CheckResult], problems: Problems) -> None:
    failed = [row for row in rows if not row["result"]]
    if not failed:
        message = "every check passes on the seed, so an agent that does nothing would pass"
        problems.error(("checks",), message, "add a check for what the user asks to change")
        return
    for check, row in zip(task.checks, rows, strict=False):
        if not row["result"] and all(other["reason"] in _UNSEEN for other in failed):
            message = f"fails on the seed only because its file cannot be read: {row['description']}"
            problems.error(check.at, message, "add a check that fails on what the seed shows, or mend the seed")
        if row["result"] and check.id in task.weights:
            message = "passes on the seed, so under weighted scoring it would pay for doing nothing"
            problems.error(check.at, message, 'add "guard": true')


def _guard_warnings(task: Task, rows: Sequence[CheckResult]) -> list[Diagnostic]:
    message = "this guard fails on the seed, so work that is partly done may score 0"
    fix = 'let it allow the change without asking for it, as "added": {"at_most": 1} does'
    return [
        task.origin.diagnostic(check.at, message, fix, check=check.id, severity="warning")
        for check, row in zip(task.checks, rows, strict=False)
        if task.weights and check.guard and not row["result"]
    ]
