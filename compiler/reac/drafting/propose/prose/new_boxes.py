"""The place and size of a new box on a slide."""

from collections.abc import Iterator
from typing import NamedTuple

from reac.changes.edits import Edit
from reac.changes.selectors import as_pattern
from reac.drafting.choices import Json
from reac.drafting.cues import If, Says
from reac.drafting.propose.prose.frames import within


class Axis(NamedTuple):
    """`word_class` has the words for a place along it. `anchors` are the keys that give one, the near edge first."""

    word_class: str
    extent: str
    anchors: tuple[str, ...]


AXES = (Axis("prose_across", "width", ("left", "center")), Axis("prose_down", "height", ("top", "middle", "bottom")))
# A place in words, such as "bottom left", is within this share of the slide of the end state's.
NEAR = 1 / 6

# The keys that a measure gives, by the words that ask for them.
_MEASURES = {"prose_offset": ("left", "top", "center", "middle", "bottom"), "prose_extent": ("width", "height")}
_WITHIN_POINTS = {"tolerance": 2}
# In points, by the kind of box: how far in from the far edges of the slide it must start.
_LEAST_SHOWN = {"picture": 12, "table": 48, "chart": 96}


def place_on_slide(deck: Json, edit: Edit) -> Iterator[If]:
    """Checks of the box that an edit adds, each if the prompt speaks of what it checks."""
    for word_class, keys in _MEASURES.items():
        only = [f"{as_pattern(edit.pointer)}/{key}" for key in keys if key in edit.value]
        if only:
            compare = [{"pointer": pattern, "match": _WITHIN_POINTS} for pattern in only]
            yield If(Says(word_class), {"id": keys[0], "kind": "same_as", "only": only, "compare": compare})
    for axis in AXES:
        if axis.extent in deck and any(key in edit.value for key in axis.anchors):
            match = _near(edit.value, axis, round(deck[axis.extent] * NEAR))
            check = {"id": "in place", "kind": "value_matches", "pointer": edit.pointer, "match": match}
            yield If(Says(axis.word_class), check)


def within_slide(deck: Json, edit: Edit) -> Iterator[Json]:
    """A picture, table or chart has enough on the slide to be of use. The text's aspect sees to other boxes."""
    box = edit.value
    if box.get("kind") not in _LEAST_SHOWN:
        return
    where = {}
    for axis in AXES:
        edge, slide = axis.anchors[0], deck.get(axis.extent)
        if slide and edge in box:
            shown = min(_LEAST_SHOWN[box["kind"]], box.get(axis.extent, slide))
            first, last = -box.get(axis.extent, shown) / 2, slide - shown
            where[edge] = within(first, last, box[edge])
    if where:
        yield {"id": "on the slide", "kind": "value_matches", "pointer": edit.pointer, "match": {"where": where}}


def _near(box: Json, axis: Axis, tolerance: int) -> Json:
    """A box that grows with its text has only the anchor that it grows from, so any of them will do."""
    near_edge = axis.anchors[0]
    anchor = next(key for key in axis.anchors if key in box)
    middle = box[anchor] + box.get(axis.extent, 0) / 2 if anchor == near_edge else box[anchor]
    wanted = {key: box[anchor] if key in (anchor, near_edge) else round(middle) for key in axis.anchors}
    return {"any_of": [{"where": {key: {"equals": value, "tolerance": tolerance}}} for key, value in wanted.items()]}
