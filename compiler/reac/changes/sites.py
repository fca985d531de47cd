"""What a place in a file is, as the shape of its format says, also within an embedded file."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from reac.formats.format import Format
from reac.formats.registry import FORMATS
from reac.formats.shape import Keys, Place, Role
from reac.reference.places import child
from reac.task.pointers import Key

# Those whose members come and go.
COLLECTIONS = (Role.MAPPING, Role.SEQUENCE, Role.RECORDS, Role.GRID)


@dataclass(frozen=True, slots=True)
class Site:
    """`format` is that of the innermost file, and `keys` lead to the place from that file's top.

    `is_look` and `is_derived` hold if they do for the place, or for any that holds it.
    """

    format: Format
    keys: Keys
    place: Place
    is_look: bool = False
    is_derived: bool = False

    @classmethod
    def top(cls, format: Format, tree: Any) -> "Site":
        return cls(format, (), place_at(format, (), tree))

    @property
    def role(self) -> Role:
        return self.place.role

    def inside(self, holder: Any, key: Key, value: Any) -> "Site":
        """The site of `value`, which `holder` has or would have at `key`."""
        keys = (*self.keys, key)
        place = place_at(self.format, keys, value)
        if place.role is Role.EMBEDDED and holder.get("format") in FORMATS:
            return Site.top(FORMATS[holder["format"]], value)
        is_derived = self.is_derived or place.role is Role.DERIVED
        return Site(self.format, keys, place, self.is_look or place.is_look, is_derived)

    def below(self, node: Any, path: Keys) -> "Site":
        """The site that `path` leads to, from this one, which holds `node`."""
        site = self
        for key in path:
            member = child(node, key)
            site = site.inside(node, key, member)
            node = member
        return site


def site_at(format: Format, tree: Any, path: Keys) -> Site:
    return Site.top(format, tree).below(tree, path)


def declared_key(place: Place, holder: Any) -> tuple[str, ...]:
    """The key that the file itself gives the records at `place`, which lie in `holder`."""
    is_table = place.role is Role.RECORDS and isinstance(holder, dict)
    return tuple(holder.get("primary_key", ())) if is_table else ()


def place_at(format: Format, keys: Keys, value: Any) -> Place:
    """Keys that no pattern spells are all alike to a shape, so the rows of a long table share one look-up."""
    spelled, known = _known_places(format)
    general = tuple([key if str(key) in spelled else "" for key in keys]), type(value)
    if general not in known:
        known[general] = format.shape.place_at(keys, value)
    return known[general]


@cache
def _known_places(format: Format) -> tuple[frozenset[str], dict[object, Place]]:
    return frozenset(segment for place in format.shape.places for segment in place.segments), {}
