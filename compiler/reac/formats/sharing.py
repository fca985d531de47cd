"""Finding where two large views differ, without a step of Python for each member that they share."""

import itertools
import marshal
import operator
from collections.abc import Sequence
from typing import Any

from reac.runtime.values import ABSENT

# Members are compared so many at a time.
_RUN = 512
# How many members that differ are stepped over, in the search for the next copy.
_REACH = 50


def is_copy(a: Any, b: Any) -> bool:
    """Whether the two are plainly the same. `==` alone takes true for 1, and one spelling of a numeral for another."""
    return a is b or (a == b and _is_written_alike(a, b))


def copied_ends(a: Sequence[Any], b: Sequence[Any]) -> tuple[int, int]:
    """How many members are copies at the start, and how many more at the end."""
    head = _copied_length(a, b)
    return head, _copied_length(a[head:][::-1], b[head:][::-1])


def uncopied(a: Sequence[Any], b: Sequence[Any]) -> tuple[list[int], list[int]]:
    """The indexes that each has left, once its runs of copies are paired off. Some copies may be among them."""
    left_of_a: list[int] = []
    left_of_b: list[int] = []
    i = j = 0
    while found := _next_copy(a, b, i, j):
        left_of_a += range(i, found[0])
        left_of_b += range(j, found[1])
        length = _copied_length(a, b, *found)
        i, j = found[0] + length, found[1] + length
    tail = _copied_length(a[i:][::-1], b[j:][::-1])
    return [*left_of_a, *range(i, len(a) - tail)], [*left_of_b, *range(j, len(b) - tail)]


def differing_keys(a: dict[str, Any], b: dict[str, Any]) -> list[str]:
    """Those at which the two hold no copies: the keys of `a` in its order, then those that only `b` has."""
    keys, ours = list(a), list(a.values())
    theirs = list(map(b.get, keys, itertools.repeat(ABSENT)))
    differing = []
    for start in range(0, len(keys), _RUN):
        run = slice(start, start + _RUN)
        if len(keys) < _RUN or not _is_copied_run(ours[run], theirs[run]):
            members = zip(keys[run], ours[run], theirs[run], strict=True)
            differing += [key for key, one, other in members if not is_copy(one, other)]
    return differing + list(itertools.filterfalse(a.__contains__, b))


def _next_copy(a: Sequence[Any], b: Sequence[Any], i: int, j: int) -> tuple[int, int] | None:
    for distance in range(_REACH):
        for step in range(distance + 1):
            x, y = i + step, j + distance - step
            if x < len(a) and y < len(b) and is_copy(a[x], b[y]):
                return x, y
    return None


def _copied_length(a: Sequence[Any], b: Sequence[Any], i: int = 0, j: int = 0) -> int:
    """How many members are copies, from `a[i]` and `b[j]` on."""
    first = i
    while i + _RUN <= len(a) and j + _RUN <= len(b) and _is_copied_run(a[i : i + _RUN], b[j : j + _RUN]):
        i, j = i + _RUN, j + _RUN
    while i < len(a) and j < len(b) and is_copy(a[i], b[j]):
        i, j = i + 1, j + 1
    return i - first


def _is_copied_run(a: Sequence[Any], b: Sequence[Any]) -> bool:
    return all(map(operator.is_, a, b)) or (a == b and _written(a) == _written(b))


def _is_written_alike(a: Any, b: Any) -> bool:
    """Of two that are equal. It goes down to the long arrays and objects, whose members are often the same objects."""
    if a is b:
        return True
    if type(a) is dict and type(b) is dict:
        a, b = list(a.values()), list(map(b.get, a))
    if type(a) is not list or type(b) is not list:
        return _written(a) == _written(b)
    if len(a) < _RUN:
        return all(map(_is_written_alike, a, b))
    return _copied_length(a, b) == len(a)


def _written(value: Any) -> bytes | str:
    try:
        return marshal.dumps(value, 2)
    except ValueError:
        # It holds an instance of a subclass, such as a CSV cell.
        return repr(value)
