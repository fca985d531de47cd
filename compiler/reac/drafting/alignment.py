"""Which member of one array is which of another, in time that grows with their length."""

import bisect
import difflib
import re
import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from reac.reference.places import is_element

# Fields and attributes that tell a member from its siblings, the surest first.
ID_FIELDS = ("id", "uuid", "guid", "uid", "key", "name", "title", "label", "url", "href", "path", "text")
ROW_ID = re.compile("_?(row)?id", re.I)
# The most pairs of members that are compared one by one.
_PAIR_LIMIT = 40_000


@dataclass(frozen=True)
class Alignment:
    """Indexes. `pairs` is in the new order; `edited` are those that differ, and `moved` those out of order."""

    pairs: list[tuple[int, int]]
    edited: list[tuple[int, int]]
    moved: list[tuple[int, int]]
    removed: list[int]
    added: list[int]


def frozen(value: Any) -> Hashable:
    """Equal for values that mean the same."""
    kind = type(value)
    if kind is str:
        return unicodedata.normalize("NFC", value)
    if isinstance(value, dict):
        return frozenset([(key, frozen(member)) for key, member in value.items()])
    if isinstance(value, list):
        return tuple(map(frozen, value))
    return (bool, value) if kind is bool else value


def id_attributes(element: Any) -> list[str]:
    """The attributes that name an element, whatever their prefix."""
    ranked = [(key.rpartition(":")[2].lower(), key) for key in element["attributes"]]
    return [key for field in ID_FIELDS for local, key in ranked if local == field]


def align(
    old: Sequence[Any], new: Sequence[Any], primary_key: Sequence[str] = (), *, renumbered: bool = False
) -> Alignment:
    """Equal members pair first, then those with one key, then those that are alike.

    Rows that may have been `renumbered` pair by the rest of their cells before they pair by key.
    """
    a, b = list(map(frozen, old)), list(map(frozen, new))
    partners = _in_sequence(a, b)

    def left() -> tuple[list[int], list[int]]:
        taken = set(partners.values())
        return [i for i in range(len(a)) if i not in taken], [j for j in range(len(b)) if j not in partners]

    partners |= _twins(*left(), a.__getitem__, b.__getitem__)
    if renumbered:
        partners |= _by_key(old, new, *left(), [column for column in old[0] if column not in primary_key])
    gone, come = left()
    if gone and come:
        partners |= _by_key(old, new, gone, come, primary_key)
        if primary_key:
            partners |= _by_key(old, new, *left(), [key for key in old[0] if key.lower() == "key"] or primary_key)
        else:
            partners |= _by_likeness(old, new, *left(), partners)
    pairs = [(partners[j], j) for j in sorted(partners)]
    return Alignment(pairs, [(i, j) for i, j in pairs if a[i] != b[j]], _out_of_order(pairs), *left())


def _in_sequence(a: list[Hashable], b: list[Hashable]) -> dict[int, int]:
    shorter = min(len(a), len(b))
    head = next((n for n in range(shorter) if a[n] != b[n]), shorter)
    tail = next((n for n in range(shorter - head) if a[-1 - n] != b[-1 - n]), shorter - head)
    partners = {n: n for n in range(head)} | {len(b) - 1 - n: len(a) - 1 - n for n in range(tail)}
    a, b = a[head : len(a) - tail], b[head : len(b) - tail]
    if len(a) * len(b) <= 25 * _PAIR_LIMIT:
        for i, j, size in difflib.SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks():
            partners |= {head + j + n: head + i + n for n in range(size)}
    return partners


def _twins(
    gone: list[int], come: list[int], old_key: Callable[[int], Hashable], new_key: Callable[[int], Hashable]
) -> dict[int, int]:
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for i in gone:
        waiting[old_key(i)].append(i)
    return {j: queue.popleft() for j in come if (queue := waiting.get(new_key(j)))}


