"""How one meaning differs from another, under a comparison's rules."""

import difflib
import itertools
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from reac.formats.shape import Keys
from reac.formats.sharing import differing_keys, is_copy, uncopied
from reac.reference.matching import fits
from reac.reference.normalising import alike, judged
from reac.reference.places import json_equal, matching_paths, members, trace, value_at
from reac.reference.skipping import skipped_paths
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT, shown
from reac.task.matchers import NO_OPTIONS, Options
from reac.task.model import Rule
from reac.task.pointers import Key, Step, pointer_text

# Past this many members on both sides, difflib is too slow to explain a difference.
_ALIGN_LIMIT = 2000
_LONG_ARRAY = 1000


@dataclass(frozen=True)
class Difference:
    """`old_path` is a place in the reference and `new_path` one in the graded view.

    For an added member `old_path` is the array or object that lacks it, and for a removed one `new_path` is.
    """

    kind: Literal["added", "removed", "changed", "unmet"]
    old_path: Keys
    new_path: Keys
    before: Any = ABSENT
    after: Any = ABSENT
    note: str = ""

    def __str__(self) -> str:
        place = pointer_text(self.old_path if self.kind == "removed" else self.new_path) or "its content"
        return {
            "added": lambda: f"{place} is new: {shown(self.after)}",
            "removed": lambda: f"{place} is gone: {shown(self.before)}",
            "changed": lambda: f"{place} is {shown(self.after)}, not {shown(self.before)}",
            "unmet": lambda: f"{place} {self.note}",
        }[self.kind]()


@dataclass(frozen=True, slots=True)
class _Place:
    path: Keys
    value: Any

    @property
    def key(self) -> Key:
        return self.path[-1]


@dataclass(frozen=True)
class Either:
    """The other state's meaning, and each place of the reference with the place of that which is accepted too."""

    other: Any
    pairs: Sequence[tuple[Keys, Keys]]


def differences(
    reference: Any,
    view: Any,
    rules: Sequence[Rule] = (),
    part: Sequence[Step] = (),
    either: Either | None = None,
    *,
    skips_hollow: bool = False,
) -> Iterator[Difference]:
    """How `view` differs from `reference` at `part`, beyond what the rules allow.

    With `skips_hollow`, an object that holds nothing but what is skipped is skipped too.
    """
    diff = _Diff(reference, view, rules, skips_hollow, either)
    old, new = _Place(*trace(reference, part)), _Place(*trace(view, part))
    options = None
    for length in range(len(old.path)):
        options = diff.options_at(old.path[:length], options)
    return diff.between(old, new, options)


def _composed(value: Any) -> Any:
    return unicodedata.normalize("NFC", value) if type(value) is str else value


def _holds_for_certain(test: Callable[..., bool], *values: Any) -> bool:
    """An ambiguous selector or number makes a difference at its place, rather than ending the search."""
    with suppress(Fail):
        return test(*values)
    return False


def _is_alike(found: Any, wanted: Any, options: Options) -> bool:
    return any(_holds_for_certain(alike, found, wanted, each) for each in (options, options.leeway) if each)


