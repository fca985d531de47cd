"""Giving a row check on typed cells a second, looser `where`, so that a near miss is named and not passed over."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reac.reference.matching import BOUNDS, fits
from reac.reference.tables import table_of
from reac.runtime.failure import Fail
from reac.runtime.matching.resaved_numbers import entered_number
from reac.runtime.matching.typed_dates import typed_moment
from reac.states.state import State
from reac.states.task_states import States
from reac.task import model
from reac.task.matchers import NO_OPTIONS, Combined, Matcher, Simple, Test, Where


def with_near_misses(check: model.Rows, states: States) -> model.Rows:
    """Only a count with an upper bound can pass by missing a row."""
    is_typed = check.tables is not None and check.tables.is_typed_by_hand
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
        members = tuple(Matcher((one,), NO_OPTIONS, None) for one in tests)
        return tests[0] if len(tests) == 1 else Combined("any_of", members)

    match test:
        case Where(fields):
            return Where(tuple(replace(field, matcher=_loosened(field.matcher)) for field in fields))
        case Simple("equals", wanted):
            return either(*_resemblances(wanted))
        case Simple("one_of", choices):
            return either(*(one for wanted in choices for one in _resemblances(wanted)))
        case Simple(name) if name in BOUNDS:
            return either(test, Simple("is_unread_amount", None))
    return test


def _resemblances(wanted: Any) -> Iterator[Test]:
    """Only the tests that this value can need, since each adds to the verifier."""
    yield Simple("resembles", wanted)
    text = str(wanted) if isinstance(wanted, str | int | float) else ""
    if text.lower() in ("true", "false"):
        yield Simple("resembles_truth", text.lower())
    if isinstance(wanted, str) and typed_moment(text):
        yield Simple("resembles_moment", text)
    is_kept = re.fullmatch("0|-?[1-9][0-9]{0,10}", text) or (isinstance(wanted, float) and len(text) <= 11)
    if not is_kept and any(entered_number(text, mark) is not None for mark in ".,"):
        yield Simple("resembles_resaved", text)
