"""A compiled suite as a reward function, for trainers."""

import os
import zlib
from pathlib import Path
from typing import Any

from reac.errors import ReacError
from reac.files import StrPath
from reac.grading.worker import load_verifier
from reac.targets.bundle.manifest import MANIFEST, digest, read_manifest
from reac.task.problems import quote, suggestion


class Rewards:
    """The verifiers of a bundle, as `rewards(task, home, reply=None) -> float`.

    It holds their source, so it can be pickled for workers that cannot see the folder, and it can be shared by threads.
    A task with `collect` is refused unless `collected` says that its collect.py runs on every home before grading.
    """

    def __init__(self, folder: StrPath, *, collected: bool = False) -> None:
        # By task: the digest of its verify.py, and its compressed source.
        self._verifiers: dict[str, tuple[str, bytes]] = {}
        self._uncollected: set[str] = set()
        for target in read_manifest(Path(folder)).targets.values():
            for name, record in target.tasks.items():
                paths = {os.path.basename(path): Path(folder, path) for path in record.files}
                if "verify.py" in paths:
                    source = _read(paths["verify.py"])
                    self._verifiers[name] = digest(source), zlib.compress(source, 1)
                if "collect.py" in paths and not collected:
                    self._uncollected.add(name)
        if not self._verifiers:
            message = f"{folder} is not a bundle whose {MANIFEST} lists a verify.py"
            raise ReacError(f"{message}; write one with `reac compile TASKS --target verifier -o DIR`")

    @property
    def tasks(self) -> list[str]:
        return sorted(self._verifiers)

    def __call__(self, task: str, home: StrPath, reply: str | None = None) -> float:
        """The score, from 0 to 1. `task` may also be a variant's name. The outcome is taken from the reply."""
        return float(self.result(task, home, reply)["score"])

    def result(self, task: str, home: StrPath, reply: str | None = None) -> dict[str, Any]:
        """verify.py's whole result, with a row for each check."""
        name = self._name_of(task)
        if name in self._uncollected:
            message = f"{name} grades live state, and without its collect.py the agent could write that itself"
            raise ReacError(f"{message}; run it before grading, and pass collected=True")
        if not os.path.isdir(home):
            return _without_home(name, home)
        source_digest, compressed = self._verifiers[name]
        grade = load_verifier(zlib.decompress(compressed).decode(), source_digest)
        return grade(os.fspath(home), "auto", reply)

    def _name_of(self, task: str) -> str:
        """A variant is named TASK--STYLE."""
        name = task
        while name not in self._verifiers:
            name, dashes, _ = name.rpartition("--")
            if not dashes:
                raise ReacError(f"the bundle has no task {quote(task)}; {suggestion(task, self._verifiers)}")
        return name


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ReacError(f"{path}: {error.strerror}; compile the bundle again") from None


def _without_home(task: str, home: StrPath) -> dict[str, Any]:
    """An agent may remove its home. A worker that cannot see the homes at all must not score them all 0."""
    around = os.path.dirname(os.path.abspath(home))
    if not os.fspath(home) or not os.path.isdir(around):
        raise ReacError(f"cannot see the home {quote(os.fspath(home))}, or the folder around it; give its path here")
    row = {"id": "home", "result": False, "reason": "missing", "description": "the home is not a folder"}
    return {"task": task, "passed": False, "score": 0.0, "checks": [row]}
