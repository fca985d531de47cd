"""Taking the noise out of the edits between two meanings of one file."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from reac.changes.edits import Edit
from reac.changes.sequences import frozen
from reac.changes.sites import Site
from reac.formats.shape import Keys, Role
from reac.knowledge.names import bookkeeping
from reac.knowledge.values import is_generated_id, is_instant
from reac.reference.matching import fits
from reac.reference.places import matching_paths, members, value_at
from reac.reference.skipping import skipped_paths
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.task.model import Rule
from reac.task.pointers import Key

# What a program sets, as against what somebody writes.
_SETTINGS = (Role.SETTING, Role.MEASURE, Role.COLOUR, Role.ID, Role.TIME, Role.DERIVED)
_DIGITS = 12


@dataclass(frozen=True)
class FileNoise:
    """The noise of one file."""

    # Places that its application is known, or was seen, to write for itself.
    seen: tuple[Rule, ...] = ()
    # If there are any, only these places are the user's, and all others are noise.
    users: tuple[Rule, ...] = ()
    # Places that the task excepts.
    freed: tuple[Rule, ...] = ()
    is_settings: bool = False
    # Whether ids, time stamps and the like are recognised by their names and values.
    tells_by_look: bool = True
    # Places that a check reads. They count, unless a clock or an id generator plainly wrote them.
    required: frozenset[Keys] = frozenset()
    # Members that the end state gained. Where the application adds members itself, a rollout may lack these.
    newcomers: frozenset[Hashable] = frozenset()


class _Side:
    """The noise in one meaning."""

    def __init__(self, noise: FileNoise, tree: Any) -> None:
        self._noise = noise
        self._seen = skipped_paths(tree, (*noise.seen, *noise.users), None) if noise.seen or noise.users else set()
        self._freed = skipped_paths(tree, noise.freed, None) if noise.freed else set()

    def is_noise(self, path: Keys, site: Site, value: Any) -> bool:
        if (self._seen or self._freed) and not _lies_in(path, self._noise.required):
            is_freed = _lies_in(path, self._freed) and not _is_wording(site)
            if is_freed or _lies_in(path, self._seen):
                return True
        return self._noise.tells_by_look and self._looks_like_noise(path, site, value)

    def _looks_like_noise(self, path: Keys, site: Site, value: Any) -> bool:
        if site.role is Role.ID:
            return True
        if site.role is Role.TIME:
            # An appointment is at a TIME too, but nobody sets one to the second.
            return "saving" in site.place.noun or is_instant(value)
        if site.format.text is not None or not site.keys or not isinstance(site.keys[-1], str):
            return False
        names = [key for key in site.keys if isinstance(key, str)]
        rule = bookkeeping(names, value, "settings" if self._noise.is_settings else "data")
        rule = rule or bookkeeping(names, value, "new")
        if rule is None:
            return False
        # A task that wants the example's very time stamp fails every run, and those belong together.
        return path not in self._noise.required or is_instant(value) or is_generated_id(value)

    def without_noise(self, path: Keys, site: Site, value: Any) -> Any:
        """The value in a form that is equal for all that mean the same. ABSENT if it holds nothing but noise."""
        if self.is_noise(path, site, value):
            return ABSENT
        if isinstance(value, float):
            rounded = float(f"{value:.{_DIGITS}g}")
            return int(rounded) if rounded.is_integer() else rounded
        if not isinstance(value, dict | list) or not value:
            return value
        kept = {}
        for key, member in members(value):
            sifted = self.without_noise((*path, key), site.inside(value, key, member), member)
            if sifted is not ABSENT:
                kept[key] = sifted
        # A record in an array counts by being there, even if all its fields are noise.
        is_under_key = bool(path) and isinstance(path[-1], str)
        if not kept and (isinstance(value, list) or is_under_key):
            return ABSENT
        if isinstance(value, dict):
            return _without_generated_keys(kept)
        return sorted(kept.values(), key=spelled) if site.role is Role.RECORDS else list(kept.values())


class Sieve:
    def __init__(self, noise: FileNoise, before: Any, after: Any) -> None:
        self._noise, self._before, self._after = noise, before, after
        self._old, self._new = _Side(noise, before), _Side(noise, after)
        self._allowances = [rule for rule in (*noise.seen, *noise.freed) if rule.action in ("added", "removed")]
        self._arrays: dict[tuple[int, int], set[Keys]] = {}

    @staticmethod
    def place_of(edit: Edit) -> Keys:
        """Its place in the new meaning. That of a key that is gone is where it would be."""
        if edit.kind == "removed" and not edit.is_member:
            return (*edit.new_path, edit.old_path[-1])
        return edit.new_path

    def is_noise(self, edit: Edit) -> bool:
        return all(value is ABSENT for value in self.values(edit))

    def values(self, edit: Edit) -> tuple[Any, Any]:
        """What it holds before and after, without noise."""
        if self._allowances and self._comes_and_goes(edit):
            return ABSENT, ABSENT
        before, after = edit.before, edit.after
        if before is not ABSENT:
            before = self._old.without_noise(edit.old_path, edit.site, before)
        if after is not ABSENT:
            after = self._new.without_noise(edit.new_path, edit.site, after)
        return before, after

    def _comes_and_goes(self, edit: Edit) -> bool:
        """Whether it is of a member that the application adds or removes for itself, or lies within one."""
        if edit.kind == "added" and edit.is_member and self._may_come(edit.new_path):
            return edit.new_path not in self._noise.required
        if _lies_in(edit.old_path, self._noise.required):
            return False
        if edit.kind == "removed" and edit.is_member and self._may_go(edit.old_path):
            return True
        # Two members that were matched up are one that went and one that came.
        depths = range(1, min(len(edit.old_path), len(edit.new_path)) + 1)
        return any(self._may_go(edit.old_path[:depth]) and self._may_come(edit.new_path[:depth]) for depth in depths)

    def _may_come(self, path: Keys) -> bool:
        return "added" in self._allowed(self._after, path)

    def _may_go(self, path: Keys) -> bool:
        allowed = set(self._allowed(self._before, path))
        is_newcomer = "added" in allowed and frozen(value_at(self._before, path)) in self._noise.newcomers
        return is_newcomer or "removed" in allowed

    def _allowed(self, tree: Any, path: Keys) -> Iterator[str]:
        """What may happen to the member at `path`: "added", "removed" or both."""
        if not isinstance(path[-1], int):
            return
        for rule in self._allowances:
            if path[:-1] not in self._arrays_of(rule, tree):
                continue
            with suppress(Fail):
                if not rule.matcher or fits(value_at(tree, path), rule.matcher, tree):
                    yield rule.action

    def _arrays_of(self, rule: Rule, tree: Any) -> set[Keys]:
        assert rule.pointer is not None
        key = id(rule), id(tree)
        if key not in self._arrays:
            self._arrays[key] = set(matching_paths(tree, rule.pointer.steps))
        return self._arrays[key]

    def whole(self, site: Site, after: Any) -> Any:
        """A new file's meaning, without noise."""
        return self._new.without_noise((), site, after)

    def sift(self, edits: Iterable[Edit]) -> dict[Edit, Any]:
        """The edits that count, each with its value without noise. Derived values count only if nothing else does."""
        kept = {}
        for edit in edits:
            before, after = self.values(edit)
            if spelled(before) != spelled(after):
                kept[edit] = before if edit.kind == "removed" else after
        for edit in _twins(kept):
            del kept[edit]
        return {edit: value for edit, value in kept.items() if not edit.site.is_derived} or kept


