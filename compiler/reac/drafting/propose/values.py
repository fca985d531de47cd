"""The matchers that one value may be held to."""

import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reac.drafting.assembly import distinct
from reac.drafting.choices import Json, Reading
from reac.drafting.cues import HINT, PROOF, SIGN, AllOf, AnyOf, Cue, Gives, If, Says, Unless
from reac.knowledge.values import is_instant, is_switch, second_of
from reac.knowledge.words import single_words, stem
from reac.runtime.failure import Fail
from reac.runtime.matching.colours import everyday_colours, is_colour_named
from reac.runtime.values import as_number

OWN_WORDS = "any wording with the names and numbers given"
FLOAT_NOISE = {"relative_tolerance": 1e-09}
# A text of this many words is somebody's wording, and no longer a name or a value.
_FEWEST_WORDS = 5
_HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?|#[0-9a-fA-F]{3}")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_WORD = re.compile(r"\w+(?:[.,:/@-]\w+)*")


@dataclass(frozen=True)
class Rung:
    """A reading of a value, before it is given a check."""

    name: str
    text: str
    matcher: Any
    prior: float = 0.0
    cues: Sequence[Cue] = ()

    def reading(self, **fields: Any) -> Reading:
        return Reading(name=self.name, text=self.text, prior=self.prior, cues=self.cues, **fields)


def equal(value: Any, options: Mapping[str, Any] | None = None) -> Any:
    """The matcher for just this value, however a file of its kind may spell it."""
    if options:
        return {"equals": value, **options}
    if isinstance(value, dict):
        return {"equals": value}
    if isinstance(value, float) and len(repr(value)) > 12:
        return {"equals": value, **FLOAT_NOISE}
    if isinstance(value, str) and type(value) is not str and (number := _number(value)) is not None:
        # A cell of a table equals its number by itself.
        return number if hasattr(value, "number") else {"equals": number, "tolerance": 0}
    if hasattr(value, "number") and _WHOLE_NUMBER.fullmatch(value):
        # A script may write a column of whole numbers as 5.0, which the guard on the other cells allows too.
        return int(value)
    if isinstance(value, str) and _HEX_COLOUR.fullmatch(value):
        return {"equals": value, "ignore_case": True}
    return value


def _number(value: Any) -> int | float | None:
    """That of a decimal fraction, whose last zeros come and go."""
    try:
        return as_number(value) if re.fullmatch(r"-?\d{1,9}[.,]\d{1,8}", value) else None
    except Fail:
        return None


def rungs(value: Any, before: Any, others: Sequence[Any], options: Mapping[str, Any]) -> Iterator[Rung]:
    """From strict to loose. `others` are what other correct states hold there."""
    is_word = isinstance(value, str) and is_switch(value)
    yield Rung("exact", f"just {value!r}"[:80], equal(value, {"ignore_case": True} if is_word else options))
    if any(other != value for other in others):
        yield Rung("as-seen", "like those of the correct states", generalised([value, *others]), -PROOF)
    if isinstance(value, str):
        yield from _text_rungs(value, before)
    old, new = (None if hasattr(each, "number") else as_number(each) for each in (before, value))
    if old is not None and new is not None and old != new:
        way, bound = ("more", "above") if new > old else ("less", "below")
        cue = AllOf((Says(way), Unless(Says("amount"))), PROOF + HINT)
        yield Rung(way, f"any number {bound} {old}", {bound: old}, -PROOF, [cue])
    if is_instant(value) and second_of(value) != second_of(before):
        matcher = {"empty": False, "not": before} if before else {"empty": False}
        is_given = AnyOf((Gives(str(value)[:10]), Gives(str(value)[11:19])), -PROOF)
        yield Rung("any-time", "any time that a clock gives", matcher, HINT if before else SIGN, [is_given])


