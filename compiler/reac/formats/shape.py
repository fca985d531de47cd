"""What each place of a format's meaning is. Validation, changes, mutants and drafts ask this, not the format's name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

Keys = tuple[str | int, ...]


class Role(Enum):
    # Objects and arrays.
    STRUCTURE = auto()  # The format's skeleton: nobody adds or deletes its members.
    MAPPING = auto()  # Keys that come and go.
    SEQUENCE = auto()  # Members whose order matters.
    RECORDS = auto()  # Members whose order does not.
    GRID = auto()  # Cells by address, where an absent one is empty.
    RICH_TEXT = auto()  # Runs: a text, split where its look changes.
    EMBEDDED = auto()  # The view of a file within the file, in the format that its sibling `format` names.
    # Values.
    CONTENT = auto()  # What somebody typed.
    FORMULA = auto()
    SETTING = auto()  # A flag, or one of some choices.
    COLOUR = auto()
    MEASURE = auto()
    TIME = auto()
    ID = auto()  # Made up by the program, and different in each run.
    DIGEST = auto()  # Stands for bytes or pixels, which cannot be edited through it.
    DERIVED = auto()  # Repeats what other places hold, as a paragraph's `text` does.
    # Free-form data: an object is a mapping, an array a sequence, and anything else content.
    DATA = auto()


@dataclass(frozen=True)
class Place:
    """The places that `pattern` names: a pointer in which `*` is any key or index, and `**` any number of them.

    `noun` is what to call one member of it, or the value itself. `key` lists the fields that name a member.
    `choices` are values that the place may hold. With `holds`, the pattern names only values of that type.
    `options` are the matcher options under which it, and all below it, is always compared; `judge` is a linked
    function of the found and the wanted value that compares it instead.
    Tasks of a version before `since` are not compared by these, nor by the role.
    """

    pattern: str
    role: Role
    noun: str = ""
    key: tuple[str, ...] = ()
    choices: tuple[Any, ...] = ()
    holds: type = object
    is_look: bool = False
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)
    judge: Callable[[Any, Any], bool] | None = None
    since: int = 1

    @cached_property
    def segments(self) -> tuple[str, ...]:
        return tuple(self.pattern.split("/")[1:])


@dataclass(frozen=True)
class Shape:
    """The first of `places` that names a place says what it is.

    `top` lists the keys at the top of the view, if they are fixed. `is_typed`: 1, "1" and true are three values.
    """

    places: tuple[Place, ...]
    top: tuple[str, ...] = ()
    is_typed: bool = False

    def place_at(self, keys: Keys, value: Any) -> Place:
        """A place that no pattern names is structure if it holds others, and else a setting."""
        names = [str(key) for key in keys]
        named = (place for place in self.places if _fits(place.segments, names))
        place = next((place for place in named if isinstance(value, place.holds)), None)
        if place is None:
            return _STRUCTURE if isinstance(value, dict | list) else _SETTING
        if place.role is not Role.DATA:
            return place
        if isinstance(value, dict):
            return _MAPPING
        return _SEQUENCE if isinstance(value, list) else _CONTENT


_STRUCTURE = Place("/**", Role.STRUCTURE)
_SETTING = Place("/**", Role.SETTING, "setting")
_MAPPING = Place("/**", Role.MAPPING, "key")
_SEQUENCE = Place("/**", Role.SEQUENCE, "item")
_CONTENT = Place("/**", Role.CONTENT, "value")

FREE_FORM = Shape((Place("/**", Role.DATA),), is_typed=True)


def _fits(segments: Sequence[str], names: Sequence[str]) -> bool:
    if not segments:
        return not names
    if segments[0] == "**":
        return any(_fits(segments[1:], names[start:]) for start in range(len(names) + 1))
    return bool(names) and segments[0] in ("*", names[0]) and _fits(segments[1:], names[1:])
