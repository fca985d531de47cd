"""What a home holds, by digest: the quick way to tell that two files, or two homes, are the same."""

import hashlib
import os
import stat
from collections.abc import Callable, Container
from typing import Literal, NamedTuple

from reac.formats.registry import LOG_SUFFIXES
from reac.runtime.limits import DEPTH_LIMIT, LISTING_LIMIT, STREAM_LIMIT

_CHUNK = 1 << 16


class Item(NamedTuple):
    """A `folder` is an empty one. `content` is a digest of a file and its logs, or a link's target."""

    kind: Literal["file", "link", "folder", "unreadable"]
    content: bytes = b""
    is_executable: bool = False


Listing = dict[str, Item]
# Whether to leave an entry out, given its path, whether it is a folder, and the names of the files beside it.
Ignores = Callable[[str, bool, Container[str]], bool]

_UNREADABLE = Item("unreadable")


def list_home(home: str | bytes | os.PathLike[str], ignores: Ignores = lambda *_: False) -> Listing:
    """No link is followed. A folder that is closed, too deep or too full is `unreadable`."""
    listing: Listing = {}
    folders = [("", os.fsdecode(home))]
    room = LISTING_LIMIT
    for prefix, place in folders:
        is_within_limits = room > 0 and prefix.count("/") < DEPTH_LIMIT
        entries = _entries(place) if is_within_limits else None
        if not entries:
            if prefix:
                listing[prefix[:-1]] = _UNREADABLE if entries is None else Item("folder")
            continue
        room -= len(entries)
        files = {entry.name: entry for entry in entries if not entry.is_dir(follow_symlinks=False)}
        for entry in entries:
            path, is_folder = prefix + entry.name, entry.name not in files
            if ignores(path, is_folder, files):
                continue
            if is_folder:
                folders.append((f"{path}/", entry.path))
            else:
                logs = [files[entry.name + suffix] for suffix in LOG_SUFFIXES if entry.name + suffix in files]
                listing[path] = _item(entry, logs)
    return listing


def _entries(place: str) -> list[os.DirEntry[str]] | None:
    try:
        with os.scandir(place) as entries:
            return list(entries)
    except OSError:
        return None


def _item(entry: os.DirEntry[str], logs: list[os.DirEntry[str]]) -> Item:
    try:
        found = entry.stat(follow_symlinks=False)
        if stat.S_ISLNK(found.st_mode):
            return Item("link", os.fsencode(os.readlink(entry)))
        if not stat.S_ISREG(found.st_mode) or found.st_size > STREAM_LIMIT:
            return _UNREADABLE
        digest = hashlib.sha256()
        for part in (entry, *(log for log in logs if log.is_file(follow_symlinks=False))):
            with open(part, "rb", buffering=0) as file:
                while chunk := file.read(_CHUNK):
                    digest.update(chunk)
    except OSError:
        return _UNREADABLE
    return Item("file", digest.digest(), bool(found.st_mode & stat.S_IXUSR))
