"""`.reac.json`: which files of a bundle are ours."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from reac.errors import ReacError

MANIFEST = ".reac.json"
FORMAT = 1
_FIX = "restore it, or compile into an empty folder"


@dataclass
class TaskRecord:
    """`place` is the task.json's path inside the suite folder that held it; tasks of one suite share `suite`."""

    files: dict[str, str] = field(default_factory=dict)
    evals: dict[str, list[str]] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    suite: str | None = None
    place: str | None = None


@dataclass
class TargetRecord:
    """`files` are those that the tasks share."""

    tasks: dict[str, TaskRecord] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    abstention: bool = False

    def digests(self) -> dict[str, str]:
        return self.files | {path: known for task in self.tasks.values() for path, known in task.files.items()}

    def listed(self) -> dict[str, list[str]]:
        """The names that we put in each eval file."""
        listed: dict[str, list[str]] = {}
        for task in self.tasks.values():
            for path, names in task.evals.items():
                listed.setdefault(path, []).extend(names)
        return listed


@dataclass
class Manifest:
    """`unfinished` has the other digests that files of ours may have while a compile runs, or after it was killed."""

    targets: dict[str, TargetRecord] = field(default_factory=dict)
    unfinished: dict[str, list[str]] = field(default_factory=dict)
    unfinished_evals: dict[str, list[str]] = field(default_factory=dict)

    def encode(self) -> bytes:
        fields = {key: value for key, value in asdict(self).items() if value}
        return json.dumps({"format": FORMAT, **fields}, indent=1, sort_keys=True).encode() + b"\n"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_bundle_path(path: str) -> bool:
    """Whether the path stays inside a bundle, and clear of its own and version control's records."""
    names = path.lower().split("/")
    is_reserved = names[0] in (".git", ".hg") or names[0].startswith(".reac")
    return not (is_reserved or {"", ".", ".."} & set(names) or re.search("[\0\ud800-\udc7f\udd00-\udfff]", path))


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise ReacError(f"{path} is not a regular file; {_FIX}")
    if not path.exists():
        return Manifest()
    try:
        raw = json.loads(path.read_bytes())
        if raw.pop("format") != FORMAT:
            raise ReacError(f"{path} is in another release's format; upgrade reac, or compile into an empty folder")
        targets = {name: _target_record(**record) for name, record in raw.pop("targets", {}).items()}
        manifest = Manifest(targets, **raw)
        strays = [name for name in _paths(manifest) if not is_bundle_path(name)]
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise ReacError(f"{path} is damaged, so reac cannot tell its files from yours; {_FIX}") from None
    if strays:
        raise ReacError(f"{path} names {strays[0]!a}, which is no file of a bundle; {_FIX}")
    return manifest


def _target_record(tasks: dict[str, Any], **fields: Any) -> TargetRecord:
    return TargetRecord({name: TaskRecord(**record) for name, record in tasks.items()}, **fields)


def _check_labels(record: TargetRecord) -> None:
    """Task names are written to eval files as they are."""
    names = [name for listed in record.listed().values() for name in listed]
    labels = [label for task in record.tasks.values() for label in (task.suite, task.place)]
    if not all(re.fullmatch("[a-z0-9-]+", name) for name in names) or not all(
        isinstance(x, str | None) for x in labels
    ):
        raise ValueError


def _paths(manifest: Manifest) -> list[str]:
    """Every path named. Raises TypeError where one has anything but strings for it."""
    tables = [manifest.unfinished, manifest.unfinished_evals]
    for record in manifest.targets.values():
        tables += [record.listed(), {path: [known] for path, known in record.digests().items()}]
        _check_labels(record)
    if not all(isinstance(v, list) and all(isinstance(s, str) for s in v) for t in tables for v in t.values()):
        raise TypeError
    return [path for table in tables for path in table]
