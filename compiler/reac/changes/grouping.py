"""Edits and files, grouped into what a person would call one change."""

import posixpath
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from reac.changes import grids
from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.grids import Box, Cell, Moves
from reac.changes.selectors import as_pattern
from reac.changes.sequences import frozen
from reac.changes.sites import site_at
from reac.changes.sorting import SortKey, as_row, orders
from reac.changes.wording import substitution, text_of_runs
from reac.formats.shape import Keys, Role
from reac.reference.places import value_at
from reac.runtime.reading.cell_address import range_name
from reac.runtime.values import ABSENT

Kind = Literal[
    "files", "added", "removed", "set", "filled", "cleared", "formatted", "replaced", "sorted", "reordered", "shifted"
]


@dataclass(frozen=True, eq=False)
class Change:
    """Some edits of one file, or, of the kind `files`, whole files that share a fate and a folder.

    `pattern` names the edits' places on the new side, and may name more: `/rows/*/price`, `/sheets/0/cells/F2:F13`.
    For `files` it is the path of the file or folder, and `origin` where that came from. A change to a grid has its
    `box`, and its `moves` if lines moved. A sort lists each key that its result is `sorted_by`.
    """

    kind: Kind
    diffs: tuple[FileDiff, ...]
    pattern: str
    edits: tuple[Edit, ...] = ()
    origin: str | None = None
    box: Box | None = None
    moves: Moves | None = None
    sorted_by: tuple[SortKey, ...] = ()

    @property
    def diff(self) -> FileDiff:
        return self.diffs[0]

    def __str__(self) -> str:
        if self.kind == "files":
            count = f" ({len(self.diffs)} files)" if len(self.diffs) > 1 else ""
            origin = f" from {self.origin}" if self.origin is not None else ""
            return f"{self.pattern or 'the home'}: {self.diff.kind}{origin}{count}"
        if len(self.edits) == 1 and not self.sorted_by:
            return f"{self.diff.path} {self.edits[0]}"
        return f"{self.diff.path} {self.pattern}: {self.kind} ({len(self.edits)} edits)"


def changes_of(diffs: Sequence[FileDiff]) -> list[Change]:
    """Each edit is in just one change, and so is each file that has no edits."""
    changes = list(_file_changes([diff for diff in diffs if not diff.edits]))
    for diff in diffs:
        changes += _changes_within(diff)
    return sorted(changes, key=lambda change: change.diff.path)


def _file_changes(diffs: Sequence[FileDiff]) -> Iterator[Change]:
    groups: dict[tuple[str, str, str | None], list[FileDiff]] = defaultdict(list)
    for diff in diffs:
        groups[diff.kind, *_folders(diff)].append(diff)
    for (_, folder, origin), group in groups.items():
        if len(group) == 1:
            yield Change("files", tuple(group), group[0].path, origin=group[0].origin)
        else:
            yield Change("files", tuple(group), folder, origin=origin)


def _folders(diff: FileDiff) -> tuple[str, str | None]:
    """What is left of its path and of its origin, without the names at their ends that they share."""
    if diff.origin is None:
        return diff.whole_folder or diff.path, None
    path, origin = diff.path, diff.origin
    while path and origin and posixpath.basename(path) == posixpath.basename(origin):
        path, origin = posixpath.dirname(path), posixpath.dirname(origin)
    return path, origin


def _changes_within(diff: FileDiff) -> list[Change]:
    by_grid: dict[Keys | None, list[Edit]] = defaultdict(list)
    for edit in diff.edits:
        if not edit.site.is_derived:
            by_grid[grids.grid_path(edit)].append(edit)
    changes: list[Change] = []
    for grid, edits in by_grid.items():
        changes += _tree_changes(diff, edits) if grid is None else _grid_changes(diff, grid, edits)
    return _with_derived(diff, changes)


def _with_derived(diff: FileDiff, changes: list[Change]) -> list[Change]:
    """An edit that only repeats others joins the first change that lies nearest to it."""
    derived = [edit for edit in diff.edits if edit.site.is_derived]
    if not derived:
        return changes
    if not changes:
        return list(_tree_changes(diff, derived))
    first_below: dict[Keys, int] = {}
    for number, change in enumerate(changes):
        for edit in change.edits:
            for length in range(len(edit.holder_path) + 1):
                first_below.setdefault(edit.holder_path[:length], number)
    joining = defaultdict(list)
    for edit in derived:
        path = edit.holder_path
        while path not in first_below:
            path = path[:-1]
        joining[first_below[path]].append(edit)
    return [replace(change, edits=(*change.edits, *joining[number])) for number, change in enumerate(changes)]


