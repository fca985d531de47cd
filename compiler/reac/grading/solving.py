"""How often an agent solves a task, by running it through agent-env."""

import itertools
import json
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reac.errors import Diagnostic, ReacError
from reac.grading.agent_env import find_agent_env, run_once
from reac.grading.rates import wilson
from reac.grading.results import ResultsFile
from reac.grading.rows import Row, row_labels
from reac.grading.worker import row_line
from reac.targets.wordings import BASE_STYLE

# They would run other tasks, or none, or never end.
_REFUSED_ARGUMENTS = ("--task", "--eval", "--dry-run", "--keep")
_NAMES_SHOWN = 20


@dataclass(frozen=True)
class SolveRate:
    """`graded` runs finished, which is `k` unless reruns ran out; `errors` did not. `output` holds a row for each."""

    task: str
    k: int
    graded: int
    passed: int
    errors: int
    solve_rate: float | None
    interval: tuple[float, float] | None
    output: str
    warnings: tuple[Diagnostic, ...]


def solve_rate(
    bundle: str | os.PathLike[str],
    task: str,
    output: str | os.PathLike[str] | None = None,
    *,
    k: int = 3,
    retries: int = 2,
    agent_env_args: Sequence[str] = (),
    on_row: Callable[[dict[str, Any]], None] | None = None,
) -> SolveRate:
    """Run a task of an agent-env bundle until `k` runs have finished, and count those that passed.

    A run that does not finish is an error row, and is run again, up to `retries` times in a row.
    Rows are appended to `output`, by default a new file `solve-rate-<task>.jsonl`, and given to `on_row`.
    """
    _check_options(k, retries, agent_env_args)
    labels, program = _labels(Path(bundle), task), find_agent_env()
    path = _new_file(task) if output is None else Path(output)
    verdicts: Counter[bool | None] = Counter()
    warnings, failures = [], 0
    with closing(ResultsFile(path)) as results:
        results.resume(lambda row: _refuse_other_verifier(row, labels, path))
        while verdicts[True] + verdicts[False] < k and failures <= retries:
            run = run_once(program, os.path.abspath(bundle), task, agent_env_args)
            line = row_line(labels, run.new_name(), {**run.result, "instance": run.instance})
            results.append(line)
            verdicts[run.result["passed"]] += 1
            failures = failures + 1 if "error" in run.result else 0
            if not failures and not run.result["checks"]:
                problem = f"agent-env kept no results of checks for run {verdicts.total()}, so its row lists none"
                warnings.append(Diagnostic(problem, str(path), severity="warning"))
            if on_row:
                on_row(json.loads(line))
    passed, graded = verdicts[True], verdicts[True] + verdicts[False]
    rate, interval = (passed / graded, wilson(passed, graded)) if graded else (None, None)
    return SolveRate(task, k, graded, passed, verdicts[None], rate, interval, str(path), tuple(warnings))


def _check_options(k: int, retries: int, arguments: Sequence[str]) -> None:
    if k < 1 or retries < 0:
        raise ReacError("k must be 1 or more, and retries 0 or more")
    for argument in arguments:
        if argument.partition("=")[0] in _REFUSED_ARGUMENTS:
            raise ReacError(
                f"solve-rate runs one task to its end, so it cannot give agent-env {argument}; leave it out"
            )


def _labels(bundle: Path, name: str) -> dict[str, Any]:
    """A variant's steps name its task and style. A self-test counts as a task of its own."""
    names = sorted(path.stem for path in bundle.glob("tasks/*.json"))
    if not names:
        raise ReacError(f"{bundle} is not an agent-env bundle: it has no tasks/*.json; make one with `reac compile`")
    if name not in names:
        more = ", ..." if len(names) > _NAMES_SHOWN else ""
        raise ReacError(f'{bundle} has no task "{name}"; it has {", ".join(names[:_NAMES_SHOWN])}{more}')
    file = bundle / "tasks" / f"{name}.json"
    try:
        steps = json.loads(file.read_bytes())
        metadata = next((step.get("metadata") or {} for step in steps if "prompt" in step), {})
        task, style = str(metadata.get("task", name)), str(metadata.get("style", BASE_STYLE))
    except (ValueError, TypeError, AttributeError):
        raise ReacError(f"{file} is not a JSON array of steps; compile the task again") from None
    owners = task, re.sub("-(oracle|idle)$", "", task)
    verifiers = [bundle / "artifacts" / f"{owner}-check" / "verify.py" for owner in owners]
    # In someone else's layout, the steps are all that we know of how the task is graded.
    verifier = next(filter(Path.is_file, verifiers), file)
    return row_labels(task, name, style, verifier.read_bytes())


def _new_file(task: str) -> Path:
    """A results file that does not exist yet: the rows of an old one may be another model's."""
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (Path(f"solve-rate-{task}{suffix}.jsonl") for suffix in suffixes)
    return next(path for path in paths if not os.path.lexists(path))


def _refuse_other_verifier(row: Row, labels: dict[str, Any], path: Path) -> bool:
    if row.task == labels["task"] and row.verifier != labels["verifier"]:
        raise ReacError(f'{path} holds results of "{row.task}" from another verifier; name a new file')
    return True
