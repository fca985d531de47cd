"""One run of agent-env, read from what its command line prints."""

import json
import re
import shutil
import subprocess
import sysconfig
import uuid
from collections.abc import Sequence
from typing import Any, NamedTuple

from reac.errors import ReacError
from reac.grading.worker import error_result

# A failure's message may span lines.
_SUMMARY = (
    r"(?m)^  \S.* v\d+: (?P<outcome>{})(?P<detail>(?s:.*?)), [\d.]+s, (?:instance (?P<id>.+)|no instance recorded)$"
)
_SCORE = r": (-?[\d.]+(?:e[-+]\d+)?)[,)]"
_SANDBOX_ROW = r"(?s)exit=\d+; stderr=([a-z]+): (.*)"


class Run(NamedTuple):
    """`instance` is agent-env's id for the run. `result` has `passed`, `score` and `checks`, and maybe `error`."""

    instance: str | None
    result: dict[str, Any]

    def new_name(self) -> str:
        return self.instance.rpartition("/")[2] if self.instance else f"unrecorded-{uuid.uuid4().hex[:8]}"


def find_agent_env() -> str:
    program = shutil.which("agent-env") or shutil.which("agent-env", path=sysconfig.get_path("scripts"))
    if program is None:
        raise ReacError("agent-env is not on PATH; install it with: pip install agentenv-framework")
    return program


def run_once(program: str, bundle: str, task: str, arguments: Sequence[str]) -> Run:
    status, printed, complaint = _call(program, "run", bundle, "--task", task, *arguments)
    # The exit status decides whether it failed, since a failure's message may quote the agent.
    outcomes = "passed|scored below 1|unscored" if status == 0 else "failed"
    summary = re.search(_SUMMARY.format(outcomes), printed)
    if summary is None:
        said = "\n".join((complaint.strip() or printed.strip()).splitlines()[-20:])
        raise ReacError(f"agent-env ended with status {status} and no verdict on {task}:\n{said}")
    if summary["outcome"] == "unscored":
        raise ReacError(f"{task} has no verifier, so agent-env gave it no score; name a task that has one")
    if status != 0:
        return Run(summary["id"], error_result(f"failed{summary['detail']}"))
    passed = summary["outcome"] == "passed"
    verifications = _verifications(program, summary["id"])
    score = 1.0 if passed else _failing_score(verifications, summary["detail"])
    checks = [check for verification in verifications.values() for check in _checks(verification)]
    return Run(summary["id"], {"passed": passed, "score": score, "checks": checks})


def _call(*command: str) -> tuple[int, str, str]:
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            printed, complaint = process.communicate()
        except KeyboardInterrupt:
            # The terminal interrupted agent-env too. Killing it now would leave its sandboxes up.
            process.communicate()
            raise
    return process.returncode, _plain(printed), _plain(complaint)


def _plain(output: bytes) -> str:
    return re.sub(r"\x1b\[[\d;]*m|\r", "", output.decode(errors="replace"))


def _verifications(program: str, instance: str | None) -> dict[str, Any]:
    """Empty if agent-env did not keep them."""
    if instance is None:
        return {}
    context = _call(program, "task", "get-instance", "--id", instance)[1].rpartition("\nContext: ")[2]
    try:
        return dict(json.JSONDecoder().raw_decode(context)[0]["metadata"]["verifications"])
    except (ValueError, LookupError, TypeError):
        return {}


def _failing_score(verifications: dict[str, Any], printed: str) -> float:
    """The lowest score of a run that did not pass: from its verifications, or else from what was printed."""
    scores = _final_scores(verifications) or [float(score) for score in re.findall(_SCORE, printed)]
    lowest = min((score for score in scores if score < 1), default=0.0)
    return max(0.0, lowest)


def _final_scores(verifications: dict[str, Any]) -> list[float]:
    """Those that are not part of an aggregate."""
    parts = {part for verification in verifications.values() for part in verification.get("source_verifier_ids", ())}
    scores = [verification.get("score") for name, verification in verifications.items() if name not in parts]
    return [float(score) for score in scores if isinstance(score, int | float)]


def _checks(verification: dict[str, Any]) -> list[dict[str, Any]]:
    rows = [row for row in verification.get("results") or () if not row.get("skipped")]
    # `runtime.harness.agent_env_rows` carries a weighted score in a last row, which is no check.
    if len(rows) > 1 and rows[-1].get("id") == "total-score" and all(row.get("weight") == 0 for row in rows[:-1]):
        rows.pop()
    return [_check(row, number) for number, row in enumerate(rows, 1)]


def _check(row: dict[str, Any], number: int) -> dict[str, Any]:
    name = str(row.get("id") or row.get("criterion") or f"check-{number}")
    passed = row.get("result") is True
    reason = row.get("reason")
    description = str(row.get("description") or row.get("justification") or "")
    if printed := re.fullmatch(_SANDBOX_ROW, description):
        reason, description = printed.groups()
    reason = reason or _usual_reason(name, passed)
    return {"id": name, "result": passed, "reason": reason, "description": description.strip()}


def _usual_reason(check: str, passed: bool) -> str:
    if passed:
        return "ok"
    return "outcome" if check == "expected-outcome" else "differs"
