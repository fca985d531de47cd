"""Shapes of a slide that were moved or resized, where the prompt gives a direction and no measure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.cues import PROOF, SIGN, AllOf, AnyOf, Cue, If, Says, Unless
from reac.drafting.example import Work
from reac.drafting.patterns import places_of
from reac.drafting.propose.generic import as_in_end, side_effect
from reac.drafting.propose.prose.asking import has_prose
from reac.formats.shape import Keys
from reac.reference.places import value_at

# By each key that places a shape: the extent along its axis, and the share of the shape that lies before it.
_ANCHORS = {
    "left": ("width", 0.0),
    "center": ("width", 0.5),
    "top": ("height", 0.0),
    "middle": ("height", 0.5),
    "bottom": ("height", 1.0),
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
        return
    if len(by_shape) > _MOST_SHAPES:
        return
    for edits in by_shape.values():
        # Programs fit a box to its text as they save, which is a side effect and no move.
        extents = {key: _ANCHORS[key][0] if key in _ANCHORS else key for key in (str(e.path[-1]) for e in edits)}
        if any(abs(e.after - e.before) > work.diff.after[extents[str(e.path[-1])]] * _OVERHANG for e in edits):
            yield _choice(work, edits)


def _fitted(work: Work, edits: Sequence[Edit]) -> Choice:
    """When the slides take another size, a program may or may not fit their shapes to it."""
    places = list(dict.fromkeys(f"/slides/*/shapes/*/{edit.path[-1]}" for edit in edits))
    readings = [as_in_end(places), side_effect(places, SIGN, [Says("prose_fitting", -PROOF)])]
    question = f"The slides of {work.path} changed size. Must their shapes be fitted to it?"
    return Choice(file=work.path, name="shapes fitted", question=question, readings=readings, edits=edits)


def _choice(work: Work, edits: Sequence[Edit]) -> Choice:
    old = value_at(work.diff.before, edits[0].old_path[:-1])
    new = value_at(work.diff.after, edits[0].holder_path)
    pointer = edits[0].pointer.rpartition("/")[0]
    anchors = [key for key in _ANCHORS if key in old and key in new]
    sizes = [key for key in _DIRECTIONS if key in old and key in new]
    resized = [key for key in sizes if old[key] != new[key]]

    def patterns(keys: Sequence[str]) -> list[str]:
        sides = dict.fromkeys((edits[0].old_pointer.rpartition("/")[0], pointer))
        return [f"{as_pattern(side)}/{key}" for side in sides for key in keys]

    def holds(where: Json) -> list[Json]:
        return [{"kind": "value_matches", "pointer": pointer, "match": {"where": where}}]

    places = {key: _place(work.diff.after, key, old, new) for key in anchors}
    readings = [as_in_end(places_of(edits))]
    if directions := [_direction(key, old, new) for key in anchors if old[key] != new[key]]:
        no_size = Unless(AnyOf((Says("prose_width"), Says("prose_height"))))
        readings.append(
            Reading(
                name="that-way",
                text="well towards the side that is named, and on the slide",
                checks=holds(places),
                excepts=patterns(anchors),
                either=patterns(resized),
                prior=-SIGN,
                cues=[AllOf((AnyOf(tuple(directions)), no_size, *_NO_MEASURE), PROOF)],
            )
        )
        near = {key: {"equals": new[key], "tolerance": _slack(work.diff.after, key)} for key in anchors}
        is_centred = AllOf(
            (Says("prose_middle"), no_size, Unless(Says("prose_length")), Unless(Says("exactly"))), PROOF
        )
        text = "near where it is in the end state"
        readings.append(replace(readings[-1], name="near", text=text, checks=holds(near), cues=[is_centred]))
    ways = {new[key] > old[key] for key in resized}
    if len(ways) == 1:
        way = "more" if ways.pop() else "less"
        bounds = {key: _size(work.diff.after[key], old[key], new[key]) for key in resized}
        on_slide = {key: _within(0, work.diff.after[_ANCHORS[key][0]], old[key], new[key]) for key in anchors}
        unmoved = Unless(Says("prose_geometry"))
        readings.append(
            Reading(
                name=way,
                text=f"any size that is plainly {way} than in the seed, on the slide",
                checks=holds(bounds | on_slide),
                excepts=patterns([*anchors, *resized]),
                prior=-SIGN,
                cues=[AllOf((Says(way), unmoved, Unless(Says("prose_factor")), *_NO_MEASURE), PROOF)],
            )
        )
    for key, other in (("width", "height"), ("height", "width")):
        if key in resized:
            is_alone = (Says(f"prose_{key}"), Unless(Says(f"prose_{other}")), Unless(Says("prose_proportions")))
            readings.append(
                Reading(
                    name=key,
                    text=f"this {key}, with or without its proportions, about where it was",
                    checks=holds({key: {"equals": new[key], "tolerance": 1}, **places}),
                    excepts=patterns([*anchors, key]),
                    either=patterns([other] if other in resized else []),
                    prior=-SIGN,
                    cues=[AllOf((*is_alone, Says("prose_length"), Unless(Says("prose_geometry"))), PROOF)],
                )
            )
    name = f"{'size' if resized else 'place'} of {new['kind']}"
    question = f"In {work.path}, {pointer} was moved or resized. What does the request need?"
    return Choice(file=work.path, name=name, question=question, readings=readings, edits=edits)


def _direction(key: str, old: Json, new: Json) -> Cue:
    return Says(_DIRECTIONS[_ANCHORS[key][0]][new[key] > old[key]])


def _place(deck: Json, key: str, old: Json, new: Json) -> Json | If:
    """At least half as far as the example went, if that way is named. Otherwise about where it was or is."""
    extent, share = _ANCHORS[key]
    size, overhang, stray = new.get(extent, 0), deck[extent] * _OVERHANG, deck[extent] * _STRAY
    first, last = size * share - overhang, deck[extent] - size * (1 - share) + overhang
    low, high = sorted((old[key], new[key]))
    near = _within(max(first, low - stray), min(last, high + stray), low, high)
    if low == high:
        return near
    halfway = (low + high) / 2
    onward = _within(halfway, last, high) if new[key] == high else _within(first, halfway, low)
    return If(_direction(key, old, new), onward, near)


def _slack(deck: Json, key: str) -> int:
    return int(deck[_ANCHORS[key][0]] * _OFF_CENTRE)


def _size(most: float, old: float, new: float) -> Json:
    """A quarter of the example's change is plain to see."""
    least_change = old + (new - old) / 4
    return _within(least_change, most, new) if new > old else _within(new / 4, least_change)


def _within(low: float, high: float, *taken: float) -> Json:
    return {"at_least": round(min([low, *taken])), "at_most": round(max([high, *taken]))}
