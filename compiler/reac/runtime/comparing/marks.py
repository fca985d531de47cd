"""A comparison's rules, marked on the places of a view that they name."""

from __future__ import annotations

from typing import Any, Callable, Iterator, Sequence

from reac.runtime.failure import Fail
from reac.runtime.listing import name_fits
from reac.runtime.values import ABSENT

ANY_DEPTH: Any = object()
ANY_MEMBER = ("", "")


def holds_for_certain(test: Callable[..., Any], *values: Any) -> bool:
    """What cannot be decided does not hold, or the verdict would depend on which pairs a search tries."""
    try:
        return bool(test(*values))
    except Fail:
        return False


class Allowance:
    """How many members may be added or removed, and which."""

    def __init__(
        self, at_least: int, at_most: int | None, fits: Callable[[Any], bool] | None = None, at: int | None = None
    ) -> None:
        self.at_least, self.at_most, self.fits, self.at = at_least, at_most, fits, at

    def takes(self, member: Any, index: int | None, size: int) -> bool:
        is_placed = self.at is None or (index is not None and self.at in (index, index - size))
        return is_placed and (self.fits is None or holds_for_certain(self.fits, member))


def consume(allowances: Sequence[Allowance], used: tuple[int, ...], *member: Any) -> tuple[int, ...] | None:
    """The counts after counting a member towards the first allowance that takes it and has room."""
    for slot, allowance in enumerate(allowances):
        if used[slot] != allowance.at_most and allowance.takes(*member):
            # Past its minimum, the count of an unbounded allowance no longer matters.
            is_met = allowance.at_most is None and used[slot] >= allowance.at_least
            return used if is_met else (*used[:slot], used[slot] + 1, *used[slot + 1 :])
    return None


class Marks:
    """The rules at one place, and by key those below it. `is_ruled`: more than exceptions lie here or below."""

    skipped = unordered = is_ruled = False
    # Named by `only`, and on the way to such a place.
    kept = leads_to_kept = False
    # Under `either`, the member of the other state that is accepted too.
    alternative: Any = None
    added: tuple[Allowance, ...] = ()
    removed: tuple[Allowance, ...] = ()
    # The steps and the judge of a `compare` entry.
    options: Any = None
    # The same, of the format's own: what a save may move, whatever the task says further up.
    leeway: Any = None
    fits: Callable[[Any], bool] | None = None
    # A format's own test of whether what was found is like what is wanted.
    judge: Callable[[Any, Any], bool] | None = None

    def __init__(self) -> None:
        self.below: dict[Any, Marks] = {}


NO_MARKS = Marks()


def options_at(marks: Marks, inherited: Any) -> Any:
    """The task's steps and judge, and the format's leeway, that apply at a place; None if there are none."""
    if marks.options:
        return (*marks.options, marks.leeway or (inherited and inherited[2]))
    if marks.leeway:
        return (*(inherited or ((), None))[:2], marks.leeway)
    return inherited


def members_of(node: Any) -> Any:
    if isinstance(node, dict):
        return node.items()
    return enumerate(node) if isinstance(node, list) else ()


def places(node: Any, steps: Sequence[Any], path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    """Every path that a pattern names. A tuple is a segment with stars; a last plain key need not be there."""
    if not steps:
        yield path
        return
    step, rest = steps[0], steps[1:]
    if step is ANY_DEPTH:
        yield from places(node, rest, path)
        chosen, rest = members_of(node), steps
    elif isinstance(step, tuple):
        chosen = [(key, member) for key, member in members_of(node) if step is ANY_MEMBER or name_fits(str(key), step)]
    elif hasattr(step, "keys_in"):
        chosen = [(key, node[key]) for key in step.keys_in(node)]
    elif isinstance(node, dict):
        chosen = [(str(step), node.get(str(step), ABSENT))] if str(step) in node or not rest else []
    elif callable(step):
        chosen = [(index, member) for index, member in members_of(node) if step.fits(member)]
    else:
        chosen = [(step, node[step])] if isinstance(node, list) and isinstance(step, int) and step < len(node) else []
    for key, member in chosen:
        yield from places(member, rest, (*path, key))


def marked(view: Any, rules: Sequence[tuple[Sequence[Any], str, Any]]) -> Marks:
    """Each rule is a pattern, the field of Marks to set there, and its value."""
    top = Marks()
    for steps, field, value in rules:
        for path in dict.fromkeys(places(view, steps)):
            way = [top]
            for key in path:
                way.append(way[-1].below.setdefault(key, Marks()))
            for marks in way:
                marks.is_ruled |= field not in ("skipped", "kept")
                marks.leads_to_kept |= field == "kept"
            if field in ("options", "leeway", "fits", "judge"):
                marks.options = marks.fits = marks.judge = None
            setattr(marks, field, (*getattr(marks, field), value) if field in ("added", "removed") else value)
    return top
