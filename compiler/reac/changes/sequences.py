"""The equal members of two sequences, in time that grows with their length."""

import bisect
import difflib
import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from reac.formats.sharing import differing_keys

Pair = tuple[int, int]

# The most pairs of members that difflib is given.
_DIFFLIB_LIMIT = 250_000
_FEW = 8


def frozen(value: Any) -> Hashable:
    """Equal for values that mean the same."""
    # A numeral in a CSV cell is of a subclass, which equals each other spelling of its number.
    if type(value) is str:
        return value if value.isascii() else unicodedata.normalize("NFC", value)
    if isinstance(value, dict):
        return frozenset([(key, frozen(member)) for key, member in value.items()])
    if isinstance(value, list):
        return tuple(map(frozen, value))
    return (bool, value) if isinstance(value, bool) else value


def numbered(a: Sequence[Any], b: Sequence[Any]) -> tuple[list[int], list[int]]:
    """A number for each member, which one of the other side shares just if the two mean the same."""
    if len(a) + len(b) <= _FEW:
        return _numbered_by_comparing(a, b)
    if len(a) > len(b):
        of_b, of_a = numbered(b, a)
        return of_a, of_b
    numbers: dict[Hashable, int] = {}
    of_a = [numbers.setdefault(frozen(member), len(numbers)) for member in a]
    return of_a, [numbers.get(frozen(member), -1) for member in b]


def _numbered_by_comparing(a: Sequence[Any], b: Sequence[Any]) -> tuple[list[int], list[int]]:
    """A few members may each be very large, as a workbook's sheets are, and so are not frozen."""
    members = [*a, *b]
    numbers = []
    for member in members:
        numbers.append(next(number for number, other in enumerate(members) if _mean_the_same(member, other)))
    return numbers[: len(a)], numbers[len(a) :]


def _mean_the_same(a: Any, b: Any) -> bool:
    if a is b:
        return True
    if type(a) is dict and type(b) is dict:
        return a.keys() == b.keys() and all(_mean_the_same(a[key], b[key]) for key in differing_keys(a, b))
    if type(a) is list and type(b) is list:
        return len(a) == len(b) and all(map(_mean_the_same, a, b))
    return len({frozen(a), frozen(b)}) == 1


def in_sequence(a: Sequence[Hashable], b: Sequence[Hashable]) -> list[Pair]:
    """Equal members that keep their order. Long sequences are first cut at the members that each has once."""
    if len(a) * len(b) <= _DIFFLIB_LIMIT:
        return _within_gap(a, b)
    pairs: list[Pair] = []
    i = j = 0
    for next_i, next_j in [*_anchors(a, b), (len(a), len(b))]:
        if i < next_i and j < next_j:
            pairs += [(i + x, j + y) for x, y in _within_gap(a[i:next_i], b[j:next_j])]
        pairs.append((next_i, next_j))
        i, j = next_i + 1, next_j + 1
    return pairs[:-1]


def _anchors(a: Sequence[Hashable], b: Sequence[Hashable]) -> list[Pair]:
    old_counts, new_counts = Counter(a), Counter(b)
    places = {member: i for i, member in enumerate(a) if old_counts[member] == 1}
    pairs = [(places[member], j) for j, member in enumerate(b) if member in places and new_counts[member] == 1]
    moved = set(out_of_order(pairs))
    return [pair for pair in pairs if pair not in moved]


def _within_gap(a: Sequence[Hashable], b: Sequence[Hashable]) -> list[Pair]:
    if len(a) * len(b) <= _DIFFLIB_LIMIT:
        blocks = difflib.SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()
        return [(i + n, j + n) for i, j, size in blocks for n in range(size)]
    return [(n, n) for n in range(len(a)) if a[n] == b[n]] if len(a) == len(b) else []


def out_of_order(pairs: Sequence[Pair]) -> list[Pair]:
    """Of pairs in the new order, the fewest without which the rest are in the old one too."""
    tails: list[int] = []
    lengths = []
    for i, _ in pairs:
        length = bisect.bisect_left(tails, i)
        tails[length : length + 1] = [i]
        lengths.append(length)
    wanted, moved = len(tails) - 1, []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == wanted:
            wanted -= 1
        else:
            moved.append(pair)
    return moved[::-1]
