"""A state's files, ready to be put on another machine."""

import io
import os
import stat
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from reac.errors import ReacError
from reac.runtime.failure import Fail
from reac.states.served import ServedState
from reac.states.state import State


@dataclass(frozen=True)
class Entry:
    """`data` is a file's bytes, or the relative path that a link leads to."""

    path: str
    kind: Literal["file", "folder", "link"]
    data: bytes = b""
    executable: bool = False


def state_entries(state: State) -> list[Entry]:
    """Everything in the state, parents first: empty folders, links and a database's `-wal` too.

    Sockets, FIFOs and the files whose bytes a capture did not keep are left out.
    """
    try:
        entries = _served(state) if isinstance(state, ServedState) else _on_disk(state.folder)
        return sorted(entries, key=lambda entry: entry.path.split("/"))
    except Fail as failure:
        raise ReacError(f"a file of the capture {failure.description}; capture again") from None


def archive(entries: list[Entry]) -> bytes:
    """A tar file that depends on the entries alone. It is not compressed, since zlib's releases differ."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.PAX_FORMAT, encoding="utf-8") as tar:
        for entry in entries:
            info = tarfile.TarInfo(entry.path)
            info.mode = 0o755 if entry.executable or entry.kind != "file" else 0o644
            if entry.kind == "file":
                info.size = len(entry.data)
            elif entry.kind == "link":
                info.type, info.linkname = tarfile.SYMTYPE, entry.data.decode(errors="surrogateescape")
            else:
                info.type = tarfile.DIRTYPE
            tar.addfile(info, io.BytesIO(entry.data))
    return buffer.getvalue()


def _served(state: ServedState) -> set[Entry]:
    paths = [path for path in state.files(with_clutter=True) if not state.lacks_bytes(path)]
    folders = {path[:end] for path in paths for end, character in enumerate(path) if character == "/"}
    return {Entry(path, "folder") for path in folders} | {Entry(p, "file", state.data(p) or b"") for p in paths}


def _on_disk(home: Path) -> Iterator[Entry]:
    folders = [home]
    for folder in folders:
        for place in folder.iterdir():
            path = os.fsencode(place.relative_to(home).as_posix()).decode(errors="surrogateescape")
            mode = place.lstat().st_mode
            if stat.S_ISLNK(mode):
                yield Entry(path, "link", os.fsencode(_link_target(place, home)))
            elif stat.S_ISDIR(mode):
                folders.append(place)
                yield Entry(path, "folder")
            elif stat.S_ISREG(mode):
                yield Entry(path, "file", place.read_bytes(), bool(mode & stat.S_IXUSR))


def _link_target(link: Path, home: Path) -> str:
    """An absolute link into the home is made relative, so that it still leads there when the home moves."""
    target = os.readlink(link)
    real = Path(os.path.realpath(link))
    return os.path.relpath(real, link.parent) if os.path.isabs(target) and real.is_relative_to(home) else target
