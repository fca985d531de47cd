"""What kind of content a format holds, as its shape tells."""

import re
from typing import NamedTuple

from reac.formats.format import Format
from reac.formats.shape import Role

_SETTING = re.compile(r"(\s*\(?(?:set\s+)?([A-Za-z_][\w./-]*)(?:\s*[=:]\s*|\s+))(.*?)\)?\s*")
_LONGEST_SETTING = 2000


def has_lines(format: Format) -> bool:
    return any(place.noun == "line" and place.role is Role.SEQUENCE for place in format.shape.places[:1])


def has_groups(format: Format) -> bool:
    """Whether it is text whose keys stand under `[headings]`."""
    return format.is_text and format.shape.places[0].noun == "group"


def is_archive(format: Format) -> bool:
    return format.members is not None and format.shape.places[0].noun == "entry"


def is_recording(format: Format) -> bool:
    """A picture or a sound: what a digest stands for, with a likeness beside it."""
    return any(place.role is Role.DIGEST and place.judge for place in format.shape.places)


def is_office(format: Format) -> bool:
    return any(place.role in (Role.GRID, Role.RICH_TEXT) for place in format.shape.places)


def holds_data(format: Format) -> bool:
    """Whether a program keeps records in it. In what a person types, every date and id is that person's own."""
    is_typed_by_hand = format.tables is not None and format.tables.is_typed_by_hand
    return not (is_typed_by_hand or format.text or format.aspects or has_lines(format) or is_office(format))


class Setting(NamedTuple):
    """`start` is all of the line before the value."""

    start: str
    name: str
    value: str


def setting_in(line: str) -> Setting | None:
    """What a line such as `delay=15` or `(undo-levels 40)` sets."""
    found = _SETTING.fullmatch(line) if len(line) < _LONGEST_SETTING else None
    return Setting(*found.groups()) if found else None
