"""Holding a count against its bounds."""

from reac.runtime.checks.counts import agreeing
from reac.runtime.failure import Fail
from reac.task.model import Bounds


def having(count: int, what: str) -> str:
    return f"has {count} {agreeing(what, count)}"


def expect_count(count: int, bounds: Bounds, what: str) -> str:
    found = having(count, what)
    if bounds.holds(count):
        return found
    if bounds.at_least == bounds.at_most:
        wanted = str(bounds.at_least)
    else:
        wanted = f"at least {bounds.at_least}" if count < bounds.at_least else f"at most {bounds.at_most}"
    raise Fail("count", f"{found}; wanted {wanted}")
