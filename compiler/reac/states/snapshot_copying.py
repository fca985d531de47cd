"""Copying a home that may be in use: each file as it was at one moment, with its mode, and links as links."""

import filecmp
import os
import shutil
import sqlite3
import stat
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from reac.errors import ReacError
from reac.formats.registry import LOG_SUFFIXES
from reac.formats.sqlite.reader.database import SQLITE_MAGIC

# How long a file that keeps changing is tried.
FILE_SECONDS = 1
DATABASE_SECONDS = 20

_SIDE_SUFFIXES = (*LOG_SUFFIXES, "-shm")
_WAL_HEADER_SIZE = 32
# A journal with this ending names a super-journal, which rolling the copy back would delete.
_SHARED_JOURNAL_END = b"\xd9\xd5\x05\xf9\x20\xa1\x63\xd7"
_SPECIAL_FILES = {stat.S_IFSOCK: "a socket", stat.S_IFIFO: "a named pipe"}


@dataclass(frozen=True)
class LeftOut:
    """A file or a whole folder that a copy lacks."""

    path: str
    reason: str


class HomeCopier:
    """`objection` gives the reason to leave a path out, or None. With `merges_logs` a database becomes one file."""

    def __init__(
        self, home: Path, objection: Callable[[str], str | None] = lambda path: None, *, merges_logs: bool = False
    ) -> None:
        self.home = home
        self._objection = objection
        self._merges_logs = merges_logs
        self.files = 0
        self.size = 0
        self.databases: list[str] = []
        self.links: dict[str, str] = {}
        self.left_out: list[LeftOut] = []
        self.unsettled: list[str] = []

    def copy_to(self, target: Path) -> None:
        target.mkdir()
        folders = [("", sorted(os.listdir(self.home)))]
        for folder, names in folders:
            merged: set[str] = set()
            for name in names:
                path = f"{folder}/{name}" if folder else name
                # In order of name, a database comes before its logs.
                if name in merged:
                    continue
                inner = self._copy(path, target / path)
                if inner is not None:
                    folders.append((path, inner))
                elif self.databases[-1:] == [path]:
                    merged.update(name + suffix for suffix in _SIDE_SUFFIXES)
        # Last, since a folder may be closed to writing.
        for folder, _ in reversed(folders[1:]):
            if (self.home / folder).is_dir():
                shutil.copymode(self.home / folder, target / folder)

    def _copy(self, path: str, target: Path) -> list[str] | None:
        """Copy one entry, or note why it was left out. Returns the names in it, if it is a folder."""
        if reason := self._objection(path):
            self.left_out.append(LeftOut(path, reason))
            return None
        try:
            return self._copy_entry(path, self.home / path, target)
        except (FileNotFoundError, PermissionError) as error:
            target.unlink(missing_ok=True)
            reason = "cannot be read" if isinstance(error, PermissionError) else "was deleted meanwhile"
            self.left_out.append(LeftOut(path, reason))
            return None

    def _copy_entry(self, path: str, source: Path, target: Path) -> list[str] | None:
        kind = stat.S_IFMT(source.lstat().st_mode)
        if kind == stat.S_IFDIR:
            names = sorted(os.listdir(source))
            target.mkdir()
            return names
        if kind == stat.S_IFLNK:
            self.links[path] = os.readlink(source)
            target.symlink_to(self.links[path])
        elif kind == stat.S_IFREG:
            self._copy_file(path, source, target)
        else:
            self.left_out.append(LeftOut(path, _SPECIAL_FILES.get(kind, "a device")))
        return None

    def _copy_file(self, path: str, source: Path, target: Path) -> None:
        if self._merges_logs and _start_of(source, len(SQLITE_MAGIC)) == SQLITE_MAGIC:
            _copy_database(source, target)
            self.databases.append(path)
        elif not _keep_trying(FILE_SECONDS, lambda: _copy_if_still(source, target)):
            self.unsettled.append(path)
        shutil.copystat(source, target)
        self.files += 1
        self.size += target.stat().st_size


def _keep_trying(seconds: float, attempt: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + seconds
    while not attempt():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _copy_if_still(source: Path, target: Path) -> bool:
    before = source.stat()
    shutil.copyfile(source, target)
    after = source.stat()
    return all(getattr(before, field) == getattr(after, field) for field in ("st_ino", "st_size", "st_mtime_ns"))


def _copy_database(source: Path, target: Path) -> None:
    """Copying its files is tried first, since that needs no lock: a running browser keeps its databases locked."""

    def attempt() -> bool:
        return _copy_with_logs(source, target) or _back_up(source, target)

    if not _keep_trying(DATABASE_SECONDS, attempt):
        raise ReacError(
            f"{source}: the database was locked and being written for {DATABASE_SECONDS} s; "
            "try again when its application is quiet, or leave it out with --skip"
        )


def _copy_with_logs(source: Path, target: Path) -> bool:
    """Copy a database and its logs as a crash would leave them, and have SQLite recover what was committed.

    False if they changed meanwhile. A write-ahead log may grow, since any prefix of one is sound, but not start anew.
    """
    _remove_logs(target)
    wal, journal = _beside(source, "-wal"), _beside(source, "-journal")
    header = _start_of(wal, _WAL_HEADER_SIZE)
    shutil.copyfile(source, target)
    logs = [suffix for suffix in LOG_SUFFIXES if _start_of(_beside(source, suffix), 1)]
    try:
        for suffix in logs:
            shutil.copyfile(_beside(source, suffix), _beside(target, suffix))
        filecmp.clear_cache()
        if not filecmp.cmp(source, target, shallow=False) or _start_of(wal, _WAL_HEADER_SIZE) != header:
            return False
        if "-journal" in logs and not _is_sound_journal(journal, _beside(target, "-journal")):
            return False
    except FileNotFoundError:
        return False
    if logs:
        _recover(source, target)
    return True


def _is_sound_journal(journal: Path, copy: Path) -> bool:
    with copy.open("rb") as file:
        file.seek(max(0, copy.stat().st_size - len(_SHARED_JOURNAL_END)))
        return file.read() != _SHARED_JOURNAL_END and filecmp.cmp(journal, copy, shallow=False)


def _recover(source: Path, copy: Path) -> None:
    """Reading the copy rolls its journal back, and a checkpoint takes in its write-ahead log."""
    try:
        with closing(sqlite3.connect(copy)) as database:
            database.execute("PRAGMA schema_version")
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        raise ReacError(f"{source}: the database is damaged ({error}); leave it out with --skip") from None
    _remove_logs(copy)


def _back_up(source: Path, target: Path) -> bool:
    """For a database that is never still. False if it is locked."""
    _remove_logs(target)
    target.unlink()
    try:
        with closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True, timeout=0.1)) as database:
            # With a read lock held, the backup neither waits nor starts again.
            database.execute("BEGIN")
            database.execute("PRAGMA schema_version")
            with closing(sqlite3.connect(target)) as copy:
                database.backup(copy)
    except sqlite3.Error:
        return False
    return True


def _beside(database: Path, suffix: str) -> Path:
    return Path(f"{database}{suffix}")


def _remove_logs(database: Path) -> None:
    for suffix in _SIDE_SUFFIXES:
        _beside(database, suffix).unlink(missing_ok=True)


def _start_of(path: Path, size: int) -> bytes:
    """Empty if there is no such file."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(size)
    except FileNotFoundError:
        return b""