def _grid_changes(diff: FileDiff, grid: Keys, edits: list[Edit]) -> Iterator[Change]:
    assert diff.format is not None
    pointer = as_pattern(edits[0].pointer.rsplit("/", 2)[0])
    before, after = _grid_at(diff.before, edits[0].old_path[: len(grid)]), _grid_at(diff.after, grid)
    site = site_at(diff.format, diff.after, grid)
    addresses = {str(edit.holder.keys[-1]) for edit in edits}
    old = grids.entries(site, {name: before[name] for name in addresses if name in before})
    new = grids.entries(site, {name: after[name] for name in addresses if name in after})
    moves = None
    # The cells that were not edited are looked at only where some may have moved.
    if len(grids.lost_cells(old, new)) > 1:
        old, new = grids.entries(site, before), grids.entries(site, after)
        moves = grids.find_moves(old, new)
    if moves:
        moved = tuple(edit for edit in edits if moves.covers(grids.cell_of(edit)))
        edits = [edit for edit in edits if not moves.covers(grids.cell_of(edit))]
        keys = orders(grids.rows_within(new, moves.box)) if moves.is_reordering and moves.axis == "rows" else []
        kind: Kind = "sorted" if keys else "reordered" if moves.is_reordering else "shifted"
        pattern = f"{pointer}/{range_name(moves.box)}"
        yield Change(kind, (diff,), pattern, moved, box=moves.box, moves=moves, sorted_by=tuple(keys))
    yield from _range_changes(diff, pointer, edits, new)


def _grid_at(meaning: Any, path: Keys) -> Any:
    """A view leaves out a grid that is empty."""
    grid = value_at(meaning, path)
    return {} if grid is ABSENT else grid


def _range_changes(diff: FileDiff, pointer: str, edits: list[Edit], new: dict[Cell, Any]) -> Iterator[Change]:
    """One for each rectangle of cells that got the same look, got the same type of value, or were cleared."""
    alike: dict[tuple[Kind, Hashable], dict[Cell, list[Edit]]] = defaultdict(lambda: defaultdict(list))
    for edit in edits:
        cell = grids.cell_of(edit)
        if not grids.is_entry(edit.site):
            alike["formatted", (edit.path[-1], frozen(edit.after))][cell].append(edit)
        elif cell in new:
            value_type = "float" if type(new[cell]) is int else type(new[cell]).__name__
            alike["filled", value_type][cell].append(edit)
        else:
            alike["cleared", None][cell].append(edit)
    for (kind, _), cells in alike.items():
        for box in grids.boxes(cells):
            inside = tuple(edit for cell in grids.cells_in(box) for edit in cells[cell])
            key = "/" + inside[0].pointer.rpartition("/")[2] if kind == "formatted" else ""
            yield Change(kind, (diff,), f"{pointer}/{range_name(box)}{key}", inside, box=box)


def _tree_changes(diff: FileDiff, edits: list[Edit]) -> Iterator[Change]:
    """Like edits make one change. Each is grouped by the first of its likenesses that another edit shares."""
    columns = _columns(diff, edits)
    likenesses = [list(_likenesses(edit, columns)) for edit in edits]
    groups: dict[tuple[Kind, Hashable], list[Edit]] = defaultdict(list)
    for edit, own in zip(edits, likenesses, strict=True):
        for likeness in own:
            groups[likeness].append(edit)
    shared = {likeness for likeness, group in groups.items() if len(group) > 1}
    groups.clear()
    for edit, own in zip(edits, likenesses, strict=True):
        groups[next((each for each in own if each in shared), (_own_kind(edit), id(edit)))].append(edit)
    for (kind, _), group in groups.items():
        keys = orders(list(map(as_row, group[0].after))) if kind == "reordered" else []
        yield Change("sorted" if keys else kind, (diff,), _pattern(group), tuple(group), sorted_by=tuple(keys))


def _own_kind(edit: Edit) -> Kind:
    if edit.kind == "reordered":
        return "reordered"
    if edit.site.is_look or _is_restyling(edit):
        return "formatted"
    return "set" if edit.kind == "changed" else edit.kind


def _is_restyling(edit: Edit) -> bool:
    if edit.site.role is not Role.RICH_TEXT or edit.kind != "changed":
        return False
    return text_of_runs(edit.before) == text_of_runs(edit.after)


def _likenesses(edit: Edit, columns: set[Keys]) -> Iterator[tuple[Kind, Hashable]]:
    if edit.is_member:
        yield _own_kind(edit), edit.holder_path
    elif edit.kind != "reordered":
        if _field(edit) in columns and not edit.site.is_look:
            yield "cleared" if edit.kind == "removed" else "filled", _field(edit)
        if isinstance(edit.before, str) and isinstance(edit.after, str) and edit.site.role is Role.CONTENT:
            old, new = substitution(edit.before, edit.after)
            if old != edit.before:
                yield "replaced", (old, new)
        if not isinstance(edit.value, dict | list):
            in_any_member = tuple("*" if isinstance(key, int) else key for key in edit.path)
            yield _own_kind(edit), (in_any_member, frozen(edit.after))


def _field(edit: Edit) -> Keys:
    """The array and the field, if the edit is of one field of a member."""
    path = edit.holder_path
    return (*path[:-1], edit.path[-1]) if path and isinstance(path[-1], int) else ()


def _columns(diff: FileDiff, edits: list[Edit]) -> set[Keys]:
    """The fields that were edited in more than half of an array's members."""
    counts: dict[Keys, int] = defaultdict(int)
    for edit in edits:
        if not edit.is_member and edit.kind != "reordered" and _field(edit):
            counts[_field(edit)] += 1
    return {field for field, count in counts.items() if 2 * count > len(value_at(diff.after, field[:-1]))}


def _pattern(edits: Sequence[Edit]) -> str:
    pointers = [edit.pointer.split("/") for edit in edits]
    segments = []
    for column in zip(*pointers, strict=False):
        segments.append(as_pattern(column[0]) if len(set(column)) == 1 else "*")
    return "/".join(segments)
