"""From tasks to a bundle on disk."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from jinja2 import UndefinedError

from reac.errors import Diagnostic, ReacError, Refusal
from reac.files import StrPath
from reac.targets.base import DEFAULT_SUITE, Bundle, File, Options, Target, find_target
from reac.targets.batch import Batch, load_batch
from reac.targets.bundle.manifest import MANIFEST, Manifest, TargetRecord, TaskRecord, read_manifest
from reac.targets.bundle.planning import Plan, digests, plan_changes
from reac.targets.bundle.staging import staging_in
from reac.targets.bundle.writing import apply_plan, locked
from reac.validate.loading import LoadedTask

APP_NAME = r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}"
SUITE_NAME = r"[a-z][a-z0-9]*(-[a-z0-9]+){0,20}"


@dataclass(frozen=True)
class TaskSummary:
    """`failing_on_seed` is None for a task without a seed."""

    name: str
    checks: int
    failing_on_seed: tuple[str, ...] | None


@dataclass(frozen=True)
class Compilation:
    """`written` and `removed` are paths in the bundle; with `check`, those that a compile would write and remove.

    `kept` names the tasks of earlier compiles that stay in it.
    """

    tasks: tuple[TaskSummary, ...]
    written: tuple[str, ...]
    removed: tuple[str, ...]
    kept: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]


def compile(
    tasks: StrPath | Iterable[StrPath],
    out: StrPath = "build",
    *,
    target: str = "agent-env",
    app: str | None = None,
    recording: bool = True,
    functions: StrPath | None = None,
    image: str | None = None,
    suite: str | None = None,
    seed: StrPath | None = None,
    end: StrPath | None = None,
    capture: StrPath | None = None,
    seed_checkpoint: str | None = None,
    end_checkpoint: str | None = None,
    check: bool = False,
    prune: bool = False,
) -> Compilation:
    """Compile each task.json given, or found in a folder given, into the bundle `out`.

    Tasks that earlier compiles put there stay, unless they have left a folder given or `prune` is set.
    With `check` nothing is written. Raises Refusal with the problems of all tasks, and then `out` is as it was.
    """
    harness, folder = find_target(target), Path(out)
    if app is not None and not re.fullmatch(APP_NAME, app):
        raise ReacError(f"{app!r} cannot name an app; use letters, digits, dots, hyphens and underscores")
    if suite is not None and not re.fullmatch(SUITE_NAME, suite):
        raise ReacError(f"{suite!r} cannot name a suite; use lowercase letters, digits and hyphens, a letter first")
    options = Options(app, recording, None if functions is None else Path(functions), image, suite or DEFAULT_SUITE)
    batch = load_batch(
        tasks,
        seed=seed,
        end=end,
        capture=capture,
        seed_checkpoint=seed_checkpoint,
        end_checkpoint=end_checkpoint,
        outside=folder,
    )
    _refuse_inside_states(folder, batch.tasks)
    with locked(folder, create=not check), contextlib.ExitStack() as stack:
        old = read_manifest(folder)
        before = old.targets.get(target, TargetRecord())
        kept = {} if prune else _kept_tasks(before, batch)
        asks = harness.passes_reply and any(loaded.task.expect != "act" for loaded in batch.tasks)
        options = replace(options, abstention=asks or (bool(kept) and before.abstention))
        if kept and options.abstention and not before.abstention:
            batch.errors += _uneven_prompts(batch.tasks, kept)
        bundle = _build(harness, batch, options)
        if not check:
            staging = stack.enter_context(staging_in(folder))
            staging.write_early(bundle.task_files)
        record, files = _record(bundle, batch, before, kept, folder)
        record.abstention = options.abstention
        plan = plan_changes(folder, old, target, record, files)
        if not check:
            apply_plan(plan, staging)
    warnings = (*batch.warnings, *bundle.warnings, *plan.warnings, *_unused_options(target, options, folder))
    summaries = tuple(map(summarize, batch.tasks))
    return Compilation(summaries, _written(plan, old), tuple(sorted(plan.removals)), tuple(sorted(kept)), warnings)


def summarize(loaded: LoadedTask) -> TaskSummary:
    return TaskSummary(loaded.task.name, len(loaded.task.checks), loaded.failing_on_seed)


def _unused_options(target: str, options: Options, folder: Path) -> Iterator[Diagnostic]:
    is_given = {
        "--app": options.app is not None,
        "--no-recording": not options.recording,
        "--image": options.image is not None,
        "--suite": options.suite != DEFAULT_SUITE,
    }
    for flag in is_given:
        if is_given[flag] and flag not in find_target(target).flags:
            yield Diagnostic(f"{flag} has no effect on the {target} target", str(folder), severity="warning")


def _refuse_inside_states(folder: Path, tasks: list[LoadedTask]) -> None:
    real = folder.resolve()
    around = {real, *real.parents}
    for loaded in tasks:
        for state in (loaded.states.seed, loaded.states.end, *loaded.states.outcomes.values()):
            if getattr(state, "folder", None) in around:
                raise ReacError(f"{folder} is inside a state of {loaded.task.name}, which reac never changes; use -o")


def _kept_tasks(before: TargetRecord, batch: Batch) -> dict[str, TaskRecord]:
    """The manifest holds no path of this machine, so a suite is known again by a task at the same place in it."""
    places = {(name, place) for suite in batch.suites for name, place in suite.items()}
    searched = {record.suite for name, record in before.tasks.items() if (name, record.place) in places}
    compiled = {loaded.task.name for loaded in batch.tasks}
    return {name: r for name, r in before.tasks.items() if name not in compiled and r.suite not in searched}


def _uneven_prompts(tasks: list[LoadedTask], kept: dict[str, TaskRecord]) -> Iterator[Diagnostic]:
    task = next(loaded.task for loaded in tasks if loaded.task.expect != "act")
    message = (
        "the bundle's other tasks do not tell the agent how to ask or decline, "
        "so this one's prompt would give the answer away"
    )
    yield task.origin.diagnostic(("expect",), message, f"compile it together with {', '.join(sorted(kept)[:5])}")


def _build(target: Target, batch: Batch, options: Options) -> Bundle:
    """The sound tasks are built even beside refused ones, to report the target's own refusals at once."""
    try:
        bundle = target.build(batch.tasks, options) if batch.tasks else Bundle({})
    except Refusal as refusal:
        raise Refusal([*batch.errors, *refusal.diagnostics]) from None
    if batch.errors:
        raise Refusal(batch.errors)
    return bundle