def _key(member: Any, primary_key: Sequence[str]) -> Hashable:
    if is_element(member):
        named = id_attributes(member)[:1]
        return (member["name"], member["attributes"][named[0]]) if named else None
    if not isinstance(member, dict):
        return None
    fields = primary_key or [key for field in ID_FIELDS for key in member if key.lower() == field][:1]
    return tuple(frozen(member.get(field)) for field in fields) or None


def _by_key(
    old: Sequence[Any], new: Sequence[Any], gone: list[int], come: list[int], primary_key: Sequence[str]
) -> dict[int, int]:
    olds, news = {i: _key(old[i], primary_key) for i in gone}, {j: _key(new[j], primary_key) for j in come}
    counts = Counter([*olds.values(), *news.values()])
    keyed = [i for i in gone if olds[i] is not None and counts[olds[i]] == 2]
    return _twins(keyed, come, olds.__getitem__, news.__getitem__)


def _features(value: Any, key: str = "") -> Iterator[Hashable]:
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _features(member, name)
    elif isinstance(value, list):
        for member in value:
            yield from _features(member, key)
    elif isinstance(value, str) and key in ("", "text", "title", "children"):
        yield from re.findall(r"\w+", value)
    else:
        yield key, value


def _can_pair(a: Any, b: Any) -> bool:
    if is_element(a) and is_element(b):
        keys = _key(a, ()), _key(b, ())
        return a["name"] == b["name"] and (None in keys or keys[0] == keys[1] or _differ_in_name_only(a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        # Another id and another name make another record.
        differing = [key for key in a if key.lower() in ID_FIELDS and key in b and a[key] != b[key]]
        return len(differing) < 2 or not any(key.lower().endswith("id") for key in differing)
    return isinstance(a, dict) == isinstance(b, dict) and isinstance(a, list) == isinstance(b, list)


def _differ_in_name_only(a: Any, b: Any) -> bool:
    differing = {key for key, _ in a["attributes"].items() ^ b["attributes"].items()}
    is_setting = "value" in a["attributes"]
    return len(differing) == 1 and not is_setting and frozen(a["children"]) == frozen(b["children"])


def _by_likeness(
    old: Sequence[Any], new: Sequence[Any], gone: list[int], come: list[int], partners: dict[int, int]
) -> dict[int, int]:
    """Members pair only within one gap between paired ones: in order if it has as many on each side."""
    gaps: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    moved = set(_out_of_order([(partners[j], j) for j in sorted(partners)]))
    fixed = sorted((i, j) for j, i in partners.items() if (i, j) not in moved)
    for side, indexes in enumerate((gone, come)):
        posts = [pair[side] for pair in fixed]
        for index in indexes:
            gaps[bisect.bisect(posts, index)][side].append(index)
    found: dict[int, int] = {}
    for olds, news in gaps.values():
        if len(olds) == len(news):
            found |= {j: i for i, j in zip(olds, news, strict=True) if _can_pair(old[i], new[j])}
        elif len(olds) * len(news) <= _PAIR_LIMIT:
            found |= _most_alike({i: old[i] for i in olds}, {j: new[j] for j in news})
    return found


def _most_alike(olds: dict[int, Any], news: dict[int, Any]) -> dict[int, int]:
    a, b = ({index: set(_features(member)) for index, member in side.items()} for side in (olds, news))
    scores = [(2 * len(a[i] & b[j]) / (len(a[i]) + len(b[j]) or 1), -i, -j) for i in a for j in b]
    found: dict[int, int] = {}
    for score, i, j in sorted(scores, reverse=True):
        in_order = ((other_i < -i) == (other_j < -j) and other_i != -i for other_j, other_i in found.items())
        if score >= 0.5 and -j not in found and _can_pair(olds[-i], news[-j]) and all(in_order):
            found[-j] = -i
    return found


def _out_of_order(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The fewest pairs without which the rest are in order: all but a longest rising run."""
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
