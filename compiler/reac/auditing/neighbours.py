"""The places beside an edit, where it might have landed instead."""

from collections.abc import Iterator
from typing import Any

from reac.auditing.grammar import is_content, is_removable
from reac.auditing.trees import ancestors
from reac.auditing.work import Spot, Work
from reac.reference.places import Path
from reac.runtime.reading.cell_address import column_letters, split_address
from reac.runtime.values import ABSENT
from reac.task.pointers import Key

_REACH = 30


def sibling_keys(work: Work, path: Path) -> list[Key]:
    """Some keys beside the last one of `path`, the nearest first. Beside a cell are those of its column and row."""
    holder, key = work.at(path[:-1]), path[-1]
    if is_cell(work, path):
        row, column = split_address(str(key))
        steps = [(row + sign * far, column) for far in range(1, _REACH) for sign in (-1, 1)]
        near = [
            column_letters(c) + str(r) for r, c in [*steps, (row, column - 1), (row, column + 1)] if r > 0 and c > 0
        ]
        return [address for address in near if address in holder]
    if not isinstance(holder, dict | list):
        return []
    keys: Any = range(len(holder)) if isinstance(holder, list) else list(holder)
    at = key if isinstance(key, int) else keys.index(key) if key in holder else len(keys)
    near_at = [at + sign * far for far in range(1, _REACH) for sign in (-1, 1)]
    return [keys[index] for index in near_at if 0 <= index < len(keys)]


def is_cell(work: Work, path: Path) -> bool:
    return work.format == "sheets" and len(path) == 4 and path[2] == "cells"


def untouched_siblings(work: Work, path: Path) -> Iterator[Path]:
    siblings = ((*path[:-1], key) for key in sibling_keys(work, path))
    return (each for each in siblings if is_removable(work.subject, each) and work.is_untouched(each))


def rivals(work: Work, spot: Spot) -> Iterator[Path]:
    """Untouched places like the spot's, in the nearest row, cell, slide or group that has any."""
    for level in ancestors(spot.path):
        rest = spot.path[len(level) :]
        found = False
        has_likes = is_removable(work.subject, level) and not (work.format == "xml" and level[-2] == "attributes")
        for key in sibling_keys(work, level) if has_likes else ():
            path = (*level[:-1], key, *rest)
            if _is_like(work, spot, path) and work.is_untouched(path):
                found = True
                yield path
        if found:
            return


def _is_like(work: Work, spot: Spot, path: Path) -> bool:
    there = work.at(path)
    if there is ABSENT:
        holder = work.at(path[:-1])
        is_formula = isinstance(holder, dict) and work.format == "sheets" and path[-1] in ("value", "formula")
        return spot.before is ABSENT and isinstance(holder, dict) and isinstance(path[-1], str) and not is_formula
    return there != spot.value and _sort(there) == _sort(spot.value) and is_content(work.subject, path) == spot.typed


def _sort(value: Any) -> object:
    if isinstance(value, str):
        return "switch" if value.lower() in ("true", "false") else str
    return float if type(value) is int else type(value)
