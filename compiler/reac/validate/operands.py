"""Giving relative tests the values that the seed and the reference hold."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reac.formats.source import Source
from reac.reference.normalising import number_in
from reac.reference.places import matching_paths, named_values, resolve
from reac.reference.tables import cell_at
from reac.runtime.checks.same_rows import plain_cell
from reac.runtime.failure import Fail
from reac.runtime.reading.csv_cells import CsvCell
from reac.runtime.values import ABSENT
from reac.states.task_states import States
from reac.task import model
from reac.task.matchers import Matcher
from reac.task.origin import Location
from reac.task.pointers import Key, Selector, Step, pointer_text
from reac.task.problems import Problems
from reac.task.relative import Operand, operands_of, with_operands

# Each becomes an entry of its own in the verifier.
_MOST_RELATIVE_ENTRIES = 2000


class NoOperandError(Exception):
    """A state lacks what a relative test compares with."""


def state_views(source: Source, states: States, *, in_meaning: bool = False) -> dict[str, Any]:
    """By the name that a matcher gives the state; ABSENT where it has no such view."""
    views = {"seed": ABSENT, "reference": ABSENT}
    for name, state in (("seed", states.seed), ("reference", states.end)):
        with suppress(Fail):
            if state and (document := state.document(source)):
                views[name] = source.meaning_of(document.view) if in_meaning else document.view
    return views


def _operand(operand: Operand, values: Sequence[Any]) -> Any:
    """Where there are several values, a bound is the strictest of them."""
    below = [found for value in values for _, _, found in _named(value, operand.steps)]
    if operand.test == "as_in":
        distinct = {repr(literal): literal for literal in map(_literal, below or [ABSENT])}
        return list(distinct.values())
    numbers = [number for value in below if (number := number_in(value)) is not None]
    if not numbers:
        raise NoOperandError(f"`{operand.test}` compares with the {operand.state}, which holds no number there")
    is_lower_bound = operand.test in ("above", "at_least")
    bound = max(numbers) if is_lower_bound else min(numbers)
    slack = (operand.options.tolerance or 0) + (operand.options.relative_tolerance or 0) * abs(bound)
    # A tolerance widens "at least", and narrows "more than".
    return bound + slack if operand.test in ("above", "at_most") else bound - slack


def _literal(value: Any) -> Any:
    """As verify.py can carry it, where a CSV row's numerals would otherwise be mere text."""
    if isinstance(value, list):
        return [_literal(member) if isinstance(member, list | CsvCell) else member for member in value]
    return plain_cell(value)


def _named(value: Any, steps: Sequence[Step]) -> list[tuple[tuple[Key, ...], str, Any]]:
    try:
        return list(named_values(value, steps))
    except Fail:
        return []


def _refusing(at: Location, problems: Problems, fill: Callable[[], Any]) -> Any:
    try:
        return fill()
    except (NoOperandError, Fail) as error:
        message = error.description if isinstance(error, Fail) else str(error)
        problems.error(at, message, "give the bound as a number, or correct the pointer")
        return None


def with_values(matcher: Matcher, values: Mapping[str, Sequence[Any]], at: Location, problems: Problems) -> Matcher:
    """`values` holds what each state has at the matcher's place."""
    operands = list(operands_of(matcher))
    filled = _refusing(at, problems, lambda: [_operand(operand, values[operand.state]) for operand in operands])
    return with_operands(matcher, iter(filled)) if filled else matcher


def values_at(views: Mapping[str, Any], steps: Sequence[Step]) -> dict[str, list[Any]]:
    return {name: [found for _, _, found in _named(view, steps)] for name, view in views.items()}


def with_value_operands(check: model.Value, states: States, problems: Problems) -> model.Value:
    if not check.matcher.is_relative:
        return check
    values = values_at(state_views(check.source, states), check.pointer.steps)
    return replace(check, matcher=with_values(check.matcher, values, (*check.at, "match"), problems))


def with_cell_operands(check: model.Cell, states: States, problems: Problems) -> model.Cell:
    if check.matcher is None or not check.matcher.is_relative:
        return check
    values: dict[str, list[Any]] = {"seed": [], "reference": []}
    for name, state in (("seed", states.seed), ("reference", states.end)):
        with suppress(Fail):
            values[name] = [cell_at(check, state).get("value")] if state else []
    return replace(check, matcher=with_values(check.matcher, values, (*check.at, "match"), problems))


def with_operand_table(check: model.ValuesMatch, states: States, problems: Problems) -> model.ValuesMatch:
    """Each place is held against the same place of the state, and one that the state lacks against all of them."""
    operands = list(operands_of(check.matcher))
    if not operands:
        return check
    held = _by_place(state_views(check.source, states), check.pointer.steps)
    table = _refusing((*check.at, "match"), problems, lambda: _operand_table(operands, held))
    return replace(check, operands=table)


def _by_place(views: Mapping[str, Any], steps: Sequence[Step]) -> dict[str, dict[str, Any]]:
    """For each state, its values by the keys that the pattern's stars and ranges took."""
    return {name: {taken: found for _, taken, found in _named(view, steps)} for name, view in views.items()}


def _operand_table(operands: Sequence[Operand], held: Mapping[str, Mapping[str, Any]]) -> dict[str, list[Any]]:
    """The operands at each place, and under "*" those for any other."""
    fallbacks = [_fallback(operand, list(held[operand.state].values())) for operand in operands]
    table = {"*": fallbacks}
    for taken in {**held["seed"], **held["reference"]}:
        row = []
        for operand, fallback in zip(operands, fallbacks, strict=True):
            row.append(_own(operand, held[operand.state].get(taken, ABSENT), fallback))
        if row != fallbacks:
            table[taken] = row
    return table


def _fallback(operand: Operand, values: Sequence[Any]) -> Any:
    found = _operand(operand, values)
    # Where places have values of their own, a new place has no counterpart to be the same as.
    return [None] if operand.test == "as_in" and len(found) > 1 else found


def _own(operand: Operand, value: Any, fallback: Any) -> Any:
    try:
        return _operand(operand, [value])
    except NoOperandError:
        return fallback


def with_rule_operands(
    rule: model.Rule, compared: Any, views: Mapping[str, Any], problems: Problems
) -> list[model.Rule]:
    """A `compare` entry with a relative test, as one entry for each place that it names in what is `compared`."""
    if rule.matcher is None or rule.pointer is None or not rule.matcher.is_relative:
        return [rule]
    at, steps = (*rule.at, "match"), rule.pointer.steps
    everywhere = values_at(views, steps)
    if all(isinstance(step, str | int | Selector) for step in steps):
        return [replace(rule, matcher=with_values(rule.matcher, everywhere, at, problems))]
    held = _by_place(views, steps)
    placed = set(matching_paths(compared, steps))
    named = [(path, taken) for path, taken, _ in _named(compared, steps) if path in placed]
    if len(named) > _MOST_RELATIVE_ENTRIES:
        message = f"the entry is over the limit of {_MOST_RELATIVE_ENTRIES:,} places with a relative test"
        problems.error(at, message, "use `either`, or a `values_match` check")
        return []
    rules = []
    for path, taken in named:
        own = {name: [places[taken]] if taken in places else everywhere[name] for name, places in held.items()}
        pointer = replace(rule.pointer, text=pointer_text(path), steps=path)
        if resolve(compared, path[:-1]) is not ABSENT:
            rules.append(replace(rule, pointer=pointer, matcher=with_values(rule.matcher, own, at, problems)))
    return rules
