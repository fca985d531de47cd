"""One file, as a rollout left it beside how the end state has it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import ClassVar

from reac.changes.edits import Edit, edits_between
from reac.changes.parsing import ParsedFile
from reac.changes.sites import site_at
from reac.formats.shape import Keys
from reac.reference.places import trace
from reac.reviewing.exhibits.grids import Grid, frame_for, grid_of
from reac.reviewing.exhibits.parts import Changed, Part, Spot, layout_of, text_of, title_of
from reac.reviewing.exhibits.tables import Table, table_of
from reac.reviewing.exhibits.texts import Text, text_block
from reac.reviewing.sieve import FileNoise, Sieve
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.task.pointers import parse_pointer

PARTS_SHOWN = 8
FACTS_SHOWN = 14


@dataclass(frozen=True)
class Fact:
    """`before` or `after` is None where the place holds nothing."""

    place: str
    before: str | None
    after: str | None
    differs: bool


@dataclass(frozen=True)
class Facts:
    layout: ClassVar[str] = "facts"
    facts: list[Fact]
    hidden: int


@dataclass(frozen=True)
class Picture:
    layout: ClassVar[str] = "picture"
    address: str
    before: str | None


Block = Grid | Text | Table | Facts | Picture


@dataclass(frozen=True)
class Panel:
    title: str
    block: Block


# The rollout's, and the end state's.
Row = tuple[Panel | None, Panel | None]


@dataclass
class _Side:
    """`differences` holds each place that is not as on the other side, and all that hold one.

    `unmatched` are those that the other side lacks altogether.
    """

    changed: Changed
    differences: set[Keys] = field(default_factory=set)
    unmatched: set[Keys] = field(default_factory=set)

    def differs_at(self, path: Keys) -> bool:
        return path in self.differences or any(path[:length] in self.unmatched for length in range(len(path)))

    def note(self, path: Keys) -> None:
        self.differences.update(path[:length] for length in range(len(path) + 1))


def rows_of(noise: FileNoise, seed: ParsedFile | None, ours: ParsedFile | None, end: ParsedFile | None) -> list[Row]:
    """Each is None where the file is absent or has no view. A part that both sides changed is in one row."""
    left, right = (None if file is None else _Side(_changed(noise, seed, file)) for file in (ours, end))
    if left and right and ours and end:
        for edit in _edits(noise, end, ours):
            is_new_key = edit.kind == "added" and not edit.is_member
            left.note(Sieve.place_of(edit))
            right.note((*edit.old_path, edit.new_path[-1]) if is_new_key else edit.old_path)
            if edit.kind in ("added", "removed"):
                (left if edit.kind == "added" else right).unmatched.add(edit.path)
    rows = [_row(left, a, right, b) for a, b in list(_paired(left, right))[:PARTS_SHOWN]]
    facts = _facts(left), _facts(right)
    return [*rows, facts] if any(facts) else rows


def _edits(noise: FileNoise, old: ParsedFile, new: ParsedFile) -> list[Edit]:
    return list(Sieve(noise, old.meaning, new.meaning).sift(edits_between(new.format, old.meaning, new.meaning)))


def _changed(noise: FileNoise, seed: ParsedFile | None, file: ParsedFile) -> Changed:
    if seed is None:
        return Changed(file.format, ABSENT, file.meaning, ())
    return Changed(file.format, seed.meaning, file.meaning, _edits(noise, seed, file))


def _paired(left: _Side | None, right: _Side | None) -> Iterator[tuple[Part | None, Part | None]]:
    """By their pointers; and new parts, whose names may have been freely chosen, in order."""
    ours, theirs = _by_pointer(left), _by_pointer(right)
    our_rest, their_rest = [], []
    for pointer in {**ours, **theirs}:
        a, b = ours.get(pointer) or _untouched(left, pointer), theirs.get(pointer) or _untouched(right, pointer)
        if a and b:
            yield a, b
        else:
            our_rest += [a] if a else []
            their_rest += [b] if b else []
    yield from zip_longest(our_rest, their_rest)


def _by_pointer(side: _Side | None) -> dict[str, Part]:
    parts = list(side.changed.parts.values()) if side else []
    parts.sort(key=lambda part: side is not None and part.path not in side.differences)
    return {side.changed.pointer(part.path): part for part in parts[:PARTS_SHOWN] if side}


def _untouched(side: _Side | None, pointer: str) -> Part | None:
    """The part that only the other side changed."""
    if side is None or side.changed.before is ABSENT:
        return None
    changed = side.changed
    with suppress(Fail):
        path, value = trace(changed.after, parse_pointer(pointer).steps)
        if path in changed.parts or value is ABSENT:
            return changed.parts.get(path)
        site = site_at(changed.format, changed.after, path)
        if layout := layout_of(site, value):
            return Part(layout, path, site, value, value)
    return None


def _row(left: _Side | None, a: Part | None, right: _Side | None, b: Part | None) -> Row:
    pairs = [(side, part) for side, part in ((left, a), (right, b)) if side and part]
    frame = frame_for([(part, side.differences) for side, part in pairs if part.layout == "grid"])

    def panel(side: _Side | None, part: Part | None) -> Panel | None:
        if side is None or part is None:
            return None
        title = title_of(side.changed.pointer(part.path))
        if part.layout == "grid":
            return Panel(title, grid_of(part, side.differences, frame))
        return Panel(title, (text_block if part.layout == "text" else table_of)(part, side.differences))

    return panel(left, a), panel(right, b)


def _facts(side: _Side | None) -> Panel | None:
    if side is None or not side.changed.spots:
        return None
    spots = sorted(side.changed.spots, key=lambda spot: not side.differs_at(spot.path))
    facts = [_fact(side, spot) for spot in spots[:FACTS_SHOWN]]
    return Panel("", Facts(facts, len(spots) - len(facts)))


def _fact(side: _Side, spot: Spot) -> Fact:
    place, differs = title_of(side.changed.pointer(spot.path)), side.differs_at(spot.path)
    if spot.is_reordered:
        return Fact(place, None, "put in another order", differs)
    before, after = (None if value is ABSENT else text_of(value) for value in (spot.before, spot.after))
    return Fact(place, before, after, differs)
