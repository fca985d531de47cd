"""The folder in which a bundle's new files are written in full, before any is put in its place."""

import contextlib
import functools
import os
import shutil
import signal
import threading
from collections.abc import Iterator
from pathlib import Path
from types import FrameType

from reac.targets.base import File, Files

STAGING = ".reac-staging"


class Staging:
    def __init__(self, bundle: Path) -> None:
        self.bundle = bundle
        self._count = 0
        self._written_early: dict[str, Path] = {}

    def write_early(self, files: Files) -> None:
        """A stream that the bundle lacks must be written anyway, and its digest then needs no pass of its own."""
        for path, file in files.items():
            if not isinstance(file.content, bytes) and not os.path.lexists(self.bundle / path):
                self._written_early[path] = self.stage(path, file)

    def stage(self, path: str, file: File) -> Path:
        """Where the file lies that is to go to `path`."""
        if path in self._written_early:
            return self._written_early.pop(path)
        place = self.spare_name()
        opener = functools.partial(os.open, mode=0o777 if file.executable else 0o666)
        with open(place, "xb", buffering=1 << 18, opener=opener) as stream:
            file.write_to(stream)
        return place

    def spare_name(self) -> Path:
        if not self._count:
            (self.bundle / STAGING).mkdir()
        self._count += 1
        return self.bundle / STAGING / str(self._count)


@contextlib.contextmanager
def staging_in(bundle: Path) -> Iterator[Staging]:
    _clear(bundle / STAGING)
    with _terminating_by_exception():
        try:
            yield Staging(bundle)
        finally:
            shutil.rmtree(bundle / STAGING, ignore_errors=True)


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
