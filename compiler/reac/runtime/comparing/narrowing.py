"""What `only` and `either` make of a comparison's marks."""

from __future__ import annotations

from typing import Any, Sequence

from reac.runtime.comparing.marks import NO_MARKS, Marks, members_of
from reac.runtime.values import ABSENT


class SkippedMarks(Marks):
    skipped = True


# Shared by all that `only` leaves out, which may be most of a large file.
OUTSIDE = SkippedMarks()


def skip_all_but_kept(node: Any, marks: Marks) -> None:
    """Skip each member that `only` neither names nor leads through."""
    if marks.kept:
        return
    for key, member in members_of(node):
        if marks.below.get(key, NO_MARKS).leads_to_kept:
            skip_all_but_kept(member, marks.below[key])
        else:
            marks.below[key] = OUTSIDE


def skip_hollow_objects(node: Any, marks: Marks) -> None:
    """An object that holds nothing but what is skipped, such as an empty cell with a fill, may appear or go."""
    for key, below in marks.below.items():
        if below.skipped or not below.below:
            continue
        # Only arrays and objects have marks below them. An archive entry's own `get` may fail.
        member = node[key] if isinstance(node, list) else dict.get(node, key)
        skip_hollow_objects(member, below)
        if isinstance(node, dict) and isinstance(member, dict) and member and not is_demanding(below):
            below.skipped = all(below.below.get(name, NO_MARKS).skipped for name in member)


def is_demanding(marks: Marks) -> bool:
    tested = (each for each in (marks, *marks.below.values()) if not each.skipped)
    return any(each.fits or each.added or each.removed for each in tested)


def mark_alternatives(marks: Marks, other: Any, other_marks: Marks, pairs: Sequence[Any]) -> None:
    """Each pair is a place of the reference, and the place of `other` that may stand for it."""
    for path, other_path in pairs:
        value, value_marks = other, other_marks
        for key in other_path:
            value = value[key] if isinstance(value, list) else value.get(key, ABSENT)
            value_marks = value_marks.below.get(key, NO_MARKS)
        place = marks
        for key in path:
            place.is_ruled = True
            if place.below.get(key) is OUTSIDE:
                place.below[key] = SkippedMarks()
            place = place.below.setdefault(key, Marks())
        place.is_ruled = True
        place.alternative = None, value, value_marks
