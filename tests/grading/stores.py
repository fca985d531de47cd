"""Tasks, stored rollouts and results files to test with."""

import json
from pathlib import Path

SEED = "eggs\n"
SOLVED = "eggs\nbuy milk\n"
# Stands in for a verifier whose process dies, as at a segmentation fault or when memory runs out.
DEADLY = """
import os as _os

def grade(home, outcome="act", reply=None, _grade=grade):
    if _os.path.exists(home + "/kills-once"):
        _os.remove(home + "/kills-once")
        _os.kill(_os.getpid(), 9)
    if _os.path.exists(home + "/kills"):
        _os.kill(_os.getpid(), 9)
    return _grade(home, outcome, reply)
"""


def write_home(folder: Path, todo: str) -> Path:
    folder.mkdir(parents=True)
    (folder / "todo.txt").write_text(todo)
    return folder


def write_task(folder: Path, name: str = "add-milk", **fields: object) -> Path:
    write_home(folder / "seed", SEED)
    write_home(folder / "end", SOLVED)
    checks = [{"id": "milk", "kind": "lines_present", "file": "todo.txt", "lines": ["buy milk"]}]
    (folder / "task.json").write_text(json.dumps({"name": name, "prompt": "Add buy milk.", "checks": checks, **fields}))
    return folder


def write_rollouts(folder: Path, count: int) -> dict[str, bool]:
    """Every third is solved. Returns the right verdicts."""
    verdicts = {f"r{number:05}": number % 3 == 0 for number in range(count)}
    for name, is_solved in verdicts.items():
        write_home(folder / name, SOLVED if is_solved else SEED)
    return verdicts


def read_rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def verdicts_in(path: Path) -> dict[str, bool | None]:
    rows = read_rows(path)
    verdicts = {row["rollout"]: row["passed"] for row in rows}
    assert len(verdicts) == len(rows), "a rollout has two rows"
    return verdicts


def plain_row(rollout: str, passed: bool, task: str = "add-milk", **fields: object) -> dict:
    found = "has the line" if passed else "lacks the line"
    check = {"id": "milk", "result": passed, "reason": "ok" if passed else "missing", "description": found}
    return {"task": task, "passed": passed, "score": float(passed), "checks": [check], "rollout": rollout, **fields}


def write_rows(path: Path, rows: list[dict]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path
