"""Carrying out a plan, so that a failure changes nothing and a kill leaves what the next compile mends.

New files are first written in full to a staging folder. The manifest is then replaced by a journal, which owns both
versions of each file; the files are renamed into place; and the final manifest goes last.
"""

import contextlib
import functools
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType

from reac.errors import ReacError
from reac.targets.base import File
from reac.targets.bundle.manifest import MANIFEST
from reac.targets.bundle.planning import Plan, parents

STAGING = ".reac-staging"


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


def apply_plan(folder: Path, plan: Plan) -> None:
    staging, manifest = folder / STAGING, plan.manifest.encode()
    _clear(staging)
    is_recorded = (folder / MANIFEST).is_file() and (folder / MANIFEST).read_bytes() == manifest
    if is_recorded and not plan.writes and not plan.removals:
        return
    with _terminating_by_exception():
        transaction = _Transaction(folder)
        try:
            staging.mkdir()
            staged = {path: transaction.stage(file) for path, file in plan.writes.items()}
            journal, final = transaction.stage(File(plan.journal.encode())), transaction.stage(File(manifest))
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
        finally:
            shutil.rmtree(staging, ignore_errors=True)


class _Transaction:
    """Each undo is noted before its change is made, since an interrupt may come between the two."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.undo: list[Callable[[], object]] = []
        self.folders: set[str] = set()
        self.count = 0

    def stage(self, file: File) -> Path:
        place = self._spare_name()
        opener = functools.partial(os.open, mode=0o777 if file.executable else 0o666)
        with open(place, "xb", buffering=1 << 18, opener=opener) as stream:
            stream.writelines(file.blocks())
        return place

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
        backup = self._spare_name()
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
        backup = self._spare_name()
        shutil.copy2(place, backup)
        if not (place.stat().st_mode ^ successor.stat().st_mode) & 0o100:
            shutil.copymode(place, successor)
        self.undo.append(functools.partial(os.replace, backup, place))

    def _spare_name(self) -> Path:
        self.count += 1
        return self.folder / STAGING / str(self.count)


@contextlib.contextmanager
def _terminating_by_exception() -> Iterator[None]:
    """Let SIGTERM roll back, as Ctrl-C does."""

    def terminate(number: int, frame: FrameType | None) -> None:
        raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    is_ours = is_main and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    if is_ours:
        signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        if is_ours:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _clear(staging: Path) -> None:
    if staging.is_symlink() or staging.is_file():
        staging.unlink()
    elif staging.exists():
        shutil.rmtree(staging)


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
