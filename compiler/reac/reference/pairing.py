"""Pairing the members of two arrays."""

import difflib
from collections.abc import Callable, Hashable
from typing import Any

# Past this many members on both sides, difflib is too slow to explain a difference.
_ALIGN_LIMIT = 2000


def changed_spans(a: list[Hashable], b: list[Hashable]) -> list[tuple[int, int, int, int]]:
    """Where each run of differing members starts and ends in `a`, then in `b`."""
    shorter = min(len(a), len(b))
    start = next((index for index in range(shorter) if a[index] != b[index]), shorter)
    tail = next((index for index in range(shorter - start) if a[-1 - index] != b[-1 - index]), shorter - start)
    a, b = a[start : len(a) - tail], b[start : len(b) - tail]
    if min(len(a), len(b)) > _ALIGN_LIMIT:
        return [(start, start + len(a), start, start + len(b))]
    spans = difflib.SequenceMatcher(None, a, b, autojunk=False).get_opcodes()
    return [(start + i, start + i_end, start + j, start + j_end) for tag, i, i_end, j, j_end in spans if tag != "equal"]


def left_over(ours: list[Any], theirs: list[Any], same: Callable[[Any, Any], bool]) -> list[Any]:
    """Kuhn's matching: each of ours takes a partner, moving earlier ones to others where it must."""
    partners: dict[int, Any] = {}

    def seat(member: Any, tried: set[int]) -> bool:
        for index in sorted(range(len(theirs)), key=partners.__contains__):
            if index not in tried and same(member, theirs[index]):
                tried.add(index)
                if index not in partners or seat(partners[index], tried):
                    partners[index] = member
                    return True
        return False

    return [member for member in ours if len(partners) == len(theirs) or not seat(member, set())]
