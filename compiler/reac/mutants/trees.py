"""Sampling a meaning, and editing it without changing it: each edit gives a new tree that shares the rest."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from reac.formats.shape import Keys
from reac.reference.places import child
from reac.runtime.values import ABSENT

T = TypeVar("T")

# An object with no more keys than this is a record, all of whose fields are worth a look.
_RECORD_SIZE = 24


def updated(tree: Any, path: Keys, update: Callable[[Any], Any]) -> Any:
    """With `update` applied at `path`. ABSENT stands for no member, going in and coming out."""
    if not path:
        return update(tree)
    key, old = path[0], child(tree, path[0])
    if old is ABSENT and (path[1:] or not isinstance(tree, dict)):
        return tree  # An earlier edit has taken the place away.
    new = updated(old, path[1:], update)
    copy = tree.copy()
    if new is not ABSENT:
        copy[key] = new
    elif old is not ABSENT:
        del copy[key]
    return copy


def put(tree: Any, path: Keys, value: Any) -> Any:
    return updated(tree, path, lambda old: value)


def inserted(tree: Any, path: Keys, values: Sequence[Any]) -> Any:
    """With `values` before the member of an array that `path` names."""
    index = int(path[-1])
    return updated(tree, path[:-1], lambda old: [*old[:index], *values, *old[index:]] if isinstance(old, list) else old)


def completed(edited: Any, part: Any, whole: Any) -> Any:
    """`whole` with the edits that made `edited` from `part`, which is `whole` less some keys."""
    if edited is part:
        return whole
    if all(isinstance(each, dict) for each in (edited, part, whole)):
        others = {key: member for key, member in whole.items() if key not in part}
        shared = part.keys() & whole.keys()
        return others | {k: completed(v, part[k], whole[k]) if k in shared else v for k, v in edited.items()}
    if not all(isinstance(each, list) for each in (edited, part, whole)) or len(part) != len(whole):
        return edited
    places = {id(member): index for index, member in enumerate(part)}
    found = []
    for index, member in enumerate(edited):
        # A member that was not edited is the same object, wherever it has moved to.
        origin = places.get(id(member), index if len(edited) == len(part) else None)
        found.append(member if origin is None else completed(member, part[origin], whole[origin]))
    return found


def keys_of(node: Any) -> Sequence[Any]:
    """An object's keys, or an array's indexes."""
    return list(node) if isinstance(node, dict) else range(len(node))


def ancestors(path: Keys) -> Iterator[Keys]:
    """The path itself, then each shorter one but the empty."""
    return (path[:length] for length in range(len(path), 0, -1))


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most `most` items, evenly apart, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // max(1, most - 1)] for step in range(most)]


def sampled(node: Any, path: Keys, most: int) -> Iterator[Keys]:
    """The paths of about `most` scalars from all over a tree, found without walking all of it."""
    if not isinstance(node, dict | list):
        yield path
        return
    is_record = isinstance(node, dict) and len(node) <= _RECORD_SIZE
    keys = keys_of(node)
    chosen = keys if is_record and most > 0 else spread(keys, max(1, most))
    branches = sum(isinstance(node[key], dict | list) and bool(node[key]) for key in chosen)
    share = max(1, most // max(1, branches))
    # Records within records would otherwise all be walked whole.
    is_spent = most <= 1 and len(path) >= 12
    for key in chosen:
        yield from sampled(node[key], (*path, key), 0 if is_spent else share)
