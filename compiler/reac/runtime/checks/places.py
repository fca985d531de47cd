"""Checks on what a pointer names."""

from __future__ import annotations

from typing import Any, Callable

from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT, shown


def expect_value(found: Any, place: str, fits: Callable[[Any], bool], wanted: str) -> str:
    description = f"has {shown(found)} at {place}" if place else f"is {shown(found)}"
    if not fits(found):
        raise Fail("missing" if found is ABSENT else "differs", f"{description}; wanted {wanted}")
    return description


def expect_no_value(found: Any, place: str) -> str:
    if found is not ABSENT:
        raise Fail("present", f"has {shown(found)} at {place}; wanted no value")
    return f"has no value at {place}"


def require_place(found: Any, place: str) -> Any:
    if found is ABSENT:
        raise Fail("missing", f"has no value at {place}" if place else "does not exist")
    return found


def count_members(found: Any, place: str, fits: Callable[[Any], bool] | None = None) -> int:
    if not isinstance(require_place(found, place), list):
        raise Fail("format", f"has {shown(found)} at {place or 'its top'}; wanted an array")
    return sum(map(fits, found)) if fits else len(found)


def expect_any_formula(cell: dict[str, Any], place: str) -> str:
    description = f"has {shown(cell.get('formula', cell.get('value')))} at {place}"
    if "formula" not in cell:
        raise Fail("differs", f"{description}; wanted a formula")
    return description
