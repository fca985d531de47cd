"""The regions of noise that knowledge finds in a file: by its application's rules, and by names and values."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from reac.changes.selectors import Selectors, as_pattern
from reac.drafting.choices import Entry
from reac.drafting.cues import AnyOf, Cue, Mentions
from reac.drafting.nodes import Node
from reac.drafting.noise.regions import ANY_NUMBER, Firmness, Located, Region, paths_of
from reac.drafting.shapes import has_lines, holds_data, setting_in
from reac.formats.format import Format
from reac.formats.shape import Role
from reac.knowledge.applications import Places, is_application_file, is_kind, is_settings, owner_of, places_in
from reac.knowledge.names import NameRule, bookkeeping, name_rules
from reac.reference.places import is_element, value_at
from reac.runtime.values import ABSENT
from reac.states.globs import star_fits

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
    own = [region for rule in rules for region in _ruled(rule, trees)]
    yield from own
    where = "settings" if is_settings(path) else "data"
    if any(rule.all_but for rule in rules) or is_kind(path, "start_up") or is_kind(path, "script"):
        return
    if has_lines(format):
        yield from _named_lines(trees) if where == "settings" else ()
    elif holds_data(format):
        yield from _named_places(format, trees, where, own)
        if is_application_file(path) and "/" in path and not rules and not owner_of(path):
            yield from _likely_keys(format, trees)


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
    found: dict[str, NameRule] = {}
    selectors = Selectors()
    for tree in trees:
        sides = [Located(region, tree, tree).sides["removed"] for region in ruled if not region.asked]
        for node, rule in _bookkeeping(Node.top(format, tree), where):
            if any(side.has_place(node.path) or side.has_member(node.path) for side in sides):
                continue
            segments = as_pattern(selectors.pointer(format, tree, node.path)).split("/")[1:]
            # What one record keeps of itself, its neighbours do.
            if "data" in rule.where and node.path[-1] == node.name:
                segments = ["*" if isinstance(key, int) else own for key, own in zip(node.path, segments, strict=True)]
            found["/" + "/".join(segments)] = rule
    alike = defaultdict(list)
    for pattern, rule in found.items():
        alike[rule, pattern.rpartition("/")[2]].append(pattern)
    entries: dict[NameRule, list[str]] = defaultdict(list)
    for (rule, key), patterns in alike.items():
        is_common = len(patterns) > _MOST_ALIKE and "data" in rule.where and key not in ("value", "0")
        entries[rule] += [f"/**/{key}"] if is_common else patterns
    yield from (Region(rule.reason, _firmness(rule), patterns) for rule, patterns in entries.items())


def _bookkeeping(node: Node, where: str) -> Iterator[tuple[Node, NameRule]]:
    is_long = isinstance(node.value, list) and len(node.value) > _LONGEST_READ
    for inner in itertools.islice(node.children(), _SAMPLE if is_long else None):
        # An element's attributes and children are no collections of its own naming.
        is_named = inner.names != node.names or not isinstance(inner.value, dict | list) or not is_element(node.value)
        is_tag = inner.path[-1] == "name" and is_element(node.value)
        # Of a database, only a row that is one key and its value is a setting.
        is_column = node.site.format.tables is not None and inner.path[-1] == inner.name
        rule = (
            bookkeeping(inner.names, inner.value, "data" if is_column else where) if is_named and not is_tag else None
        )
        if rule:
            yield inner, rule
        else:
            yield from _bookkeeping(inner, where)


def _likely_keys(format: Format, trees: Sequence[Any]) -> Iterator[Region]:
    """The keys that an application first writes when its window is resized or a file is opened."""
    tops = [Node.top(format, tree) for tree in trees]
    if not all(isinstance(top.value, dict) and not is_element(top.value.get("root")) for top in tops) or format.tables:
        return
    nodes = [node for top in tops for node in _keyed(top)]
    settings = {node.name for node in nodes if not bookkeeping(node.names, node.value, "settings")}
    for rule in name_rules():
        patterns: list[Entry] = []
        for template in rule.likely:
            keys = _spellings(template, {node.name for node in nodes})
            patterns += [f"/**/{key}" for key in keys if not any(star_fits(name, key.split("*")) for name in settings)]
        if patterns:
            yield Region(rule.reason, Firmness.GUESSED, patterns)


def _keyed(node: Node) -> Iterator[Node]:
    for inner in node.children() if isinstance(node.value, dict) else ():
        if node.site.role is Role.MAPPING:
            yield inner
        yield from _keyed(inner)


def _spellings(template: str, names: set[str]) -> list[str]:
    """The words, joined as most of these names join theirs. A group may have a capital where keys do not."""
    marks = Counter(mark for name in names for mark in set(re.findall(r"[_-]|(?<=[a-z])[A-Z]", name)))
    humps = sum(count for mark, count in marks.items() if mark.isalpha())
    capitals = sum(name[:1].isupper() for name in names)
    if "/" in template or max(marks["_"], marks["-"]) >= max(humps, capitals):
        return [template.replace(" ", "-" if marks["-"] > marks["_"] else "_")]
    pascal = re.sub(r"\b(?!s$)[a-z]", lambda letter: letter[0].upper(), template).replace(" ", "")
    if pascal.startswith("*"):
        return ["*" + pascal[2:]]
    camel = template[0] + pascal[1:]
    return [pascal] if 2 * capitals > len(names) else [camel, pascal] if capitals and "*s" in template else [camel]
