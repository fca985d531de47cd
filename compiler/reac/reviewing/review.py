"""Review stored rollouts."""

import os
from dataclasses import dataclass
from pathlib import Path

from reac.errors import Diagnostic, ReacError
from reac.files import StrPath
from reac.grading.scratch import scratch_database
from reac.reviewing.grouping import Group, Grouper
from reac.reviewing.labels import task_file
from reac.reviewing.noise import Noise
from reac.reviewing.verdicts import Progress, graded_rollouts, layout_warnings
from reac.validate.loading import LoadedTask, load


@dataclass(frozen=True)
class Ungraded:
    rollout: str
    error: str


@dataclass(frozen=True)
class Review:
    """Of `rollouts`, some `passed`, some `failed`, and those in `errors` have no verdict and are in no group."""

    task: str
    rollouts: int
    passed: int
    failed: int
    groups: tuple[Group, ...]
    errors: tuple[Ungraded, ...]
    warnings: tuple[Diagnostic, ...]


def review(task: StrPath, rollouts: StrPath, *, jobs: int | None = None, progress: Progress | None = None) -> Review:
    """Grade the homes in `rollouts`, as `grade` does, and group those that did the same thing, noise aside.

    Failures that are nearest to right come first, then passes that did something new, other passes, and idle runs.
    `jobs` and `progress` are as for `grade`.
    """
    loaded = load_for_review(task)
    return review_loaded(loaded, Noise(loaded), Path(rollouts), jobs, progress)


def load_for_review(task: StrPath) -> LoadedTask:
    """The task is not validated on its states: one that is wrong about a new label is just what needs a review."""
    if os.path.isdir(task) and not task_file(task).exists():
        raise ReacError(f"{task} holds no task.json; review takes one task at a time")
    return load(task, validate=False)


def review_loaded(loaded: LoadedTask, noise: Noise, root: Path, jobs: int | None, progress: Progress | None) -> Review:
    if jobs is not None and jobs < 1:
        raise ReacError("give --jobs of 1 or more")
    warnings = layout_warnings(loaded, root)
    if loaded.states.end is None:
        message = "the task has no end state, so no rollout can be compared with a right one"
        fix = "put the home after the work in end/, beside task.json"
        warnings.append(Diagnostic(message, str(loaded.task.origin.path), fix=fix, severity="warning"))
    errors = []
    with scratch_database() as database:
        grouper = Grouper(loaded, noise, database)
        for name, row in graded_rollouts(loaded, root, jobs, progress):
            try:
                if row["passed"] is None:
                    errors.append(Ungraded(name, row["error"]))
                else:
                    grouper.add(name, rollout_path(root, name), row)
            except RecursionError:
                errors.append(Ungraded(name, "it holds a file that is nested too deeply to compare"))
        groups = grouper.groups()
    passed = sum(len(group.rollouts) for group in groups if group.passed)
    failed = sum(len(group.rollouts) for group in groups if not group.passed)
    total = passed + failed + len(errors)
    return Review(loaded.name, total, passed, failed, tuple(groups), tuple(errors), tuple(warnings))


def rollout_path(root: Path, name: str) -> bytes:
    return os.fsencode(root) + b"/" + name.encode(errors="surrogateescape")
