"""The work done, and more besides."""

import itertools
from collections.abc import Iterator

from reac.auditing.grammar import innermost, is_removable, noun
from reac.auditing.misspelling import other_value
from reac.auditing.neighbours import is_cell, rivals
from reac.auditing.scene import Scene
from reac.auditing.trees import PROSE_FORMATS, put, spread
from reac.auditing.trial import Trial
from reac.auditing.work import Spot, Work
from reac.auditing.wrong.records import with_more
from reac.auditing.wrong.targets import free_cell_below, gap_of, member_above
from reac.auditing.wrong.values import is_wording, spots
from reac.reference.places import Path
from reac.runtime.values import ABSENT, shown

# REA's views stop at 5,000 lines or nodes, and at 500 rows.
_CUT_OFFS = {"text": 5000, "xml": 5000, "sqlite": 500, "csv": 500, "json": 500, "jsonl": 500}


def new_members(work: Work) -> list[Path]:
    """Of a file that was created, some of its members."""
    if work.change.kind == "created":
        members = [member_above(work, spot.path) for spot in work.spots]
        return spread(list(dict.fromkeys(filter(None, members))), 2)
    return [edit.new_path for edit in work.sample if edit.kind == "added" and is_removable(work.subject, edit.new_path)]


def duplicate(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        for path in new_members(work):
            member, name = work.at(path), noun(work.subject, path)
            if isinstance(path[-1], int) and member != "":
                description = f"the new {name} {{}} is there twice"
                yield work.trial("duplicate", path, description, with_more(scene, work, path, [member]))
            elif is_cell(work, path):
                below = free_cell_below(work, path)
                yield work.trial("duplicate", path, f"{{}} is repeated in {below[-1]}", work.with_value(below, member))


def shotgun(scene: Scene) -> Iterator[Trial]:
    for work, spot in spots(scene):
        if spot.edit and spot.edit.new_path == spot.path and not spot.edit.is_member:
            yield from _on_siblings(work, spot)
        if spot.typed:
            yield from _among_rivals(scene, work, spot)
    for work in scene.works:
        yield from _looks_spread(work)


def _on_siblings(work: Work, spot: Spot) -> Iterator[Trial]:
    others = list(itertools.islice(rivals(work, spot), 20))
    tree = work.tree
    for count, other in enumerate(others, 1):
        tree = work.with_value(other, spot.value, tree)
        if count in (1, len(others)):
            name, where = (
                ("neighbour", work.pointer(other)) if count == 1 else ("siblings", f"{count} places beside it")
            )
            yield work.trial(
                f"shotgun/{name}", spot.path, f"not only {{}} is {shown(spot.value)}, but {where} too", tree
            )


def _among_rivals(scene: Scene, work: Work, spot: Spot) -> Iterator[Trial]:
    is_new = spot.before is ABSENT
    member = member_above(work, spot.path)
    if not is_new and is_wording(work, spot) and isinstance(spot.before, str) and member != spot.path:
        both = f"{spot.before} {spot.value}"
        description = f"{{}} holds the old and the new, {shown(both)}"
        yield work.trial("shotgun/joined", spot.path, description, work.with_value(spot.path, both))
    if member and not (work.format == "sheets" and spot.path[-1] != "name"):
        value = other_value(spot.value) if is_new else spot.before
        rival = put(work.format, work.at(member), spot.path[len(member) :], value)
        description = f"{{}} is right, but there is a second {noun(work.subject, member)} with {shown(value)}"
        name = "shotgun/rival" if is_new else "shotgun/old-kept"
        yield work.trial(name, spot.path, description, with_more(scene, work, member, [rival]))


def _looks_spread(work: Work) -> Iterator[Trial]:
    """Formatting that was meant for some words, on their whole paragraph."""
    for edit in work.sample if work.format in PROSE_FORMATS else ():
        if edit.kind == "changed" and edit.new_path[-1] == "runs":
            old = [{**run, "text": ""} for run in edit.before]
            new = [run for run in edit.after if {**run, "text": ""} not in old and "holds" not in run]
            if new and len(edit.after) > len(new):
                runs = [run if "holds" in run else {**new[0], "text": run["text"]} for run in edit.after]
                description = f"all of {{}} looks as only {shown(new[0]['text'])} should"
                yield work.trial(
                    "shotgun/whole-paragraph", edit.new_path[:-1], description, work.with_value(edit.new_path, runs)
                )


def past_the_limit(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        for edit in [edit for edit in work.sample if edit.kind == "removed" and edit.is_member][:1]:
            array, count = work.at(edit.new_path), _CUT_OFFS.get(innermost(work.subject, edit.new_path)[0])
            if count and array and is_removable(work.subject, gap_of(work, edit)):
                filler = "" if isinstance(edit.before, str) else array[0]
                tree = with_more(scene, work, (*edit.new_path, len(array) - 1), [*[filler] * count, edit.before])
                yield work.trial("past-the-limit", edit.pointer, f"{{}} is still there, behind {count:,} others", tree)
