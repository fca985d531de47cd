"""The files under a folder, less the clutter that applications leave about."""

from __future__ import annotations

import os
import stat
from typing import Callable, Container, Sequence

from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.limits import DEPTH_LIMIT, LISTING_LIMIT

CLUTTER_FOLDERS = (".cache", "__pycache__", ".Trash", ".Trash-*", ".thumbnails")
CLUTTER_PATHS = (".local/share/Trash", ".local/share/recently-used.xbel")
CLUTTER_FILES = (
    *(".~lock.*#", "~$*", ".#*", "*~", "#*#", ".*.swp", ".*.swo", ".*.kate-swp", ".goutputstream-*"),
    *(".DS_Store", "Thumbs.db", "desktop.ini", ".directory", "._*"),
)
# Most names are ruled out by how they start and end.
CLUTTER_STARTS = tuple(pattern[0] for pattern in CLUTTER_FOLDERS + CLUTTER_FILES if pattern[0] != "*")
CLUTTER_ENDS = tuple(pattern.rpartition("*")[2] for pattern in CLUTTER_FOLDERS + CLUTTER_FILES if pattern[0] == "*")
# These are clutter only beside the file that they are named after.
CLUTTER_SUFFIXES = ("-wal", "-shm", "-journal", ".bak", ".lock")


def name_fits(name: str, pieces: Sequence[str]) -> bool:
    if len(pieces) == 1:
        return name == pieces[0]
    at, end = len(pieces[0]), len(name) - len(pieces[-1])
    if at > end or not name.startswith(pieces[0]) or not name.endswith(pieces[-1]):
        return False
    for piece in pieces[1:-1]:
        at = name.find(piece, at, end)
        if at < 0:
            return False
        at += len(piece)
    return True


def glob_pieces(pattern: str) -> list[str]:
    """What lies between the stars. A NUL, which no name can hold, stands for a star that is meant as itself."""
    return [piece.replace("\0", "*") for piece in pattern.split("*")]


def path_fits(path: str, glob: str) -> bool:
    # Most paths are ruled out by their first letter.
    if glob[:1] not in ("*", "\0", path[:1]):
        return False
    names = path.split("/")
    reached = {0}
    for pattern in glob.split("/"):
        if pattern == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and name_fits(names[at], glob_pieces(pattern))}
        if not reached:
            return False
    return len(names) in reached


def fits_any(globs: Sequence[str]) -> Callable[[str], bool]:
    """A test of a path. Most are ruled out at once, by how they start."""
    starts = tuple(glob_pieces(glob)[0].rstrip("/") for glob in globs)
    return lambda path: path.startswith(starts) and any(path_fits(path, glob) for glob in globs)


def is_clutter(path: str, is_folder: bool, siblings: Container[str]) -> bool:
    name = path.rpartition("/")[2]
    if path in CLUTTER_PATHS:
        return True
    if name.startswith(CLUTTER_STARTS) or name.endswith(CLUTTER_ENDS):
        patterns = CLUTTER_FOLDERS if is_folder else CLUTTER_FILES
        if any(name_fits(name, pattern.split("*")) for pattern in patterns):
            return True
    # Gemfile.lock and its like record versions, and lock nothing.
    if is_folder or not name.endswith(CLUTTER_SUFFIXES) or name.endswith("file.lock"):
        return False
    return any(name.endswith(end) and name[: -len(end)] in siblings for end in CLUTTER_SUFFIXES)


def folder_entries(real: bytes, prefix: str, room: int) -> dict[str, os.DirEntry[bytes]]:
    entries = {}
    try:
        with os.scandir(real) as scan:
            for entry in scan:
                entries[entry.name.decode(errors="surrogateescape")] = entry
                if len(entries) > room or prefix.count("/") > DEPTH_LIMIT:
                    raise Fail("limit", "is over the limit of 200,000 files or 200 levels")
                # Some file systems tell an entry's type only when asked, which may fail.
                entry.is_dir(follow_symlinks=False)
    except OSError:
        raise Fail("unreadable", f"holds a folder that cannot be listed: {prefix}") from None
    return entries


def is_plain_file(entry: os.DirEntry[bytes]) -> bool:
    """Not by the type in the listing: a folder may let its files be listed, and not be looked at."""
    try:
        return stat.S_ISREG(entry.stat(follow_symlinks=False).st_mode)
    except OSError:
        return False


def list_files(home: Home, root: str, skip: Callable[[str], bool], with_clutter: bool = False) -> list[str]:
    """Everything but folders at or under `root` ("" for the home). Links to folders are listed, not followed."""
    real, kind = home.locate(root) if root else (home.root, stat.S_IFDIR)
    if not kind or (root and skip(root)):
        return []
    if kind != stat.S_IFDIR:
        return [root]
    files = []
    folders = [(root + "/" if root else "", real)]
    room = LISTING_LIMIT
    while folders:
        prefix, real = folders.pop()
        entries = folder_entries(real, prefix, room)
        room -= len(entries)
        siblings = {name for name, entry in entries.items() if not entry.is_dir(follow_symlinks=False)}
        for name, entry in entries.items():
            path, is_folder = prefix + name, name not in siblings
            if skip(path) or (not with_clutter and is_clutter(path, is_folder, siblings)):
                continue
            if is_folder:
                folders.append((path + "/", entry.path))
                continue
            files.append(path)
            # Clutter, such as the log of an open database, may be gone by the time that it is asked for.
            if not with_clutter and is_plain_file(entry):
                home.plain_files[path] = entry.path
    return sorted(files)
