"""Checks on files and folders as a whole."""

from typing import Any

from reac.reference.counts import expect_count
from reac.runtime.checks.copies import is_trash
from reac.runtime.failure import Fail
from reac.states.globs import glob_fits
from reac.states.state import State
from reac.task import model


def existence(check: model.Existence, state: State) -> str:
    kind = state.kind(check.source.path)
    if kind not in (None, "folder" if check.is_folder else "file"):
        raise Fail("unreadable", "is not a folder" if check.is_folder else "is not a regular file")
    if check.present and not kind:
        raise Fail("missing", "does not exist")
    if kind and not check.present:
        raise Fail("present", "exists")
    if check.deleted:
        _refuse_copies(check, state)
    return "exists" if kind else "does not exist"


def _refuse_copies(check: model.Existence, state: State) -> None:
    for root in check.roots:
        for path in state.files(root, lambda path: not check.for_good and is_trash(path), with_clutter=True):
            if path not in check.deleted["known"] and _is_copy(state, path, check.deleted):
                raise Fail("present", f"lives on as {path}")


def _is_copy(state: State, path: str, deleted: Any) -> bool:
    """Raises Fail for a file that may be one, and is closed to reading."""
    is_file = state.is_regular(path) if state.is_link(path) else state.kind(path) == "file"
    if not is_file or state.lacks_bytes(path) or state.size(path) not in deleted["sizes"]:
        return False
    return state.digest(path) in deleted["digests"]


def size(check: model.FileSize, state: State) -> str:
    length = state.length(check.source.path)
    if length is None:
        raise Fail("missing", "does not exist")
    return expect_count(length, check.bounds, "bytes")


def digest(check: model.FileHash, state: State) -> str:
    found = state.digest(check.source.path)
    if found is None:
        raise Fail("missing", "does not exist")
    if found != check.sha256:
        raise Fail("differs", f"has the SHA-256 {found[:12]}...; wanted {check.sha256[:12]}...")
    return "has the SHA-256 wanted"


def count(check: model.FileCount, state: State) -> str:
    names = check.glob.split("/")

    def is_too_deep(path: str) -> bool:
        return "**" not in names and len(path.split("/")) > len(names)

    listed = state.files(check.root, is_too_deep, with_clutter=check.with_clutter)
    matches = [path for path in listed if glob_fits(path, check.glob) and state.has_file(path)]
    return expect_count(len(matches), check.bounds, "matching files")
