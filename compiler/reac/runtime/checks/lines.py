"""Checks on the lines of a text. One scan serves them all."""

from __future__ import annotations

from typing import Any, Callable, Iterable, Sequence

from reac.runtime.failure import Fail
from reac.runtime.values import shown

LineCounter = Callable[[str], int]


def tally_lines(blocks: Iterable[str], exact: Sequence[str], counters: Sequence[LineCounter] = ()) -> dict[Any, int]:
    """How often each line of `exact` occurs and, by its index, what each counter finds."""
    counts: dict[Any, int] = dict.fromkeys([*exact, *range(len(counters))], 0)
    for block in blocks:
        for line in filter(counts.__contains__, block.split("\n") if exact else ()):
            counts[line] += 1
        for index, counter in enumerate(counters):
            counts[index] += counter(block)
    return counts


def lines_holding(part: str) -> LineCounter:
    def count(block: str) -> int:
        # Searching is quicker while matches are few, and splitting once they are many.
        start = 0
        for found in range(64):
            at = block.find(part, start)
            start = block.find("\n", at) + 1 if at >= 0 else 0
            if not start:
                return found + (at >= 0)
        return 64 + len([line for line in block[start:].split("\n") if part in line])

    return count


def lines_fitting(fits: Callable[[str], bool]) -> LineCounter:
    return lambda block: sum(map(fits, block.split("\n")))


def expect_lines(counts: dict[Any, int], lines: Sequence[str], present: bool) -> str:
    for line in lines:
        if bool(counts[line]) != present:
            raise Fail("missing" if present else "present", f"{'lacks' if present else 'has'} the line {shown(line)}")
    return f"{'has' if present else 'lacks'} {shown(lines[0] if len(lines) == 1 else lines)}"
