"""`either`: the places at which a comparison also accepts what the other state holds."""

import difflib
from collections.abc import Iterator, Sequence
from typing import Any

from reac.formats.shape import Keys, Shape
from reac.formats.sharing import differing_keys
from reac.reference.places import json_equal, matching_paths
from reac.runtime.added import member_identity
from reac.runtime.values import ABSENT
from reac.task.pointers import Pointer

# Past this many members, difflib is too slow, and members pair by their identity alone.
_MOST_ALIGNED = 3000


def alternatives(
    reference: Any, other: Any, patterns: Sequence[Pointer], excepted: Sequence[Pointer], shape: Shape
) -> list[tuple[Keys, Keys]]:
    """Each smallest place under a pattern at which the two differ, as a path in each."""
    in_reference, in_other = _Named(reference, patterns, excepted), _Named(other, patterns, excepted)
    pairs = []
    for ours, theirs, old, new in _differing(reference, other, (), (), shape):
        is_named = in_reference.covers(ours) or in_other.covers(theirs)
        if old is ABSENT:
            is_named = is_named or in_other.fills(theirs, new)
        if new is ABSENT:
            is_named = is_named or in_reference.fills(ours, old)
        if is_named:
            pairs.append((ours, theirs))
    return pairs


class _Named:
    """The places of one state that `either` names."""

    def __init__(self, node: Any, patterns: Sequence[Pointer], excepted: Sequence[Pointer]) -> None:
        self.paths = {path for pattern in patterns for path in matching_paths(node, pattern.steps)}
        self.holders = {path[:end] for path in self.paths for end in range(len(path))}
        self.excepted = {path for pattern in excepted for path in matching_paths(node, pattern.steps)}

    def covers(self, path: Keys) -> bool:
        return any(path[:end] in self.paths for end in range(len(path) + 1))

    def fills(self, path: Keys, value: Any) -> bool:
        """An object that holds only named and excepted places may come and go with them."""
        return path in self.holders and self._is_free(path, value)

    def _is_free(self, path: Keys, value: Any) -> bool:
        if path in self.paths or path in self.excepted:
            return True
        if not isinstance(value, dict) or not value:
            return False
        return all(self._is_free((*path, key), member) for key, member in value.items())


def _differing(old: Any, new: Any, ours: Keys, theirs: Keys, shape: Shape) -> Iterator[tuple[Keys, Keys, Any, Any]]:
    if old == new and json_equal(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in differing_keys(dict(old), dict(new)):
            before, after = dict.get(old, key, ABSENT), dict.get(new, key, ABSENT)
            yield from _differing(before, after, (*ours, key), (*theirs, key), shape)
        return
    # An array is accepted whole too, since the members that come and go have no place of their own.
    yield ours, theirs, old, new
    if isinstance(old, list) and isinstance(new, list):
        for i, j in _counterparts(old, new, shape.place_at(ours, old).key):
            yield from _differing(old[i], new[j], (*ours, i), (*theirs, j), shape)


def _counterparts(old: list[Any], new: list[Any], key: Sequence[str]) -> Iterator[tuple[int, int]]:
    a, b = ([member_identity(member, key) for member in members] for members in (old, new))
    if max(len(a), len(b)) > _MOST_ALIGNED:
        if len(a) == len(b):
            yield from ((index, index) for index in range(len(a)))
        return
    for _, i, i_end, j, j_end in difflib.SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        if i_end - i == j_end - j:
            yield from zip(range(i, i_end), range(j, j_end), strict=True)
