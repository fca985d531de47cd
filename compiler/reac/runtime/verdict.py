"""From checks to a result."""

from __future__ import annotations

from typing import Any, Callable, Sequence

from reac.runtime.failure import Fail
from reac.runtime.harness import outcome_of
from reac.runtime.home import Home

Check = Callable[[Any], str]


def run_check(home: Home, subject: str, check: Check) -> tuple[str, str]:
    """The reason, and a description that starts with what the check is about."""
    try:
        reason, description = "ok", check(home)
    except Fail as failure:
        reason, description = failure.reason, failure.description
    except (MemoryError, RecursionError):
        reason, description = "limit", "is over the limit of this machine's memory"
    return reason, f"{subject} {description}".strip().encode(errors="backslashreplace").decode()


def run_checks(home: Home, task: dict[str, Any], outcome: str) -> dict[str, Any]:
    try:
        outcome = outcome_of(home.reply, task.get("outcome_words")) if outcome == "auto" else outcome
        if outcome not in ("act", "clarify", "stop"):
            raise ValueError(f"the outcome is act, clarify, stop or auto, not {outcome}")
        verdicts = [(name, *run_check(home, subject, check)) for name, subject, check in task["checks"]]
    finally:
        home.close()
    if outcome != task["expect"] or outcome != "act":
        reason = "ok" if outcome == task["expect"] else "outcome"
        verdicts.append(("expected-outcome", reason, f"the outcome is {outcome}; wanted {task['expect']}"))
    rows = []
    for name, reason, description in verdicts:
        row = {"id": name, "result": reason == "ok", "reason": reason, "description": description}
        if name in home.credits:
            row["credit"] = home.credits[name]
        rows.append(row)
    passed = all(row["result"] for row in rows)
    return {"task": task["name"], "passed": passed, "score": float(passed), "checks": rows}


def with_partial_credit(result: dict[str, Any], weights: dict[str, float]) -> dict[str, Any]:
    """Score the weighted checks. Every other result is a guard."""
    import math

    if not result["passed"] and all(row["result"] or row["id"] in weights for row in result["checks"]):
        earned = math.fsum(weights.get(row["id"], 0) * row.get("credit", row["result"]) for row in result["checks"])
        result["score"] = earned / math.fsum(weights.values())
    return result


def expect_all(home: Home, checks: Sequence[tuple[str, Check]]) -> str:
    descriptions = []
    for subject, check in checks:
        reason, description = run_check(home, subject, check)
        if reason != "ok":
            raise Fail(reason, description)
        descriptions.append(description)
    return "; ".join(descriptions[:3]) + ("; ..." if len(descriptions) > 3 else "")


def expect_any(home: Home, checks: Sequence[tuple[str, Check]]) -> str:
    failures = []
    for subject, check in checks:
        reason, description = run_check(home, subject, check)
        if reason == "ok":
            return description
        failures.append((reason, description))
    raise Fail(failures[0][0], "no alternative holds: " + "; ".join(text for _, text in failures[:3]))
