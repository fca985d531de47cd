"""The right place with the wrong value."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reac.changes.wording import new_span
from reac.formats.shape import Role
from reac.mutants.example import Example
from reac.mutants.misses import junk, near_misses, nothing
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.neighbours import switches
from reac.mutants.spots import Spot
from reac.mutants.work import Work
from reac.reference.places import value_at
from reac.runtime.values import ABSENT, shown


def spots(example: Example) -> Iterator[tuple[Work, Spot]]:
    return ((work, spot) for work in example.works for spot in work.spots)


def instead(work: Work, spot: Spot, name: str, value: Any, fault: Fault = Fault.VALUE) -> Mutant:
    description = f"{{}} is {shown(value)}" + ("" if spot.is_line else f", not {shown(spot.value)}")
    return work.mutant(name, spot.path, description, work.with_value(spot.path, value), fault, spot)


def wrong_value(example: Example) -> Iterator[Mutant]:
    """One for each value, before a second for any."""
    misses = [
        (work, spot, near_misses(spot, example.tolerance(work.path, spot.value))) for work, spot in spots(example)
    ]
    for turn in range(4):
        for work, spot, found in misses:
            yield from (instead(work, spot, f"wrong-value/{how}", value) for how, value in found[turn : turn + 1])


def junk_answer(example: Example) -> Iterator[Mutant]:
    for work, spot in spots(example):
        if spot.is_worked_out:
            yield replace(instead(work, spot, "wrong-value/junk", junk(spot)[0]), is_certain=True)


def switched_on(example: Example) -> Iterator[Mutant]:
    """A new record lacks what the prompt says to leave out, such as a chart's legend."""
    for work in example.works:
        for record in [edit.new_path for edit in work.sample if edit.is_member and edit.kind == "added"]:
            for path, place in switches(work, record):
                if path[-1] != "hidden" and re.search(rf"\b{path[-1]}\b", example.prompt, re.I):
                    description = f"{{}} is {shown(place.choices[0])}, where the example has none"
                    tree = work.with_value(path, place.choices[0])
                    yield work.mutant("wrong-value/switched-on", path, description, tree, Fault.OUTRIGHT)


def superstring(example: Example) -> Iterator[Mutant]:
    for work, spot in spots(example):
        if spot.is_formula:
            yield instead(work, spot, "superstring/suffix", f"{spot.value}+1")
        if not spot.is_wording:
            continue
        text = spot.value
        start, end = new_span(text, spot.before)
        yield instead(work, spot, "superstring/suffix", f"{text[:end]} too{text[end:]}")
        yield instead(work, spot, "superstring/prefix", f"{text[:start]}not {text[start:]}")
        kept = text[start : start + (end - start) * 2 // 3].rstrip()
        if len(kept) > 1:
            yield instead(work, spot, "superstring/cut", text[:start] + kept + text[end:])


def wrong_type(example: Example) -> Iterator[Mutant]:
    for work, spot in spots(example):
        value = spot.value
        is_name = spot.path[-1:] and spot.path[-1] in work.site(spot.path[:-2]).place.key
        if not spot.site.format.shape.is_typed or not spot.is_content or is_name:
            continue
        if isinstance(value, bool):
            yield instead(work, spot, "wrong-type/number", int(value))
        if isinstance(value, bool | int | float):
            yield instead(work, spot, "wrong-type/text", json.dumps(value))
        elif re.fullmatch(r"true|false|-?[1-9][0-9]{0,14}", value):
            yield instead(work, spot, "wrong-type/bare", json.loads(value))
        elif spot.is_formula and asks_for_formula(example.prompt, value):
            yield from typed_result(work, spot, "wrong-type/typed-result")


def asks_for_formula(prompt: str, formula: str) -> bool:
    return "formula" in prompt.lower() or any(name in prompt for name in re.findall(r"(\w+)\(", formula))


def typed_result(work: Work, spot: Spot, name: str) -> Iterator[Mutant]:
    cell = spot.path[:-1]
    result = value_at(work.file.view, (*cell, "value"))
    if result is not ABSENT and work.is_cell(cell):
        typed = {key: part for key, part in work.at(cell).items() if key not in (spot.path[-1], "array")}
        description = f"{{}} holds {shown(result)}, typed in, not the formula {spot.value}"
        tree = work.with_value(cell, {**typed, "value": result})
        yield work.mutant(name, cell, description, tree, Fault.OUTRIGHT, spot)


def hollow(example: Example) -> Iterator[Mutant]:
    for work, spot in spots(example):
        if not spot.is_content:
            continue
        if spot.is_wording and (labelled := re.match(r"(\s*\w[^:=]{0,40}[:=])\s*\S", spot.value)):
            yield instead(work, spot, "hollow/label", labelled[1])
        if spot.is_wording and (rest := _without_new_item(spot)):
            yield instead(work, spot, "hollow/item", rest)
        if work.is_cell(spot.path[:-1]):
            # A formula that gives the empty text shows what an empty cell does.
            if value_at(work.file.view, (*spot.path[:-1], "value")) == "":
                continue
            tree = work.with_value(spot.path, ABSENT)
            mutant = work.mutant("hollow/value", spot.path[:-1], "{} is empty", tree, Fault.VALUE, spot)
            yield replace(mutant, is_certain=spot.is_worked_out)
        elif spot.site.role is Role.CONTENT:
            yield instead(work, spot, "hollow/value", nothing(spot))


def _without_new_item(spot: Spot) -> str:
    """Of a list in one string, as `fill:red;stroke:none` is, the items that were there before."""
    if not isinstance(spot.before, str) or ";" not in spot.value:
        return ""
    items = spot.value.split(";")
    kept = [item for item in items if item in spot.before.split(";")]
    return ";".join(kept) if len(kept) < len(items) else ""
