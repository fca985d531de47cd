"""How one meaning differs from another, under a comparison's rules."""

import itertools
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from reac.formats.shape import Keys
from reac.formats.sharing import copied_ends, differing_keys, is_copy, uncopied
from reac.reference.marks import Marks
from reac.reference.matching import fits
from reac.reference.normalising import alike, judged
from reac.reference.pairing import changed_spans, left_over
from reac.reference.places import json_equal, members, trace, value_at
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT, shown
from reac.task.matchers import Matcher, Options
from reac.task.model import Rule
from reac.task.pointers import Key, Step, pointer_text

_LONG_ARRAY = 1000
_MOST_SEARCHED = 100

_Indexes = tuple[Sequence[int], Sequence[int]]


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
        options = diff.marks.options_at(old.path[:length], options)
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
        pairs = either.pairs if either else ()
        self.marks = Marks(reference, view, rules, [ours for ours, _ in pairs], skips_hollow)
        self.alternatives: dict[Keys, _Place] = {}
        self.other = None
        if either:
            self.alternatives = {ours: _Place(theirs, value_at(either.other, theirs)) for ours, theirs in pairs}
            self.other = _Diff(either.other, view, rules, skips_hollow)

    def fits(self, value: Any, matcher: Matcher) -> bool:
        return _holds_for_certain(fits, value, matcher, self.view)

    def same(self, old: _Place, new: _Place, options: Options | None) -> bool:
        return next(self.between(old, new, options), None) is None

    def between(self, old: _Place, new: _Place, options: Options | None) -> Iterator[Difference]:
        if old.path in self.marks.old_skipped and new.path in self.marks.new_skipped:
            return
        alternative = self.alternatives.get(old.path)
        if self.other and alternative and self.other.same(alternative, new, self.marks.options_at(old.path, options)):
            return
        a, b = old.value, new.value
        if old.path not in self.marks.marked and new.path not in self.marks.marked and is_copy(a, b):
            return
        options = self.marks.options_at(old.path, options)
        judge, matcher = self.marks.judge_at(old.path), self.marks.matcher_at(old.path)
        if judge:
            if a != b and (ABSENT in (a, b) or not judge(b, a)):
                yield Difference("unmet", old.path, new.path, a, b, "is not like the one wanted")
        elif matcher:
            if not self.fits(b, matcher):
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
        if miscount := self.miscount(old, new):
            return iter([miscount])
        is_unordered = bool(self.marks.rules_at(old.path, "unordered"))
        indexes: _Indexes = range(len(old.value)), range(len(new.value))
        if is_unordered and len(old.value) >= _LONG_ARRAY:
            indexes = self.without_copies(old, new, options) or indexes
        elif len(old.value) >= _LONG_ARRAY:
            start = self.copied_start(old, new)
            indexes = range(start, len(old.value)), range(start, len(new.value))
        olds, news = _kept(old, indexes[0], self.marks.old_skipped), _kept(new, indexes[1], self.marks.new_skipped)
        compare = self.unordered if is_unordered else self.ordered
        return compare(old, new, olds, news, options)

    def copied_start(self, old: _Place, new: _Place) -> int:
        """How many members pair off at the start, before any differs or is named by an allowance."""
        head, _ = copied_ends(self.unmarked_members(old), self.unmarked_members(new))
        shorter = min(len(old.value), len(new.value))
        named = [index if index >= 0 else shorter + index for index in self.marks.indexes_with_a_rule(old.path)]
        return max(0, min([head, *named]))

    def without_copies(self, old: _Place, new: _Place, options: Options | None) -> _Indexes | None:
        """The members of two long, unordered arrays that need comparing. None if to leave out the rest is not safe."""
        if self.marks.indexes_with_a_rule(old.path):
            return None
        indexes = uncopied(self.unmarked_members(old), self.unmarked_members(new))
        # Of several twins, this may leave another than pairing them in order does, and a rule may tell the two apart.
        is_twin_told_apart = options is not None or self.marks.tests_members(old.path)
        if is_twin_told_apart and (_may_have_twins(old.value, indexes[0]) or _may_have_twins(new.value, indexes[1])):
            return None
        return indexes

    def miscount(self, old: _Place, new: _Place) -> Difference | None:
        """Where very many members came or went unallowed, to pair the rest would only take time and memory."""
        wanted, found = self.count(old, self.marks.old_skipped), self.count(new, self.marks.new_skipped)
        allowances = self.marks.rules_at(old.path, "added" if found > wanted else "removed")
        if allowances or abs(found - wanted) < _LONG_ARRAY:
            return None
        return Difference("unmet", old.path, new.path, note=f"has {found:,} members, not {wanted:,}")

    def count(self, array: _Place, skipped: set[Keys]) -> int:
        marked = self.marks.marked_keys.get(array.path, ())
        return len(array.value) - sum((*array.path, key) in skipped for key in marked)

    def unmarked_members(self, array: _Place) -> list[Any]:
        """In the place of each marked member is a value that has no copy."""
        unmarked = list(array.value)
        for key in self.marks.marked_keys.get(array.path, ()):
            if isinstance(key, int) and key < len(unmarked):
                unmarked[key] = object()
        return unmarked

    def keys_to_compare(self, old: _Place, new: _Place) -> list[Any]:
        """Those that differ or are marked, in the order of the reference."""
        chosen: set[Key] = set(differing_keys(old.value, new.value))
        chosen.update(self.marks.marked_keys.get(old.path, ()), self.marks.marked_keys.get(new.path, ()))
        keys = itertools.chain(old.value, new.value, self.marks.ruled_keys.get(old.path, ()))
        return list(dict.fromkeys(filter(chosen.__contains__, keys)))

    def objects(self, old: _Place, new: _Place, options: Options | None) -> Iterator[Difference]:
        gone, come = [], []
        for key in self.keys_to_compare(old, new):
            before = _Place((*old.path, key), old.value.get(key, ABSENT))
            after = _Place((*new.path, key), new.value.get(key, ABSENT))
            is_old_skipped, is_new_skipped = before.path in self.marks.old_skipped, after.path in self.marks.new_skipped
            is_old_compared = before.value is not ABSENT and not is_old_skipped
            is_new_compared = after.value is not ABSENT and not is_new_skipped
            if (is_old_skipped or is_new_skipped) and not is_old_compared and not is_new_compared:
                continue
            if (key in old.value and key in new.value) or self.marks.matcher_at(before.path):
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
            if has_room and is_placed and (rule.matcher is None or self.fits(member.value, rule.matcher)):
                return (*used[:slot], used[slot] + 1, *used[slot + 1 :])
        return None

    def unallowed(self, old: _Place, new: _Place, gone: list[_Place], come: list[_Place]) -> Iterator[Difference]:
        for action, left, parent in (("removed", gone, old), ("added", come, new)):
            rules = self.marks.rules_at(old.path, action)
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
        if self.marks.has_allowance(old.path):
            if self.can_align(old, new, olds, news, options):
                return
            explained = self.unallowed(old, new, *self.unpaired(olds, news, options))
        elif len(olds) == len(news) and len(unlike := self.first_unlike(olds, news, options)) < 2:
            for before, after in unlike:
                yield from self.between(before, after, options)
            return
        else:
            explained = self.edits(old, new, olds, news, options)
        # The verdict is in; what follows only says where.
        yield next(explained, Difference("unmet", old.path, new.path, note="has its members in another order"))
        yield from explained

    def first_unlike(
        self, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> list[tuple[_Place, _Place]]:
        """The first two pairs, by position, that may differ. A lone pair is not compared, since it is to be anyway."""
        pairs = list(zip(olds, news, strict=True))
        unlike = (pair for pair in pairs if len(pairs) == 1 or not self.same(*pair, options))
        return list(itertools.islice(unlike, 2))

    def edits(
        self, old: _Place, new: _Place, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> Iterator[Difference]:
        a = [_identity(member, self.marks.old_skipped) for member in olds]
        b = [_identity(member, self.marks.new_skipped) for member in news]
        for i, i_end, j, j_end in changed_spans(a, b):
            paired = min(i_end - i, j_end - j)
            for offset in range(paired):
                yield from self.between(olds[i + offset], news[j + offset], options)
            yield from self.unallowed(old, new, olds[i + paired : i_end], news[j + paired : j_end])
        for before, after, old_identity, new_identity in zip(olds, news, a, b, strict=False):
            if old_identity == new_identity and before.path in self.marks.ruled:
                yield from self.between(before, after, options)

    def can_align(
        self, old: _Place, new: _Place, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> bool:
        removed, added = self.marks.rules_at(old.path, "removed"), self.marks.rules_at(old.path, "added")
        start = 0, 0, (0,) * len(removed), (0,) * len(added)
        pending, seen = [start], {start}
        while pending:
            i, j, lost, gained = pending.pop()
            counted = zip(removed + added, lost + gained, strict=True)
            if (i, j) == (len(olds), len(news)) and all(rule.bounds.holds(count) for rule, count in counted):
                return True
            is_pair = i < len(olds) and j < len(news) and self.same(olds[i], news[j], options)
            may_go = i < len(olds) and any(_is_at(rule, olds[i], old) for rule in removed)
            may_come = j < len(news) and any(_is_at(rule, news[j], new) for rule in added)
            moves = []
            # An allowance for one index may take a member that has a twin beside it.
            if not is_pair or may_go or may_come:
                if i < len(olds) and (more := self.consume(removed, lost, olds[i], old)) is not None:
                    moves.append((i + 1, j, more, gained))
                if j < len(news) and (more := self.consume(added, gained, news[j], new)) is not None:
                    moves.append((i, j + 1, lost, more))
            if is_pair:
                moves.append((i + 1, j + 1, lost, gained))
            pending += [move for move in moves if move not in seen]
            seen.update(moves)
        return False

    def unordered(
        self, old: _Place, new: _Place, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> Iterator[Difference]:
        gone, come = self.unpaired(olds, news, options)
        if len(gone) == len(come) == 1 and not self.marks.has_allowance(old.path):
            return self.between(gone[0], come[0], options)
        return self.unallowed(old, new, gone, come)

    def unpaired(
        self, olds: list[_Place], news: list[_Place], options: Options | None
    ) -> tuple[list[_Place], list[_Place]]:
        """Identical members pair first, earliest first; then as many of the rest as can, earliest first."""
        gone, come = self.without_twins(olds, news, options)
        if options is None and not any(member.path in self.marks.ruled for member in gone):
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
            for side, (member, skipped) in enumerate(
                zip(pair, (self.marks.old_skipped, self.marks.new_skipped), strict=True)
            ):
                if member is None:
                    continue
                identity = _identity(member, skipped)
                waiting_olds, waiting_news = queues = waiting[identity]
                queues[side].append(member)
                while waiting_olds and waiting_news:
                    old = waiting_olds.pop(0)
                    if old.path not in self.marks.ruled or self.same(old, waiting_news[0], options):
                        paired_olds.add(old.key)
                        paired_news.add(waiting_news.pop(0).key)
                if not any(queues):
                    del waiting[identity]
        gone = [member for member in olds if member.key not in paired_olds]
        return gone, [member for member in news if member.key not in paired_news]


def _may_have_twins(array: list[Any], indexes: Sequence[int]) -> bool:
    if len(indexes) > _MOST_SEARCHED:
        return True
    # Text that is not ASCII may have a twin that is composed in another way.
    return any(not repr(array[index]).isascii() or array.count(array[index]) > 1 for index in indexes)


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
