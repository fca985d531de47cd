"""Finding tasks, and loading one with its states."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from reac.errors import Diagnostic, ReacError
from reac.files import StrPath
from reac.states.task_states import States, find_states
from reac.task.load import read_task
from reac.task.model import Task
from reac.task.problems import Problems
from reac.validate.after_setup import after_setup
from reac.validate.preparing import prepare
from reac.validate.vacuity import slip_warnings
from reac.validate.verdicts import refuse_wrong_verdicts
from reac.validate.versions import version_warnings


@dataclass(frozen=True)
class LoadedTask:
    """A task that is ready to grade or compile. Public: `name`, `prompt`, `warnings` and `failing_on_seed`."""

    task: Task
    states: States
    warnings: tuple[Diagnostic, ...] = ()
    failing_on_seed: tuple[str, ...] | None = None

    @property
    def name(self) -> str:
        return self.task.name

    @property
    def prompt(self) -> str:
        return self.task.prompt


def load(
    path: StrPath,
    *,
    seed: StrPath | None = None,
    end: StrPath | None = None,
    capture: StrPath | None = None,
    seed_checkpoint: str | None = None,
    end_checkpoint: str | None = None,
    validate: bool = True,
) -> LoadedTask:
    """Load a task.json, or the one in a folder, with the states beside it or those given.

    Raises `Refusal` with every problem found. With `validate=False` the task is not graded on its states.
    """
    file = Path(path, "task.json") if os.path.isdir(path) else Path(path)
    task = read_task(file)
    seed_folder, end_folder, capture_folder = (None if given is None else Path(given) for given in (seed, end, capture))
    states = find_states(file.parent, seed_folder, end_folder, capture_folder, seed_checkpoint, end_checkpoint)
    return load_task(task, states, validate=validate)


def load_task(task: Task, states: States, *, validate: bool = True) -> LoadedTask:
    problems = Problems(task.origin, task.written)
    graded = replace(states, seed=after_setup(task, states.seed)) if states.seed else states
    task, refused = prepare(task, graded, problems)
    failing, warnings = refuse_wrong_verdicts(task, graded, refused, problems) if validate else (None, [])
    problems.raise_if_any()
    if validate:
        warnings += [*slip_warnings(task, graded), *version_warnings(task, graded), *_missing_states(task, states)]
    return LoadedTask(task, states, tuple(warnings), failing)


def _missing_states(task: Task, states: States) -> Iterator[Diagnostic]:
    missing = [name for name, state in (("seed", states.seed), ("end", states.end)) if state is None]
    if missing:
        message = f"the task was not validated: it has no {' or '.join(missing)} state"
        fix = "put the home before the work in seed/ and after it in end/, beside task.json"
        yield Diagnostic(message, str(task.origin.path), fix=fix, severity="warning")


def find_tasks(paths: Iterable[StrPath]) -> list[Path]:
    """Each file that is named, and each task.json under a folder that is. A task's own folder is not searched."""
    found: dict[Path, Path] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise ReacError(f"{path}: no such file or folder; give a task.json, or a folder that holds some")
        files = _search(path) if path.is_dir() else [path]
        if not files:
            raise ReacError(f"{path}: no task.json in this folder or below it")
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _search(top: Path) -> list[Path]:
    files = []
    for folder, folders, names in os.walk(top):
        if "task.json" in names:
            files.append(Path(folder, "task.json"))
        # A bundle carries copies of its tasks.
        is_end = "task.json" in names or (".reac.json" in names and Path(folder) != top)
        folders[:] = [] if is_end else sorted(name for name in folders if not name.startswith("."))
    return files
