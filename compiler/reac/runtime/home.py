"""The folder that is graded. Nothing outside it is read, and nothing in it is written."""

from __future__ import annotations

import os
import stat
from typing import Any, BinaryIO, Callable

from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT, STREAM_LIMIT


def open_without_waiting(name: Any, flags: int) -> int:
    """A pipe that is put in a file's place at the last moment would wait for a writer."""
    return os.open(name, flags | getattr(os, "O_NONBLOCK", 0))


class Home:
    """The graded folder. Paths are bytes, so that the locale does not matter."""

    # Whether it shows which files are executable, and which are links.
    has_modes = True

    def __init__(self, folder: Any, reply: str | None = None) -> None:
        self.root = os.path.join(os.path.realpath(os.fsencode(folder)), b"")
        if not folder or not os.path.isdir(self.root):
            raise NotADirectoryError(f"the home is not a folder: {folder}")
        self.reply = reply
        self.reads: dict[Any, Any] = {}
        # Other names for files, and the credit in proportion that checks have earned.
        self.aliases: dict[str, str] = {}
        self.credits: dict[str, float] = {}
        # The real path of each regular file that a listing has shown, and that is no link.
        self.plain_files: dict[str, bytes] = {}
        self.closers: list[Callable[[], Any]] = []

    def locate(self, path: str) -> tuple[bytes, int]:
        """The real path and its type; 0 if nothing is there."""
        path = self.aliases.get(path, path)
        if path in self.plain_files:
            return self.plain_files[path], stat.S_IFREG
        real = self.root
        try:
            for name in path.encode(errors="surrogateescape").split(b"/"):
                real = os.path.join(real, name)
                try:
                    mode = os.lstat(real).st_mode
                except (FileNotFoundError, NotADirectoryError):
                    return real, 0
                if stat.S_ISLNK(mode):
                    mode, real = os.stat(real).st_mode, os.path.realpath(real)
                    if not os.path.join(real, b"").startswith(self.root):
                        raise Fail("unreadable", "is behind a link out of the home")
        except OSError:
            raise Fail("unreadable", "is behind a broken link or a closed folder") from None
        return real, stat.S_IFMT(mode)

    def find(self, path: str) -> bytes | None:
        real, kind = self.locate(path)
        if kind not in (0, stat.S_IFREG):
            raise Fail("unreadable", "is not a regular file")
        return real if kind else None

    def open(self, path: str) -> BinaryIO | None:
        real = self.find(path)
        if real is None:
            return None
        try:
            file = open(real, "rb", opener=open_without_waiting)  # noqa: SIM115
        except OSError:
            raise Fail("unreadable", "cannot be opened") from None
        self.closers.append(file.close)
        if os.fstat(file.fileno()).st_size > STREAM_LIMIT:
            raise Fail("limit", "is over the limit of 2 GiB")
        return file

    def alias(self, name: str, path: str) -> None:
        self.aliases[name] = path

    def is_link(self, path: str) -> bool:
        path = self.aliases.get(path, path)
        return path not in self.plain_files and os.path.islink(self.root + path.encode(errors="surrogateescape"))

    def lacks_bytes(self, path: str) -> bool:
        return False

    def once(self, read: Callable[[Any], Any]) -> Any:
        """What `read` gives, or its failure, for every check that asks."""
        if read not in self.reads:
            try:
                self.reads[read] = read(self)
            except Fail as failure:
                self.reads[read] = failure
        if isinstance(self.reads[read], Fail):
            raise self.reads[read]
        return self.reads[read]

    def close(self, keep: int = 0) -> None:
        while len(self.closers) > keep:
            self.closers.pop()()


def within_limit(file: BinaryIO) -> BinaryIO:
    if file.seek(0, 2) > FILE_LIMIT:
        raise Fail("limit", "is over the limit of 64 MiB")
    file.seek(0)
    return file


def whole_file(file: BinaryIO) -> bytes:
    return within_limit(file).read()
