"""Spelling paths and pointers as patterns, and telling which pattern lies within which."""

import os
from collections.abc import Iterable

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.formats.shape import Keys
from reac.runtime.reading.cell_address import split_range
from reac.states.globs import star_fits
from reac.task.pointers import escape


def parent_pointer(pointer: str) -> str:
    return pointer.rpartition("/")[0]


def any_member_pattern(path: Keys) -> str:
    """The pattern of this path with a star for each index."""
    return "".join("/*" if isinstance(key, int) else as_pattern(f"/{escape(key)}") for key in path)


def places_of(edits: Iterable[Edit]) -> list[str]:
    """Patterns that hold these edits on both sides. For a member that came or went, that is its array."""
    patterns = []
    for edit in edits:
        shared = os.path.commonprefix([edit.old_pointer.split("/"), edit.pointer.split("/")])
        length = len(edit.path) if edit.is_member else len(shared)
        patterns.append(as_pattern("/".join(shared[:length])))
    return outermost(patterns)


def outermost(patterns: Iterable[str]) -> list[str]:
    """Without repeats, and without those that another plainly holds."""
    distinct = dict.fromkeys(patterns)

    def is_held(pattern: str) -> bool:
        return any(pattern[:end] in distinct for end, mark in enumerate(pattern) if mark == "/")

    return [pattern for pattern in distinct if not is_held(pattern)]


def covers(outer: str, inner: str) -> bool:
    """Whether each place that `inner` names is at or below one that `outer` does. `**` may be below anything."""
    outers, inners = outer.split("/"), inner.split("/")
    for ours, theirs in zip(outers, inners, strict=False):
        if "**" in (ours, theirs):
            return theirs == "**"
        if not _segment_covers(ours, theirs):
            return False
    return len(outers) <= len(inners)


def reaches_into(entry: str, part: str) -> bool:
    """Whether `entry` may name a place within `part`, and does not take in all of it."""
    for ours, theirs in zip(entry.split("/"), part.split("/"), strict=False):
        if "**" in (ours, theirs):
            return True
        if not _segment_covers(ours, theirs) and not _segment_covers(theirs, ours) and not _overlap(ours, theirs):
            return False
    return not covers(entry, part)


def _segment_covers(outer: str, inner: str) -> bool:
    if outer == inner or (not outer.startswith("[") and star_fits(inner, outer.split("*"))):
        return True
    if ":" not in outer:
        return False
    top, left, bottom, right = split_range(outer)
    inner_top, inner_left, inner_bottom, inner_right = split_range(inner)
    return 0 < top <= inner_top and left <= inner_left and inner_bottom <= bottom and inner_right <= right


def _overlap(first: str, second: str) -> bool:
    """Whether both are ranges, and share a cell. What is no range has row 0."""
    top, left, bottom, right = split_range(first)
    other_top, other_left, other_bottom, other_right = split_range(second)
    share_a_row = 0 < top <= other_bottom and 0 < other_top <= bottom
    return share_a_row and left <= other_right and other_left <= right
