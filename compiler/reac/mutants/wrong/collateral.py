"""The work done, and something else harmed."""

import itertools
import posixpath
from collections.abc import Iterator
from dataclasses import replace

from reac.changes.sites import COLLECTIONS
from reac.changes.wording import new_span
from reac.formats.shape import Keys, Role
from reac.mutants.example import Example, is_hidden
from reac.mutants.misses import near_misses
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.neighbours import free_cell_below, gap_of, record_above, switches, untouched_siblings, with_more
from reac.mutants.spots import Spot, is_content
from reac.mutants.trees import keys_of, put, spread, updated
from reac.mutants.work import Work
from reac.mutants.wrong.values import instead
from reac.runtime.values import ABSENT, shown


def changed(example: Example, work: Work, spot: Spot) -> Mutant:
    _, value = near_misses(replace(spot, before=ABSENT), example.tolerance(work.path, spot.value))[0]
    description = f"{{}}, which was not to be touched, is {shown(value)}"
    if not spot.is_line:
        description += f", not {shown(spot.value)}"
    tree = work.with_value(spot.path, value)
    return work.mutant("collateral/changed", spot.path, description, tree, Fault.COLLATERAL, spot)


def _deleted(work: Work, path: Keys) -> Mutant:
    description = f"the {work.noun(path)} {{}}, which was not to be touched, is gone"
    spot = next(iter(work.untouched_spots(path, 1)), None)
    return work.mutant("collateral/deleted", path, description, work.with_value(path, ABSENT), Fault.COLLATERAL, spot)


def _edited_works(example: Example) -> list[Work]:
    return [work for work in example.works if not work.is_created]


def beside_the_work(example: Example) -> Iterator[Mutant]:
    """At each level above an edit: a sibling deleted, and another value changed."""
    for work in _edited_works(example):
        places = [gap_of(work, edit) if edit.kind == "removed" else edit.new_path for edit in spread(work.sample, 3)]
        for level in dict.fromkeys(level for place in places for level in work.members_above(place)):
            for sibling in itertools.islice(untouched_siblings(work, level), 1):
                yield _deleted(work, sibling)
                yield from (changed(example, work, spot) for spot in work.untouched_spots(sibling, 1))
            if work.at(level) is not ABSENT:
                yield from (changed(example, work, spot) for spot in work.untouched_spots(level, 2))
        for spot in _restyled_words(work):
            yield changed(example, work, spot)
            yield from _formatted(work, spot.path[:-1])
        for spot in work.spots:
            start, end = new_span(spot.value, spot.before) if spot.is_wording else (0, 0)
            if end and any(c.isalnum() for c in spot.value[:start] + spot.value[end:]):
                yield instead(work, spot, "collateral/rest-lost", spot.value[start:end], Fault.EXTRA)


def _restyled_words(work: Work) -> Iterator[Spot]:
    """Where some words of a paragraph were formatted, those at its two ends."""
    edits = dict.fromkeys(spot.edit for spot in work.spots if spot.edit and not spot.is_content)
    for edit in edits:
        if edit.site.role is not Role.RICH_TEXT:
            continue
        for index in spread(range(len(edit.after)), 2):
            path = (*edit.new_path, index, "text")
            if is_content(work.site(path)) and work.at(path) not in ("", ABSENT):
                yield Spot(path, work.site(path), work.at(path), work.at(path))


def _formatted(work: Work, holder: Keys) -> Iterator[Mutant]:
    looks = [(path, place) for path, place in switches(work, holder) if place.is_look and place.choices == (True,)]
    struck = [(path, place) for path, place in looks if path[-1] == "strike"]
    for path, _ in (struck or looks)[:1]:
        description = f"{{}} has other formatting than was asked for: {path[-1]}"
        mutant = work.mutant("collateral/formatted", holder, description, put(work.tree, path, True), Fault.COLLATERAL)
        yield replace(mutant, path=path)


def all_over(example: Example) -> Iterator[Mutant]:
    for work in _edited_works(example):
        for position, spot in enumerate(work.untouched_spots((), 6)):
            member = next(filter(work.is_untouched, work.members_above(spot.path)), None)
            yield _deleted(work, member) if member and position % 2 else changed(example, work, spot)


