"""Which member of one array is which of another."""

import bisect
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from reac.changes.sequences import Pair, frozen, in_sequence, numbered, out_of_order
from reac.formats.sharing import copied_ends, uncopied
from reac.reference.places import is_element

# In free-form data, the fields and attributes that tell a member from its siblings, the surest first.
ID_FIELDS = ("id", "uuid", "guid", "uid", "key", "name", "title", "label", "url", "href", "path", "text")
# The most pairs of members that are compared one by one.
_PAIR_LIMIT = 40_000
_LONG_ARRAY = 1000
# The share of their words and fields that two members must have in common to be one member, edited.
_ALIKE = 0.5


@dataclass(frozen=True)
class Alignment:
    """Indexes, old and new. `edited` are the pairs that differ, and `moved` those that left their order."""

    edited: list[Pair]
    moved: list[Pair]
    removed: list[int]
    added: list[int]

    def parted(self, pairs: Sequence[Pair]) -> "Alignment":
        """With each of these pairs as one member removed, and another added."""
        return Alignment(
            edited=[pair for pair in self.edited if pair not in pairs],
            moved=[pair for pair in self.moved if pair not in pairs],
            removed=sorted([*self.removed, *(i for i, _ in pairs)]),
            added=sorted([*self.added, *(j for _, j in pairs)]),
        )


def align(
    old: Sequence[Any], new: Sequence[Any], key: Sequence[str] = (), *, is_ordered: bool = True, is_strict: bool = False
) -> Alignment:
    """Equal members pair first, then those with one `key`, then, unless the key `is_strict`, those that are alike."""
    olds, news = _to_align(old, new, is_ordered)
    pairing = _Pairing([old[i] for i in olds], [new[j] for j in news])
    pairing.pair_equal()
    if is_strict:
        pairing.pair_by_declared_key(key)
    else:
        pairing.pair_by(lambda member: _fields(member, key) if key else _own_key(member))
        pairing.pair_by_unique_field()
        pairing.pair_alike(is_ordered=is_ordered, is_keyed=bool(key))
    pairs = pairing.pairs()
    return Alignment(
        edited=[(olds[i], news[j]) for i, j in pairs if j not in pairing.equal],
        moved=[(olds[i], news[j]) for i, j in out_of_order(pairs)] if is_ordered else [],
        removed=[olds[i] for i in pairing.gone],
        added=[news[j] for j in pairing.come],
    )


def _to_align(old: Sequence[Any], new: Sequence[Any], is_ordered: bool) -> tuple[Sequence[int], Sequence[int]]:
    """The indexes of the members that may differ. Where order matters, one may have moved past the equal ones."""
    if not is_ordered and len(old) > _LONG_ARRAY:
        return uncopied(old, new)
    head, tail = copied_ends(old, new)
    return range(head, len(old) - tail), range(head, len(new) - tail)


def id_attributes(element: Any) -> list[str]:
    """The attributes that name an element, whatever their prefix."""
    named = [(key.rpartition(":")[2].lower(), key) for key in element["attributes"]]
    return [key for field in ID_FIELDS for local, key in named if local == field]