class _Diff:
    def __init__(
        self, reference: Any, view: Any, rules: Sequence[Rule], skips_hollow: bool, either: Either | None = None
    ) -> None:
        self.view = view
        self.rules: dict[Keys, list[Rule]] = defaultdict(list)
        for rule in rules:
            if rule.pointer and rule.action not in ("skip", "only", "either"):
                for path in set(matching_paths(reference, rule.pointer.steps)):
                    self.rules[path].append(rule)
        demanded = {path for path, own in self.rules.items() if self.test_at(path) or any(map(_counts_members, own))}
        self.old_skipped = skipped_paths(reference, rules, demanded if skips_hollow else None)
        self.new_skipped = skipped_paths(view, rules, set() if skips_hollow else None)
        self.alternatives = (
            {ours: _Place(theirs, value_at(either.other, theirs)) for ours, theirs in either.pairs} if either else {}
        )
        self.other = _Diff(either.other, view, rules, skips_hollow) if either else None
        self.ruled = {path[:length] for path in (*self.rules, *self.alternatives) for length in range(len(path) + 1)}
        skipped = self.old_skipped | self.new_skipped
        holders = {path[:-1] for path in skipped}
        self.marked = self.ruled | skipped | {path[:length] for path in holders for length in range(len(path) + 1)}
        self.marked_keys: dict[Keys, set[Key]] = defaultdict(set)
        for path in filter(None, self.marked):
            self.marked_keys[path[:-1]].add(path[-1])
        self.ruled_keys: dict[Keys, list[Key]] = defaultdict(list)
        for path in filter(None, self.rules):
            self.ruled_keys[path[:-1]].append(path[-1])

    def rules_at(self, path: Keys, action: str) -> list[Rule]:
        return [rule for rule in self.rules[path] if rule.action == action] if path in self.rules else []

    def options_at(self, path: Keys, inherited: Options | None) -> Options | None:
        options = inherited
        for rule in self.rules_at(path, "compare"):
            if rule.matcher is None or rule.matcher.tests:
                options = inherited
            elif rule.is_of_format:
                options = inherited = replace(inherited or NO_OPTIONS, leeway=rule.matcher.options)
            else:
                options = replace(rule.matcher.options, leeway=inherited.leeway if inherited else None)
        return options

    def test_at(self, path: Keys) -> Callable[[Any], bool] | None:
        matcher = next((rule.matcher for rule in reversed(self.rules_at(path, "compare"))), None)
        return (
            (lambda found: _holds_for_certain(fits, found, matcher, self.view)) if matcher and matcher.tests else None
        )

    def same(self, old: _Place, new: _Place, options: Options | None) -> bool:
        return next(self.between(old, new, options), None) is None

    def between(self, old: _Place, new: _Place, options: Options | None) -> Iterator[Difference]:
        if old.path in self.old_skipped and new.path in self.new_skipped:
            return
        alternative = self.alternatives.get(old.path)
        if self.other and alternative and self.other.same(alternative, new, self.options_at(old.path, options)):
            return
        a, b = old.value, new.value
        if old.path not in self.marked and new.path not in self.marked and is_copy(a, b):
            return
        options, test = self.options_at(old.path, options), self.test_at(old.path)
        judge = next((rule.judge for rule in reversed(self.rules_at(old.path, "compare"))), None)
        if judge:
            if a != b and (ABSENT in (a, b) or not judge(b, a)):
                yield Difference("unmet", old.path, new.path, a, b, "is not like the one wanted")
        elif test:
            if not test(b):
                yield Difference("unmet", old.path, new.path, a, b, f"holds {shown(b)}, which does not fit the matcher")
        elif isinstance(a, dict) and isinstance(b, dict):
            yield from self.objects(old, new, options)
        elif isinstance(a, list) and isinstance(b, list) and (options is None or judged(b, a, options) is None):
            yield from self.arrays(old, new, options)
        elif options and _is_alike(_composed(b), _composed(a), options):
            return
        elif not json_equal(_composed(a), _composed(b)):
            yield Difference("changed", old.path, new.path, a, b)

    def arrays(self, old: _Place, new: _Place, options: Options | None) -> Iterator[Difference]:
        is_unordered = bool(self.rules_at(old.path, "unordered"))
        has_pinned_rule = any(rule.index is not None for rule in self.rules.get(old.path, ()))
        indexes: tuple[Sequence[int], Sequence[int]] = range(len(old.value)), range(len(new.value))
        if is_unordered and len(old.value) >= _LONG_ARRAY and not has_pinned_rule:
            indexes = uncopied(self.unmarked_members(old), self.unmarked_members(new))
        olds, news = _kept(old, indexes[0], self.old_skipped), _kept(new, indexes[1], self.new_skipped)
        compare = self.unordered if is_unordered else self.ordered
        return compare(old, new, olds, news, options)

    def unmarked_members(self, array: _Place) -> list[Any]:
        """In the place of each marked member is a value that has no copy."""
        unmarked = list(array.value)
        for key in self.marked_keys.get(array.path, ()):
            if isinstance(key, int) and key < len(unmarked):
                unmarked[key] = object()
        return unmarked

    def keys_to_compare(self, old: _Place, new: _Place) -> list[Any]:
        """Those that differ or are marked, in the order of the reference."""
        chosen: set[Key] = set(differing_keys(old.value, new.value))
        chosen.update(self.marked_keys.get(old.path, ()), self.marked_keys.get(new.path, ()))
        keys = itertools.chain(old.value, new.value, self.ruled_keys.get(old.path, ()))
        return list(dict.fromkeys(filter(chosen.__contains__, keys)))

    def objects(self, old: _Place, new: _Place, options: Options | None) -> Iterator[Difference]:
        gone, come = [], []
        for key in self.keys_to_compare(old, new):
            before = _Place((*old.path, key), old.value.get(key, ABSENT))
            after = _Place((*new.path, key), new.value.get(key, ABSENT))
            skipped = before.path in self.old_skipped, after.path in self.new_skipped
            if any(skipped) and (skipped[0] or before.value is ABSENT) and (skipped[1] or after.value is ABSENT):
                continue
            if (key in old.value and key in new.value) or self.test_at(before.path):
                yield from self.between(before, after, options)
            elif not self.same(before, after, options):
                gone += [before] if key in old.value else []
                come += [after] if key in new.value else []
        yield from self.unallowed(old, new, gone, come)

    def consume(
        self, rules: list[Rule], used: tuple[int, ...], member: _Place, parent: _Place
    ) -> tuple[int, ...] | None:
        for slot, rule in enumerate(rules):
            has_room = rule.bounds.at_most is None or used[slot] < rule.bounds.at_most
            is_placed = rule.index is None or _is_at(rule, member, parent)
            if (
                has_room
                and is_placed
                and (rule.matcher is None or _holds_for_certain(fits, member.value, rule.matcher, self.view))
            ):
                return (*used[:slot], used[slot] + 1, *used[slot + 1 :])
        return None

    def unallowed(self, old: _Place, new: _Place, gone: list[_Place], come: list[_Place]) -> Iterator[Difference]:
        for action, left, parent in (("removed", gone, old), ("added", come, new)):
            rules = self.rules_at(old.path, action)
            used = (0,) * len(rules)
            for member in left:
                consumed = self.consume(rules, used, member, parent)
                if consumed is not None:
                    used = consumed
                elif action == "removed":
                    yield Difference("removed", member.path, new.path, before=member.value)
                else:
                    yield Difference("added", old.path, member.path, after=member.value)
            for rule, count in zip(rules, used, strict=True):
                if not rule.bounds.holds(count):
                    note = f"has {count} of the {rule.bounds.at_least} {action} that the task wants"
                    yield Difference("unmet", old.path, new.path, note=note)

    def ordered(
        self, old: _Place, new: _Place, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> Iterator[Difference]:
        if self.rules_at(old.path, "added") or self.rules_at(old.path, "removed"):
            if self.can_align(old, new, olds, news, options):
                return
            explained = self.unallowed(old, new, *self.unpaired(olds, news, options))
        elif len(olds) == len(news) == 1:
            yield from self.between(olds[0], news[0], options)
            return
        elif len(olds) == len(news) and all(self.same(*pair, options) for pair in zip(olds, news, strict=True)):
            return
        else:
            explained = self.edits(old, new, olds, news, options)
        # The verdict is in; what follows only says where.
        yield next(explained, Difference("unmet", old.path, new.path, note="has its members in another order"))
        yield from explained

    def edits(
        self, old: _Place, new: _Place, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> Iterator[Difference]:
        a = [_identity(member, self.old_skipped) for member in olds]
        b = [_identity(member, self.new_skipped) for member in news]
        for i, i_end, j, j_end in _changed_spans(a, b):
            paired = min(i_end - i, j_end - j)
            for offset in range(paired):
                yield from self.between(olds[i + offset], news[j + offset], options)
            yield from self.unallowed(old, new, olds[i + paired : i_end], news[j + paired : j_end])
        for before, after, *identities in zip(olds, news, a, b, strict=False):
            if identities[0] == identities[1] and before.path in self.ruled:
                yield from self.between(before, after, options)

    def can_align(
        self, old: _Place, new: _Place, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> bool:
        removed, added = self.rules_at(old.path, "removed"), self.rules_at(old.path, "added")
        start = 0, 0, (0,) * len(removed), (0,) * len(added)
        pending, seen = [start], {start}
        while pending:
            i, j, lost, gained = pending.pop()
            counted = zip(removed + added, lost + gained, strict=True)
            if (i, j) == (len(olds), len(news)) and all(rule.bounds.holds(count) for rule, count in counted):
                return True
            is_pair = i < len(olds) and j < len(news) and self.same(olds[i], news[j], options)
            moves = []
            if (
                not is_pair
                or any(_is_at(r, olds[i], old) for r in removed)
                or any(_is_at(r, news[j], new) for r in added)
            ):
                if i < len(olds) and (more := self.consume(removed, lost, olds[i], old)) is not None:
                    moves.append((i + 1, j, more, gained))
                if j < len(news) and (more := self.consume(added, gained, news[j], new)) is not None:
                    moves.append((i, j + 1, lost, more))
            moves += [(i + 1, j + 1, lost, gained)] if is_pair else []
            pending += [move for move in moves if move not in seen]
            seen.update(moves)
        return False

    def unordered(
        self, old: _Place, new: _Place, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> Iterator[Difference]:
        gone, come = self.unpaired(olds, news, options)
        has_allowance = self.rules_at(old.path, "added") or self.rules_at(old.path, "removed")
        if len(gone) == len(come) == 1 and not has_allowance:
            return self.between(gone[0], come[0], options)
        return self.unallowed(old, new, gone, come)

    def unpaired(
        self, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> tuple[list[_Place], list[_Place]]:
        """Identical members pair first, earliest first; then as many of the rest as can, earliest first."""
        gone, come = self.without_twins(olds, news, options)
        if options is None and not any(member.path in self.ruled for member in gone):
            return gone, come
        return (
            left_over(gone, come, lambda a, b: self.same(a, b, options)),
            left_over(come, gone, lambda b, a: self.same(a, b, options)),
        )

    def without_twins(
        self, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> tuple[list[_Place], list[_Place]]:
        """Both sides are read in step, so that identities are held only for members that await their twin."""
        waiting: dict[Hashable, tuple[list[_Place], list[_Place]]] = defaultdict(lambda: ([], []))
        paired_olds, paired_news = set(), set()
        for pair in itertools.zip_longest(olds, news):
            for side, (member, skipped) in enumerate(zip(pair, (self.old_skipped, self.new_skipped), strict=True)):
                if member is None:
                    continue
                identity = _identity(member, skipped)
                waiting_olds, waiting_news = queues = waiting[identity]
                queues[side].append(member)
                while waiting_olds and waiting_news:
                    old = waiting_olds.pop(0)
                    if old.path not in self.ruled or self.same(old, waiting_news[0], options):
                        paired_olds.add(old.key)
                        paired_news.add(waiting_news.pop(0).key)
                if not any(queues):
                    del waiting[identity]
        gone = [member for member in olds if member.key not in paired_olds]
        return gone, [member for member in news if member.key not in paired_news]


def _counts_members(rule: Rule) -> bool:
    return rule.action in ("added", "removed")


def _kept(parent: _Place, indexes: Sequence[int], skipped: set[Keys]) -> list[_Place]:
    paths = ((*parent.path, index) for index in indexes)
    return [_Place(path, parent.value[path[-1]]) for path in paths if path not in skipped]


def _identity(place: _Place, skipped: set[Keys]) -> Hashable:
    def form(path: Keys, value: Any) -> Hashable:
        if not isinstance(value, dict | list):
            return (bool, value) if isinstance(value, bool) else _composed(value)
        kept = {key: form(at, member) for key, member in members(value) if (at := (*path, key)) not in skipped}
        return frozenset(kept.items()) if isinstance(value, dict) else tuple(kept.values())

    return form(place.path, place.value)


def _is_at(rule: Rule, member: _Place, parent: _Place) -> bool:
    if rule.index is None or not isinstance(parent.value, list):
        return False
    return member.key == (rule.index if rule.index >= 0 else len(parent.value) + rule.index)


def _changed_spans(a: list[Hashable], b: list[Hashable]) -> list[tuple[int, int, int, int]]:
    shorter = min(len(a), len(b))
    start = next((index for index in range(shorter) if a[index] != b[index]), shorter)
    tail = next((index for index in range(shorter - start) if a[-1 - index] != b[-1 - index]), shorter - start)
    a, b = a[start : len(a) - tail], b[start : len(b) - tail]
    if min(len(a), len(b)) > _ALIGN_LIMIT:
        return [(start, start + len(a), start, start + len(b))]
    spans = difflib.SequenceMatcher(None, a, b, autojunk=False).get_opcodes()
    return [(start + i, start + i_end, start + j, start + j_end) for tag, i, i_end, j, j_end in spans if tag != "equal"]


def left_over(ours: list[Any], theirs: list[Any], same: Callable[[Any, Any], bool]) -> list[Any]:
    """Kuhn's matching: each of ours takes a partner, moving earlier ones to others where it must."""
    partners: dict[int, Any] = {}

    def seat(member: Any, tried: set[int]) -> bool:
        for index in sorted(range(len(theirs)), key=partners.__contains__):
            if index not in tried and same(member, theirs[index]):
                tried.add(index)
                if index not in partners or seat(partners[index], tried):
                    partners[index] = member
                    return True
        return False

    return [member for member in ours if len(partners) == len(theirs) or not seat(member, set())]
