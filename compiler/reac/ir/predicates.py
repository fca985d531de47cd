"""Lowering pointers and matchers to expressions, so that a verifier parses and interprets neither."""

from collections.abc import Sequence
from typing import Any

from reac.ir.expressions import Expression, IsThere, Lambda, Name, Not, call, joined
from reac.task.matchers import Combined, Field, Matcher, Options, Relative, Simple, Test, ValueAt, Where
from reac.task.pointers import AnyDepth, Range, Selector, Step, Wildcard

_FOUND, _MEMBER = Name("found"), Name("member")
_TEXT_STEPS = ("trim_lines", "normalize_whitespace", "ignore_case", "loose")
_TEXT_TESTS = ("contains_in_order", "starts_with", "ends_with", "has_words")


def lower_steps(steps: Sequence[Step]) -> tuple[Any, ...]:
    return tuple(map(_step, steps))


def _step(step: Step) -> Any:
    match step:
        case Selector():
            return call("Selector", step.text, lower_selector(step))
        case Wildcard(pieces):
            return Name("ANY_MEMBER") if pieces == ("", "") else pieces
        case Range(text):
            return call("CellRange", text)
        case AnyDepth():
            return Name("ANY_DEPTH")
    return step


def lower_selector(selector: Selector) -> Lambda:
    tests: list[Expression] = []
    for condition in selector.conditions:
        test = call(f"{condition.form}_is", _MEMBER, condition.path, condition.value)
        tests.append(Not(test) if condition.negated else test)
    return Lambda(_MEMBER.id, joined("and", tests))


def lower_options(options: Options) -> tuple[tuple[Expression, ...], Expression | None]:
    """The steps that normalise a value, and the judge."""
    steps: list[Expression] = [Name(name) for name in ("empty_is_absent", "as_boolean") if getattr(options, name)]
    if options.before is not None:
        steps.append(call("text_before", options.before))
    steps += [Name(name) for name in _TEXT_STEPS if getattr(options, name)]
    if options.as_instant:
        return tuple(steps), Name("as_instant")
    judges = {
        "within": options.tolerance,
        "within_share": options.relative_tolerance,
        "within_km": options.within_km,
        "as_set": options.as_set,
    }
    return tuple(steps), next((call(name, value) for name, value in judges.items() if value is not None), None)


def lower_matcher(matcher: Matcher, parameter: str = _FOUND.id) -> Lambda:
    return Lambda(parameter, _matcher(matcher, Name(parameter)))


def _matcher(matcher: Matcher, found: Expression) -> Expression:
    return joined("and", [_test(test, matcher.options, found) for test in matcher.tests])


def _test(test: Test, options: Options, found: Expression) -> Expression:
    steps, judge = lower_options(options)
    # Arguments that are at their defaults are left out.
    normalising: list[Any] = [steps] if steps else []
    if judge:
        normalising = [steps, judge]
    match test:
        case Simple("equals", wanted):
            return call("alike" if normalising else "equal", found, wanted, *normalising)
        case Simple("contains", wanted) if options.as_set is not None:
            return call("contains_item", found, wanted, steps, options.as_set)
        case Simple("contains" | "one_of", wanted):
            return call(test.name, found, wanted, *normalising)
        case Simple("is_unread_amount"):
            return call(test.name, found)
        case Simple("color", name):
            return call("is_colour_named", found, name)
        case Simple(name, wanted):
            return call(name, found, wanted, *([steps] if steps and name in _TEXT_TESTS else []))
        case ValueAt(pointer, _, times) if times is not None:
            return call("multiple_at", found, Name("view"), lower_steps(pointer.steps), times, *normalising)
        case ValueAt(pointer, around):
            return call("value_at", found, Name("view"), lower_steps(pointer.steps), around, *normalising)
        case Where(fields):
            return joined("and", [_matcher(field.matcher, _field_of(found, field)) for field in fields])
        case Combined("not", (matcher,)):
            return joined("and", [IsThere(found), Not(_matcher(matcher, found))])
        case Combined("every" | "some" as name, (matcher,)):
            return call(f"{name}_member", found, lower_matcher(matcher, _MEMBER.id))
        case Relative():
            raise AssertionError("validation gives a relative test its operand")
        case Combined(name, matchers):
            return joined("or" if name == "any_of" else "and", [_matcher(matcher, found) for matcher in matchers])


def _field_of(row: Expression, field: Field) -> Expression:
    if field.pointer:
        return call("resolve", row, lower_steps(field.pointer.steps))
    return call("step_into", row, field.column)
