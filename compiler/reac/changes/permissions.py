"""Changes to who may read or write a file. No check sees them, since git and most harnesses do not keep them."""

import posixpath
from collections.abc import Sequence

from reac.states.state import State

_READ_AND_WRITE = 0o666


def with_other_permissions(old: State, new: State, roots: Sequence[str] = ()) -> list[str]:
    """The files and folders whose permissions differ, apart from files that were also written."""
    old_files, new_files = ({path for root in roots or ("",) for path in state.files(root)} for state in (old, new))
    files = [path for path in old_files & new_files if old.is_regular(path) and new.is_regular(path)]
    folders = set(map(posixpath.dirname, files)) - {""}

    def differs(path: str) -> bool:
        return bool((old.permissions(path) ^ new.permissions(path)) & _READ_AND_WRITE)

    changed = [path for path in filter(differs, files) if old.digest_if_readable(path) == new.digest_if_readable(path)]
    return sorted([*changed, *filter(differs, folders)])
