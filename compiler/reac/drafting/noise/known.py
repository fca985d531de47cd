"""The regions of noise that knowledge finds in a file: by its application's rules, and by names and values."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from reac.changes.selectors import Selectors, as_pattern
from reac.drafting.choices import ANY_NUMBER
from reac.drafting.cues import AnyOf, Cue, Mentions
from reac.drafting.nodes import Node
from reac.drafting.noise.likely import likely_regions
from reac.drafting.noise.regions import Firmness, Region, Side, paths_of
from reac.drafting.patterns import any_member_pattern
from reac.drafting.shapes import has_lines, holds_data, setting_in
from reac.formats.format import Format
from reac.knowledge.applications import (
    Places,
    is_in_application_folder,
    is_kind,
    is_settings,
    owner_of,
    places_in,
)
from reac.knowledge.names import NameRule, bookkeeping
from reac.reference.places import is_element, value_at
from reac.runtime.values import ABSENT

# In a longer array the members are alike, so a few stand for all.
_LONGEST_READ = 300
_SAMPLE = 5
# More places than this that end in one key are written as one pattern.
_MOST_ALIKE = 3


def asked_by(words: Sequence[str]) -> Cue | None:
    return AnyOf(tuple(Mentions(word, share=1) for word in words)) if words else None


def known_regions(path: str, format: Format, trees: Sequence[Any]) -> Iterator[Region]:
    """`trees` are the file's meanings, the seed's first."""
    rules = places_in(path)
    ruled = [region for rule in rules for region in _ruled(rule, trees)]
    yield from ruled
    if any(rule.all_but for rule in rules) or is_kind(path, "start_up") or is_kind(path, "script"):
        return
    if has_lines(format) and is_settings(path):
        yield from _named_lines(trees)
    elif holds_data(format):
        yield from _named_places(format, trees, "settings" if is_settings(path) else "data", ruled)
        if is_in_application_folder(path) and not rules and not owner_of(path):
            yield from likely_regions(format, trees)


def _ruled(rule: Places, trees: Sequence[Any]) -> Iterator[Region]:
    named = (value_at(tree, path) for tree in trees for pattern in rule.all_but for path in paths_of(tree, pattern))
    if any(value is not ABSENT for value in named):
        yield Region(rule.reason, Firmness.UNLISTED, only=rule.all_but)
    elif rule.all_but:
        yield Region(rule.reason, Firmness.UNLISTED, [""])
    entries = [entry for entry in rule.entries if isinstance(entry, str) or _has_array(trees[0], entry["pointer"])]
    if entries:
        firmness = Firmness.KNOWN if rule.is_certain else Firmness.GUESSED
        yield Region(rule.reason, firmness, entries, asked=asked_by(rule.asked_by))


def _has_array(tree: Any, pattern: str) -> bool:
    return any(isinstance(value_at(tree, path), list) for path in paths_of(tree, pattern))


def _firmness(rule: NameRule) -> Firmness:
    return Firmness.KNOWN if rule.is_certain else Firmness.GUESSED


def _named_lines(trees: Sequence[Any]) -> Iterator[Region]:
    lines = dict.fromkeys(line for tree in trees for line in tree["lines"])
    starts = {}
    for start, name, value in filter(None, map(setting_in, lines)):
        if rule := bookkeeping([name], value, "settings"):
            starts[start] = rule
    for start, rule in starts.items():
        entry = {"pointer": "/lines", "added": ANY_NUMBER, "removed": ANY_NUMBER, "match": {"starts_with": start}}
        yield Region(rule.reason, _firmness(rule), [entry])


def _named_places(format: Format, trees: Sequence[Any], where: str, ruled: Sequence[Region]) -> Iterator[Region]:
    rules: dict[str, NameRule] = {}
    selectors = Selectors()
    for tree in trees:
        explained = [Side(region, tree, "removed") for region in ruled if not region.asked]
        top = Node.top(format, tree)
        for node, rule in _bookkeeping(top, where):
            if not any(side.has_place(node.path) or side.has_member(node.path) for side in explained):
                rules[_pattern(node, rule, top, selectors)] = rule
    for rule, patterns in _merged(rules).items():
        yield Region(rule.reason, _firmness(rule), patterns)


def _pattern(node: Node, rule: NameRule, top: Node, selectors: Selectors) -> str:
    """What one record keeps of itself, its neighbours keep too, so such a field is named in them all."""
    is_field = "data" in rule.where and node.path[-1] == node.name
    if is_field:
        return any_member_pattern(node.path)
    return as_pattern(selectors.pointer(top.site.format, top.value, node.path))


def _merged(rules: Mapping[str, NameRule]) -> dict[NameRule, list[str]]:
    """The patterns of each rule, with one for many that end in the same key."""
    alike = defaultdict(list)
    for pattern, rule in rules.items():
        alike[rule, pattern.rpartition("/")[2]].append(pattern)
    merged: dict[NameRule, list[str]] = defaultdict(list)
    for (rule, key), patterns in alike.items():
        is_common = len(patterns) > _MOST_ALIKE and "data" in rule.where and key not in ("value", "0")
        merged[rule] += [f"/**/{key}"] if is_common else patterns
    return merged


def _bookkeeping(node: Node, where: str) -> Iterator[tuple[Node, NameRule]]:
    is_long = isinstance(node.value, list) and len(node.value) > _LONGEST_READ
    for inner in itertools.islice(node.children(), _SAMPLE if is_long else None):
        if rule := _rule_for(inner, node, where):
            yield inner, rule
        else:
            yield from _bookkeeping(inner, where)


def _rule_for(node: Node, holder: Node, where: str) -> NameRule | None:
    if is_element(holder.value):
        # An element's tag, and its lists of attributes and children, are only its structure.
        return None
    # Of a database, only a row that is one key and its value is a setting.
    is_column = holder.site.format.tables is not None and node.path[-1] == node.name
    return bookkeeping(node.names, node.value, "data" if is_column else where)
