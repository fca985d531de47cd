"""Settings that no state has, but that an application writes once its window is resized or a file is opened."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from reac.drafting.choices import ANY_NUMBER, Entry, Json
from reac.drafting.nodes import Node, name_field
from reac.drafting.noise.regions import Firmness, Region
from reac.drafting.patterns import any_member_pattern
from reac.formats.format import Format
from reac.formats.shape import Role
from reac.knowledge.names import NameRule, bookkeeping, name_rules
from reac.reference.places import is_element
from reac.states.globs import star_fits

# A longer table holds data, and not settings.
_MOST_SETTINGS = 300


def likely_regions(format: Format, trees: Sequence[Any]) -> Iterator[Region]:
    tops = [Node.top(format, tree) for tree in trees]
    if not all(isinstance(top.value, dict) for top in tops):
        return
    if format.tables or is_element(tops[0].value.get("root")):
        yield from _likely_members([member for top in tops for member in _named_members(top)])
    else:
        yield from _likely_keys([key for top in tops for key in _keys(top)])


def _likely_keys(settings: Sequence[Node]) -> Iterator[Region]:
    for rule, names in _likely_names(settings):
        yield Region(rule.reason, Firmness.GUESSED, [f"/**/{name}" for name in names])


def _likely_members(settings: Sequence[Node]) -> Iterator[Region]:
    """Where each setting is a row or an element that holds its own name."""
    if not settings:
        return
    matchers: dict[str, list[Json]] = defaultdict(list)
    for rule, names in _likely_names(settings):
        matchers[rule.reason] += [_matcher(name) for name in names if "/" not in name]
    lists = dict.fromkeys((_list_of(setting), name_field(setting.value)) for setting in settings)
    for reason, any_of in matchers.items():
        entries: list[Entry] = []
        for pointer, field in lists:
            entries.append({"pointer": pointer, "added": ANY_NUMBER, "where": {field: {"any_of": any_of}}})
        if any_of:
            yield Region(reason, Firmness.GUESSED, entries)


def _list_of(setting: Node) -> str:
    if is_element(setting.value):
        return "/**/children"
    return any_member_pattern(setting.path[:-1])


def _matcher(pattern: str) -> Json:
    start, star, rest = pattern.partition("*")
    if not star:
        return {"equals": pattern}
    middle, _, end = rest.rpartition("*")
    tests = {"starts_with": start, "contains": middle, "ends_with": end}
    return {test: text for test, text in tests.items() if text}


def _keys(node: Node) -> Iterator[Node]:
    if not isinstance(node.value, dict):
        return
    for inner in node.children():
        if node.site.role is Role.MAPPING:
            yield inner
        yield from _keys(inner)


def _named_members(node: Node) -> Iterator[Node]:
    is_list = isinstance(node.value, list)
    if is_list and len(node.value) > _MOST_SETTINGS:
        return
    for inner in node.children():
        if is_list and name_field(inner.value) and "value" in inner.value.get("attributes", inner.value):
            yield inner
        yield from _named_members(inner)


def _likely_names(settings: Sequence[Node]) -> Iterator[tuple[NameRule, list[str]]]:
    """For each rule, the patterns of its names that take in none of the user's own settings."""
    names = {setting.name for setting in settings}
    users = {setting.name for setting in settings if not _is_bookkeeping(setting)}
    for rule in name_rules():
        patterns = [pattern for template in rule.likely for pattern in _spellings(template, names)]
        safe = [pattern for pattern in patterns if not any(star_fits(name, pattern.split("*")) for name in users)]
        if safe:
            yield rule, safe


def _is_bookkeeping(setting: Node) -> bool:
    value = setting.value
    if isinstance(setting.path[-1], int):
        value = value.get("attributes", value)["value"]
    return bookkeeping(setting.names, value, "settings") is not None


def _spellings(template: str, names: Collection[str]) -> list[str]:
    """The template's words, joined as most of these names join theirs."""
    counts = Counter(mark for name in names for mark in set(re.findall(r"[_-]|(?<=[a-z])[A-Z]", name)))
    humps = sum(count for mark, count in counts.items() if mark.isalpha())
    capitals = sum(name[:1].isupper() for name in names)
    if "/" in template or max(counts["_"], counts["-"]) >= max(humps, capitals):
        return [template.replace(" ", "-" if counts["-"] > counts["_"] else "_")]
    pascal_case = re.sub(r"\b(?!s$)[a-z]", lambda letter: letter[0].upper(), template).replace(" ", "")
    if pascal_case.startswith("*"):
        # Without its first letter it fits either case.
        return ["*" + pascal_case[2:]]
    if 2 * capitals > len(names):
        return [pascal_case]
    camel_case = template[0] + pascal_case[1:]
    # A plural may name a group, which may have a capital where keys do not.
    may_be_a_group = capitals and "*s" in template
    return [camel_case, pascal_case] if may_be_a_group else [camel_case]
