"""Grades what the agent left with verify.py, and writes Harbor's reward. Only a broken grader writes none."""

from __future__ import annotations

import json
import os
import sys
import tarfile
import tempfile
import time
import zlib
from pathlib import Path
from typing import Any

# Python is started isolated, without this folder on its path.
sys.path.insert(0, str(Path(__file__).resolve().parent))

import machine
import snapshot
import verify  # type: ignore[import-not-found]

HERE = Path(__file__).resolve().parent
LEFT = Path("/reac/left")
LOGS = Path("/logs/verifier")


def read_record(plan: dict[str, Any]) -> Any:
    """What was collected. A regrade may ask for more than that."""
    if not (LEFT / "record.json").is_file():
        raise SystemExit(f"could not grade: Harbor did not bring {LEFT} from the agent's container")
    record = json.loads((LEFT / "record.json").read_bytes())
    if "error" in record:
        raise SystemExit(f"could not grade: {record['error']}")
    for path in plan["paths"]:
        if not any(snapshot.is_under(path, kept) for kept in record["paths"]):
            raise SystemExit(f"could not grade: this trial did not keep {path or 'the whole home'}")
    if plan["reads_reply"] and (LEFT / "files.tar.gz").exists() and not (LEFT / "reply.json").exists():
        raise SystemExit("could not grade: this trial did not keep the agent's reply")
    return record


def grade(plan: dict[str, Any]) -> Any:
    record = read_record(plan)
    if "collect_failure" in record:
        return machine.ungraded(plan, "collect", "unreadable", record["collect_failure"])
    with tempfile.TemporaryDirectory() as root:
        try:
            snapshot.unpack(LEFT / "files.tar.gz", root, record["home"])
        except (OSError, EOFError, tarfile.TarError, zlib.error) as error:
            return machine.ungraded(plan, "home", "unreadable", f"the agent's files could not be collected: {error}")
        if not os.path.isdir(root + record["home"]):
            return machine.ungraded(plan, "home", "missing", "the home is not a folder")
        reply = json.loads((LEFT / "reply.json").read_bytes()) if plan["reads_reply"] else None
        if plan["reads_reply"] and reply is None:
            print("The agent left no reply in /logs/agent, as final_answer.txt or trajectory.json.")
        return verify.grade(root + record["home"], plan["outcome"], reply)


def test_report(result: dict[str, Any], start: float) -> dict[str, Any]:
    """In the Common Test Report Format, which Harbor's viewer shows."""
    tests = [
        {
            "name": row["id"],
            "status": "passed" if row["result"] else "failed",
            "duration": 0,
            "message": f"{row['reason']}: {row['description']}",
        }
        for row in result["checks"]
    ]
    passed = sum(row["result"] for row in result["checks"])
    counts = {"tests": len(tests), "passed": passed, "failed": len(tests) - passed}
    times = {"start": int(start * 1000), "stop": int(time.time() * 1000)}
    summary = {**counts, "skipped": 0, "pending": 0, "other": 0, **times}
    results = {"tool": {"name": "reac"}, "summary": summary, "tests": tests}
    return {"reportFormat": "CTRF", "specVersion": "0.0.0", "results": results}


def main() -> None:
    start = time.time()
    result = grade(json.loads((HERE / "plan.json").read_bytes()))
    print(json.dumps(result, indent=2))
    reports = {"result.json": result, "ctrf.json": test_report(result, start)}
    for name, report in {**reports, "reward.json": {"reward": result["score"]}}.items():
        (LOGS / name).unlink(missing_ok=True)
        (LOGS / name).write_text(json.dumps(report, indent=2) + "\n")


if __name__ == "__main__":
    main()
