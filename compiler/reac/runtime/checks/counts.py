"""Holding a count against its bounds."""

from __future__ import annotations

from reac.runtime.failure import Fail


def agreeing(what: str, count: int) -> str:
    """`what` starts with a plural noun, whose "s" is the first in it."""
    return what.replace("s", "", 1) if count == 1 else what


def expect_count(count: int, what: str, at_least: int = 0, at_most: int | None = None) -> str:
    found = f"has {count} {agreeing(what, count)}"
    if at_least <= count and (at_most is None or count <= at_most):
        return found
    bound = f"at least {at_least}" if count < at_least else f"at most {at_most}"
    raise Fail("count", f"{found}; wanted {at_least if at_least == at_most else bound}")
