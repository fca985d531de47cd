"""`reac review` against `reac grade`, and its memory against the number of rollouts."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.grading import CHECKS, METER

ENDINGS = ["buy milk\n", "", "Buy milk\n", "buy milk\nbuy milk\n", "buy mlik\n"]
THEMES = ["dark", "light", "Dark", "black"]


def rows(work: Path, quick: bool) -> Iterator[tuple[str, str, float, bool]]:
    many = 1_000 if quick else 10_000
    task = work / "task"
    _write_home(task / "seed", "", "light", 0)
    _write_home(task / "end", "buy milk\n", "dark", 1)
    (task / "task.json").write_text(json.dumps({"name": "three", "prompt": "Add milk; go dark.", "checks": CHECKS}))
    alike = _write_rollouts(work / "alike", many, is_noisy=False)
    noisy = _write_rollouts(work / "noisy", many, is_noisy=True)
    few = _write_rollouts(work / "few", many // 10, is_noisy=True)

    for rollouts, kind in ((alike, "20 kinds of"), (noisy, "each with a time stamp of its own,")):
        results = [str(work / f"{rollouts.name}-{number}.jsonl") for number in range(3)]
        grading = min(_run("grade", task, rollouts, "-o", output)[0] for output in results)
        ratio = min(_run("review", task, rollouts)[0] for _ in range(3)) / grading
        yield f"review against grade, {kind} {many:,} rollouts", "at most 5 times", ratio, ratio <= 5
    growth = _run("review", task, noisy)[1] / _run("review", task, few)[1]
    yield f"review's peak memory, {many:,} rollouts against {many // 10:,}", "at most 1.5 times", growth, growth <= 1.5

    found = json.loads(subprocess.check_output(_command("review", task, noisy, "--json")))
    assert len(found["groups"]) == len(ENDINGS) * len(THEMES)


def _write_home(home: Path, ending: str, theme: str, second: int) -> None:
    home.mkdir(parents=True)
    (home / "todo.txt").write_text("eggs\ncall mum\n" + ending)
    (home / "settings.json").write_text(json.dumps({"theme": theme, "size": 12, "last_saved": 1_790_000_001 + second}))


def _write_rollouts(folder: Path, count: int, is_noisy: bool) -> Path:
    for number in range(count):
        ending, theme = ENDINGS[number % len(ENDINGS)], THEMES[number % len(THEMES)]
        _write_home(folder / f"r{number}", ending, theme, number if is_noisy else 1)
    return folder


def _command(*words: object) -> list[str]:
    return [sys.executable, "-c", "from reac.cli import main; main()", *map(str, words)]


def _run(*words: object) -> tuple[float, float]:
    """The whole command's seconds, and the peak memory of its largest process."""
    seconds, peak = subprocess.check_output([sys.executable, "-I", "-S", "-c", METER, *_command(*words)]).split()
    return float(seconds), float(peak)
