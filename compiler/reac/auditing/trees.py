"""Editing a meaning without changing it: each function returns a new tree that shares what it left alone."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from reac.auditing.following import followed
from reac.reference.places import Path, value_at
from reac.runtime.values import ABSENT

T = TypeVar("T")
PROSE_FORMATS = ("document", "slides")


def updated(format: str, tree: Any, path: Path, update: Callable[[Any], Any]) -> Any:
    """With `update` applied at `path`. ABSENT stands for no member, going in and coming out."""
    if not path:
        return update(tree)
    key, old = path[0], value_at(tree, path[:1])
    if old is ABSENT and (path[1:] or not isinstance(tree, dict)):
        return tree  # An earlier edit has taken the place away.
    new = updated(format, old, path[1:], update)
    copy = tree.copy()
    if new is not ABSENT:
        copy[key] = new
    elif old is not ABSENT:
        del copy[key]
    return followed(copy, key) if format in PROSE_FORMATS else copy


def put(format: str, tree: Any, path: Path, value: Any) -> Any:
    return updated(format, tree, path, lambda old: value)


def inserted(format: str, tree: Any, path: Path, values: Sequence[Any]) -> Any:
    """With `values` before the member of an array that `path` names."""
    index = int(path[-1])
    return updated(format, tree, path[:-1], lambda old: [*old[:index], *values, *old[index:]] if is_array(old) else old)


def is_array(node: Any) -> bool:
    return isinstance(node, list)


def ancestors(path: Path) -> Iterator[Path]:
    """The path itself, then each shorter one but the empty."""
    return (path[:length] for length in range(len(path), 0, -1))


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most `most` items, evenly apart, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // max(1, most - 1)] for step in range(most)]
