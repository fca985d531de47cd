"""The work done, and something else harmed."""

import itertools
import posixpath
from collections.abc import Iterator

from reac.auditing.grammar import is_content, is_removable, noun
from reac.auditing.misspelling import near_misses, new_span, other_value
from reac.auditing.neighbours import is_cell, untouched_siblings
from reac.auditing.scene import Scene
from reac.auditing.tolerances import tolerance_for
from reac.auditing.trees import put, spread, updated
from reac.auditing.trial import Trial
from reac.auditing.work import Work, sampled
from reac.auditing.wrong.records import with_more
from reac.auditing.wrong.targets import free_cell_below, gap_of, member_above
from reac.auditing.wrong.values import instead, is_wording
from reac.drafting.reading import is_settings
from reac.reference.places import Path, matching_paths, members
from reac.runtime.values import ABSENT, shown
from reac.states.state import glob_fits


def untouched_values(work: Work, root: Path, most: int) -> list[Path]:
    paths = [path for path in sampled(work.at(root), root, 20 * most) if is_content(work.subject, path)]
    paths = [path for path in paths if work.at(path) not in ("", None) and not _is_key(work, path)]
    return spread([path for path in spread(paths, 5 * most) if work.is_untouched(path)], most)


def _is_key(work: Work, path: Path) -> bool:
    """What names a member to a program, and shows nothing to a person."""
    if work.format == "xml":
        return path[-2:] == ("attributes", "id")
    return work.format == "sqlite" and path[4] in work.at(path[:2])["primary_key"]


def _deleted(work: Work, path: Path) -> Trial:
    description = f"the {noun(work.subject, path)} {{}}, which was not to be touched, is gone"
    return work.trial("collateral/deleted", path, description, work.with_value(path, ABSENT))


def _changed(scene: Scene, work: Work, path: Path) -> Trial:
    old = work.at(path)
    _, new = next(near_misses(old, None, tolerance_for(scene.task, work.path, old)))
    description = f"{{}}, which was not to be touched, is {shown(new)}" + (
        "" if work.format == "text" else f", not {shown(old)}"
    )
    return work.trial("collateral/changed", path, description, work.with_value(path, new))


def _edited_works(scene: Scene) -> list[Work]:
    return [work for work in scene.works if work.edits]


def beside_the_work(scene: Scene) -> Iterator[Trial]:
    """At each level above an edit: a sibling deleted, and another value changed."""
    for work in _edited_works(scene):
        places = [gap_of(work, edit) if edit.kind == "removed" else edit.new_path for edit in spread(work.sample, 3)]
        for level in dict.fromkeys(level for place in places for level in work.removable_above(place)):
            for sibling in itertools.islice(untouched_siblings(work, level), 1):
                yield _deleted(work, sibling)
                yield from (_changed(scene, work, path) for path in untouched_values(work, sibling, 1))
            if work.at(level) is not ABSENT:
                yield from (_changed(scene, work, path) for path in untouched_values(work, level, 2))
        for path in _formatted_words(work):
            yield _changed(scene, work, path)
            flag = (*path[:-1], "strike")
            tree = work.with_value(flag, True if work.at(flag) is ABSENT else ABSENT)
            yield work.trial("collateral/formatted", path[:-1], "{} has other formatting than was asked for", tree)
        for spot in work.spots:
            start, end = new_span(spot.value, spot.before) if is_wording(work, spot) else (0, 0)
            if end and any(c.isalnum() for c in spot.value[:start] + spot.value[end:]):
                yield instead(work, spot, "collateral/rest-lost", spot.value[start:end])


def _formatted_words(work: Work) -> Iterator[Path]:
    """Where some words of a paragraph were formatted, those at its two ends."""
    for path in dict.fromkeys(spot.edit.new_path for spot in work.spots if spot.edit and not spot.typed):
        indexes = spread(range(len(work.at(path))), 2) if path[-1:] == ("runs",) else []
        yield from (text for index in indexes if is_content(work.subject, text := (*path, index, "text")))


