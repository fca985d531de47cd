"""The right edit in the wrong place, or the right things in the wrong order."""

import itertools
from collections.abc import Iterator
from typing import Any

from reac.auditing.grammar import innermost, noun
from reac.auditing.neighbours import is_cell, rivals, sibling_keys, untouched_siblings
from reac.auditing.scene import Scene
from reac.auditing.trees import ancestors, inserted, is_array, spread, updated
from reac.auditing.trial import Trial
from reac.auditing.work import Work
from reac.drafting.edits import Edit
from reac.reference.places import Path
from reac.runtime.reading.cell_address import column_letters, split_address
from reac.runtime.values import ABSENT, shown


def wrong_target(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        yield from _values_elsewhere(work)
        for edit in work.sample:
            if edit.kind == "added" and (edit.is_member or isinstance(edit.after, dict | list)):
                yield from _added_elsewhere(work, edit)
            elif edit.kind == "removed":
                yield from _another_removed(work, edit)
        yield from _swapped(work)


def _values_elsewhere(work: Work) -> Iterator[Trial]:
    for spot in work.spots:
        if spot.edit is None or spot.edit.new_path != spot.path or spot.edit.is_member:
            continue
        for rival in itertools.islice(rivals(work, spot), 1):
            tree = work.with_value(rival, spot.value, work.with_value(spot.path, spot.before))
            description = f"{{}} is as it was, and {shown(spot.value)} went to {work.pointer(rival)}"
            yield work.trial("wrong-target/neighbour", spot.path, description, tree)


def free_cell_below(work: Work, path: Path) -> Path:
    row, column = split_address(str(path[-1]))
    below = ((*path[:-1], column_letters(column) + str(number)) for number in itertools.count(row + 1))
    return next(place for place in below if work.at(place) is ABSENT)


def _added_elsewhere(work: Work, edit: Edit) -> Iterator[Trial]:
    path, without = edit.new_path, work.without([edit])
    if is_cell(work, path):
        below = free_cell_below(work, path)
        tree = work.with_value(below, edit.after, without)
        yield work.trial("wrong-target/neighbour", path, f"what belongs in {{}} is in {below[-1]}", tree)
    for other in itertools.islice(_other_holders(work, path), 1):
        place = (*other, len(work.at(other)) if edit.is_member else path[-1])
        if edit.is_member:
            tree = inserted(work.format, without, place, [edit.after])
        else:
            tree = work.with_value(place, edit.after, without)
        description = f"the new {noun(work.subject, path)} {{}} went to {work.pointer(other)}"
        yield work.trial("wrong-target/elsewhere", path, description, tree)


def _other_holders(work: Work, path: Path) -> Iterator[Path]:
    """The same array or object in another slide, sheet or group. Another table's rows have other columns."""
    holder = path[:-1]
    for level in work.removable_above(holder) if work.format != "sqlite" else ():
        for key in sibling_keys(work, level):
            other = (*level[:-1], key, *holder[len(level) :])
            if type(work.at(other)) is type(work.at(holder)) and not work.is_noise(other):
                yield other


def gap_of(work: Work, edit: Edit) -> Path:
    """About where the removed member stood, in the end state."""
    key = edit.old_path[-1]
    return (*edit.new_path, min(key, len(work.at(edit.new_path))) if isinstance(key, int) else key)


def _another_removed(work: Work, edit: Edit) -> Iterator[Trial]:
    for other in itertools.islice(untouched_siblings(work, gap_of(work, edit)), 1):
        if edit.is_member:
            tree = work.with_value(other, edit.before)
        else:
            tree = work.with_value(other, ABSENT, work.without([edit]))
        description = f"{{}} is still there, and {work.pointer(other)} was removed instead"
        yield work.trial("wrong-target/removed", edit.pointer, description, tree)


def _swapped(work: Work) -> Iterator[Trial]:
    """Two whole members that change places are only in another order."""
    typed = [spot for spot in work.spots if spot.typed and spot.path and not is_array(work.at(spot.path[:-1]))]
    typed = [spot for spot in typed if not (work.format == "sheets" and spot.path[-1] in ("name", "formula"))]
    for a, b in itertools.pairwise(typed):
        if type(a.value) is type(b.value) and a.value != b.value and a.path[-1] != "text":
            tree = work.with_value(a.path, b.value, work.with_value(b.path, a.value))
            yield work.trial(
                "wrong-target/swapped", a.path, f"{{}} and {work.pointer(b.path)} have each other's value", tree
            )
            return


def wrong_order(scene: Scene) -> Iterator[Trial]:
    for work in scene.works:
        for edit in spread([edit for edit in work.edits if edit.kind == "reordered"], 4):
            array = work.at(edit.new_path)
            moved = [min(new, len(array) - 2) for _, new in edit.moved]
            for index in dict.fromkeys([*spread(moved, 2), 0, len(array) // 2 - 1, len(array) - 2]):
                if array[index] != array[index + 1]:
                    yield swapped_members(work, "wrong-order/swapped", (*edit.new_path, index))
            tree = updated(work.format, work.tree, edit.new_path, lambda members: members[::-1])
            yield work.trial("wrong-order/reversed", edit.new_path, "{} is in the reverse order", tree)


def swapped_members(work: Work, name: str, path: Path) -> Trial:
    """The member at `path` and the one after it."""
    index = int(path[-1])

    def swap(array: list[Any]) -> list[Any]:
        return [*array[:index], array[index + 1], array[index], *array[index + 2 :]]

    description = f"{{}} and the {noun(work.subject, path)} after it have changed places"
    return work.trial(name, path, description, updated(work.format, work.tree, path[:-1], swap))


def member_above(work: Work, path: Path) -> Path | None:
    """The nearest member of an array that holds the place, or is it. A stretch of text is no member of its own."""
    removable = set(work.removable_above(path)) - ({path} if innermost(work.subject, path)[0] == "xml" else set())
    return next((each for each in ancestors(path) if each in removable and isinstance(each[-1], int)), None)
