"""Checks on files and folders as a whole."""

from __future__ import annotations

import hashlib
import stat
from typing import BinaryIO

from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.listing import list_files, path_fits


def is_folder(home: Home, path: str) -> bool:
    kind = home.locate(path)[1]
    if kind not in (0, stat.S_IFDIR):
        raise Fail("unreadable", "is not a folder")
    return kind != 0


def expect_existence(exists: bool, wanted: bool) -> str:
    description = "exists" if exists else "does not exist"
    if exists != wanted:
        raise Fail("present" if exists else "missing", description)
    return description


def existing_file(home: Home, path: str) -> BinaryIO:
    file = home.open(path)
    if file is None:
        raise Fail("missing", "does not exist")
    return file


def file_digest(file: BinaryIO) -> str:
    digest = hashlib.sha256()
    while block := file.read(1 << 16):
        digest.update(block)
    return digest.hexdigest()


def expect_digest(file: BinaryIO, wanted: str) -> str:
    digest = file_digest(file)
    if digest != wanted:
        raise Fail("differs", f"has the SHA-256 {digest[:12]}...; wanted {wanted[:12]}...")
    return "has the SHA-256 wanted"


def count_files(home: Home, root: str, glob: str, with_clutter: bool) -> int:
    """Anything but a regular file in a match's place fails the check."""
    deepest = None if "**" in glob.split("/") else glob.count("/")
    listed = list_files(home, root, lambda path: deepest is not None and path.count("/") > deepest, with_clutter)
    return sum(home.find(path) is not None for path in listed if path_fits(path, glob))
