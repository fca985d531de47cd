"""Carries the graded files from the agent's container to the verifier's.

Harbor's own copy leaves out FIFOs and most links, and a file that is left out would pass as deleted.
"""

from __future__ import annotations

import os
import shutil
import stat
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

# A verifier reads no more than the size of a larger file.
CONTENT_LIMIT = 2 << 30
LINK_LIMIT = 40
DATABASE_LOGS = ("-wal", "-shm", "-journal")
SYSTEM_FOLDERS = ("/proc", "/sys", "/dev", "/reac")


def is_under(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def is_there(place: str) -> bool:
    """Unlike lexists, it does not take a place that cannot be reached for one that is empty."""
    try:
        os.lstat(place)
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def way_to(path: str) -> Iterator[str]:
    """Every folder and link that opening the path goes through, and then where it ends."""
    names, real, links = path.split("/"), "/", 0
    while names and links <= LINK_LIMIT:
        real = os.path.normpath(os.path.join(real, names.pop(0)))
        yield real
        if os.path.islink(real):
            target = os.readlink(real)
            names[:0] = target.split("/")
            real = "/" if target.startswith("/") else os.path.dirname(real)
            links += 1


def places_read(home: str, paths: list[str]) -> list[str]:
    """All that a check on one of these paths may look at."""

    def is_graded(place: str) -> bool:
        return is_under(place, home) and not any(is_under(place, folder) for folder in SYSTEM_FOLDERS)

    found: set[str] = set()
    seen: set[str] = set()
    waiting = [os.path.join(home, path) for path in paths]
    while waiting:
        way = list(way_to(waiting.pop()))
        found.update(place for place in way if is_graded(place) and is_there(place))
        real = way[-1]
        if real in seen or real not in found:
            continue
        seen.add(real)
        if os.path.isfile(real):
            waiting += [real + suffix for suffix in DATABASE_LOGS]
        elif os.path.isdir(real):
            for entry in os.scandir(real):
                # Listing a folder does not follow a link to another.
                if entry.is_symlink() and os.path.isdir(entry.path):
                    found.add(entry.path)
                else:
                    waiting.append(entry.path)
    return sorted(found)


def add_place(archive: tarfile.TarFile, place: str) -> None:
    member, status = tarfile.TarInfo("." + place), os.lstat(place)
    member.mode = 0o755 if status.st_mode & stat.S_IXUSR else 0o644
    with tempfile.SpooledTemporaryFile(1 << 24) as content:
        if stat.S_ISLNK(status.st_mode):
            member.type, member.linkname = tarfile.SYMTYPE, os.readlink(place)
        elif stat.S_ISDIR(status.st_mode):
            member.type, member.mode = tarfile.DIRTYPE, 0o755
        elif not stat.S_ISREG(status.st_mode):
            member.type = tarfile.FIFOTYPE
        elif status.st_size > CONTENT_LIMIT:
            member.pax_headers = {"REAC.size": str(status.st_size)}
        else:
            # Copied first, as tar needs the size in advance and an application may still be writing.
            with open(os.open(place, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
                shutil.copyfileobj(file, content)
            member.size = content.tell()
            content.seek(0)
        archive.addfile(member, content)


def pack(home: str, paths: list[str], target: str) -> None:
    """The archive appears whole or not at all."""
    with tarfile.open(target + ".part", "w:gz", compresslevel=1) as archive:
        for place in places_read(home, paths):
            try:
                add_place(archive, place)
            except FileNotFoundError:
                continue
    os.rename(target + ".part", target)


def leads_into(target: str, home: str) -> bool:
    """Whether a link's target is an absolute path in the home."""
    return os.path.isabs(target) and is_under(os.path.normpath("/" + target.lstrip("/")), home)


def unpack(source: Path, root: str, home: str) -> None:
    """Lay the files out under `root`, which stands for `/`, also in links into the home."""
    root = os.path.realpath(root)
    with tarfile.open(source) as archive:
        for member in archive:
            place = os.path.normpath(os.path.join(root, member.name))
            if not is_under(place, root) or os.path.realpath(place) != place:
                raise tarfile.TarError(f"{member.name} is out of place")
            if member.isdir():
                os.makedirs(place, exist_ok=True)
            elif member.issym():
                os.symlink(root + member.linkname if leads_into(member.linkname, home) else member.linkname, place)
            elif member.isreg():
                with open(place, "xb") as file:
                    content = archive.extractfile(member)
                    assert content is not None
                    shutil.copyfileobj(content, file)
                    file.truncate(int(member.pax_headers.get("REAC.size", member.size)))
                os.chmod(place, member.mode)
            else:
                os.mkfifo(place)
