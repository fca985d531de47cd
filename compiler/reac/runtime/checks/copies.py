"""What was to be deleted may not live on under another name."""

from __future__ import annotations

import os
import stat
from typing import Any, Sequence

from reac.runtime.checks.files import existing_file, file_digest
from reac.runtime.comparing.marks import holds_for_certain
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.listing import list_files, path_fits

TRASH_FOLDERS = (".local/share/Trash", "**/.Trash", "**/.Trash-*")


def is_trash(path: str) -> bool:
    return any(path_fits(path, glob) for glob in TRASH_FOLDERS)


def refuse_copies(home: Home, roots: Sequence[str], deleted: Any, for_good: bool) -> None:
    """`deleted` holds the `sizes` and `digests` of what was deleted, and the paths `known` to hold the same."""
    sizes, digests, known = set(deleted["sizes"]), set(deleted["digests"]), set(deleted["known"])
    for root in roots:
        for path in list_files(home, root, lambda path: not for_good and is_trash(path), with_clutter=True):
            if path in known or (home.is_link(path) and not holds_for_certain(home.find, path)):
                continue
            # This fails where a closed folder hides whether the file is a copy.
            real, kind = home.locate(path)
            if kind != stat.S_IFREG or os.path.getsize(real) not in sizes:
                continue
            opened = len(home.closers)
            if file_digest(existing_file(home, path)) in digests:
                raise Fail("present", f"lives on as {path}")
            home.close(opened)