class _Pairing:
    """`gone` and `come` are the old and the new members that have no partner yet."""

    def __init__(self, old: Sequence[Any], new: Sequence[Any]) -> None:
        self.old, self.new = old, new
        self.gone, self.come = list(range(len(old))), list(range(len(new)))
        self.partners: dict[int, int] = {}
        self.equal: set[int] = set()

    def pairs(self) -> list[Pair]:
        return [(self.partners[j], j) for j in sorted(self.partners)]

    def add(self, pairs: Sequence[Pair]) -> None:
        self.partners |= {j: i for i, j in pairs}
        taken = {i for i, _ in pairs}
        self.gone = [i for i in self.gone if i not in taken]
        self.come = [j for j in self.come if j not in self.partners]

    def pair_equal(self) -> None:
        if not self.old or not self.new:
            return
        a, b = numbered(self.old, self.new)
        self.add(in_sequence(a, b))
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for i in self.gone:
            waiting[a[i]].append(i)
        self.add([(queue.popleft(), j) for j in self.come if (queue := waiting.get(b[j]))])
        self.equal = set(self.partners)

    def pair_by(self, key_of: Callable[[Any], Hashable]) -> None:
        self.add(self._with_one_key(key_of))

    def _with_one_key(self, key_of: Callable[[Any], Hashable]) -> list[Pair]:
        """Members whose key each side has once. None is no key."""
        if not self.gone or not self.come:
            return []
        olds = [(key_of(self.old[i]), i) for i in self.gone]
        news = [(key_of(self.new[j]), j) for j in self.come]
        counts = Counter(key for key, _ in olds + news)
        places = {key: i for key, i in olds if key is not None and counts[key] == 2}
        return [(places[key], j) for key, j in news if key in places]

    def pair_by_declared_key(self, key: Sequence[str]) -> None:
        if not self.gone:
            return
        sample = self.old[self.gone[0]]
        rest = [field for field in sample if field not in key]
        is_serial = len(key) == 1 and type(sample.get(key[0])) is int
        # A program that writes a table anew numbers its rows again, and a removal shifts those numbers.
        if is_serial and len(self.new) < len(self.old) and any(isinstance(sample[field], str) for field in rest):
            self.pair_by(lambda member: _fields(member, rest))
        self.pair_by(lambda member: _fields(member, key))
        # Replacing a row of a key-value store gives it a new number.
        self.pair_by(lambda member: _fields(member, [field for field in rest if field.lower() == "key"]))

    def pair_by_unique_field(self) -> None:
        """A field whose texts tell most of the members apart, on both sides, is as good as a key."""
        most = min(len(self.gone), len(self.come))
        sample = self.old[self.gone[0]] if most > 2 else None
        if not isinstance(sample, dict) or is_element(sample):
            return
        for field in (field for field, value in sample.items() if isinstance(value, str)):
            pairs = self._with_one_key(partial(_fields, fields=[field]))
            if len(pairs) > most * _ALIKE:
                self.add(pairs)
                return

    def pair_alike(self, *, is_ordered: bool, is_keyed: bool) -> None:
        if not self.gone or not self.come:
            return
        found: list[Pair] = []
        for olds, news in self._gaps() if is_ordered else [(self.gone, self.come)]:
            is_small = len(olds) * len(news) <= _PAIR_LIMIT
            is_in_place = is_ordered or not is_small or (len(olds) == 1 and not is_keyed)
            if len(olds) == len(news) and is_in_place:
                found += [(i, j) for i, j in zip(olds, news, strict=True) if _can_pair(self.old[i], self.new[j])]
            elif is_small:
                found += self._most_alike(olds, news, is_ordered=is_ordered)
        self.add(found)

    def _gaps(self) -> list[tuple[list[int], list[int]]]:
        """The members without a partner, old and new, between each two pairs that kept their order."""
        pairs = self.pairs()
        moved = set(out_of_order(pairs))
        fixed = [pair for pair in pairs if pair not in moved]
        gaps: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, indexes in enumerate((self.gone, self.come)):
            posts = [pair[side] for pair in fixed]
            for index in indexes:
                gaps[bisect.bisect(posts, index)][side].append(index)
        return list(gaps.values())

    def _most_alike(self, olds: list[int], news: list[int], *, is_ordered: bool) -> list[Pair]:
        a = {i: set(_features(self.old[i])) for i in olds if news}
        b = {j: set(_features(self.new[j])) for j in news if olds}
        scores = {(i, j): 2 * len(a[i] & b[j]) / (len(a[i]) + len(b[j]) or 1) for i in a for j in b}
        found: list[Pair] = []
        for i, j in sorted((pair for pair in scores if scores[pair] >= _ALIKE), key=lambda pair: -scores[pair]):
            is_free = all(x != i and y != j for x, y in found)
            keeps_order = not is_ordered or all((x < i) == (y < j) for x, y in found)
            if is_free and keeps_order and _can_pair(self.old[i], self.new[j]):
                found.append((i, j))
        return found


def _fields(member: Any, fields: Sequence[str]) -> Hashable:
    if not isinstance(member, dict) or not any(field in member for field in fields):
        return None
    return tuple(frozen(member.get(field)) for field in fields)


def _own_key(member: Any) -> Hashable:
    if is_element(member):
        named = id_attributes(member)
        return (member["name"], member["attributes"][named[0]]) if named else None
    if not isinstance(member, dict):
        return None
    spellings = {field.lower(): field for field in member}
    return next((_fields(member, [spellings[field]]) for field in ID_FIELDS if field in spellings), None)


def _features(value: Any, key: str = "") -> Iterator[Hashable]:
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _features(member, name)
    elif isinstance(value, list):
        for member in value:
            yield from _features(member, key)
    elif isinstance(value, str) and key in ("", "text", "title", "children", "lines"):
        yield from re.findall(r"\w+", value)
    else:
        yield key, value


def _can_pair(a: Any, b: Any) -> bool:
    if is_element(a) and is_element(b):
        keys = _own_key(a), _own_key(b)
        return a["name"] == b["name"] and (None in keys or keys[0] == keys[1] or _is_renamed(a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        # Another id and another name make another record.
        differing = [key for key in a if key.lower() in ID_FIELDS and key in b and a[key] != b[key]]
        return len(differing) < 2 or not any(key.lower().endswith("id") for key in differing)
    return isinstance(a, dict) == isinstance(b, dict) and isinstance(a, list) == isinstance(b, list)


def _is_renamed(a: Any, b: Any) -> bool:
    """An element that holds a `value` is a setting, and under another name it is another setting."""
    differing = {key for key, _ in a["attributes"].items() ^ b["attributes"].items()}
    return len(differing) == 1 and "value" not in a["attributes"] and frozen(a["children"]) == frozen(b["children"])
