"""Grading real files: the compiled verifier, run in this process on a private copy of the end state."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from reac.emit.verifier import emit_verifiers
from reac.errors import ReacError
from reac.mutants.mutant import Mutant
from reac.reference.evaluate import CheckResult
from reac.states.overlay import Content, EditedView, write_content
from reac.states.state import State
from reac.task.model import Task


class Scratch:
    def __init__(self, task: Task, end: State, reply: str | None, folder: Path) -> None:
        self.task, self.reply = task, reply
        self.home, self.aside = folder / "another home", folder / "aside"
        self.aside.mkdir()
        self._copy(end.folder, "")
        namespace: dict[str, Any] = {"__name__": "verify"}
        exec(compile(emit_verifiers([task], formatted=False)[0], "verify.py", "exec"), namespace)
        self._grade = namespace["grade"]

    def failures(self, mutant: Mutant) -> list[CheckResult]:
        with self._changed(mutant.files):
            try:
                result = self._grade(str(self.home), self.task.expect, self.reply)
            except Exception as error:
                # A crash is neither a catch nor a pass.
                message = f"verify.py crashed on {mutant.id} ({type(error).__name__}: {error}); this is a bug in reac"
                raise ReacError(message) from error
        return [row for row in result["checks"] if not row["result"]]

    def _copy(self, source: Path, path: str) -> None:
        """With new times, and with links that lead to the same place in the copy."""
        origin, copy = source / path, self.home / path
        if origin.is_symlink():
            target = Path(os.path.realpath(origin))
            is_pinned = origin.readlink().is_absolute() and target.is_relative_to(source)
            copy.symlink_to(self.home / target.relative_to(source) if is_pinned else origin.readlink())
        elif origin.is_dir():
            copy.mkdir()
            for name in os.listdir(origin) if os.access(origin, os.R_OK | os.X_OK) else ():
                self._copy(source, f"{path}/{name}" if path else name)
        elif origin.is_file() and os.access(origin, os.R_OK):
            shutil.copyfile(origin, copy)
            copy.chmod(0o755 if origin.stat().st_mode & 0o100 else 0o644)
        else:
            copy.touch()

    @contextmanager
    def _changed(self, files: Mapping[str, Content]) -> Iterator[None]:
        moved: dict[Path, Path] = {}
        made: list[Path] = []
        try:
            for path, content in sorted(files.items()):
                place = self.home / path
                if not Path(os.path.realpath(place.parent)).is_relative_to(os.path.realpath(self.home)):
                    continue  # Nothing is written through a link out of the copy.
                if any(os.path.lexists(parent) and not parent.is_dir() for parent in place.parents):
                    continue
                if os.path.lexists(place):
                    moved[place] = place.rename(self.aside / str(len(moved)))
                if content is not None:
                    made += [each for each in reversed((place, *place.parents)) if not os.path.lexists(each)]
                    assert not isinstance(content, EditedView)
                    write_content(place, content, like=moved.get(place, place))
            yield
        finally:
            for place in reversed(made):
                if os.path.lexists(place):
                    (os.rmdir if place.is_dir() and not place.is_symlink() else os.remove)(place)
            for place, kept in reversed(moved.items()):
                kept.rename(place)
