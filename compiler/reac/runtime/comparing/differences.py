"""How a view differs from its reference, under the rules marked on both."""

from __future__ import annotations

import unicodedata
from typing import Any, Iterator, Sequence, Tuple

from reac.runtime.comparing.marks import NO_MARKS, Allowance, Marks, consume, holds_for_certain, members_of, options_at
from reac.runtime.comparing.pairing import unmatched
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT, pointer_to, shown

# A key or index, the value there, and its marks.
Member = Tuple[Any, Any, Marks]
KeyPath = Tuple[Any, ...]
# A place, what the reference holds there and what was found; or a place and a note.
Difference = Tuple[Any, ...]

PAIRING_LIMIT = 3_000_000


def kept_members(node: Any, marks: Marks) -> list[Member]:
    below = marks.below
    members = [(key, value, below.get(key, NO_MARKS)) for key, value in members_of(node)]
    return [member for member in members if not member[2].skipped] if below else members


def composed(value: Any) -> Any:
    return unicodedata.normalize("NFC", value) if type(value) is str and not value.isascii() else value


def is_copy(wanted: Any, found: Any) -> bool:
    """A quick way past what is plainly the same. `==` alone takes true for 1."""
    return type(wanted) is type(found) and wanted == found and repr(wanted) == repr(found)


def frozen(value: Any, marks: Marks) -> Any:
    """A hashable form that two values share just when they are identical, their exceptions aside."""
    if not isinstance(value, (dict, list)):
        return (bool, value) if isinstance(value, bool) else composed(value)
    forms = {}
    for key, member in members_of(value):
        below = marks.below.get(key, NO_MARKS)
        if not below.skipped:
            forms[key] = frozen(member, below)
    return frozenset(forms.items()) if isinstance(value, dict) else tuple(forms.values())


def unmet(path: KeyPath, verb: str, allowances: Sequence[Allowance], used: Sequence[int]) -> Iterator[Difference]:
    for allowance, count in zip(allowances, used):
        if count < allowance.at_least:
            yield path, f"has {count} of the {allowance.at_least} {verb} that the task wants"


def unallowed(
    path: KeyPath, members: list[Member], node: Any, allowances: Sequence[Allowance], verb: str
) -> Iterator[Difference]:
    used = (0,) * len(allowances)
    for key, value, _ in members:
        consumed = consume(allowances, used, value, key if isinstance(node, list) else None, len(node))
        if consumed is None:
            yield ((*path, key), ABSENT, value) if verb == "added" else ((*path, key), value, ABSENT)
        used = consumed or used
    yield from unmet(path, verb, allowances, used)


def is_pinned(allowances: Sequence[Allowance], index: int, size: int) -> bool:
    return any(allowance.at in (index, index - size) for allowance in allowances)


