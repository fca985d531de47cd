"""The work done, and more besides."""

from collections.abc import Iterator

from reac.formats.shape import Keys, Role
from reac.mutants.example import Example
from reac.mutants.misses import near_misses
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.neighbours import free_cell_below, record_above, rivals, with_more
from reac.mutants.spots import Spot
from reac.mutants.trees import put, spread
from reac.mutants.work import Work
from reac.mutants.wrong.values import instead, spots
from reac.runtime.values import ABSENT, shown

# The views that apps serve stop at 5,000 lines or elements, and at 500 rows.
_SERVED_LINES, _SERVED_ROWS = 5000, 500


def duplicate(example: Example) -> Iterator[Mutant]:
    for work in example.works:
        for path, spot in spread(_new_members(work), 2 if work.is_created else 8):
            member = work.at(path)
            if work.is_cell(path):
                below = free_cell_below(work, path)
                tree = work.with_value(below, member)
                yield work.mutant("duplicate", path, f"{{}} is repeated in {below[-1]}", tree, Fault.EXTRA, spot)
            elif member != "":
                description = f"the new {work.noun(path)} {{}} is there twice"
                yield work.mutant("duplicate", path, description, with_more(work, path, [member]), Fault.EXTRA, spot)


def _new_members(work: Work) -> list[tuple[Keys, Spot | None]]:
    """New members of arrays and new cells, each with a value in it."""
    members: dict[Keys, Spot | None] = {}
    for edit in work.sample:
        if edit.kind == "added" and edit.is_member and work.is_removable(edit.new_path):
            members[edit.new_path] = next(iter(work.spots_of(edit)), None)
    for spot in work.spots:
        if spot.is_content and spot.is_whole_edit and spot.before is ABSENT and work.is_cell(spot.path[:-1]):
            members[spot.path[:-1]] = spot
        elif work.is_created and (record := record_above(work, spot.path)):
            members.setdefault(record, spot)
    return list(members.items())


def shotgun(example: Example) -> Iterator[Mutant]:
    for work, spot in spots(example):
        if spot.is_whole_edit:
            yield from _on_siblings(work, spot)
        if spot.is_content:
            yield from _among_rivals(work, spot)
    for work in example.works:
        yield from _looks_spread(work)


def _on_siblings(work: Work, spot: Spot) -> Iterator[Mutant]:
    others = rivals(work, spot)[:20]
    tree = work.tree
    for count, other in enumerate(others, 1):
        tree = work.with_value(other, spot.value, tree)
        if count == 1:
            description = f"not only {{}} is {shown(spot.value)}, but {work.pointer(other)} too"
            yield work.mutant("shotgun/neighbour", spot.path, description, tree, Fault.EXTRA, spot)
    if len(others) > 1:
        description = f"not only {{}} is {shown(spot.value)}, but {len(others)} places beside it too"
        yield work.mutant("shotgun/siblings", spot.path, description, tree, Fault.EXTRA, spot)


def _among_rivals(work: Work, spot: Spot) -> Iterator[Mutant]:
    is_new = spot.before is ABSENT
    record = record_above(work, spot.path)
    if spot.is_wording and isinstance(spot.before, str) and record != spot.path:
        yield instead(work, spot, "shotgun/joined", f"{spot.before} {spot.value}")
    if record and not work.is_cell(spot.path[:-1]):
        value = near_misses(spot)[0][1] if is_new else spot.before
        rival = put(work.at(record), spot.path[len(record) :], value)
        description = f"{{}} is right, but there is a second {work.noun(record)} with {shown(value)}"
        name = "shotgun/rival" if is_new else "shotgun/old-kept"
        yield work.mutant(name, spot.path, description, with_more(work, record, [rival]), Fault.EXTRA, spot)


def _looks_spread(work: Work) -> Iterator[Mutant]:
    """Formatting that was meant for some words, on their whole paragraph."""
    for edit in work.sample:
        if edit.kind != "changed" or edit.site.role is not Role.RICH_TEXT:
            continue
        old = [{**run, "text": ""} for run in edit.before]
        new = [run for run in edit.after if run.get("text") and {**run, "text": ""} not in old]
        if new and len(edit.after) > len(new):
            runs = [{**new[0], "text": run["text"]} if run.get("text") else run for run in edit.after]
            description = f"all of {{}} looks as only {shown(new[0]['text'])} should"
            tree = work.with_value(edit.new_path, runs)
            yield work.mutant("shotgun/whole-paragraph", edit.new_path[:-1], description, tree, Fault.OUTRIGHT)


def past_the_limit(example: Example) -> Iterator[Mutant]:
    for work in example.works:
        for edit in [edit for edit in work.sample if edit.kind == "removed" and edit.is_member][:1]:
            array, format = work.at(edit.new_path), edit.holder.format
            if array is ABSENT or not array or not (format.served_as or format.is_text):
                continue
            is_line = isinstance(edit.before, str)
            count = _SERVED_LINES if is_line or edit.holder.place.noun == "element" else _SERVED_ROWS
            filler = "" if is_line else array[0]
            tree = with_more(work, (*edit.new_path, len(array) - 1), [*[filler] * count, edit.before])
            description = f"{{}} is still there, behind {count:,} others"
            yield work.mutant("past-the-limit", edit.pointer, description, tree, Fault.EXTRA)
