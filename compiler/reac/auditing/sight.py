"""Which checks can see a file."""

from reac.auditing.rendering import TEXT_FORMATS
from reac.auditing.subject import Subject
from reac.auditing.trial import Trial
from reac.task import model
from reac.task.model import is_under


def sees(check: model.Check, trial: Trial) -> bool:
    """If not, the check passes the trial as it does the end state."""
    if isinstance(check, model.Group):
        return any(sees(member, trial) for member in check.checks)
    if isinstance(check, model.Reply):
        return trial.reply is not None
    root = check.root if isinstance(check, model.FileCount) else check.source.path  # type: ignore[attr-defined]
    return any(is_under(path, root) or is_under(root, path) or path.startswith(f"{root}-") for path in trial.files)


def blind_checks(task: model.Task, subject: Subject) -> list[model.Check]:
    """Those that read the file in another format, and so fail every edited view of it that has no bytes."""
    checks = [check for check in model.walk(task.checks) if isinstance(check, model.ViewCheck | model.Comparison)]
    others = [check for check in checks if check.source.format not in (subject.format, "auto", None)]
    return [check for check in others if check.source.path == subject.path and subject.format not in TEXT_FORMATS]
