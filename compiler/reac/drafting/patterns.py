"""Spelling paths and pointers as patterns, and telling which pattern lies within which."""

import os
from collections.abc import Iterable

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.runtime.reading.cell_address import split_range
from reac.states.globs import star_fits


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
    (top, left, bottom, right), box = split_range(outer), split_range(inner)
    return 0 < top <= box[0] and left <= box[1] and box[2] <= bottom and box[3] <= right


def _overlap(first: str, second: str) -> bool:
    a, b = split_range(first), split_range(second)
    return bool(a[0] and b[0]) and a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]
