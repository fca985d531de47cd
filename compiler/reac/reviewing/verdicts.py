"""Each rollout's verdict, from the same verifier and workers as `reac grade`."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from reac.errors import Diagnostic
from reac.grading.batches import grade_in_batches
from reac.grading.grade import empty_batches
from reac.grading.pool import Pool, usable_processors
from reac.grading.rollouts import Backlog, find_groups, misplaced, skipped
from reac.grading.scratch import scratch_database
from reac.validate.loading import LoadedTask

Progress = Callable[[int, int], None]


class Graded(NamedTuple):
    """`name` is the rollout's path from ROLLOUTS, and `row` what a results file would hold of it."""

    name: str
    row: dict[str, Any]


def layout_warnings(loaded: LoadedTask, root: Path) -> list[Diagnostic]:
    groups, warnings = find_groups([loaded.task], root, is_suite=False)
    for group in groups:
        warnings += misplaced(group, loaded.states) + skipped(group)
    return warnings


def graded_rollouts(loaded: LoadedTask, root: Path, jobs: int | None, progress: Progress | None) -> Iterator[Graded]:
    """In order of name. The workers run ahead of the caller."""
    groups, _ = find_groups([loaded.task], root, is_suite=False)
    prefixes = {group.wording.name: "" if group.folder == root else f"{group.folder.name}/" for group in groups}
    with scratch_database() as database, closing(Pool(jobs or usable_processors())) as workers:
        backlog = Backlog(database, groups)
        backlog.refuse_if_empty(os.fspath(root))
        done = 0
        for answer in grade_in_batches(workers, zip(empty_batches(groups), map(backlog.names, groups), strict=True)):
            for row in map(json.loads, answer.lines.splitlines()):
                yield Graded(prefixes[row["wording"]] + row["rollout"], row)
            done += len(answer.verdicts)
            if progress:
                progress(done, backlog.total)
