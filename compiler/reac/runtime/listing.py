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


def is_clutter(path: str, is_folder: bool, siblings: Container[str]) -> bool:
    name = path.rpartition("/")[2]
    patterns = CLUTTER_FOLDERS if is_folder else CLUTTER_FILES
    if path in CLUTTER_PATHS or any(
        name_fits(name, each.split("*")) for each in patterns if each[0] in (name[:1], "*")
    ):
        return True
    # Gemfile.lock and its like record versions, and lock nothing.
    if is_folder or name.endswith("file.lock"):
        return False
    return name.endswith(CLUTTER_SUFFIXES) and any(
        name.endswith(end) and name[: -len(end)] in siblings for end in CLUTTER_SUFFIXES
    )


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
        entries = {}
        try:
            with os.scandir(real) as scan:
                for entry in scan:
                    entries[entry.name.decode(errors="surrogateescape")] = (
                        entry.path,
                        entry.is_dir(follow_symlinks=False),
                    )
                    room -= 1
                    if room < 0 or prefix.count("/") > DEPTH_LIMIT:
                        raise Fail("limit", "is over the limit of 200,000 files or 200 levels")
        except OSError:
            raise Fail("unreadable", f"holds a folder that cannot be listed: {prefix}") from None
        siblings = {name for name, (_, is_folder) in entries.items() if not is_folder}
        for name, (real, is_folder) in entries.items():
            if skip(prefix + name) or (not with_clutter and is_clutter(prefix + name, is_folder, siblings)):
                continue
            if is_folder:
                folders.append((prefix + name + "/", real))
            else:
                files.append(prefix + name)
    return sorted(files)
