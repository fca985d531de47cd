"""Holding a count against its bounds."""

from reac.runtime.failure import Fail
from reac.task.model import Bounds


def having(count: int, what: str) -> str:
    """The first "s" of `what` ends its noun."""
    return f"has {count} {what.replace('s', '', 1) if count == 1 else what}"


def expect_count(count: int, bounds: Bounds, what: str) -> str:
    found = having(count, what)
    if bounds.holds(count):
        return found
    if bounds.at_least == bounds.at_most:
        wanted = str(bounds.at_least)
    else:
        wanted = f"at least {bounds.at_least}" if bounds.at_most is None else f"at most {bounds.at_most}"
    raise Fail("count", f"{found}; wanted {wanted}")
