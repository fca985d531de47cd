"""States that are right or wrong only when the author says so."""

import re
from collections.abc import Iterator
from typing import Any

from reac.changes.wording import new_span
from reac.formats.shape import Role
from reac.mutants.example import Example
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.neighbours import record_above
from reac.mutants.spots import Spot, is_numeral
from reac.mutants.trees import inserted, put
from reac.mutants.work import Work
from reac.mutants.wrong.files import copy_name
from reac.mutants.wrong.values import asks_for_formula, instead, spots, typed_result
from reac.reference.places import value_at
from reac.runtime.values import ABSENT, shown
from reac.states.overlay import EditedView


def order(example: Example) -> Iterator[Mutant]:
    for work in example.works:
        if any(change.kind in ("sorted", "reordered") for change in work.changes):
            continue
        added = [edit for edit in work.sample if edit.kind == "added" and edit.holder.role is Role.SEQUENCE]
        for edit in [edit for edit in added if len(work.at(edit.holder_path)) > 1][:1]:
            path = edit.new_path
            index, where = (0, "first") if path[-1] else (len(work.at(path[:-1])) - 1, "last")
            tree = inserted(work.without([edit]), (*path[:-1], index), [edit.after])
            yield work.mutant("order/landing", path, f"the new {work.noun(path)} {{}} comes {where}", tree, Fault.EXTRA)
        yield from _untouched_swapped(work)


def _untouched_swapped(work: Work) -> Iterator[Mutant]:
    for member in filter(None, (record_above(work, spot.path) for spot in work.untouched_spots((), 6))):
        after = (*member[:-1], int(member[-1]) + 1)
        is_ordered = work.site(member[:-1]).role is Role.SEQUENCE and work.at(after) not in (ABSENT, work.at(member))
        if is_ordered and work.is_untouched(member) and work.is_untouched(after):
            tree = put(put(work.tree, member, work.at(after)), after, work.at(member))
            description = f"{{}} and the {work.noun(member)} after it have changed places"
            yield work.mutant("order/untouched", member, description, tree, Fault.COLLATERAL)
            return


def spelling(example: Example) -> Iterator[Mutant]:
    """Each kind once, on the first value that allows it."""
    done = set()
    for work, spot in spots(example):
        others = dict(_respelled(spot.value, spot.before)) if spot.is_wording else {}
        if spot.is_content and isinstance(spot.value, str) and is_numeral(spot.value):
            others["number"] = spot.value + ("0" if re.search("[.,]", spot.value) else ".0")
        for how, value in others.items():
            if how not in done and value != spot.value:
                done.add(how)
                yield instead(work, spot, f"spelling/{how}", value)


def _respelled(text: str, before: object) -> Iterator[tuple[str, str]]:
    start, end = new_span(text, before)
    new = text[start:end]
    yield "case", text[:start] + (new.upper() if new == new.lower() else new.lower()) + text[end:]
    yield "trailing-space", f"{text} "
    if " " in text:
        yield "punctuation", text[:-1] if text[-1] in ".!" else f"{text}."
        yield "wording", text[:start] + new.replace(" ", " the ", 1) + text[end:]
    if date := re.search(r"(\d{4})-(\d\d)-(\d\d)\b", new):
        yield "date", text.replace(date[0], f"{int(date[2])}/{int(date[3])}/{date[1]}")


def form(example: Example) -> Iterator[Mutant]:
    for work in example.works:
        for spot in work.spots:
            is_off = str(spot.value).lower() in ("false", "0", "") and spot.before is not ABSENT
            if is_off and spot.path and work.site(spot.path[:-1]).role is Role.MAPPING:
                description = f"{{}} is left out, as if {shown(spot.value)} were its default"
                tree = work.with_value(spot.path, ABSENT)
                yield work.mutant("form/default-absent", spot.path, description, tree, Fault.VALUE)
        for spot in [spot for spot in work.spots if spot.is_content][:1]:
            yield from _text_forms(work, spot)
        for spot in [spot for spot in work.spots if spot.is_worked_out and not spot.is_wording][:1]:
            yield from _formula_forms(example, work, spot)


def _text_forms(work: Work, spot: Spot) -> Iterator[Mutant]:
    is_run = len(spot.path) > 2 and work.site(spot.path[:-2]).role is Role.RICH_TEXT
    record = record_above(work, spot.path)
    if work.is_created and record and (is_run or record == spot.path) and spot.is_wording:
        heading = put(work.at(record), spot.path[len(record) :], "Notes")
        tree = inserted(work.tree, (*record[:-1], 0), [heading])
        yield work.mutant("form/heading", "", "there is a heading at the top", tree, Fault.EXTRA)
    if is_run:
        tree = work.with_value((*spot.path[:-1], "strike"), True)
        yield work.mutant("form/struck", spot.path[:-1], "{} is struck through", tree, Fault.EXTRA)


def _formula_forms(example: Example, work: Work, spot: Spot) -> Iterator[Mutant]:
    cell = spot.path[:-1]

    def in_view(name: str, how: str, key: str, value: Any) -> Mutant:
        view = EditedView(work.file.source, lambda: put(work.file.view, (*cell, key), value))
        place = work.pointer(cell)
        return Mutant(name, work.path, f"In {work.path}, {place} {how}", {work.path: view}, place)

    if not spot.is_formula:
        yield in_view("formula-for-value", f"holds a formula that gives {spot.value}", "formula", f"={spot.value}+0")
    elif value_at(work.file.view, (*cell, "value")) is not ABSENT:
        yield in_view("form/not-calculated", "has no stored result, as a script leaves it", "value", ABSENT)
        if not asks_for_formula(example.prompt, spot.value):
            yield from typed_result(work, spot, "form/typed-result")


def location(example: Example) -> Iterator[Mutant]:
    for diff in [diff for diff in example.sample if diff.kind == "edited"][:1]:
        copy = copy_name(diff.path)
        description = f"A copy of {diff.path} was saved too, as {copy}"
        yield Mutant("location/extra-copy", diff.path, description, {copy: example.bytes_of(diff.path)})
    stray = "stray.txt"
    if example.is_free(stray):
        yield Mutant("location/stray-file", stray, f"There is a new file, {stray}", {stray: b"stray\n"})
