"""What these proposers share: the cues by which a prompt asks for a look, and the places of text."""

from functools import cache
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.cues import AnyOf, Cue, Gives, Says
from reac.drafting.example import Work
from reac.formats.format import Format
from reac.formats.shape import Role
from reac.knowledge.words import word_classes

# The words for where a shape is and how large, which are checked with a tolerance.
FRAME_WORDS = ("prose_geometry", "prose_width", "prose_height")


def has_prose(format: Format) -> bool:
    return any(place.role is Role.RICH_TEXT for place in format.shape.places)


def repeating(work: Work, edit: Edit) -> list[Edit]:
    """The edits of the texts that repeat this one's: its paragraph's, its box's and its slide's title."""
    derived = (each for each in work.edits if each.site.is_derived and each.path[-1] in ("text", "title"))
    return [each for each in derived if edit.path[: len(each.holder_path)] == each.holder_path]


@cache
def words_for(key: str) -> str | None:
    return next((name for name, word_class in word_classes().items() if key in word_class.keys), None)


def asks_for(key: str, value: Any, weight: float = 0, text: str = "") -> Cue:
    """By its words, or by a name such as a font's, unless that is just a word of the `text`."""
    word_class = words_for(key)
    cues: list[Cue] = [Says(word_class)] if word_class else []
    if isinstance(value, str) and len(value) > 3 and value not in text and key in ("font", "style", "color", "fill"):
        cues.append(Gives(value.lstrip("#")))
    return AnyOf(tuple(cues), weight)