class TreeDiff:
    """`alike` is given only where the task has matcher options, so that others do not carry it."""

    def __init__(self, alike: Any = None) -> None:
        self.alike = alike
        self.room = PAIRING_LIMIT

    def pairs(self, old: Member, new: Member, options: Any) -> bool:
        """`same`, as one of a search's limited tries."""
        self.room -= 1
        if self.room < 0:
            raise Fail("limit", "is over the limit of 3,000,000 tries at pairing members")
        return self.same(old, new, options)

    def same(self, old: Member, new: Member, options: Any) -> bool:
        return next(self.differences((), old, new, options), None) is None

    def differences(self, path: KeyPath, old: Member, new: Member, options: Any) -> Iterator[Difference]:
        (_, wanted, marks), (_, found, found_marks) = old, new
        options = options_at(marks, options)
        if marks.skipped and found_marks.skipped:
            return
        if marks is NO_MARKS and found_marks is NO_MARKS and is_copy(wanted, found):
            return
        if marks.alternative and self.same(marks.alternative, new, options):
            return
        if marks.judge:
            if wanted != found and (ABSENT in (wanted, found) or not marks.judge(found, wanted)):
                yield path, "is not like the one wanted"
        elif marks.fits:
            if not holds_for_certain(marks.fits, found):
                yield path, f"holds {shown(found)}, which does not fit the task's matcher"
        elif isinstance(wanted, dict) and isinstance(found, dict):
            yield from self.in_objects(path, old, new, options)
        elif isinstance(wanted, list) and isinstance(found, list) and not self.is_judged(found, wanted, options):
            yield from (self.in_any_order if marks.unordered else self.in_order)(path, old, new, options)
        elif options and self.is_alike(composed(found), composed(wanted), options):
            return
        elif isinstance(wanted, bool) != isinstance(found, bool) or composed(wanted) != composed(found):
            yield path, wanted, found

    def is_alike(self, found: Any, wanted: Any, options: Any) -> bool:
        steps, judge, leeway = options
        if leeway and holds_for_certain(self.alike, found, wanted, *leeway):
            return True
        return holds_for_certain(self.alike, found, wanted, steps, judge)

    def is_judged(self, found: Any, wanted: Any, options: Any) -> bool:
        """A set or a pair of coordinates is judged whole, not member by member."""
        return bool(options and options[1]) and options[1](found, wanted, options[0]) is not None

    def in_objects(self, path: KeyPath, old: Member, new: Member, options: Any) -> Iterator[Difference]:
        (_, wanted, marks), (_, found, found_marks) = old, new
        gone: list[Member] = []
        come: list[Member] = []
        for key in {**wanted, **found, **marks.below}:
            before_marks, after_marks = marks.below.get(key, NO_MARKS), found_marks.below.get(key, NO_MARKS)
            if before_marks.skipped and after_marks.skipped:
                continue
            is_unmarked = before_marks is NO_MARKS and after_marks is NO_MARKS
            if is_unmarked and is_copy(wanted.get(key, ABSENT), found.get(key, ABSENT)):
                continue
            before = key, wanted.get(key, ABSENT), before_marks
            after = key, found.get(key, ABSENT), after_marks
            if (before_marks.skipped and key not in found) or (after_marks.skipped and key not in wanted):
                continue
            if (key in wanted and key in found) or before_marks.fits:
                yield from self.differences((*path, key), before, after, options)
            elif not self.same(before, after, options):
                if key in wanted:
                    gone.append(before)
                else:
                    come.append(after)
        if gone or come or marks.removed or marks.added:
            yield from unallowed(path, gone, wanted, marks.removed, "removed")
            yield from unallowed(path, come, found, marks.added, "added")

    def in_order(self, path: KeyPath, old: Member, new: Member, options: Any) -> Iterator[Difference]:
        olds, news, marks = kept_members(old[1], old[2]), kept_members(new[1], new[2]), old[2]
        if marks.added or marks.removed:
            if self.can_align(old, new, olds, news, options):
                return
        elif len(olds) == len(news):
            for before, after in zip(olds, news):
                yield from self.differences((*path, after[0]), before, after, options)
            return
        while olds and news and self.same(olds[-1], news[-1], options):
            del olds[-1], news[-1]
        start = 0
        while start < min(len(olds), len(news)) and self.same(olds[start], news[start], options):
            start += 1
        # The verdict is in. The first members that differ are enough to say where.
        gone, come = self.unpaired(olds[start:][:200], news[start:][:200], options, None)
        noted = [*self.leftovers(path, old, new, gone, come, options)]
        yield from noted or [(path, "has its members in another order")]

    def can_align(self, old: Member, new: Member, olds: list[Member], news: list[Member], options: Any) -> bool:
        """Walk both arrays. Members that are the same pair up; where they differ, one must be allowed."""
        removed, added = old[2].removed, old[2].added
        pending = [(0, 0, (0,) * len(removed), (0,) * len(added))]
        seen = set()
        while pending:
            i, j, lost, gained = state = pending.pop()
            if state in seen:
                continue
            seen.add(state)
            while i < len(olds) and j < len(news) and self.pairs(olds[i], news[j], options):
                # An allowance for one index may take a member that has a twin beside it.
                if is_pinned(removed, olds[i][0], len(old[1])) or is_pinned(added, news[j][0], len(new[1])):
                    pending += self.skips(old, new, olds, news, (i, j, lost, gained))
                i, j = i + 1, j + 1
            is_met = all(count >= allowance.at_least for allowance, count in zip(removed + added, lost + gained))
            if is_met and (i, j) == (len(olds), len(news)):
                return True
            pending += self.skips(old, new, olds, news, (i, j, lost, gained))
        return False

    def skips(self, old: Member, new: Member, olds: list[Member], news: list[Member], state: Any) -> Iterator[Any]:
        i, j, lost, gained = state
        more = consume(old[2].removed, lost, olds[i][1], olds[i][0], len(old[1])) if i < len(olds) else None
        if more is not None:
            yield i + 1, j, more, gained
        more = consume(old[2].added, gained, news[j][1], news[j][0], len(new[1])) if j < len(news) else None
        if more is not None:
            yield i, j + 1, lost, more

    def in_any_order(self, path: KeyPath, old: Member, new: Member, options: Any) -> Iterator[Difference]:
        olds, news = kept_members(old[1], old[2]), kept_members(new[1], new[2])
        bounds = [allowance.at_most for allowance in old[2].removed]
        most_gone = None if None in bounds else sum(filter(None, bounds))
        yield from self.leftovers(path, old, new, *self.unpaired(olds, news, options, most_gone), options)

    def leftovers(
        self, path: KeyPath, old: Member, new: Member, gone: list[Member], come: list[Member], options: Any
    ) -> Iterator[Difference]:
        if len(gone) == len(come) == 1 and not old[2].added and not old[2].removed:
            # Most likely one member was edited, so say where.
            yield from self.differences((*path, come[0][0]), gone[0], come[0], options)
        else:
            yield from unallowed(path, gone, old[1], old[2].removed, "removed")
            yield from unallowed(path, come, new[1], old[2].added, "added")

    def unpaired(
        self, olds: list[Member], news: list[Member], options: Any, most_gone: int | None
    ) -> tuple[list[Member], list[Member]]:
        """Identical members pair first, by hash. Those under rules are then tried against all that are left."""
        twins: dict[Any, list[Member]] = {}
        for member in reversed(news):
            twins.setdefault(frozen(member[1], member[2]), []).append(member)
        gone = []
        for member in olds:
            found = twins.get(frozen(member[1], member[2]))
            if found and (not member[2].is_ruled or self.same(member, found[-1], options)):
                found.pop()
            else:
                gone.append(member)
        come = sorted((member for found in twins.values() for member in found), key=lambda member: member[0])
        if not options and not any(member[2].is_ruled for member in gone):
            return gone, come
        left = unmatched(gone, come, lambda a, b: self.pairs(a, b, options), most_gone)
        if most_gone is not None and len(left) > most_gone:
            return left, come if len(gone) == len(come) == 1 else []
        most_come = len(come) - len(gone) + len(left)
        return left, unmatched(come, gone, lambda b, a: self.pairs(a, b, options), None) if most_come else []


def described(difference: Difference) -> str:
    place = pointer_to(difference[0]) or "its content"
    if len(difference) == 2:
        return f"{place} {difference[1]}"
    _, wanted, found = difference
    if wanted is ABSENT or found is ABSENT:
        return f"{place} is new: {shown(found)}" if wanted is ABSENT else f"{place} is gone: {shown(wanted)}"
    return f"{place} is {shown(found)}, not {shown(wanted)}"
