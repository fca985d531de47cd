"""The matchers that one value may be held to."""

import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reac.drafting.assembly import distinct
from reac.drafting.choices import Json, Reading
from reac.drafting.cues import ALWAYS, HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, Plainly, Says, Unless
from reac.drafting.propose.wording import OWN_WORDS, WORD, is_wording, own_words, wording
from reac.knowledge.values import is_instant, is_number, is_switch, second_of
from reac.knowledge.words import names_steps
from reac.runtime.failure import Fail
from reac.runtime.matching.colours import everyday_colours, is_colour_named
from reac.runtime.values import as_number

FLOAT_NOISE = {"relative_tolerance": 1e-09}
_HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?|#[0-9a-fA-F]{3}")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_DECIMAL = re.compile(r"-?\d{1,9}[.,]\d{1,8}")
_NAME = re.compile(r"[^\W\d][\w./+-]*")
# A float that is spelled longer than this was computed, and another program may round it otherwise.
_LONGEST_TYPED_FLOAT = 12


@dataclass(frozen=True)
class Demand:
    """A matcher that a value may be held to: a reading, before it is given its checks."""

    name: str
    text: str
    match: Any
    cues: Sequence[Cue] = ()
    prior: float = 0.0

    def reading(self, checks: Sequence[Any], excepts: Sequence[Any] = ()) -> Reading:
        return Reading(name=self.name, text=self.text, checks=checks, excepts=excepts, prior=self.prior, cues=self.cues)


def equal(value: Any, options: Mapping[str, Any] | None = None) -> Any:
    """The matcher for just this value, however a file of its kind may spell it."""
    if options or isinstance(value, dict):
        return {"equals": value, **(options or {})}
    if isinstance(value, float) and len(repr(value)) > _LONGEST_TYPED_FLOAT:
        return {"equals": value, **FLOAT_NOISE}
    if not isinstance(value, str):
        return value
    # A reader marks the texts that may spell a number by a subclass.
    if type(value) is not str and (number := _decimal(value)) is not None:
        return number if _is_cell(value) else {"equals": number, "tolerance": 0}
    if _is_cell(value) and _WHOLE_NUMBER.fullmatch(value):
        # A script may write a column of whole numbers as 5.0, which the guard on the other cells allows too.
        return int(value)
    return {"equals": value, "ignore_case": True} if _HEX_COLOUR.fullmatch(value) else value


def _is_cell(value: Any) -> bool:
    """Whether it is the text of a table's cell, which equals its number by itself."""
    return hasattr(value, "number")


def _decimal(text: str) -> int | float | None:
    """The value of a decimal fraction, whose last zeros come and go."""
    try:
        return as_number(text) if _DECIMAL.fullmatch(text) else None
    except Fail:
        return None


def demands(value: Any, before: Any, others: Sequence[Any], options: Mapping[str, Any]) -> Iterator[Demand]:
    """From strict to loose. `others` are what other correct states hold there."""
    is_word = isinstance(value, str) and is_switch(value)
    yield Demand("exact", f"just {value!r}"[:80], equal(value, {"ignore_case": True} if is_word else options))
    if any(other != value for other in others):
        yield Demand("as-seen", "like those of the correct states", generalised([value, *others]), prior=-PROOF)
    if isinstance(value, str):
        yield from _text_demands(value, before)
    if not _is_cell(before) and not _is_cell(value):
        yield from _number_demands(as_number(value), as_number(before))
    if is_instant(value) and second_of(value) != second_of(before):
        matcher = {"empty": False, "not": before} if before else {"empty": False}
        day, time = str(value)[:10], str(value)[11:19]
        is_given = AnyOf((Gives(day), Gives(time)), -PROOF)
        yield Demand("any-time", "any time that a clock gives", matcher, [is_given], prior=HINT if before else SIGN)


