"""A matcher's tests, other than `equals`. The compiler joins them with `and`, `or` and `not`."""

from __future__ import annotations

from typing import Any, Callable, Sequence

from reac.runtime.limits import FACTOR_LIMIT
from reac.runtime.matching.normalising import Judge, Steps, alike, normalised, set_items
from reac.runtime.matching.prose_numbers import prose_numbers
from reac.runtime.matching.typography import plain_typography
from reac.runtime.matching.words import splits_word
from reac.runtime.pointer import resolve
from reac.runtime.values import ABSENT, as_number


def one_of(found: Any, choices: list[Any], steps: Steps = (), judge: Judge | None = None) -> bool:
    return any(alike(found, choice, steps, judge) for choice in choices)


def value_at(
    found: Any, view: Any, pointer: Sequence[Any], around: Sequence[str], steps: Steps = (), judge: Judge | None = None
) -> bool:
    wanted = resolve(view, pointer)
    if around:
        wanted = wanted.join(around) if isinstance(wanted, str) else ABSENT
    return found is not ABSENT and wanted is not ABSENT and alike(found, wanted, steps, judge)


def multiple_at(
    found: Any, view: Any, pointer: Sequence[Any], times: float, steps: Steps = (), judge: Judge | None = None
) -> bool:
    number = as_number(resolve(view, pointer))
    if found is ABSENT or number is None or abs(number) > FACTOR_LIMIT:
        return False
    return alike(found, number * times, steps, judge)


def normalised_texts(found: Any, wanted: Any, steps: Steps) -> tuple[str, str] | None:
    """Both as normalised strings, unless nothing is left of the wanted one, which every string would hold."""
    found, wanted = normalised(found, steps), normalised(wanted, steps)
    return (found, wanted) if isinstance(found, str) and isinstance(wanted, str) and wanted else None


def contains(found: Any, wanted: Any, steps: Steps = (), judge: Judge | None = None) -> bool:
    if isinstance(found, list):
        return any(alike(member, wanted, steps, judge) for member in found)
    texts = normalised_texts(found, wanted, steps)
    return texts is not None and texts[1] in texts[0]


def contains_item(found: Any, wanted: Any, steps: Steps, separator: str) -> bool:
    return any(alike(item, wanted, steps) for item in set_items(found, separator, steps) or ())


def contains_in_order(found: Any, parts: list[str], steps: Steps = ()) -> bool:
    text = normalised(found, steps)
    at = 0
    for part in parts:
        part = normalised(part, steps)
        at = text.find(part, at) if isinstance(text, str) and isinstance(part, str) and part else -1
        if at < 0:
            return False
        at += len(part)
    return True


def starts_with(found: Any, wanted: str, steps: Steps = ()) -> bool:
    texts = normalised_texts(found, wanted, steps)
    return texts is not None and texts[0].startswith(texts[1])


def ends_with(found: Any, wanted: str, steps: Steps = ()) -> bool:
    texts = normalised_texts(found, wanted, steps)
    return texts is not None and texts[0].endswith(texts[1])


def has_words(found: Any, wanted: str, steps: Steps = ()) -> bool:
    texts = normalised_texts(found, wanted, (plain_typography, *steps))
    if texts is None:
        return False
    text, phrase = texts
    at = text.find(phrase)
    while at >= 0 and (splits_word(text, at) or splits_word(text, at + len(phrase))):
        at = text.find(phrase, at + 1)
    return at >= 0


def has_number(found: Any, wanted: float) -> bool:
    return isinstance(found, str) and wanted in prose_numbers(found)


def numbers_at_most(found: Any, most: int) -> bool:
    return isinstance(found, str) and len(set(prose_numbers(found)) - {None}) <= most


def member_values(found: Any) -> list[Any]:
    if isinstance(found, dict):
        return list(found.values())
    return found if isinstance(found, list) else []


def every_member(found: Any, fits: Callable[[Any], bool]) -> bool:
    """With no member, nothing shows that the work was done."""
    members = member_values(found)
    return bool(members) and all(map(fits, members))


def some_member(found: Any, fits: Callable[[Any], bool]) -> bool:
    return any(map(fits, member_values(found)))


def at_least(found: Any, bound: float) -> bool:
    number = as_number(found)
    return number is not None and number >= bound


def at_most(found: Any, bound: float) -> bool:
    number = as_number(found)
    return number is not None and number <= bound


def above(found: Any, bound: float) -> bool:
    number = as_number(found)
    return number is not None and number > bound


def below(found: Any, bound: float) -> bool:
    number = as_number(found)
    return number is not None and number < bound


def empty(found: Any, wanted: bool) -> bool:
    return (found is ABSENT or found is None or found == "") == wanted
