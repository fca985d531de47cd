"""Loading all the tasks of one compile, with every task's problems at once."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from reac.errors import Diagnostic, ReacError, Refusal
from reac.files import StrPath
from reac.targets.wordings import name_clashes
from reac.validate.loading import LoadedTask, find_tasks, load


@dataclass
class Batch:
    """`suites` has, for each folder that was searched, the place in it of each task, by name."""

    tasks: list[LoadedTask] = field(default_factory=list)
    suites: list[dict[str, str]] = field(default_factory=list)
    errors: list[Diagnostic] = field(default_factory=list)

    @property
    def warnings(self) -> list[Diagnostic]:
        return [warning for loaded in self.tasks for warning in loaded.warnings]


def load_batch(
    given: StrPath | Iterable[StrPath],
    *,
    seed: StrPath | None = None,
    end: StrPath | None = None,
    capture: StrPath | None = None,
    seed_checkpoint: str | None = None,
    end_checkpoint: str | None = None,
    outside: Path | None = None,
) -> Batch:
    """A search passes over `outside`, the bundle, which may lie among the tasks and hold copies of them."""
    roots = [Path(given)] if isinstance(given, str | os.PathLike) else [Path(path) for path in given]
    found = {root: _search(root, outside) for root in roots}
    paths = {os.path.realpath(path): path for held in found.values() for path in held}
    if not paths:
        raise ReacError("no task was found; give a task.json, or a folder that holds some")
    if len(paths) > 1 and (seed or end or capture):
        raise ReacError(f"--seed, --end and --capture are for one task, and {len(paths)} were found; give just one")
    seed, end, capture = (None if path is None else Path(path) for path in (seed, end, capture))
    batch, names = Batch(), {}
    for real, path in paths.items():
        try:
            batch.tasks.append(
                load(
                    path,
                    seed=seed,
                    end=end,
                    capture=capture,
                    seed_checkpoint=seed_checkpoint,
                    end_checkpoint=end_checkpoint,
                )
            )
            names[real] = batch.tasks[-1].task.name
        except Refusal as refusal:
            batch.errors += refusal.diagnostics
    batch.errors += name_clashes([loaded.task for loaded in batch.tasks])
    for root, held in found.items():
        if not batch.errors and root.is_dir() and not (root / "task.json").exists():
            batch.suites.append({names[os.path.realpath(p)]: Path(os.path.relpath(p, root)).as_posix() for p in held})
    return batch


def _search(root: Path, outside: Path | None) -> list[Path]:
    paths: list[Path] = find_tasks([root])
    if outside is None or not outside.is_dir() or root.resolve().is_relative_to(bundle := outside.resolve()):
        return paths
    return [path for path in paths if not path.resolve().is_relative_to(bundle)]