def looks_and_settings(example: Example) -> Iterator[Mutant]:
    for work in _edited_works(example):
        for spot in work.untouched_spots((), 3)[1:2] or work.untouched_spots((), 1):
            yield from _formatted(work, spot.path[:-1])
        yield from (changed(example, work, spot) for spot in work.untouched_spots((), 8, is_typed=False))


def one_of_each_kind(example: Example) -> Iterator[Mutant]:
    """A sample of values misses a file's one trigger, chart or footnote."""
    for work in _edited_works(example):
        found = {work.site(member[:-1]).place: member for member in _untouched_members(work, (), 6)}
        yield from (_deleted(work, member) for member in found.values())


def _untouched_members(work: Work, path: Keys, depth: int) -> Iterator[Keys]:
    site, node = work.site(path), work.at(path)
    if not depth or site.is_derived or not isinstance(node, dict | list):
        return
    keys = keys_of(node)
    for key in keys if site.role is Role.STRUCTURE else spread(keys, 3):
        if site.role in COLLECTIONS and work.is_untouched((*path, key)):
            yield (*path, key)
        if isinstance(node[key], dict | list):
            yield from _untouched_members(work, (*path, key), depth - 1)


def stray_records(example: Example) -> Iterator[Mutant]:
    for work in example.works:
        for spot in work.untouched_spots((), 2):
            path, record = spot.path, record_above(work, spot.path)
            if work.is_cell(path[:-1]):
                below = free_cell_below(work, path[:-1])
                place, description = path[:-1], f"there is a stray value in {below[-1]}, below {{}}"
                tree = work.with_value((*below, "value"), "stray")
            elif record:
                stray = put(work.at(record), path[len(record) :], near_misses(spot)[0][1])
                place, description = record, f"there is a stray {work.noun(record)} after {{}}"
                tree = with_more(work, record, [stray])
            elif work.is_removable(path):
                place, description = path, "there is a stray key beside {}"
                tree = work.with_value((*path[:-1], "stray"), spot.value)
            else:
                continue
            yield work.mutant("collateral/stray", place, description, tree, Fault.EXTRA)


def other_files(example: Example) -> Iterator[Mutant]:
    for path in example.bystanders:
        description = f"{path}, which was not to be touched, is gone"
        files = example.replaced(path, None)
        yield Mutant("collateral/deleted", path, description, files, fault=Fault.FILE, is_certain=not is_hidden(path))
    for path in example.small_bystanders[:3]:
        work = example.bystander_work(path)
        if work:
            most = 3 if path in example.watched else 1
            yield from (changed(example, work, spot) for spot in work.untouched_spots((), most))
        else:
            description = f"{path}, which was not to be touched, was overwritten"
            files = example.replaced(path, b"overwritten\n")
            is_certain = not is_hidden(path)
            yield Mutant("collateral/overwritten", path, description, files, fault=Fault.FILE, is_certain=is_certain)


def over_delete(example: Example) -> Iterator[Mutant]:
    for work in example.works:
        gaps = {edit.new_path: gap_of(work, edit) for edit in work.sample if edit.kind == "removed"}
        for holder, gap in gaps.items():
            for sibling in itertools.islice(untouched_siblings(work, gap), 1):
                tree = updated(work.tree, holder, lambda old: type(old)())
                description = f"{{}} has lost its other {len(work.at(holder))} members too"
                spot = next(iter(work.untouched_spots(sibling, 1)), None)
                yield work.mutant("over-delete", holder, description, tree, Fault.COLLATERAL, spot)
    gone = [diff.origin or diff.path for diff in example.sample if diff.kind in ("deleted", "moved")]
    for folder in dict.fromkeys(map(posixpath.dirname, gone)):
        if others := [path for path in example.bystanders if posixpath.dirname(path) == folder]:
            description = f"Other files of {folder or 'the home'} were deleted too: {', '.join(others)}"
            files = dict.fromkeys(others)
            is_certain = not is_hidden(others[0])
            yield Mutant("over-delete", folder, description, files, fault=Fault.FILE, is_certain=is_certain)
