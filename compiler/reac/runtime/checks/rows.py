"""Checks on the rows of a table."""

from __future__ import annotations

from typing import Any, Callable, Sequence

from reac.runtime.checks.counts import agreeing
from reac.runtime.failure import Fail
from reac.runtime.reading.tables import Table
from reac.runtime.values import ABSENT, shown


def array_table(found: Any) -> Table:
    if found is not ABSENT and not isinstance(found, list):
        raise Fail("format", f"has {shown(found)} where rows are wanted, which is not an array")
    return (None, ()) if found is ABSENT else ((), found)


def require_columns(table: Table, name: str, needed: Sequence[str]) -> None:
    if table[0] is None:
        raise Fail("missing", f"lacks {name}")
    for column in needed:
        if column not in table[0]:
            raise Fail("missing", f"lacks the column {shown(column)}; it has {shown(table[0])}")


def tally_rows(table: Table, tests: Sequence[Callable[[Any], bool]]) -> tuple[Table, list[Any]]:
    """One scan for several checks: the table without its rows, and each test's count or failure."""
    counts: list[Any] = [0] * len(tests)
    for row in table[1]:
        for index, fits in enumerate(tests):
            try:
                if not isinstance(counts[index], Fail):
                    counts[index] += fits(row)
            except Fail as failure:
                counts[index] = failure
    return (table[0], ()), counts


def tallied(count: int | Fail) -> int:
    if isinstance(count, Fail):
        raise count
    return count


def count_rows(table: Table, fits: Callable[[Any], bool]) -> int:
    return sum(map(fits, table[1]))


def expect_row(count: int, what: str, present: bool) -> str:
    description = f"has {count or 'no'} {agreeing(what, count)}"
    if bool(count) != present:
        raise Fail("missing" if present else "present", description + ("" if present else "; wanted none"))
    return description
