"""A results file that is being written: by one run at a time, and whole after any interruption."""

import contextlib
import fcntl
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from reac.errors import ReacError
from reac.grading.rows import Row, RowReader


class ResultsFile:
    """The lock is the kernel's, on the file itself, so it ends with the process and leaves nothing behind."""

    def __init__(self, path: Path) -> None:
        if str(path) == "-" or (path.exists() and not path.is_file()):
            raise ReacError(f"results go to a regular file, which {path} is not; name one, such as results.jsonl")
        path.parent.mkdir(parents=True, exist_ok=True)
        self.path = path
        self._is_new = not os.path.lexists(path)
        self._file = _open_locked(path)

    def resume(self, keep: Callable[[Row], bool], visit: Callable[[Row], None] | None = None) -> None:
        """Drop a torn last line and the rows not to `keep`, and `visit` the rest. If `keep` raises, nothing changes."""
        reader = RowReader(self.path)
        is_dropping = False
        for row in reader:
            if not keep(row):
                is_dropping = True
            elif visit:
                visit(row)
        if is_dropping or not reader.is_appendable:
            self._rewrite(keep)

    def append(self, lines: bytes) -> None:
        self._file.write(lines)
        self._file.flush()

    def close(self) -> None:
        with self._file:
            os.fsync(self._file.fileno())
            if self._is_new and not os.fstat(self._file.fileno()).st_size:
                self.path.unlink(missing_ok=True)

    def _rewrite(self, keep: Callable[[Row], bool]) -> None:
        target = self.path.resolve()
        # The lock makes the name ours, and a fixed one lets this run clear what a killed one left.
        draft = target.with_name(f".{target.name}.reac-draft")
        draft.unlink(missing_ok=True)
        file = _open_locked(draft)
        try:
            shutil.copymode(target, draft)
            file.writelines(row.line.encode() + b"\n" for row in RowReader(self.path) if keep(row))
            file.flush()
            os.fsync(file.fileno())
            draft.replace(target)
            file, self._file = self._file, file
        finally:
            draft.unlink(missing_ok=True)
            file.close()


def _open_locked(path: Path) -> BinaryIO:
    while True:
        file = path.open("ab")
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            raise ReacError(f"another run is writing {path}; wait for it to end, or name another file") from None
        # The run that held the lock may have replaced or removed the file meanwhile.
        with contextlib.suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(file.fileno()), path.stat()):
                return file
        file.close()
