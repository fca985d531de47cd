"""Holding a count against its bounds."""

from reac.runtime.failure import Fail
from reac.task.model import Bounds


def expect_count(count: int, bounds: Bounds, what: str) -> str:
    if bounds.holds(count):
        return f"has {count} {what}"
    if bounds.at_least == bounds.at_most:
        wanted = str(bounds.at_least)
    else:
        wanted = f"at least {bounds.at_least}" if bounds.at_most is None else f"at most {bounds.at_most}"
    raise Fail("count", f"has {count} {what}; wanted {wanted}")
