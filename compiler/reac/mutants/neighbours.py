"""The places beside an edit, where it might have landed instead, and further members that a file could hold."""

import itertools
from collections.abc import Iterator
from typing import Any

from reac.changes.edits import Edit
from reac.changes.sites import declared_key
from reac.formats.shape import Keys, Place, Role
from reac.mutants.spots import Spot, is_content
from reac.mutants.trees import inserted, keys_of
from reac.mutants.work import Work
from reac.reference.places import is_element
from reac.runtime.reading.cell_address import column_letters, split_address
from reac.runtime.values import ABSENT
from reac.task.pointers import Key

_REACH = 30


def sibling_keys(work: Work, path: Keys) -> list[Key]:
    """Some keys beside the last one of `path`, the nearest first. Beside a cell are those of its column and row."""
    holder, key = work.at(path[:-1]), path[-1]
    if not isinstance(holder, dict | list):
        return []
    steps = [sign * far for far in range(1, _REACH) for sign in (-1, 1)]
    if work.is_cell(path):
        row, column = split_address(str(key))
        cells = [*((row + step, column) for step in steps), (row, column - 1), (row, column + 1)]
        return [address for r, c in cells if (address := f"{column_letters(c)}{r}") in holder]
    keys = keys_of(holder)
    at = key if isinstance(key, int) else keys.index(key) if key in holder else len(keys)
    return [keys[at + step] for step in steps if 0 <= at + step < len(keys)]


def untouched_siblings(work: Work, path: Keys) -> Iterator[Keys]:
    siblings = ((*path[:-1], key) for key in sibling_keys(work, path))
    return (each for each in siblings if work.is_removable(each) and work.is_untouched(each))


def rivals(work: Work, spot: Spot) -> list[Keys]:
    """Untouched places like the spot's, in the nearest row, cell, slide or group that has any."""
    records = work.site(spot.path[:-2]).place
    if records.role is Role.RECORDS and records.key == spot.path[-1:] == ("name",):
        return []  # An archive has no two entries of one name.
    for level in work.members_above(spot.path):
        # An element's attributes are each a thing of their own.
        if is_element(work.at(level[:-2])) and level[-2] == "attributes":
            continue
        paths = [(*level[:-1], key, *spot.path[len(level) :]) for key in sibling_keys(work, level)]
        if found := [path for path in paths if _is_like(work, spot, path) and work.is_untouched(path)]:
            return found
    return []


def _is_like(work: Work, spot: Spot, path: Keys) -> bool:
    there = work.at(path)
    if there is ABSENT:
        is_entry = work.is_cell(path[:-1]) and spot.is_content
        return spot.before is ABSENT and isinstance(work.at(path[:-1]), dict) and not is_entry
    return there != spot.value and _sort(there) == _sort(spot.value) and is_content(work.site(path)) == spot.is_content


def _sort(value: Any) -> object:
    if isinstance(value, str):
        return "switch" if value.lower() in ("true", "false") else str
    return float if type(value) is int else type(value)


def free_cell_below(work: Work, cell: Keys) -> Keys:
    row, column = split_address(str(cell[-1]))
    below = ((*cell[:-1], f"{column_letters(column)}{number}") for number in itertools.count(row + 1))
    return next(path for path in below if work.at(path) is ABSENT)


def gap_of(work: Work, edit: Edit) -> Keys:
    """About where a removed member stood, in the end state."""
    key, holder = edit.old_path[-1], work.at(edit.new_path)
    return (*edit.new_path, min(key, len(holder)) if isinstance(key, int) and isinstance(holder, list) else key)


def record_above(work: Work, path: Keys) -> Keys | None:
    """The nearest member of an array that holds the place, or is it. An element's text is no member of its own."""
    for member in work.members_above(path):
        is_text_node = isinstance(work.at(member), str) and is_element(work.at(member[:-2]))
        if isinstance(member[-1], int) and not is_text_node:
            return member
    return None


def switches(work: Work, holder: Keys) -> Iterator[tuple[Keys, Place]]:
    """The flags and choices that the shape knows of for this object, and that it lacks."""
    node, site = work.at(holder), work.site(holder)
    for place in site.format.shape.places if isinstance(node, dict) and site.role is Role.STRUCTURE else ():
        key = place.segments[-1] if place.segments else "*"
        is_switch = place.role is Role.SETTING and place.choices and "*" not in key and key not in node
        if is_switch and site.inside(node, key, place.choices[0]).place is place:
            yield (*holder, key), place


def with_more(work: Work, path: Keys, members: list[Any]) -> Any:
    """The tree with `members` after the one at `path`. What must be unique in them is made so."""
    siblings, site = work.at(path[:-1]), work.site(path[:-1])
    after = (*path[:-1], int(path[-1]) + 1)
    if not all(isinstance(member, dict) for member in members):
        return inserted(work.tree, after, members)
    record = members[0]
    ids = [field for field in record if work.site(path).inside(record, field, record[field]).role is Role.ID]
    ids += declared_key(site.place, work.at(path[:-2]))[:1]
    if "name" in site.place.key and not is_element(record):
        ids.append("name")
    tree = inserted(work.tree, after, _made_unique(members, siblings, ids))
    # The file may want more to be unique than its shape says.
    for field in record if len(members) == 1 else ():
        if work.format.can_hold(work.data, work.tree, tree):
            break
        tree = inserted(work.tree, after, _made_unique(members, siblings, [*ids, field]))
    return tree


def _made_unique(members: list[Any], siblings: list[Any], fields: list[str]) -> list[Any]:
    members = [dict(member) for member in members]
    for field in fields:
        values = [each.get(field) for each in siblings if isinstance(each, dict)]
        highest = max((value for value in values if isinstance(value, int | float)), default=0)
        own = {member[field] for member in members if isinstance(member.get(field), str | int | float)}
        taken = {value for value in values if isinstance(value, str | int | float) and value in own}
        for number, member in enumerate(members, 1):
            value = member.get(field)
            if isinstance(value, str | int | float) and value in taken:
                member[field] = f"{value} ({number + 1})" if isinstance(value, str) else highest + number
    return members
