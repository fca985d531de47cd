"""What rows may have been sorted by."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reac.runtime.failure import Fail
from reac.runtime.values import as_number

Row = Mapping[str, Any]


@dataclass(frozen=True)
class SortKey:
    """`column` is a field's name, a grid's column letters, or "" for members that are plain values."""

    column: str
    descending: bool = False


def as_row(member: Any) -> Row:
    return member if isinstance(member, dict) else {"": member}


def orders(rows: Sequence[Row], within: Sequence[SortKey] = ()) -> list[SortKey]:
    """Each column that the rows are in order of, among those that tie on the keys `within`, and that parts some."""
    neighbours = [(a, b) for a, b in itertools.pairwise(rows) if tie(a, b, within)]
    found = []
    for column in dict.fromkeys(column for row in rows[:20] for column in row):
        directions = set()
        for a, b in neighbours:
            first, second = _rank(a.get(column)), _rank(b.get(column))
            if first and second and first != second:
                directions.add(first > second)
            if len(directions) > 1:
                break
        if len(directions) == 1:
            found.append(SortKey(column, directions.pop()))
    return found


def tie(a: Row, b: Row, keys: Sequence[SortKey]) -> bool:
    return all(_rank(a.get(key.column)) == _rank(b.get(key.column)) for key in keys)


def _rank(value: Any) -> tuple[Any, ...]:
    """As a spreadsheet sorts: numbers before texts, whatever their case. An empty cell has no rank."""
    try:
        number = as_number(value)
    except Fail:
        number = None
    if number is not None:
        return 0, number
    return (1, str(value).casefold()) if isinstance(value, str | bool) and value != "" else ()
