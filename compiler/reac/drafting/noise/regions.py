"""A region of noise in a file, and whether an edit lies in it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Any

from reac.changes.edits import Edit
from reac.drafting.choices import Entry, Json
from reac.drafting.cues import Cue
from reac.formats.shape import Keys
from reac.reference.matching import fits
from reac.reference.places import leaves, matching_paths, members, value_at
from reac.runtime.failure import Fail
from reac.task.matchers import read_matcher
from reac.task.origin import Origin
from reac.task.pointers import parse_pointer
from reac.task.problems import Problems


class Firmness(IntEnum):
    """How sure it is that something is noise. If all that changed is noise, the least sure is taken for the work."""

    GUESSED = 1
    UNLISTED_SWITCH = 2
    UNLISTED = 3
    KNOWN = 4


@dataclass(frozen=True, eq=False)
class Region:
    """The places that `entries` of a guard's `except` let differ, or else all but those that `only` names.

    With the cue `asked`, the prompt asks for just that.
    """

    reason: str
    firmness: Firmness
    entries: Sequence[Entry] = ()
    only: Sequence[str] = ()
    asked: Cue | None = None


class Located:
    """A region in the two meanings of a file."""

    def __init__(self, region: Region, before: Any, after: Any) -> None:
        self.region = region
        self.old, self.new = Side(region, before, "removed"), Side(region, after, "added")

    def side_of(self, edit: Edit) -> "Side":
        """The one that has the edit's value."""
        return self.old if edit.kind == "removed" else self.new

    def holds(self, edit: Edit) -> bool:
        if edit.kind in ("added", "removed"):
            side = self.side_of(edit)
            return side.has_member(edit.path) or all(side.has_place(path) for path, _ in leaves(edit.value, edit.path))
        is_free = self.old.has_place(edit.old_path) and self.new.has_place(edit.new_path)
        return is_free or (self.old.has_member(edit.old_path) and self.new.has_member(edit.new_path))


class Side:
    """A region in one meaning. Its members are those that may be `action`: "added" or "removed"."""

    def __init__(self, region: Region, tree: Any, action: str) -> None:
        self.region, self.tree, self.action = region, tree, action

    def has_place(self, path: Keys) -> bool:
        if self.region.only:
            return path not in self._holders_of_kept and not _is_within(path, self._kept)
        return _is_within(path, self._places)

    def has_member(self, path: Keys) -> bool:
        return _is_within(path, self._members)

    @cached_property
    def _kept(self) -> set[Keys]:
        return {path for pattern in self.region.only for path in paths_of(self.tree, pattern)}

    @cached_property
    def _holders_of_kept(self) -> set[Keys]:
        return {path[:length] for path in self._kept for length in range(len(path))}

    @cached_property
    def _places(self) -> set[Keys]:
        patterns = [entry for entry in self.region.entries if isinstance(entry, str)]
        return {path for pattern in patterns for path in paths_of(self.tree, pattern)}

    @cached_property
    def _members(self) -> set[Keys]:
        entries = [entry for entry in self.region.entries if isinstance(entry, dict) and self.action in entry]
        return {path for entry in entries for path in _fitting(self.tree, entry)}


def paths_of(tree: Any, pattern: str) -> Iterator[Keys]:
    return matching_paths(tree, parse_pointer(pattern, is_pattern=True).steps)


def _fitting(tree: Any, entry: Json) -> Iterator[Keys]:
    written = {"where": entry["where"]} if "where" in entry else entry.get("match")
    matcher = read_matcher(written, (), Problems(Origin(Path(), b"{}"), {})) if written else None
    for path in paths_of(tree, entry["pointer"]):
        for key, member in members(value_at(tree, path)):
            with suppress(Fail):
                if matcher is None or fits(member, matcher):
                    yield (*path, key)


def _is_within(path: Keys, places: set[Keys]) -> bool:
    return bool(places) and any(path[:length] in places for length in range(len(path) + 1))
