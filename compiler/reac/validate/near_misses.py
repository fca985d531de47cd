"""Giving a row check on typed cells a second, looser `where`, so that a near miss is named and not passed over."""

from dataclasses import replace

from reac.reference.tables import table_of
from reac.runtime.failure import Fail
from reac.task import model
from reac.task.matchers import NO_OPTIONS, Combined, Matcher, Simple, Test, Where
from reac.views.matching import BOUNDS, fits
from reac.views.state import State
from reac.views.states import States


def with_near_misses(check: model.Rows, states: States) -> model.Rows:
    """Only a count with an upper bound can pass by missing a row."""
    is_typed = check.source.format in ("csv", "sheets") and check.pointer is None
    if not is_typed or check.where is None or check.where.reads_view or check.bounds.at_most is None:
        return check
    near = _loosened(check.where)
    # A near miss in correct work shows that the author tells the two apart.
    if near == check.where or any(_has_near_miss(check, check.where, near, state) for state in states.correct):
        return check
    return replace(check, near=near)


def _has_near_miss(check: model.Rows, where: Matcher, near: Matcher, state: State) -> bool:
    try:
        return any(fits(row, near) and not fits(row, where) for row in table_of(check, state)[1])
    except Fail:
        return True


def _loosened(matcher: Matcher) -> Matcher:
    """A matcher with options already says which spellings are alike."""
    if matcher.options != NO_OPTIONS:
        return matcher
    return replace(matcher, tests=tuple(map(_loosened_test, matcher.tests)))


def _loosened_test(test: Test) -> Test:
    def either(*tests: Test) -> Test:
        return Combined("any_of", tuple(Matcher((one,), NO_OPTIONS, None) for one in tests))

    match test:
        case Where(fields):
            return Where(tuple(replace(field, matcher=_loosened(field.matcher)) for field in fields))
        case Simple("equals", wanted):
            return Simple("resembles", wanted)
        case Simple("one_of", choices):
            return either(*(Simple("resembles", wanted) for wanted in choices))
        case Simple(name) if name in BOUNDS:
            return either(test, Simple("is_unread_amount", None))
    return test
