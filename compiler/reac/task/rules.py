"""Reading the `except`, `only`, `either`, `unordered` and `compare` entries of a comparison."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from reac.task.matchers import Matcher, read_matcher, read_pointer, read_where
from reac.task.model import Bounds, Rule
from reac.task.origin import Location
from reac.task.paths import read_glob
from reac.task.problems import Problems

_ALLOWANCES: tuple[Literal["added", "removed"], ...] = ("added", "removed")
_PLAIN_ACTIONS: tuple[Literal["only", "either", "unordered"], ...] = ("only", "either", "unordered")
_MEMBER_FIELDS = {"match", "where", "at"}


def read_rules(check: dict[str, Any], at: Location, problems: Problems) -> Iterator[Rule]:
    for index, entry in enumerate(check.get("except", ())):
        if isinstance(entry, str):
            entry = {"pointer" if entry.startswith("/") else "file": entry}
        yield from _exceptions(entry, _placed(entry, (*at, "except", index), problems), problems)
    for action in _PLAIN_ACTIONS:
        for index, entry in enumerate(check.get(action, ())):
            entry = {"pointer": entry} if isinstance(entry, str) else entry
            yield replace(_placed(entry, (*at, action, index), problems), action=action)
    for index, entry in enumerate(check.get("compare", ())):
        rule = _placed(entry, (*at, "compare", index), problems)
        matcher = read_matcher(entry["match"], (*rule.at, "match"), problems, needs_test=False)
        yield replace(rule, action="compare", matcher=matcher)


def _placed(entry: dict[str, Any], at: Location, problems: Problems) -> Rule:
    """A rule with the entry's file and pointer. Callers give it its action."""
    file = read_glob(entry["file"], (*at, "file"), problems) if "file" in entry else None
    pointer = None
    if "pointer" in entry:
        pointer = read_pointer(entry["pointer"], (*at, "pointer"), problems, is_pattern=True)
    if file is None and pointer is None:
        problems.error(at, "the entry names no place", "add `pointer`, or on a folder `file`")
    return Rule("skip", at, file, pointer)


def _exceptions(entry: dict[str, Any], rule: Rule, problems: Problems) -> Iterator[Rule]:
    """An entry of `except` frees its place, or else lets members be added and removed there."""
    actions = [action for action in _ALLOWANCES if action in entry]
    if not actions:
        _refuse_unsound_skip(entry, rule, problems)
        yield rule
        return
    matcher = _member_matcher(entry, rule, problems)
    index = int(entry["at"]) if "at" in entry else None
    for action in actions:
        count = entry[action]
        bounds = read_bounds(count if isinstance(count, dict) else {"equals": count})
        if not bounds.holds(bounds.at_least):
            problems.error((*rule.at, action), "`at_least` is more than `at_most`", "swap them")
        yield replace(rule, action=action, bounds=bounds, matcher=matcher, index=index)


def _refuse_unsound_skip(entry: dict[str, Any], rule: Rule, problems: Problems) -> None:
    for key in entry.keys() & _MEMBER_FIELDS:
        problems.error((*rule.at, key), f"`{key}` needs `added` or `removed`", "add one of them", on_key=True)
    if rule.pointer and rule.pointer.text in ("", "/*", "/**") and rule.file is None:
        problems.error(rule.at, "the entry excepts everything, so the check cannot fail", "name a part")


def _member_matcher(entry: dict[str, Any], rule: Rule, problems: Problems) -> Matcher | None:
    """Which members may come or go."""
    if "match" in entry and "where" in entry:
        problems.error(rule.at, "the entry has both `match` and `where`", "put `where` inside `match`")
    if rule.pointer is None and entry.keys() & _MEMBER_FIELDS:
        problems.error(rule.at, "whole files are chosen by `file` alone", "remove `match`, `where` and `at`")
    if "match" in entry:
        matcher = read_matcher(entry["match"], (*rule.at, "match"), problems)
    elif "where" in entry:
        matcher = read_where(entry["where"], (*rule.at, "where"), problems)
    else:
        return None
    if matcher.is_relative:
        problems.error(rule.at, "a member that comes or goes has no place in both states", "give the value itself")
    return matcher


def read_bounds(raw: dict[str, Any]) -> Bounds:
    # The schema takes 1.0 for an integer.
    least = raw.get("equals", raw.get("at_least", 0))
    most = raw.get("equals", raw.get("at_most"))
    return Bounds(int(least), None if most is None else int(most))
