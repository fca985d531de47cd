"""Wider matchers, from the least to the most, for values that a matcher refuses."""

import itertools
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from reac.drafting.assembly import distinct
from reac.drafting.propose.values import FLOAT_NOISE
from reac.knowledge.values import is_instant, is_number
from reac.reference.matching import fits
from reac.refining.judging import Json
from reac.refining.steps import Size, without
from reac.refining.wordings import common_wording, excluding
from reac.runtime.failure import Fail
from reac.runtime.matching.colours import everyday_colours, is_colour_named
from reac.runtime.values import ABSENT, shown
from reac.task.matchers import Options, read_matcher
from reac.task.origin import Origin
from reac.task.problems import Problems

OPTIONS = frozenset(field.name for field in fields(Options))
# Two values are a choice between two. From this many on, they are examples of a kind.
_FEWEST_EXAMPLES = 3
_LEEWAYS: tuple[Json, ...] = (
    {"tolerance": 0},
    {"trim_lines": True},
    {"normalize_whitespace": True},
    {"ignore_case": True},
    {"ignore_case": True, "normalize_whitespace": True},
    {"as_instant": True},
    {"as_boolean": True},
    {"empty_is_absent": True},
    {"as_set": True},
    {"as_set": ";"},
    {"as_set": "\n"},
    {"loose": True},
)


@dataclass(frozen=True)
class Wider:
    size: Size
    text: str
    matcher: Any


def accepts(written: Any, value: Any) -> bool:
    """One that is relative to a state can only be tried in its task, so it gets the benefit of the doubt."""
    problems = Problems(Origin(Path(), b"{}"), {})
    matcher = read_matcher(written, (), problems)
    try:
        return not problems.found and (matcher.is_relative or fits(value, matcher))
    except Fail:
        return False


def widened(old: Any, right: Sequence[Any], wrong: Sequence[Any] = ()) -> Iterator[Wider]:
    """Each takes all the `right` values. `wrong` are those of wrong states."""
    given = old if isinstance(old, dict) else {"equals": old}
    right = distinct(right)
    wider = itertools.chain(_with_leeway(given, right), _generalised(given, right, wrong), _listing(given, right))
    return (each for each in wider if each.matcher != given and all(accepts(each.matcher, value) for value in right))


def covering(right: Sequence[Any], wrong: Sequence[Any]) -> Iterator[Any]:
    """Matchers that take all the right values and none of the wrong."""
    first = {"empty": True} if right[0] is ABSENT else {"equals": plain(right[0])}
    for matcher in (first, *(each.matcher for each in widened(first, right, wrong))):
        if all(accepts(matcher, value) for value in right) and not any(accepts(matcher, value) for value in wrong):
            yield matcher


def plain(value: Any) -> Any:
    """As task.json would hold it."""
    return json.loads(json.dumps(value))


def _with_leeway(given: Json, right: Sequence[Any]) -> Iterator[Wider]:
    # Whole numbers have no float noise, and a billionth of a time stamp is a real difference.
    float_noise = [] if all(type(value) is int for value in right) else [FLOAT_NOISE]
    for leeway in (*float_noise, *_LEEWAYS):
        yield Wider(Size.OPTION, f"takes {' and '.join(leeway)}", given | leeway)
    if all(map(is_number, right)):
        yield Wider(Size.OPTION, "has wider bounds", _with_bounds(given, min(right), max(right)))
        if "tolerance" in given and is_number(given.get("equals")):
            farthest = max(abs(value - given["equals"]) for value in right)
            yield Wider(Size.OPTION, "has a wider tolerance", given | {"tolerance": _rounded_up(farthest)})
    if "numbers_at_most" in given:
        for more in range(1, 4):
            most = given["numbers_at_most"] + more
            yield Wider(Size.OPTION, f"takes up to {most} numbers", given | {"numbers_at_most": most})


