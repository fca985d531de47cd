"""Tests whose operand is what the seed or the reference holds at the same place."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from reac.task.matchers import Combined, Matcher, Options, Relative, Simple, Test, Where
from reac.task.pointers import Step, Wildcard


@dataclass(frozen=True)
class Operand:
    """What one relative test needs: the value of a `state`, `steps` below the matcher's own place."""

    test: str
    state: str
    steps: tuple[Step, ...]
    options: Options


def operands_of(matcher: Matcher, steps: tuple[Step, ...] = ()) -> Iterator[Operand]:
    """In the order in which `with_operands` takes their values."""
    for test in matcher.tests:
        if isinstance(test, Relative):
            yield Operand(test.name, test.state, steps, matcher.options)
        elif isinstance(test, Where):
            for field in test.fields:
                below = field.pointer.steps if field.pointer else (field.column,)
                yield from operands_of(field.matcher, (*steps, *below))
        elif isinstance(test, Combined):
            members = (Wildcard(("", "")),) if test.name in ("every", "some") else ()
            for inner in test.matchers:
                yield from operands_of(inner, (*steps, *members))


def with_operands(matcher: Matcher, values: Iterator[Any]) -> Matcher:
    return replace(matcher, tests=tuple(_filled(test, matcher.options, values) for test in matcher.tests))


def _filled(test: Test, options: Options, values: Iterator[Any]) -> Test:
    match test:
        case Relative("as_in"):
            # The operand lists what the state holds there, and is [null] where it holds nothing.
            same = Matcher((Simple("one_of", next(values)),), replace(options, empty_is_absent=True), None)
            return Combined("all_of", (same,))
        case Relative(name):
            return Simple(name, next(values))
        case Where(fields):
            return Where(tuple(replace(field, matcher=with_operands(field.matcher, values)) for field in fields))
        case Combined(name, matchers):
            return Combined(name, tuple(with_operands(matcher, values) for matcher in matchers))
    return test