def _record(
    bundle: Bundle, batch: Batch, before: TargetRecord, kept: dict[str, TaskRecord], folder: Path
) -> tuple[TargetRecord, dict[str, File]]:
    tasks = dict(kept)
    for name, part in bundle.parts.items():
        evals = {path: list(names) for path, names in part.evals.items()}
        earlier = before.tasks.get(name, TaskRecord())
        tasks[name] = TaskRecord(digests(part.files), evals, dict(part.facts), earlier.suite, earlier.place)
    for suite in batch.suites:
        label = min(suite, default=None)
        for name, place in suite.items():
            tasks[name].suite, tasks[name].place = label, place
    tasks = dict(sorted(tasks.items()))
    if clashes := list(_file_clashes(tasks, folder)):
        raise Refusal(clashes)
    try:
        common = bundle.common({name: record.facts for name, record in tasks.items()})
    except (AttributeError, LookupError, TypeError, ValueError, UndefinedError):
        if not kept:
            raise
        raise ReacError(f"{folder / MANIFEST} is damaged; compile all of its tasks again, with --prune") from None
    return TargetRecord(tasks, digests(common)), bundle.task_files | dict(common)


def _file_clashes(tasks: dict[str, TaskRecord], folder: Path) -> Iterator[Diagnostic]:
    owners: dict[str, str] = {}
    for name, record in tasks.items():
        for path in record.files:
            if owners.setdefault(path, name) != name:
                message = f'the tasks "{owners[path]}" and "{name}" both need this file'
                yield Diagnostic(message, str(folder / path), fix="rename one of them")
                break


def _written(plan: Plan, old: Manifest) -> tuple[str, ...]:
    def owned(manifest: Manifest) -> object:
        return {name: record.digests() for name, record in manifest.targets.items()}, manifest.unfinished

    return tuple(sorted([*plan.writes, *([MANIFEST] if owned(old) != owned(plan.manifest) else [])]))
