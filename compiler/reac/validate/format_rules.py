"""The rules that a format's shape gives every comparison. They go before a task's own."""

from collections.abc import Iterator

from reac.formats.shape import Role
from reac.formats.source import Source
from reac.task.matchers import Matcher, Options
from reac.task.model import Rule
from reac.task.pointers import parse_pointer


def format_rules(source: Source, prefix: str = "") -> Iterator[Rule]:
    """`prefix` leads to the view, where that is of a file within another."""
    places = source.record.shape.places if source.record else ()
    # The first place to name something says what it is, and of several rules the last applies.
    for place in reversed(places):
        if place.since > source.version:
            continue
        pointer = parse_pointer(prefix + place.pattern, is_pattern=True)
        if place.role is Role.RECORDS:
            yield Rule("unordered", (), pointer=pointer)
        if place.options:
            yield Rule("compare", (), pointer=pointer, matcher=Matcher((), Options(**place.options), place.options))
        if place.judge:
            yield Rule("compare", (), pointer=pointer, judge=place.judge)
        if place.role is Role.EMBEDDED and "/**" not in prefix:
            yield from _member_rules(source, prefix + place.pattern)


def _member_rules(source: Source, pattern: str) -> Iterator[Rule]:
    readers = source.arguments[0] if source.arguments else ()
    members = {format: arguments for _, format, _, _, arguments, _, _ in readers}
    holder, _, key = pattern.rpartition("/*/")
    for format, arguments in members.items():
        yield from format_rules(Source("", format, arguments=arguments), f"{holder}/[format={format}]/{key}")