def _number_demands(value: float | None, before: float | None) -> Iterator[Demand]:
    if value is not None and before is not None and value != before:
        way, bound = ("more", "above") if value > before else ("less", "below")
        cue = AllOf((Says(way), Unless(Says("amount"))), PROOF + HINT)
        yield Demand(way, f"any number {bound} {before}", {bound: before}, [cue], prior=-PROOF)


def _text_demands(value: str, before: Any) -> Iterator[Demand]:
    if separator := _list_separator(value, before):
        matcher = {"equals": value, "as_set": separator}
        yield Demand("any-order", "these items, in any order", matcher, ordering(-PROOF), prior=SIGN)
    if _HEX_COLOUR.fullmatch(value):
        for name in everyday_colours():
            if is_colour_named(value, name) and not is_colour_named(before, name):
                cue = AllOf((Gives(name), Unless(Gives(value.lstrip("#")))), PROOF + SIGN)
                yield Demand(name, f"any {name}", {"color": name}, [cue], prior=-PROOF)
    if is_wording(value):
        yield Demand("own-words", OWN_WORDS, own_words(value), wording(value), prior=-HINT)


def ordering(weight: float) -> list[Cue]:
    """The prompt says where something goes, or in what order."""
    return [Says("position", weight), Says("order", weight)]


def any_place_cues(list_name: str) -> list[Cue]:
    """Against a new member standing anywhere in its list. Where it may be a step, that is left a close call."""
    may_be_a_step = ALWAYS if names_steps(list_name) else Plainly(Says("steps"))
    is_step = AllOf((may_be_a_step, Unless(Plainly(Says("anywhere")))), -SIGN - HINT)
    return [*ordering(-2 * PROOF), is_step]


def _list_separator(value: str, before: Any) -> str | None:
    """Of a list that gained or lost an item. A list of numbers is a tuple, such as a size."""
    if not isinstance(before, str):
        return None
    for separator in "\n;,":
        old, new = items_of(before, separator), items_of(value, separator)
        if separator == "\n":
            are_names = all(len(item.split()) == 1 for item in old | new)
        else:
            are_names = all(map(_NAME.fullmatch, old | new))
        if are_names and len(new) > 1 and (old < new or new < old):
            return separator
    return None


def items_of(text: str, separator: str) -> set[str]:
    return {item.strip() for item in text.split(separator)} - {""}


def generalised(values: Sequence[Any]) -> Json:
    """The narrowest matcher of a kind that these correct values all fit. It never takes any value at all."""
    values = distinct(values)
    numbers = [value for value in values if is_number(value)]
    if len(numbers) == len(values) and all(math.isclose(number, numbers[0], rel_tol=1e-9) for number in numbers):
        return {"equals": values[0], **FLOAT_NOISE}
    if len(numbers) == len(values) > 2:
        return {"at_least": min(numbers), "at_most": max(numbers)}
    if not all(isinstance(value, str) for value in values):
        return {"one_of": values}
    if len({" ".join(value.casefold().split()) for value in values}) == 1:
        return {"equals": values[0], "ignore_case": True, "normalize_whitespace": True}
    shared = _shared_words(values) if len(values) > 2 else {}
    return shared or {"one_of": values}


def _shared_words(texts: Sequence[str]) -> Json:
    words = [WORD.findall(text) for text in texts]
    first = os.path.commonprefix(words)
    shared = [word for word in dict.fromkeys(words[0]) if all(word in own for own in words)]
    if not any(len(word) > 2 or word.isdigit() for word in shared):
        return {}
    if first and len(shared) == len(set(first)) and all(" ".join(first) in text for text in texts):
        return {"has_words": " ".join(first)}
    return {"all_of": [{"has_words": word} for word in shared]}


def value_check(pointer: str, matcher: Any) -> Json:
    if isinstance(matcher, dict) and matcher.keys() != {"equals"}:
        return {"kind": "value_matches", "pointer": pointer, "match": matcher}
    value = matcher["equals"] if isinstance(matcher, dict) else matcher
    return {"kind": "value_equals", "pointer": pointer, "value": value}
