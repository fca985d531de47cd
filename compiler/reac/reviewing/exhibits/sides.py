"""One file, as a rollout left it beside how the end state has it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import ClassVar

from reac.changes.edits import Edit, edits_between
from reac.changes.parsing import ParsedFile
from reac.changes.sites import site_at
from reac.formats.shape import Keys
from reac.reference.places import trace
from reac.reviewing.exhibits.grids import Frame, Grid, frame_for, grid_of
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
    left = _Side(_changed(noise, seed, ours)) if ours else None
    right = _Side(_changed(noise, seed, end)) if end else None
    if left and right and ours and end:
        for edit in _edits(noise, end, ours):
            _note_difference(edit, left, right)
    pairs = islice(_paired(left, right), PARTS_SHOWN)
    rows = [_row(left, our_part, right, end_part) for our_part, end_part in pairs]
    facts = _facts(left), _facts(right)
    return [*rows, facts] if any(facts) else rows


def _note_difference(edit: Edit, left: _Side, right: _Side) -> None:
    """`edit` leads from the end state, on the right, to the rollout."""
    is_new_key = edit.kind == "added" and not edit.is_member
    left.note(Sieve.place_of(edit))
    right.note((*edit.old_path, edit.new_path[-1]) if is_new_key else edit.old_path)
    if edit.kind == "added":
        left.unmatched.add(edit.path)
    elif edit.kind == "removed":
        right.unmatched.add(edit.path)


def _edits(noise: FileNoise, old: ParsedFile, new: ParsedFile) -> list[Edit]:
    return list(Sieve(noise, old.meaning, new.meaning).sift(edits_between(new.format, old.meaning, new.meaning)))


def _changed(noise: FileNoise, seed: ParsedFile | None, file: ParsedFile) -> Changed:
    if seed is None:
        return Changed(file.format, ABSENT, file.meaning, ())
    return Changed(file.format, seed.meaning, file.meaning, _edits(noise, seed, file))


def _paired(left: _Side | None, right: _Side | None) -> Iterator[tuple[Part | None, Part | None]]:
    """Parts are paired by their pointers. New ones, whose names may have been freely chosen, are paired in order."""
    our_parts, end_parts = _by_pointer(left), _by_pointer(right)
    our_rest, end_rest = [], []
    for pointer in {**our_parts, **end_parts}:
        our_part = our_parts.get(pointer) or _untouched(left, pointer)
        end_part = end_parts.get(pointer) or _untouched(right, pointer)
        if our_part and end_part:
            yield our_part, end_part
        elif our_part:
            our_rest.append(our_part)
        elif end_part:
            end_rest.append(end_part)
    yield from zip_longest(our_rest, end_rest)


def _by_pointer(side: _Side | None) -> dict[str, Part]:
    """The parts that it changed, with those that differ from the other side first."""
    if side is None:
        return {}
    parts = sorted(side.changed.parts.values(), key=lambda part: part.path not in side.differences)
    return {side.changed.pointer(part.path): part for part in parts[:PARTS_SHOWN]}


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


def _row(left: _Side | None, our_part: Part | None, right: _Side | None, end_part: Part | None) -> Row:
    shown = [(side, part) for side, part in ((left, our_part), (right, end_part)) if side and part]
    frame = frame_for([(part, side.differences) for side, part in shown if part.layout == "grid"])
    return _panel(left, our_part, frame), _panel(right, end_part, frame)


def _panel(side: _Side | None, part: Part | None, frame: Frame) -> Panel | None:
    if side is None or part is None:
        return None
    title = title_of(side.changed.pointer(part.path))
    if part.layout == "grid":
        return Panel(title, grid_of(part, side.differences, frame))
    if part.layout == "text":
        return Panel(title, text_block(part, side.differences))
    return Panel(title, table_of(part, side.differences))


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
