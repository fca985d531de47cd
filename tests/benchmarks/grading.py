"""`reac grade` against a process a rollout, two jobs against one, and memory against the number of rollouts."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from reac.emit.verifier import emit_verifiers
from reac.validate.loading import load

CHECKS = [
    {"id": "milk", "kind": "lines_present", "file": "todo.txt", "lines": ["buy milk"]},
    {"id": "eggs", "kind": "line_count", "file": "todo.txt", "exact": "eggs", "equals": 1},
    {"id": "theme", "kind": "value_equals", "file": "settings.json", "pointer": "/theme", "value": "dark"},
]
# A child's peak starts from its parent's, so a small process starts the command and reports on it.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def rows(work: Path, quick: bool) -> Iterator[tuple[str, str, float, bool]]:
    """What was measured, its target, the ratio, and whether that meets the target."""
    many, sample = (3_000, 10) if quick else (100_000, 200)
    few = many // 10
    task = work / "grading-task"
    _write_home(task / "seed", False)
    _write_home(task / "end", True)
    (task / "task.json").write_text(json.dumps({"name": "three", "prompt": "Add milk; go dark.", "checks": CHECKS}))
    large, small = (_write_rollouts(work / f"grading-{count}", count) for count in (many, few))

    # The first run over new files is slowed by their being written out.
    _grade(task, large, many, jobs=2)
    one_job, large_peak = _grade(task, large, many, jobs=1)
    speedup = _process_seconds(task, large, sample) / (one_job / many)
    yield f"grade --jobs 1 against a process a rollout, {many:,} rollouts", "at least 40 times", speedup, speedup >= 40
    scaling = one_job / _grade(task, large, many, jobs=2)[0]
    yield f"grade --jobs 2 against --jobs 1, {many:,} rollouts", "at least 1.6 times", scaling, scaling >= 1.6
    growth = large_peak / _grade(task, small, few, jobs=1)[1]
    yield f"grade's peak memory, {many:,} rollouts against {few:,}", "at most 1.5 times", growth, growth <= 1.5


def _write_home(home: Path, is_solved: bool) -> None:
    home.mkdir(parents=True)
    (home / "todo.txt").write_text("eggs\ncall mum\n" + "buy milk\n" * is_solved)
    (home / "settings.json").write_text(json.dumps({"theme": "dark" if is_solved else "light", "size": 12}))


def _write_rollouts(folder: Path, count: int) -> Path:
    for number in range(count):
        _write_home(folder / f"r{number}", number % 2 == 0)
    return folder


def _grade(task: Path, rollouts: Path, count: int, jobs: int) -> tuple[float, float]:
    """The whole command's seconds, and the peak memory of its largest process."""
    output = rollouts.with_name(f"{rollouts.name}-{jobs}.jsonl")
    output.unlink(missing_ok=True)
    reac = [sys.executable, "-c", "from reac.cli import main; main()"]
    command = [*reac, "grade", str(task), str(rollouts), "-o", str(output), "--jobs", str(jobs)]
    seconds, peak = map(float, subprocess.check_output([sys.executable, "-I", "-S", "-c", METER, *command]).split())
    with output.open() as lines:
        verdicts = [json.loads(line)["passed"] for line in lines]
    assert verdicts.count(True) == verdicts.count(False) == count // 2
    return seconds, peak


def _process_seconds(task: Path, rollouts: Path, sample: int) -> float:
    """What a process for one rollout takes, over a sample: it does not depend on how many there are."""
    verifier = task.with_name("grading-verify.py")
    verifier.write_text(emit_verifiers([load(task).task])[0])
    start = time.perf_counter()
    for number in range(sample):
        command = [sys.executable, "-I", "-S", str(verifier), str(rollouts / f"r{number}"), "--json"]
        assert subprocess.run(command, capture_output=True).returncode == number % 2
    return (time.perf_counter() - start) / sample
