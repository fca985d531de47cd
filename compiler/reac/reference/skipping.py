"""The places that a comparison leaves out: by `except`, by `only`, and for holding nothing else."""

from collections.abc import Iterator, Sequence
from typing import Any

from reac.formats.shape import Keys
from reac.reference.places import matching_paths, members, value_at
from reac.task.model import Rule


def outside_paths(tree: Any, rules: Sequence[Rule]) -> set[Keys]:
    """The topmost places that `only` leaves out. No other rule applies at or below them."""
    if not any(rule.action == "only" for rule in rules):
        return set()
    kept = _named(tree, rules, "only")
    ways = {path[:length] for path in kept for length in range(len(path) + 1)}
    return set(_outside(tree, (), kept, ways))


def lies_within(path: Keys, roots: set[Keys]) -> bool:
    return bool(roots) and any(path[:length] in roots for length in range(len(path) + 1))


def skipped_paths(tree: Any, rules: Sequence[Rule], demanded: set[Keys] | None) -> set[Keys]:
    """Where `demanded` is given, hollow objects are skipped too, unless a rule demands something of them."""
    outside = outside_paths(tree, rules)
    skipped = outside | {path for path in _named(tree, rules, "skip") if not lies_within(path, outside)}
    if demanded is not None:
        _add_hollow(tree, skipped, demanded)
    return skipped


def _named(tree: Any, rules: Sequence[Rule], action: str) -> set[Keys]:
    patterns = [rule.pointer for rule in rules if rule.action == action and rule.pointer]
    return {path for pattern in patterns for path in matching_paths(tree, pattern.steps)}


def _outside(node: Any, path: Keys, kept: set[Keys], ways: set[Keys]) -> Iterator[Keys]:
    for key, member in [] if path in kept else members(node):
        if (*path, key) in ways:
            yield from _outside(member, (*path, key), kept, ways)
        else:
            yield (*path, key)


def _add_hollow(tree: Any, skipped: set[Keys], demanded: set[Keys]) -> None:
    parents = {path[:-1] for path in skipped}
    holders = {path[:length] for path in parents for length in range(1, len(path) + 1)}
    demanding = demanded | {path[:-1] for path in demanded - skipped}
    for path in sorted(holders - demanding, key=len, reverse=True):
        node = value_at(tree, path)
        is_in_object = isinstance(path[-1], str)
        if is_in_object and isinstance(node, dict) and node and all((*path, key) in skipped for key in node):
            skipped.add(path)
