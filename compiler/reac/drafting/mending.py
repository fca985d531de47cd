"""An audit, with the checks that would catch its survivors."""

from dataclasses import replace

from reac.auditing.auditing import Audit, load_for_audit
from reac.auditing.report import AuditReport
from reac.drafting.assembly import distinct
from reac.drafting.remedies import Remedies, fewest, within_room
from reac.files import StrPath
from reac.task.load import parse_task
from reac.task.writing import replace_task, with_checks
from reac.validate.loading import LoadedTask, load

# New checks bring new mutants: those of the files that they name, and of the places that they except.
_ROUNDS = 3


def audit(
    task: StrPath,
    *,
    seed: StrPath | None = None,
    end: StrPath | None = None,
    capture: StrPath | None = None,
    seed_checkpoint: str | None = None,
    end_checkpoint: str | None = None,
    fix: bool = False,
    resave: bool = False,
) -> AuditReport:
    """Grade wrong states and harmless variations with a task's checks, and report each wrong verdict.

    `task` is a task.json or its folder. With `fix`, the checks that catch the survivors are added to it, and the
    report is about the task as it then is. With `resave`, LibreOffice also saves the end state's office files again.
    Raises `Refusal` for a task that `compile` would refuse, and `ReacError` if it has no seed or no end state.
    """
    prepared = load(
        task,
        seed=seed,
        end=end,
        capture=capture,
        seed_checkpoint=seed_checkpoint,
        end_checkpoint=end_checkpoint,
        validate=False,
    )
    loaded = load_for_audit(parse_task(prepared.task.origin), prepared.states)
    report = _with_remedies(loaded, resave)
    return _mended(loaded, report, resave) if fix else report


def _with_remedies(loaded: LoadedTask, resave: bool) -> AuditReport:
    audit = Audit(loaded)
    report = audit.run(resave=resave)
    remedies = Remedies(audit)
    chosen = fewest({mutant.id: remedies.catching(mutant) for mutant in audit.survivors})
    checks = {name: remedy.written for name, remedy in chosen.items()}
    survivors = [replace(survivor, check=checks.get(survivor.id)) for survivor in report.survivors]
    return replace(report, survivors=tuple(survivors))


def _mended(original: LoadedTask, report: AuditReport, resave: bool) -> AuditReport:
    loaded, checks, fixed = original, [], []
    for _ in range(_ROUNDS):
        caught = [survivor for survivor in report.survivors if survivor.check]
        if not caught:
            break
        fixed += caught
        checks += distinct(survivor.check for survivor in caught)
        added = within_room(original.task, checks)
        loaded = load_for_audit(parse_task(with_checks(original.task.origin, added)), original.states)
        report = replace(_with_remedies(loaded, resave), added=tuple(added), fixed=tuple(fixed))
    if loaded is not original:
        replace_task(original.task.origin, loaded.task.origin)
    return report