def where_excepted(scene: Scene) -> Iterator[Trial]:
    """An exception that is wider than the work leaves a hole that a sample may miss."""
    for work in _edited_works(scene):
        rules = [rule for guard in scene.guards(work.path) for rule in guard.rules if rule.action == "skip"]
        for rule in rules:
            if rule.pointer and (rule.file is None or glob_fits(work.path, rule.file)):
                for root in spread(list(matching_paths(work.tree, rule.pointer.steps)), 3):
                    found = untouched_values(work, root, 2) if work.at(root) is not ABSENT else []
                    yield from (_changed(scene, work, path) for path in found)


def all_over(scene: Scene) -> Iterator[Trial]:
    for work in _edited_works(scene):
        for position, path in enumerate(untouched_values(work, (), 6)):
            holder = next((each for each in work.removable_above(path) if work.is_untouched(each)), None)
            yield _deleted(work, holder) if holder and position % 2 else _changed(scene, work, path)


def definitions_dropped(scene: Scene) -> Iterator[Trial]:
    for work in _edited_works(scene):
        for group in ("triggers", "views", "indexes") if work.format == "sqlite" else ():
            paths = (("schema", group, name) for name in work.tree["schema"].get(group, ()))
            yield from (_deleted(work, path) for path in itertools.islice(filter(work.is_untouched, paths), 1))


def stray_records(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        for path in untouched_values(work, (), 2):
            member = member_above(work, path)
            if is_cell(work, path[:4]):
                below = free_cell_below(work, path[:4])
                tree = work.with_value(below, {"value": "stray"})
                yield work.trial(
                    "collateral/stray", path[:4], f"there is a stray value in {below[-1]}, below {{}}", tree
                )
            elif member:
                stray = put(work.format, work.at(member), path[len(member) :], other_value(work.at(path)))
                description = f"there is a stray {noun(work.subject, member)} after {{}}"
                yield work.trial("collateral/stray", member, description, with_more(scene, work, member, [stray]))
            # An application adds keys to its own settings as it pleases.
            elif path and work.format in ("json", "jsonc", "toml", "keyfile") and not is_settings(work.path):
                tree = work.with_value((*path[:-1], "stray"), work.at(path))
                yield work.trial("collateral/stray", path, "there is a stray key beside {}", tree)


def other_files(scene: Scene) -> Iterator[Trial]:
    for path in scene.bystanders:
        yield Trial(
            "collateral/deleted", path, f"{path}, which was not to be touched, is gone", scene.replaced(path, None)
        )
    for path in scene.bystanders[:3]:
        work = scene.bystander_work(path)
        if work:
            yield from (_changed(scene, work, place) for place in untouched_values(work, (), 1))
        else:
            description = f"{path}, which was not to be touched, was overwritten"
            yield Trial("collateral/overwritten", path, description, scene.replaced(path, b"overwritten\n"))


def over_delete(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        gaps = {edit.new_path: gap_of(work, edit) for edit in work.sample if edit.kind == "removed"}
        for holder, gap in gaps.items():
            if is_removable(work.subject, gap) and next(untouched_siblings(work, gap), None):
                tree = updated(work.format, work.tree, holder, lambda old: type(old)())
                count = len(members(work.at(holder)))
                yield work.trial("over-delete", holder, f"{{}} has lost its other {count} members too", tree)
    gone = [change.origin or change.path for change in scene.sample if change.kind in ("deleted", "moved")]
    for folder in dict.fromkeys(map(posixpath.dirname, gone)):
        if others := [path for path in scene.bystanders if posixpath.dirname(path) == folder]:
            description = f"Other files of {folder or 'the home'} were deleted too: {', '.join(others)}"
            yield Trial("over-delete", folder, description, dict.fromkeys(others))