def _text_rungs(value: str, before: Any) -> Iterator[Rung]:
    if separator := _list_separator(value, before):
        matcher = {"equals": value, "as_set": separator}
        yield Rung("any-order", "these items, in any order", matcher, SIGN, ordering(-PROOF))
    if _HEX_COLOUR.fullmatch(value):
        for name in everyday_colours():
            if is_colour_named(value, name) and not is_colour_named(before, name):
                cue = AllOf((Gives(name), Unless(Gives(value.lstrip("#")))), PROOF + SIGN)
                yield Rung(name, f"any {name}", {"color": name}, -PROOF, [cue])
    if is_wording(value):
        yield Rung("own-words", OWN_WORDS, own_words(value), -HINT, wording(value))


def ordering(weight: float) -> list[Cue]:
    """The prompt says where something goes, or in what order."""
    return [Says("position", weight), Says("order", weight)]


def _list_separator(value: str, before: Any) -> str | None:
    """Of a list that gained or lost an item. A list of numbers is a tuple, such as a size."""
    for separator in "\n;," if isinstance(before, str) else ():
        old, new = ({item.strip() for item in text.split(separator)} - {""} for text in (before, value))
        are_names = all(re.fullmatch(r"[^\W\d][\w./+-]*" if separator != "\n" else r"\S+", item) for item in old | new)
        if are_names and len(new) > 1 and (old < new or new < old):
            return separator
    return None


def is_wording(value: Any) -> bool:
    return isinstance(value, str) and len(re.findall(r"(?<!\S)[^\W\d_]+[,.!?]?(?!\S)", value[:2000])) >= _FEWEST_WORDS


def wording(text: str) -> list[Cue]:
    """What speaks for and against leaving a text to whoever writes it."""
    return [Says("own_words", SIGN), Gives(text.rstrip(".\n "), -PROOF), Says("exactly", -PROOF)]


def own_words(text: str) -> Json:
    """Its numbers, which may have been worked out, and those of its names that the prompt gives."""
    tests: list[Any] = [{"empty": False}]
    for word in list(dict.fromkeys(_WORD.findall(text)))[:60]:
        if any(map(str.isdigit, word)):
            tests.append({"has_words": word})
        elif word[0].isupper() and stem(word.lower()) not in single_words("function"):
            tests.append(If(Gives(word, verbatim=True), {"has_words": word}))
    return {"all_of": tests, "ignore_case": True}


def generalised(values: Sequence[Any]) -> Json:
    """The narrowest matcher of a kind that these correct values all fit. It never takes any value at all."""
    values = distinct(values)
    numbers = [value for value in values if type(value) in (int, float)]
    if len(numbers) == len(values) and all(math.isclose(number, numbers[0], rel_tol=1e-9) for number in numbers):
        return {"equals": values[0], **FLOAT_NOISE}
    if len(numbers) == len(values) > 2:
        return {"at_least": min(numbers), "at_most": max(numbers)}
    if not all(isinstance(value, str) for value in values):
        return {"one_of": values}
    if len({" ".join(value.casefold().split()) for value in values}) == 1:
        return {"equals": values[0], "ignore_case": True, "normalize_whitespace": True}
    return (len(values) > 2 and _shared_words(values)) or {"one_of": values}


def _shared_words(texts: Sequence[str]) -> Json:
    words = [_WORD.findall(text) for text in texts]
    first = os.path.commonprefix(words)
    shared = [word for word in dict.fromkeys(words[0]) if all(word in own for own in words)]
    if not any(len(word) > 2 or word.isdigit() for word in shared):
        return {}
    if first and len(shared) == len(set(first)) and all(" ".join(first) in text for text in texts):
        return {"has_words": " ".join(first)}
    return {"all_of": [{"has_words": word} for word in shared]}


def is_matcher(matcher: Any) -> bool:
    return isinstance(matcher, dict) and matcher.keys() != {"equals"}


def value_check(pointer: str, matcher: Any) -> Json:
    if is_matcher(matcher):
        return {"kind": "value_matches", "pointer": pointer, "match": matcher}
    return {
        "kind": "value_equals",
        "pointer": pointer,
        "value": matcher["equals"] if isinstance(matcher, dict) else matcher,
    }
