"""Whether a value fits a matcher."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from reac.reference.normalising import alike, alike_items, items_of, normalised, number_in
from reac.reference.places import child, members, resolve
from reac.reference.words import holds_words
from reac.runtime.limits import FACTOR_LIMIT
from reac.runtime.matching.colours import is_colour_named
from reac.runtime.matching.near_misses import is_unread_amount, resembles, resembles_truth
from reac.runtime.matching.prose_numbers import prose_numbers
from reac.runtime.matching.resaved_numbers import resembles_resaved
from reac.runtime.matching.typed_dates import resembles_moment
from reac.runtime.matching.typography import plain_typography
from reac.runtime.values import ABSENT
from reac.task.matchers import NO_OPTIONS, Combined, Field, Matcher, Options, Relative, Simple, Test, ValueAt, Where

BOUNDS = {"at_least": operator.ge, "at_most": operator.le, "above": operator.gt, "below": operator.lt}
_NEAR = {test.__name__: test for test in (resembles, resembles_truth, resembles_resaved, resembles_moment)}


def fits(found: Any, matcher: Matcher, view: Any = ABSENT) -> bool:
    """`view` is the whole file, for `value_at`."""
    return all(_holds(found, test, matcher.options, view) for test in matcher.tests)


def first_sieve(matcher: Matcher) -> Callable[[Any], bool]:
    """A quick test that whatever fits the matcher passes, and that most lines or rows of a long file do not."""
    match matcher.tests[:1]:
        case (Where((Field(pointer=None) as field, *_)),):
            may_fit = first_sieve(field.matcher)
            return lambda row: may_fit(child(row, field.column))
        case (Simple("equals", wanted),):
            return _sieve_of_words([wanted], matcher.options)
        case (Simple("one_of", choices),):
            return _sieve_of_words(choices, matcher.options)
    return lambda found: True


def _sieve_of_words(choices: Sequence[Any], options: Options) -> Callable[[Any], bool]:
    """Where the options change only white space, a text that fits holds the longest word of some choice."""
    changes_words = replace(options, trim_lines=False, normalize_whitespace=False) != NO_OPTIONS
    if changes_words or not all(isinstance(choice, str) for choice in choices):
        return lambda found: True
    words = [max(choice.split(), key=len, default="") for choice in choices]
    return lambda found: type(found) is not str or any(map(found.__contains__, words))


def _holds(found: Any, test: Test, options: Options, view: Any) -> bool:
    match test:
        case Simple(name, wanted) if name in _NEAR:
            return _NEAR[name](found, wanted)
        case Simple("is_unread_amount"):
            return is_unread_amount(found)
        case Simple():
            return _simple(found, test.name, test.operand, options)
        case ValueAt(pointer, _, times) if times is not None:
            number = number_in(resolve(view, pointer.steps))
            if found is ABSENT or number is None or abs(number) > FACTOR_LIMIT:
                return False
            return alike(found, number * times, options)
        case ValueAt(pointer, around):
            wanted = resolve(view, pointer.steps)
            if found is ABSENT or wanted is ABSENT or (around and not isinstance(wanted, str)):
                return False
            return alike(found, around[0] + wanted + around[1] if around else wanted, options)
        case Where(fields):
            return all(
                fits(resolve(found, field.pointer.steps if field.pointer else [field.column]), field.matcher, view)
                for field in fields
            )
        case Combined("not", (matcher,)):
            return found is not ABSENT and not fits(found, matcher, view)
        case Combined("every" | "some" as name, (matcher,)):
            verdicts = (fits(member, matcher, view) for _, member in members(found))
            return any(verdicts) if name == "some" else bool(members(found)) and all(verdicts)
        case Relative():
            raise AssertionError("validation gives a relative test its operand")
        case Combined(name, matchers):
            return (any if name == "any_of" else all)(fits(found, matcher, view) for matcher in matchers)


def _simple(found: Any, name: str, operand: Any, options: Options) -> bool:
    if name in ("equals", "one_of"):
        return any(alike(found, wanted, options) for wanted in ([operand] if name == "equals" else operand))
    if name == "empty":
        return bool((found is ABSENT or found is None or (isinstance(found, str) and not found)) == operand)
    if name in BOUNDS:
        number = number_in(found)
        return number is not None and bool(BOUNDS[name](number, operand))
    if name == "has_number":
        return isinstance(found, str) and operand in prose_numbers(found)
    if name == "numbers_at_most":
        return isinstance(found, str) and len({n for n in prose_numbers(found) if n is not None}) <= operand
    if name == "color":
        return is_colour_named(found, operand)
    if name == "has_words":
        found, operand = plain_typography(found), plain_typography(operand)
    if name == "contains" and options.as_set is not None:
        return any(alike_items(item, operand, options) for item in items_of(found, options) or [])
    if name == "contains" and isinstance(found, list):
        return any(alike(member, operand, options) for member in found)
    return _text_holds(normalised(found, options), name, operand, options)


def _text_holds(text: Any, name: str, operand: Any, options: Options) -> bool:
    needles = [normalised(needle, options) for needle in (operand if name == "contains_in_order" else [operand])]
    if not isinstance(text, str) or not all(isinstance(needle, str) and needle for needle in needles):
        return False
    if name == "has_words":
        return holds_words(text, needles[0])
    if name in ("starts_with", "ends_with"):
        return text.startswith(needles[0]) if name == "starts_with" else text.endswith(needles[0])
    for needle in needles:
        _, is_there, text = text.partition(needle)
        if not is_there:
            return False
    return True
