"""Shapes of a slide that were moved or resized, where the prompt gives a direction and no measure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AllOf, AnyOf, Cue, If, Says, Unless
from reac.drafting.example import Work
from reac.drafting.patterns import parent_pointer, places_of
from reac.drafting.propose.generic import as_in_end, side_effect
from reac.drafting.propose.prose.asking import has_prose
from reac.formats.shape import Keys
from reac.reference.places import value_at


class _Anchor(NamedTuple):
    """A key that places a shape: the extent along its axis, and the share of the shape that lies before it."""

    extent: str
    share: float


_ANCHORS = {
    "left": _Anchor("width", 0.0),
    "center": _Anchor("width", 0.5),
    "top": _Anchor("height", 0.0),
    "middle": _Anchor("height", 0.5),
    "bottom": _Anchor("height", 1.0),
}
_DIRECTIONS = {"width": ("prose_leftward", "prose_rightward"), "height": ("prose_upward", "prose_downward")}
# As shares of the slide: how far a shape that is dragged may stray, and how far it may reach over an edge.
_STRAY = 1 / 8
_OVERHANG = 1 / 50
# And how far from the middle it still looks centred.
_OFF_CENTRE = 1 / 20
# Where more shapes change, they were laid out together.
_MOST_SHAPES = 6
_NO_MEASURE = (Unless(Says("prose_length")), Unless(Says("prose_relative")), Unless(Says("exactly")))


def moved_shapes(work: Work) -> Iterator[Choice]:
    if work.is_new or not has_prose(work.format) or not all(work.diff.after.get(key) for key in _DIRECTIONS):
        return
    by_shape: dict[Keys, list[Edit]] = defaultdict(list)
    for edit in work.edits:
        if edit.kind == "changed" and edit.path[-3:-2] == ("shapes",) and edit.path[-1] in (*_ANCHORS, *_DIRECTIONS):
            by_shape[edit.holder_path].append(edit)
    if by_shape and any(work.diff.before.get(key) != work.diff.after[key] for key in _DIRECTIONS):
        yield _fitted(work, [edit for edits in by_shape.values() for edit in edits])
    elif len(by_shape) <= _MOST_SHAPES:
        for edits in by_shape.values():
            if any(_is_plain_to_see(edit, work.diff.after) for edit in edits):
                yield _Frame(work, edits).choice()


def _is_plain_to_see(edit: Edit, deck: Json) -> bool:
    """Programs fit a box to its text as they save, which is a side effect and no move."""
    key = str(edit.path[-1])
    extent = _ANCHORS[key].extent if key in _ANCHORS else key
    return bool(abs(edit.after - edit.before) > deck[extent] * _OVERHANG)


def _fitted(work: Work, edits: Sequence[Edit]) -> Choice:
    """When the slides take another size, a program may or may not fit their shapes to it."""
    places = list(dict.fromkeys(f"/slides/*/shapes/*/{edit.path[-1]}" for edit in edits))
    readings = [as_in_end(places), side_effect(places, SIGN, [Says("prose_fitting", -PROOF)])]
    question = f"The slides of {work.path} changed size. Must their shapes be fitted to it?"
    return Choice(file=work.path, name="shapes fitted", question=question, readings=readings, edits=edits)


class _Frame:
    """The place and size of one shape, before and after."""

    def __init__(self, work: Work, edits: Sequence[Edit]) -> None:
        self.path, self.deck, self.edits = work.path, work.diff.after, edits
        self.old = value_at(work.diff.before, edits[0].old_path[:-1])
        self.new = value_at(work.diff.after, edits[0].holder_path)
        self.pointer = parent_pointer(edits[0].pointer)
        self.anchors = [key for key in _ANCHORS if key in self.old and key in self.new]
        sizes = [key for key in _DIRECTIONS if key in self.old and key in self.new]
        self.resized = [key for key in sizes if self.old[key] != self.new[key]]

    def choice(self) -> Choice:
        readings = [as_in_end(places_of(self.edits)), *self._moved(), *self._scaled(), *self._measured()]
        name = f"{'size' if self.resized else 'place'} of {self.new['kind']}"
        question = f"In {self.path}, {self.pointer} was moved or resized. What does the request need?"
        return Choice(file=self.path, name=name, question=question, readings=readings, edits=self.edits)

    def _moved(self) -> Iterator[Reading]:
        directions = tuple(self._direction(key) for key in self.anchors if self.old[key] != self.new[key])
        if not directions:
            return
        no_size = Unless(AnyOf((Says("prose_width"), Says("prose_height"))))
        that_way = Reading(
            name="that-way",
            text="well towards the side that is named, and on the slide",
            checks=self._checks(self._places()),
            excepts=self._patterns(self.anchors),
            either=self._patterns(self.resized),
            prior=-SIGN,
            cues=[AllOf((AnyOf(directions), no_size, *_NO_MEASURE), PROOF)],
        )
        yield that_way
        near = {
            key: {"equals": self.new[key], "tolerance": int(self._slide(key) * _OFF_CENTRE)} for key in self.anchors
        }
        is_centred = AllOf(
            (Says("prose_middle"), no_size, Unless(Says("prose_length")), Unless(Says("exactly"))), PROOF
        )
        text = "near where it is in the end state"
        yield replace(that_way, name="near", text=text, checks=self._checks(near), cues=[is_centred])

    def _scaled(self) -> Iterator[Reading]:
        ways = {"more" if self.new[key] > self.old[key] else "less" for key in self.resized}
        if len(ways) != 1:
            return
        (way,) = ways
        sizes = {key: _size(self.deck[key], self.old[key], self.new[key]) for key in self.resized}
        on_slide = {key: within(0, self._slide(key), self.old[key], self.new[key]) for key in self.anchors}
        yield Reading(
            name=way,
            text=f"any size that is plainly {way} than in the seed, on the slide",
            checks=self._checks(sizes | on_slide),
            excepts=self._patterns([*self.anchors, *self.resized]),
            prior=-SIGN,
            cues=[
                AllOf((Says(way), Unless(Says("prose_geometry")), Unless(Says("prose_factor")), *_NO_MEASURE), PROOF)
            ],
        )

    def _measured(self) -> Iterator[Reading]:
        """A width or a height that is given alone, in units."""
        for key in self.resized:
            other = "height" if key == "width" else "width"
            is_alone = (Says(f"prose_{key}"), Unless(Says(f"prose_{other}")), Unless(Says("prose_proportions")))
            yield Reading(
                name=key,
                text=f"this {key}, with or without its proportions, about where it was",
                checks=self._checks({key: {"equals": self.new[key], "tolerance": 1}, **self._places()}),
                excepts=self._patterns([*self.anchors, key]),
                either=self._patterns([other] if other in self.resized else []),
                prior=-SIGN,
                cues=[AllOf((*is_alone, Says("prose_length"), Unless(Says("prose_geometry"))), PROOF)],
            )

    def _checks(self, where: Json) -> list[Json]:
        return [{"kind": "value_matches", "pointer": self.pointer, "match": {"where": where}}]

    def _patterns(self, keys: Sequence[str]) -> list[str]:
        sides = dict.fromkeys((parent_pointer(self.edits[0].old_pointer), self.pointer))
        return [f"{as_pattern(side)}/{key}" for side in sides for key in keys]

    def _slide(self, key: str) -> float:
        """The slide's extent along an anchor's axis."""
        return float(self.deck[_ANCHORS[key].extent])

    def _direction(self, key: str) -> Cue:
        backward, forward = _DIRECTIONS[_ANCHORS[key].extent]
        return Says(forward if self.new[key] > self.old[key] else backward)

    def _places(self) -> Json:
        return {key: self._place(key) for key in self.anchors}

    def _place(self, key: str) -> Json | If:
        """At least half as far as the example went, if that way is named. Otherwise about where it was or is."""
        extent, share = _ANCHORS[key]
        slide, size = self._slide(key), self.new.get(extent, 0)
        first = size * share - slide * _OVERHANG
        last = slide - size * (1 - share) + slide * _OVERHANG
        low, high = sorted((self.old[key], self.new[key]))
        near = within(max(first, low - slide * _STRAY), min(last, high + slide * _STRAY), low, high)
        if low == high:
            return near
        halfway = (low + high) / 2
        onward = within(halfway, last, high) if self.new[key] == high else within(first, halfway, low)
        return If(self._direction(key), onward, near)


def _size(most: float, old: float, new: float) -> Json:
    """A quarter of the example's change is plain to see."""
    least_change = old + (new - old) / 4
    return within(least_change, most, new) if new > old else within(new / 4, least_change)


def within(low: float, high: float, *taken: float) -> Json:
    """These bounds, widened as far as takes in the other values."""
    return {"at_least": round(min([low, *taken])), "at_most": round(max([high, *taken]))}
