"""What must change in a folder for it to hold a bundle. Nothing is written here."""

import hashlib
import os
import stat
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from reac.errors import Diagnostic, Refusal
from reac.targets.base import File, Files
from reac.targets.bundle.evals import lists_nothing, merge_eval
from reac.targets.bundle.manifest import Manifest, TargetRecord, is_bundle_path

_MOVE = "move it away, rename the task, or compile into another folder"


@dataclass
class Plan:
    """`journal` is the manifest to keep while the changes are made, and `manifest` the one to end with."""

    journal: Manifest
    manifest: Manifest
    writes: dict[str, File] = field(default_factory=dict)
    removals: list[str] = field(default_factory=list)
    # Paths that are ours no longer. A killed compile may have removed the file and left its folder.
    vacated: list[str] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)


def plan_changes(folder: Path, old: Manifest, target: str, record: TargetRecord, files: Files) -> Plan:
    """`record` is what the target will own. Of its files, those not in `files` belong to kept tasks."""
    planner = _Planner(folder, old, target, record)
    planner.remove_stale()
    for path, file in files.items():
        planner.write(path, file)
    planner.merge_evals()
    planner.carry_unfinished(files)
    if planner.errors:
        raise Refusal(dict.fromkeys(planner.errors))
    return planner.finish()