def spelled(value: Any) -> str:
    """One text for all values that are equal."""
    return "" if value is ABSENT else json.dumps(value, sort_keys=True)


def key_of(edit: Edit) -> Key | None:
    """Where in its holder an added value stands. None if that means nothing, as among records or under an id."""
    key = edit.path[-1] if edit.path else None
    return None if edit.holder.role is Role.RECORDS or is_generated_id(key) else key


def _without_generated_keys(mapping: dict[Key, Any]) -> dict[Key, Any]:
    """Members whose keys are generated ids go into one sorted list."""
    named = {key: member for key, member in mapping.items() if not is_generated_id(key)}
    unnamed = sorted((member for key, member in mapping.items() if key not in named), key=spelled)
    return {**named, "(ids)": unnamed} if unnamed else named


def _twins(edits: dict[Edit, Any]) -> list[Edit]:
    """A record that went and one that came are the same record, if they differ only in noise."""
    gone = defaultdict(list)
    for edit, value in edits.items():
        if edit.kind == "removed":
            gone[edit.holder_path, key_of(edit), spelled(value)].append(edit)
    if not gone:
        return []
    twins = []
    for edit, value in edits.items():
        if edit.kind == "added" and (partners := gone.get((edit.holder_path, key_of(edit), spelled(value)))):
            twins += [edit, partners.pop()]
    return twins


def _lies_in(path: Keys, places: set[Keys] | frozenset[Keys]) -> bool:
    return any(path[:length] in places for length in range(len(path) + 1))


def _is_wording(site: Site) -> bool:
    """What a document says is never noise just because the task does not look at it."""
    return site.format.text is not None and not site.is_look and site.role not in _SETTINGS
