"""Validating an imported task, and writing its folder whole."""

import itertools
import json
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from reac.errors import Diagnostic, Refusal
from reac.states.task_states import find_states
from reac.targets.bundle.manifest import digest
from reac.targets.bundle.writing import locked
from reac.task.load import parse_task
from reac.task.origin import Origin
from reac.task.writing import task_text
from reac.validate.loading import load_task

RECORD = ".reac-import.json"

# Content by path. None is a folder.
Files = dict[str, bytes | None]


class Unfit(Exception):
    """One task cannot be imported. `field` is the key of its source that is at fault."""

    def __init__(self, message: str, fix: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message, self.fix, self.field = message, fix, field


@dataclass(frozen=True)
class ImportedTask:
    """`wordings` counts the prompt and its variants."""

    name: str
    folder: Path
    wordings: int


@dataclass(frozen=True)
class ImportResult:
    """What an import wrote. `refused` and `dropped` use the source's names, and `diagnostics` says why."""

    imported: tuple[ImportedTask, ...]
    refused: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True)
class TaskFolder:
    """`files` lie beside task.json. Only an import of the same `source` replaces the folder."""

    task: dict[str, Any]
    files: Files
    source: str


def task_name(key: str) -> str:
    return re.sub("[^a-z0-9]", "-", key.lower()).strip("-")


def free_id(name: str, checks: list[dict[str, Any]]) -> str:
    """The name, with a number if one of the checks has it as its id."""
    taken = {check["id"] for check in checks}
    numbered = (f"{name}-{number}" for number in itertools.count(2))
    return next(id for id in itertools.chain([name], numbered) if id not in taken)


def json_bytes(value: Any) -> bytes:
    # Half a surrogate pair has no UTF-8, but JSON can spell it.
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def write_folder(folder: TaskFolder, out: Path) -> ImportedTask:
    """Raises Unfit, with nothing written, if the task does not validate or its place is taken."""
    files = {"task.json": task_text(folder.task).encode(), **folder.files}
    _validate(files)
    target = out / folder.task["name"]
    digests = {path: None if data is None else digest(data) for path, data in files.items()}
    record = json_bytes({"source": folder.source, "files": digests})
    with locked(out, create=True):
        replaceable = _replaceable(target, files, folder.source)
        _replace(target, replaceable, {**files, RECORD: record})
    return ImportedTask(target.name, target, 1 + len(folder.task.get("variants", ())))


def _fill(folder: Path, files: Files) -> None:
    for path, data in files.items():
        place = folder / path
        if data is None:
            place.mkdir(parents=True, exist_ok=True)
        else:
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(data)


def _validate(files: Files) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            task = parse_task(Origin(folder / "task.json", files["task.json"] or b""))
            _fill(folder, files)
            load_task(task, find_states(folder))
        except Refusal as refusal:
            errors = [problem for problem in refusal.diagnostics if problem.severity == "error"]
            reasons = "; ".join(dict.fromkeys(error.message for error in errors))
            raise Unfit(f"it does not validate: {reasons}", errors[0].fix or "change the task") from None


def _read_record(target: Path) -> tuple[Any, dict[str, Any]]:
    try:
        record = json.loads((target / RECORD).read_bytes())
        return record["source"], dict(record["files"])
    except (OSError, ValueError, LookupError, TypeError):
        raise Unfit(f"{target} is there, and no import wrote it", "move it away, or import elsewhere") from None


def _replaceable(target: Path, files: Files, source: str) -> set[str]:
    """The paths in `target` that are still as the last import wrote them."""
    if target.is_symlink():
        raise Unfit(f"{target} is a link", "remove it, or import elsewhere")
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return set()
    earlier, digests = _read_record(target)
    if earlier != source:
        raise Unfit(f"{target} was imported from {earlier}", "give this task another name, or import elsewhere")
    parents = {str(parent) for path in [*files, *digests] for parent in PurePosixPath(path).parents}
    known = {*files, *digests, *parents, RECORD}
    ours = set()
    for place in sorted(target.rglob("*")):
        path = place.relative_to(target).as_posix()
        if path not in known:
            continue
        is_folder = place.is_dir() and files.get(path) is None
        is_intact = place.is_file() and (path == RECORD or digest(place.read_bytes()) == digests.get(path))
        if place.is_symlink() or not (is_folder or is_intact):
            raise Unfit(f"{place} has been edited or added since the import", "move it away, or import elsewhere")
        ours.add(path)
    return ours


def _replace(target: Path, ours: set[str], files: Files) -> None:
    """Build the folder beside its place, with what the author added to it, and swap the two."""
    with tempfile.TemporaryDirectory(prefix=".reac-import-", dir=target.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        if target.exists():
            shutil.copytree(target, new, symlinks=True)
        for place in sorted((new / path for path in ours), reverse=True):
            if place.is_file():
                place.unlink()
            elif not any(place.iterdir()):
                place.rmdir()
        _fill(new, files)
        try:
            if target.exists():
                target.rename(old)
            new.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
