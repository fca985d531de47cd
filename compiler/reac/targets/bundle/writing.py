"""Carrying out a plan, so that a failure changes nothing and a kill leaves what the next compile mends.

New files are first written in full to a staging folder. The manifest is then replaced by a journal, which owns both
versions of each file; the files are renamed into place; and the final manifest goes last.
"""

import contextlib
import functools
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from reac.errors import ReacError
from reac.targets.base import File
from reac.targets.bundle.manifest import MANIFEST
from reac.targets.bundle.planning import Plan, parents
from reac.targets.bundle.staging import Staging


@contextlib.contextmanager
def locked(folder: Path, *, create: bool) -> Iterator[None]:
    """Keep other compiles out of the folder. One that we made is removed again if it stays empty."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise ReacError(f"{folder} is not a folder; give -o a folder, new or existing")
    with contextlib.ExitStack() as stack:
        if create:
            for missing in reversed([place for place in (folder, *folder.parents) if not place.exists()]):
                missing.mkdir(exist_ok=True)
                stack.callback(_remove_if_empty, missing)
        if sys.platform != "win32" and folder.is_dir():
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            # Some network file systems have no locks.
            with contextlib.suppress(OSError):
                fcntl.flock(descriptor, fcntl.LOCK_EX if create else fcntl.LOCK_SH)
        yield


def apply_plan(plan: Plan, staging: Staging) -> None:
    manifest, place = plan.manifest.encode(), staging.bundle / MANIFEST
    is_recorded = place.is_file() and place.read_bytes() == manifest
    if is_recorded and not plan.writes and not plan.removals:
        return
    staged = {path: staging.stage(path, file) for path, file in plan.writes.items()}
    journal = staging.stage(MANIFEST, File(plan.journal.encode()))
    final = staging.stage(MANIFEST, File(manifest))
    transaction = _Transaction(staging)
    try:
        transaction.put(MANIFEST, journal)
        for path in plan.removals:
            transaction.remove(path)
        for path, source in staged.items():
            transaction.put(path, source)
        transaction.prune(plan.vacated)
        transaction.put(MANIFEST, final)
    except BaseException:
        transaction.roll_back()
        raise


class _Transaction:
    """Each undo is noted before its change is made, since an interrupt may come between the two."""

    def __init__(self, staging: Staging) -> None:
        self.folder, self.staging = staging.bundle, staging
        self.undo: list[Callable[[], object]] = []
        self.folders: set[str] = set()

    def put(self, path: str, source: Path) -> None:
        place = self.folder / path
        for parent in parents(path):
            if parent not in self.folders and not (self.folder / parent).is_dir():
                self.undo.append((self.folder / parent).rmdir)
                (self.folder / parent).mkdir()
            self.folders.add(parent)
        if place.is_file():
            self._back_up(place, source)
        else:
            if place.is_dir():
                self.remove(path)
            self.undo.append(place.unlink)
        os.replace(source, place)

    def remove(self, path: str) -> None:
        backup = self.staging.spare_name()
        self.undo.append(functools.partial(os.replace, backup, self.folder / path))
        os.replace(self.folder / path, backup)

    def prune(self, paths: list[str]) -> None:
        """Remove the folders that these files left empty, which agent-env would refuse."""
        for parent in sorted({parent for path in paths for parent in parents(path)}, reverse=True):
            place = self.folder / parent
            is_linked = any((self.folder / step).is_symlink() for step in (*parents(parent), parent))
            if not is_linked and place.is_dir() and not os.listdir(place):
                self.remove(parent)

    def roll_back(self) -> None:
        """If a step cannot be undone the journal stays, for the next compile to mend."""
        with contextlib.suppress(OSError):
            for undo in reversed(self.undo):
                with contextlib.suppress(FileNotFoundError):
                    undo()

    def _back_up(self, place: Path, successor: Path) -> None:
        backup = self.staging.spare_name()
        shutil.copy2(place, backup)
        if not (place.stat().st_mode ^ successor.stat().st_mode) & 0o100:
            shutil.copymode(place, successor)
        self.undo.append(functools.partial(os.replace, backup, place))


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
