"""Grade stored rollouts."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from reac.emit.verifier import emit_verifiers
from reac.errors import Diagnostic, ReacError, Refusal
from reac.grading.batches import Batch, Workers, grade_in_batches
from reac.grading.cluster import Cluster
from reac.grading.pool import Pool, usable_processors
from reac.grading.results import ResultsFile
from reac.grading.rollouts import Backlog, Group, find_groups, misplaced, skipped
from reac.grading.rows import Row, row_labels
from reac.grading.scratch import scratch_database
from reac.validate.loading import LoadedTask, find_tasks, load


@dataclass(frozen=True)
class Graded:
    """Counts of all the rollouts that were found. `resumed` of them had their rows from an earlier run."""

    rollouts: int
    passed: int
    failed: int
    errors: int
    resumed: int
    warnings: tuple[Diagnostic, ...]


def grade(
    task: str | os.PathLike[str],
    rollouts: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    replace_changed: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Graded:
    """Grade each home in `rollouts` that has no verdict in `output` yet, and append its row.

    `task` is a task.json, its folder, or a folder of tasks; then `rollouts` holds a folder for each task or variant.
    The work is done by `jobs` processes (by default one a processor), or by the Dask cluster at `scheduler`.
    If `output` holds rows of another version of a task, that is an error; `replace_changed` drops them instead.
    `progress` is called with the number of rollouts done and their total.
    """
    if jobs is not None and (jobs < 1 or scheduler is not None):
        raise ReacError("give either --jobs, of 1 or more, or --scheduler, whose cluster decides how many work")
    groups, warnings = _plan(Path(task), Path(rollouts))
    batches = empty_batches(groups)
    with ExitStack() as stack:
        backlog = Backlog(stack.enter_context(scratch_database()), groups)
        backlog.refuse_if_empty(rollouts)
        workers: Workers = Pool(jobs or usable_processors()) if scheduler is None else Cluster(scheduler)
        stack.callback(workers.close)
        results = stack.enter_context(closing(ResultsFile(Path(output))))
        verdicts = _resume(results, backlog, batches, replace_changed)
        resumed = verdicts.total()
        advance = progress or (lambda done, total: None)
        advance(resumed, backlog.total)
        for answer in grade_in_batches(workers, zip(batches, map(backlog.names, groups), strict=True)):
            results.append(answer.lines)
            verdicts.update(answer.verdicts)
            advance(verdicts.total(), backlog.total)
    return Graded(backlog.total, verdicts[True], verdicts[False], verdicts[None], resumed, tuple(warnings))


def _plan(task: Path, rollouts: Path) -> tuple[list[Group], list[Diagnostic]]:
    loaded = _load_all(find_tasks([task]))
    is_suite = task.is_dir() and not (task / "task.json").exists()
    groups, warnings = find_groups([each.task for each in loaded], rollouts, is_suite)
    states = {each.name: each.states for each in loaded}
    warnings += [warning for group in groups for warning in misplaced(group, states[group.task.name])]
    warnings += [warning for group in groups for warning in skipped(group)]
    return groups, [*(warning for each in loaded for warning in each.warnings), *warnings]


def _load_all(paths: Sequence[Path]) -> list[LoadedTask]:
    loaded = []
    problems: list[Diagnostic] = []
    for path in paths:
        try:
            loaded.append(load(path))
        except Refusal as refusal:
            problems += refusal.diagnostics
    if problems:
        raise Refusal(problems)
    return loaded


def empty_batches(groups: Sequence[Group]) -> list[Batch]:
    tasks = {group.task.name: group.task for group in groups}
    sources = dict(zip(tasks, emit_verifiers(list(tasks.values())), strict=True))
    batches = []
    for group in groups:
        source = sources[group.task.name]
        labels = row_labels(group.task.name, group.wording.name, group.wording.style, source.encode())
        batches.append(Batch(source, labels, os.fsencode(group.folder.absolute()), group.task.home))
    return batches


def _resume(
    results: ResultsFile, backlog: Backlog, batches: Sequence[Batch], replace_changed: bool
) -> Counter[bool | None]:
    """Strike what has a verdict off the backlog, and count those verdicts. Error rows go, to be tried again."""
    digests = {batch.labels["task"]: batch.labels["verifier"] for batch in batches}
    verdicts: Counter[bool | None] = Counter()

    def keep(row: Row) -> bool:
        if row.verifier == digests.get(row.task, row.verifier):
            return row.passed is not None or not backlog.covers(row)
        if replace_changed:
            return False
        raise ReacError(
            f'{results.path} holds results of "{row.task}" from another verifier: the task or reac has changed. '
            "Name a new file (`reac report OLD NEW` shows what flipped), or drop those rows with --replace-changed"
        )

    def visit(row: Row) -> None:
        verdicts[row.passed] += backlog.strike(row)

    results.resume(keep, visit)
    return verdicts
