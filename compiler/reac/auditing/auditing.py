"""Auditing a task, and mending it."""

from dataclasses import replace

from reac.auditing.attack import Attack
from reac.auditing.remedies import within_room
from reac.auditing.report import AuditReport
from reac.auditing.rewriting import replace_file, with_checks
from reac.auditing.scene import Scene
from reac.errors import ReacError
from reac.runtime.failure import Fail
from reac.states.task_states import States
from reac.task.load import parse_task
from reac.task.model import Task
from reac.validate.after_setup import after_setup
from reac.validate.loading import LoadedTask, StrPath, load, load_task

# New checks bring new trials: those of the files that they name, and of the places that they except.
_ROUNDS = 3


def audit(
    task: StrPath,
    *,
    seed: StrPath | None = None,
    end: StrPath | None = None,
    capture: StrPath | None = None,
    fix: bool = False,
) -> AuditReport:
    """Grade wrong states and harmless variations with a task's checks, and report each wrong verdict.

    `task` is a task.json or its folder. With `fix`, the checks that catch the survivors are added to it, and the
    report is about the task as it then is. Raises `Refusal` for a task that `compile` would refuse, and `ReacError`
    if it has no seed or no end state.
    """
    prepared = load(task, seed=seed, end=end, capture=capture, validate=False)
    loaded = _validated(parse_task(prepared.task.origin), prepared.states)
    report = _attacked(loaded)
    return _mended(loaded, report) if fix else report


def _validated(task: Task, states: States) -> LoadedTask:
    """A `fail-*` state that passes is a survivor to mend, not a reason to refuse the audit."""
    passing = {name: state for name, state in states.outcomes.items() if name.startswith("pass-")}
    return replace(load_task(task, replace(states, outcomes=passing)), states=states)


def _attacked(loaded: LoadedTask) -> AuditReport:
    task, states = loaded.task, loaded.states
    if states.seed is None or states.end is None:
        raise ReacError(
            f"{task.origin.path}: an audit needs the home before and after the work; "
            "put them in seed/ and end/ beside it, or give --seed and --end, or --capture"
        )
    try:
        report = Attack(Scene(task, states, after_setup(task, states.seed), states.end)).run()
    except Fail as failure:
        raise ReacError(
            f"{task.origin.path}: a state {failure.description}; mend it, or narrow `owned_paths`"
        ) from None
    return replace(report, warnings=(*loaded.warnings, *report.warnings))


def _mended(original: LoadedTask, report: AuditReport) -> AuditReport:
    loaded, checks, fixed = original, [], []
    for _ in range(_ROUNDS):
        caught = [survivor for survivor in report.survivors if survivor.check]
        if not caught:
            break
        fixed += caught
        checks += list({check["id"]: check for survivor in caught if (check := survivor.check)}.values())
        added = within_room(original.task, checks)
        loaded = _validated(parse_task(with_checks(original.task.origin, added)), original.states)
        report = replace(_attacked(loaded), added=tuple(added), fixed=tuple(fixed))
    if loaded is not original:
        replace_file(original.task.origin, loaded.task.origin)
    return report
