"""A state's files, ready to be put on another machine."""

import os
import stat
import tarfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from reac.errors import ReacError
from reac.states.served import ServedState
from reac.states.state import State
from reac.targets.base import File
from reac.task.model import is_under
from reac.validate.loading import LoadedTask

_BLOCK = 1 << 18


@dataclass(frozen=True)
class Entry:
    """`place` is where it lies on this machine, `status` its lstat, and `link` the relative path that it leads to."""

    path: str
    kind: Literal["file", "folder", "link"]
    place: str
    status: os.stat_result
    link: str = ""

    @property
    def size(self) -> int:
        return self.status.st_size if self.kind == "file" else 0


def state_entries(state: State) -> list[Entry]:
    """Everything in the state, parents first: empty folders, links and a database's `-wal` too.

    Sockets, FIFOs and the files whose bytes a capture did not keep are left out.
    """
    entries = list(_on_disk(state.folder))
    if isinstance(state, ServedState):
        files = [entry.path for entry in entries if entry.kind == "file" and not state.lacks_bytes(entry.path)]
        folders = {path[:end] for path in files for end, character in enumerate(path) if character == "/"}
        kept = {*files, *folders}
        entries = [entry for entry in entries if entry.path in kept]
    return sorted(entries, key=lambda entry: entry.path.split("/"))


def seed_entries(loaded: LoadedTask) -> list[Entry]:
    """Less the collected files, which are the grader's."""
    entries = state_entries(loaded.states.seed) if loaded.states.seed else []
    collected = loaded.task.collected_files
    return [entry for entry in entries if not any(is_under(entry.path, path) for path in collected)]


def unshippable(state: State) -> list[str]:
    """The files of which a capture kept only a view."""
    return [path for path in state.files(with_clutter=True) if state.lacks_bytes(path)]


def archive(entries: Sequence[Entry]) -> File:
    """A tar file that depends on the entries alone. It is not compressed, since zlib's releases differ."""

    def blocks() -> Iterator[bytes]:
        length = 0
        for entry in entries:
            for block in _member(entry):
                length += len(block)
                yield block
        ending = 2 * tarfile.BLOCKSIZE
        yield bytes(ending + -(length + ending) % tarfile.RECORDSIZE)

    return File(blocks)


def _member(entry: Entry) -> Iterator[bytes]:
    mode = 0o644 if entry.kind == "file" and not entry.status.st_mode & stat.S_IXUSR else 0o755
    yield _header(entry.path, entry.kind, mode, entry.size, entry.link)
    if entry.kind == "file":
        yield from _content(entry)
        yield bytes(-entry.size % tarfile.BLOCKSIZE)


@lru_cache(maxsize=1 << 16)
def _header(path: str, kind: str, mode: int, size: int, link: str) -> bytes:
    """tarfile can only push a member into a file, so it is asked for the header alone. States share most of theirs."""
    info = tarfile.TarInfo(path)
    info.type = {"file": tarfile.REGTYPE, "folder": tarfile.DIRTYPE, "link": tarfile.SYMTYPE}[kind]
    info.mode, info.size, info.linkname = mode, size, link
    return info.tobuf(tarfile.PAX_FORMAT, "utf-8", "surrogateescape")


def _content(entry: Entry) -> Iterator[bytes]:
    """A file must stay as it was listed: its header gives its size, and its digest may have been taken already."""
    with open(entry.place, "rb", buffering=0) as file:
        while block := file.read(_BLOCK):
            yield block
        now = os.fstat(file.fileno())
    if (now.st_size, now.st_mtime_ns) != (entry.status.st_size, entry.status.st_mtime_ns):
        raise ReacError(f"{entry.place} changed while it was being packed; close what writes to it, and compile again")


def _on_disk(home: Path) -> Iterator[Entry]:
    folders = [("", str(home))]
    for prefix, folder in folders:
        with os.scandir(folder) as scan:
            listed = list(scan)
        for found in listed:
            path, status = prefix + _as_utf8(found.name), found.stat(follow_symlinks=False)
            if stat.S_ISLNK(status.st_mode):
                yield Entry(path, "link", found.path, status, _as_utf8(_link_target(Path(found.path), home)))
            elif stat.S_ISDIR(status.st_mode):
                folders.append((f"{path}/", found.path))
                yield Entry(path, "folder", found.path, status)
            elif stat.S_ISREG(status.st_mode):
                yield Entry(path, "file", found.path, status)


def _as_utf8(name: str) -> str:
    """Whatever the locale."""
    return os.fsencode(name).decode(errors="surrogateescape")


def _link_target(link: Path, home: Path) -> str:
    """An absolute link into the home is made relative, so that it still leads there when the home moves."""
    target = os.readlink(link)
    real = Path(os.path.realpath(link))
    return os.path.relpath(real, link.parent) if os.path.isabs(target) and real.is_relative_to(home) else target