def _with_bounds(given: Json, least: float, most: float) -> Json:
    wider = dict(given)
    for bound, strict, value, outermost in (("at_least", "above", least, min), ("at_most", "below", most, max)):
        if is_number(given.get(bound)):
            wider[bound] = outermost(given[bound], value)
        elif is_number(given.get(strict)) and outermost(given[strict], value) == value:
            wider = without(wider, strict) | {bound: value}
    return wider


def _rounded_up(number: float) -> float:
    """To one significant digit, as a person would give a tolerance."""
    digit, exponent = f"{number:.0e}".split("e")
    nearest = float(f"{digit}e{exponent}")
    return nearest if nearest >= number else float(f"{int(digit) + 1}e{exponent}")


def _generalised(given: Json, right: Sequence[Any], wrong: Sequence[Any]) -> Iterator[Wider]:
    options = {key: value for key, value in given.items() if key in OPTIONS}
    listed = _literals(given)
    if listed is None:
        kept = _tests_that_hold(given, options, right)
        if kept.keys() - OPTIONS - {"numbers_at_most", "not"}:
            yield Wider(Size.GENERAL, "keeps only the tests that all correct states meet", kept)
    values = distinct([*(listed or ()), *right])
    for text, matcher in _kinds(values, wrong):
        is_superset = listed is not None and all(accepts(matcher, value) for value in listed)
        yield Wider(Size.GENERAL, f"takes {text}", matcher if is_superset else {"any_of": [given, matcher]})


def _kinds(values: Sequence[Any], wrong: Sequence[Any]) -> Iterator[tuple[str, Json]]:
    are_texts = all(isinstance(value, str) for value in values)
    if are_texts and len(values) > 1:
        names = [name for name in everyday_colours() if all(is_colour_named(value, name) for value in values)]
        yield from ((f"any {name}", {"color": name}) for name in names)
    if len({str(value).casefold().strip() for value in values}) < _FEWEST_EXAMPLES:
        return
    # Formulas with the same words may compute anything.
    are_wordings = are_texts and not any(value.startswith("=") for value in values)
    if all(map(is_instant, values)):
        yield "any time", {"empty": False}
    elif all(map(is_number, values)):
        least, most = min(values), max(values)
        yield f"any number from {least} to {most}", {"at_least": least, "at_most": most}
    elif are_wordings and (common := common_wording(values)):
        text = "any wording with what all correct ones have"
        yield text, common
        if narrower := excluding(common, values, [value for value in wrong if accepts(common, value)]):
            yield text, narrower


def _tests_that_hold(given: Json, options: Json, right: Sequence[Any]) -> Json:
    def holds(test: Json) -> bool:
        return all(accepts({**options, "all_of": [test]}, value) for value in right)

    kept: Json = {}
    for key, operand in given.items():
        if key in OPTIONS or key in ("value_at", "prefix", "suffix", "times") or holds({key: operand}):
            kept[key] = operand
        elif key == "all_of" and (members := [member for member in operand if holds({key: [member]})]):
            kept[key] = members
    return kept


def _listing(given: Json, right: Sequence[Any]) -> Iterator[Wider]:
    refused = [value for value in right if not accepts(given, value)]
    more = [plain(value) for value in refused if value is not ABSENT]
    listed = _literals(given)
    text = f"also takes {shown(refused[0])}" if len(refused) == 1 else f"also takes {len(refused)} other values"
    if listed is not None and len(more) == len(refused):
        yield Wider(Size.LISTED, text, {"one_of": [*listed, *more], **without(given, "equals", "one_of")})
    elif refused:
        alternatives = list(given["any_of"]) if list(given) == ["any_of"] else [given]
        if more:
            alternatives.append({"one_of": more})
        if len(more) < len(refused):
            alternatives.append({"empty": True})
        yield Wider(Size.LISTED, text, {"any_of": alternatives})


def _literals(given: Json) -> list[Any] | None:
    """The values of a matcher that only lists some."""
    tests = given.keys() - OPTIONS
    if tests == {"equals"}:
        return [given["equals"]]
    return list(given["one_of"]) if tests == {"one_of"} else None
