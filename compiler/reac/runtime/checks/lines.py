"""Checks on the lines of a text. One scan serves them all."""

from __future__ import annotations

from typing import Any, Callable, Iterable, Sequence

from reac.runtime.failure import Fail
from reac.runtime.values import shown

Counter = Callable[[str], int]


def tally_lines(blocks: Iterable[str], exact: Sequence[str], counters: Sequence[Counter] = ()) -> dict[Any, int]:
    """How often each line of `exact` occurs and, by its index, what each counter finds."""
    counts: dict[Any, int] = dict.fromkeys([*exact, *range(len(counters))], 0)
    for block in blocks:
        for line in filter(counts.__contains__, block.split("\n") if exact else ()):
            counts[line] += 1
        for index, counter in enumerate(counters):
            counts[index] += counter(block)
    return counts


def lines_holding(part: str) -> Counter:
    def count(block: str) -> int:
        return sum(part in line for line in block.split("\n")) if part in block else 0

    return count


def lines_fitting(fits: Callable[[str], bool]) -> Counter:
    return lambda block: sum(map(fits, block.split("\n")))


def expect_lines(counts: dict[Any, int], lines: Sequence[str], present: bool) -> str:
    for line in lines:
        if bool(counts[line]) != present:
            raise Fail("missing" if present else "present", f"{'lacks' if present else 'has'} the line {shown(line)}")
    return f"{'has' if present else 'lacks'} {shown(lines[0] if len(lines) == 1 else lines)}"