class _Planner:
    def __init__(self, folder: Path, old: Manifest, target: str, record: TargetRecord) -> None:
        self.folder, self.old, self.record = folder, old, record
        self.before = old.targets.get(target, TargetRecord())
        others = {name: other for name, other in old.targets.items() if name != target}
        self.others = {path: name for name, other in others.items() for path in other.digests()}
        self.ours = {path: list(known) for path, known in old.unfinished.items() if path not in self.others}
        for path, known in self.before.digests().items():
            self.ours.setdefault(path, []).append(known)
        self.plan = Plan(Manifest(old.targets), Manifest({**others, target: record}))
        self.errors: list[Diagnostic] = []
        self.gone: set[str] = set()
        self._modes: dict[str, int | None] = {}

    def remove_stale(self) -> None:
        self.plan.vacated = sorted(self.ours.keys() - self.record.digests().keys())
        for path in self.plan.vacated:
            mode = None if self._blocker(path) else self._mode(path)
            if mode is not None and stat.S_ISREG(mode) and self._is_unedited(path):
                self.plan.removals.append(path)
                self.gone.add(path)
            elif mode is not None:
                message = "reac no longer writes this file, and leaves it because it was edited"
                self._warn(path, message, "delete it if unwanted")

    def write(self, path: str, file: File) -> None:
        problem = self._obstacle(path)
        mode = None if problem else self._file_mode(path)
        if mode is not None:
            if _file_digest(self.folder / path) == file.digest and (path in self.ours or not file.yields):
                if bool(mode & stat.S_IXUSR) == file.executable or os.name == "nt":
                    return
            elif path not in self.ours:
                problem = path, "reac did not write this file, and will not overwrite it", _MOVE
            elif not self._is_unedited(path):
                fix = "put the change in task.json, then delete this file and compile again"
                problem = path, "this file was edited since reac wrote it, and the edit would be lost", fix
        if problem is None:
            self.plan.writes[path] = file
        elif file.yields:
            self.record.files.pop(path, None)
        else:
            self._refuse(*problem)

    def merge_evals(self) -> None:
        before, wanted, unfinished = self.before.listed(), self.record.listed(), self.old.unfinished_evals
        for path in sorted({*before, *wanted, *unfinished} if before or wanted else ()):
            names = wanted.get(path, [])
            stale = {*before.get(path, ()), *unfinished.get(path, ())} - set(names)
            self.plan.journal.unfinished_evals[path] = sorted({*stale, *names})
            problem = self._obstacle(path)
            if problem is None:
                self._merge_eval(path, names, stale)
            elif names:
                self._refuse(*problem)

    def carry_unfinished(self, files: Files) -> None:
        """What a killed compile left of tasks that this one does not build is still to be mended."""
        kept = (self.others.keys() | self.record.digests().keys()) - files.keys()
        left = {path: known for path, known in self.old.unfinished.items() if path in kept}
        self.plan.manifest.unfinished = left
        if left:
            self._warn(
                min(left), "an interrupted compile may have left this file out of date", "compile its task again"
            )
        if not self.before.listed() and not self.record.listed():
            self.plan.manifest.unfinished_evals = self.old.unfinished_evals

    def finish(self) -> Plan:
        journal, wanted = self.plan.journal, self.record.digests()
        journal.unfinished = dict(self.old.unfinished)
        journal.unfinished_evals = self.old.unfinished_evals | journal.unfinished_evals
        for path in self.plan.writes.keys() & wanted.keys():
            journal.unfinished[path] = [*journal.unfinished.get(path, ()), wanted[path]]
        for path in set(self.plan.removals) & self.ours.keys():
            journal.unfinished.setdefault(path, [])
        return self.plan

    def _merge_eval(self, path: str, names: list[str], stale: set[str]) -> None:
        data = None if self._file_mode(path) is None else self._read(path)
        try:
            merged = merge_eval(data, names, stale)
        except ValueError as error:
            self._refuse(path, f"tasks cannot be added to this eval file: {error}", "make it valid UTF-8 TOML")
            return
        if merged is None:
            self.plan.vacated.append(path)
            if data is not None:
                self.plan.removals.append(path)
        elif merged != data:
            self.plan.writes[path] = File(merged)
            if not names and lists_nothing(merged):
                self._warn(path, "this eval now lists no task, which agent-env refuses", "delete it, or add one")

    def _obstacle(self, path: str) -> tuple[str, str, str] | None:
        """The place, the problem and the fix, if no regular file can be put at this path."""
        if not is_bundle_path(path):
            return path, "a bundle cannot hold a file of this name", "rename it"
        if path in self.others:
            return path, f"this file belongs to the {self.others[path]} target", "compile into another folder"
        if blocker := self._blocker(path):
            return blocker, "reac needs a folder here, and follows no link", _MOVE
        mode = self._mode(path)
        if mode is None or stat.S_ISREG(mode) or (stat.S_ISDIR(mode) and self._is_emptied(path)):
            return None
        return path, "reac needs a regular file here, and follows no link", _MOVE

    def _blocker(self, path: str) -> str | None:
        for parent in parents(path):
            mode = self._mode(parent)
            if mode is not None and not stat.S_ISDIR(mode) and parent not in self.gone:
                return parent
        return None

    def _is_emptied(self, path: str) -> bool:
        """Whether the folder holds only stale files of ours."""
        held = (place for place in (self.folder / path).rglob("*") if place.is_symlink() or not place.is_dir())
        return all(place.relative_to(self.folder).as_posix() in self.gone for place in held)

    def _is_unedited(self, path: str) -> bool:
        place = self.folder / path
        return _file_digest(place) in self.ours[path] or _digest_with_lf(place) in self.ours[path]

    def _mode(self, path: str) -> int | None:
        if path not in self._modes:
            try:
                self._modes[path] = os.lstat(os.path.join(self.folder, path)).st_mode
            except (FileNotFoundError, NotADirectoryError):
                self._modes[path] = None
        return self._modes[path]

    def _file_mode(self, path: str) -> int | None:
        mode = self._mode(path)
        return mode if mode is not None and stat.S_ISREG(mode) else None

    def _read(self, path: str) -> bytes:
        return (self.folder / path).read_bytes()

    def _warn(self, path: str, message: str, fix: str) -> None:
        self.plan.warnings.append(Diagnostic(message, str(self.folder / path), fix=fix, severity="warning"))

    def _refuse(self, path: str, message: str, fix: str) -> None:
        self.errors.append(Diagnostic(message, str(self.folder / path), fix=fix))


def parents(path: str) -> Iterator[str]:
    """The outermost first."""
    end = path.find("/")
    while end >= 0:
        yield path[:end]
        end = path.find("/", end + 1)


def digests(files: Mapping[str, File]) -> dict[str, str]:
    return {path: file.digest for path, file in files.items()}


def _file_digest(place: Path) -> str:
    with place.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _digest_with_lf(place: Path) -> str:
    """Git may have changed the line ends."""
    digest = hashlib.sha256()
    with place.open("rb") as file:
        while block := file.read(1 << 20):
            # A CRLF must not be split between two blocks.
            if block.endswith(b"\r") and file.peek(1).startswith(b"\n"):
                block += file.read(1)
            digest.update(block.replace(b"\r\n", b"\n"))
    return digest.hexdigest()
