"""A task's result on a state."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NotRequired, TypedDict

from reac.errors import ReacError
from reac.reference import comparisons, each, files, lines, tables, values
from reac.runtime.failure import Fail
from reac.runtime.harness import outcome_of
from reac.runtime.values import ABSENT
from reac.states.state import State
from reac.task import model


class CheckResult(TypedDict):
    """One check's verdict, with its reason in one word and a description. A `partial` one may have `credit`."""

    id: str
    result: bool
    reason: str
    description: str
    credit: NotRequired[float]


class Result(TypedDict):
    """What verify.py's `grade()` returns; schema/result.schema.json describes it."""

    task: str
    passed: bool
    score: float
    checks: list[CheckResult]


_EVALUATORS: dict[type[model.Check], Callable[[Any, State], str]] = {
    model.Existence: files.existence,
    model.FileSize: files.size,
    model.FileHash: files.digest,
    model.FileCount: files.count,
    model.Lines: lines.lines,
    model.LineCount: lines.line_count,
    model.Value: values.value,
    model.ValueAbsent: values.value_absent,
    model.Text: values.text,
    model.MemberCount: values.member_count,
    model.Rows: tables.rows,
    model.Cell: tables.cell,
    model.ValuesMatch: each.expect_none_wrong,
    model.CellsCompute: each.expect_none_wrong,
    model.SameRows: each.expect_none_wrong,
    model.LabelledValues: each.expect_none_wrong,
    model.Comparison: comparisons.comparison,
}


def evaluate(task: model.Task, state: State, outcome: str = "act", reply: str | None = None) -> Result:
    """The task must have been prepared: its formats fixed and its references loaded."""
    outcome = outcome_of(reply, task.outcome_words) if outcome == "auto" else outcome
    if outcome not in ("act", "clarify", "stop"):
        raise ReacError(f"the outcome is act, clarify, stop or auto, not {outcome}")
    rows = [evaluate_check(check, state, reply) for check in task.checks]
    if (outcome, task.expect) != ("act", "act"):
        reason = "ok" if outcome == task.expect else "outcome"
        rows.append(_row("expected-outcome", reason, f"the outcome is {outcome}; wanted {task.expect}"))
    failed = [row["id"] for row in rows if not row["result"]]
    weights = task.weights
    score = 0.0 if failed else 1.0
    if failed and all(name in weights for name in failed):
        earned = [weights.get(row["id"], 0) * row.get("credit", row["result"]) for row in rows]
        score = math.fsum(earned) / math.fsum(weights.values())
    return {"task": task.name, "passed": not failed, "score": score, "checks": rows}


def evaluate_check(check: model.Check, state: State, reply: str | None = None) -> CheckResult:
    if isinstance(check, model.Group):
        return _group(check, [evaluate_check(member, state, reply) for member in check.checks])
    found = check
    try:
        if isinstance(check, model.Reply):
            reason, text = "ok", values.expect_fit(reply or ABSENT, check.matcher, "")
        else:
            found = _on_added_file(check, state)
            reason, text = "ok", _EVALUATORS[type(check)](found, state)
    except Fail as failure:
        reason, text = failure.reason, failure.description
    row = _row(check.id, reason, f"{check.subject} {text}")
    if isinstance(found, model.Many) and found.partial and reason == "differs":
        with suppress(Fail):
            row["credit"] = max(0.0, 1 - len(each.findings(found, state)[1]) / found.wrong_in_seed)
    return row


def _on_added_file(check: model.Check, state: State) -> model.Check:
    if not isinstance(check, model.FileCheck) or check.seed_files is None:
        return check
    pattern = check.source.path
    return model.on_path(check, state.added_file(pattern, check.seed_files) or pattern + "/none")


def _group(group: model.Group, rows: list[CheckResult]) -> CheckResult:
    passed = [row for row in rows if row["result"]]
    failed = [row for row in rows if not row["result"]]
    if passed and (group.kind == "any_of" or not failed):
        return _row(group.id, "ok", "; ".join(row["description"] for row in passed[:3]))
    texts = [row["description"] for row in failed[:3]]
    text = "no alternative holds: " + "; ".join(texts) if group.kind == "any_of" else texts[0]
    return _row(group.id, failed[0]["reason"], text)


def _row(name: str, reason: str, description: str) -> CheckResult:
    description = description.encode(errors="backslashreplace").decode()
    return {"id": name, "result": reason == "ok", "reason": reason, "description": description}
