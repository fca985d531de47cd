"""The net change between two states: of each file, split into single edits on its meaning."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from reac.drafting.alignment import ROW_ID, align, frozen
from reac.drafting.reading import chosen_format, meaning, view_as
from reac.drafting.selectors import Selectors
from reac.reference.places import Path
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.states.state import State
from reac.task.pointers import Key, escape

# In documents and slides these are whole points, which programs round differently.
_ROUNDED = ("left", "top", "width", "height", "center", "middle", "bottom")
# Past this many edited members of one array, they are named by index.
_NAMED_LIMIT = 200


@dataclass(frozen=True)
class Edit:
    """One step from the seed's meaning to the end's.

    `old_path` and `old_pointer` name its place in the seed, `new_path` and `pointer` in the end. Where one side lacks
    the place, its path is that of the array or object that lacks it, and both pointers are the other side's. A
    `reordered` edit is about a whole array; `moved` holds the old and new index of each member that left its order.
    """

    kind: Literal["added", "removed", "changed", "reordered"]
    old_path: Path
    new_path: Path
    before: Any
    after: Any
    old_pointer: str
    pointer: str
    moved: tuple[tuple[int, int], ...] = ()

    @property
    def path(self) -> Path:
        """Its place on the side that has it, the end's if both do."""
        return self.old_path if self.kind == "removed" else self.new_path

    @property
    def value(self) -> Any:
        return self.before if self.kind == "removed" else self.after

    @property
    def is_member(self) -> bool:
        """Whether an array gained or lost it."""
        return self.kind in ("added", "removed") and isinstance(self.path[-1], int)


@dataclass(frozen=True)
class FileChange:
    """`before` and `after` are meanings in `format`, or ABSENT. Only an `edited` file has `edits`.

    `content` is a change of bytes that have no view, `format` one between views, and `unreadable` one that cannot be
    told. `origin` is the seed's file with the same bytes as a `moved` or `copied` one.
    """

    path: str
    kind: Literal["created", "deleted", "moved", "copied", "edited", "content", "format", "unreadable"]
    format: str | None = None
    before: Any = field(default=ABSENT, repr=False)
    after: Any = field(default=ABSENT, repr=False)
    edits: tuple[Edit, ...] = ()
    origin: str | None = None


def file_changes(
    seed: State, end: State, roots: Sequence[str] = ("",), formats: Mapping[str, str] | None = None
) -> list[FileChange]:
    """Each file under `roots` whose meaning differs, by path. `formats` fixes how some of them are read."""
    old, new = ({path for root in roots or ("",) for path in state.files(root)} for state in (seed, end))
    changes = [file_change(seed, end, path, (formats or {}).get(path)) for path in sorted(old | new)]
    return _with_moves([change for change in changes if change], seed, end, sorted(old))


def file_change(seed: State, end: State, path: str, format: str | None = None) -> FileChange | None:
    try:
        there = [state.kind(path) != "folder" and state.has_file(path) for state in (seed, end)]
        if not any(there) or (all(there) and _same_bytes(seed, end, path)):
            return None
    except Fail:
        return None if _stamp(seed, path) == _stamp(end, path) else FileChange(path, "unreadable")
    format = format or chosen_format(path, [state for state, has in zip((seed, end), there, strict=True) if has])
    views = [view_as(state, path, format) for state in (seed, end)]
    before, after = (ABSENT if view is ABSENT else meaning(format or "", view) for view in views)
    if not all(there):
        return FileChange(path, "created" if there[1] else "deleted", format, before, after)
    if before is ABSENT or after is ABSENT:
        return FileChange(path, "format" if list(seed.formats(path, 1)) != list(end.formats(path, 1)) else "content")
    if format == "sqlite" and not (before["schema"] and after["schema"]):
        before["schema"] = after["schema"] = {}  # A capture may hold only REA's view of either.
    edits = view_edits(format or "", before, after)
    if format == "sheets" and _show_frozen(views, before, after, even_if_lost=not edits):
        edits = view_edits(format, before, after)
    return FileChange(path, "edited", format, before, after, tuple(edits)) if edits else None


def _show_frozen(views: Sequence[Any], before: Any, after: Any, *, even_if_lost: bool) -> bool:
    """A meaning lacks frozen panes, since some saves drop them; but freezing them is an edit."""
    old, new = ({sheet["name"]: sheet.get("frozen") for sheet in view["sheets"]} for view in views)
    names = [name for name in new if name in old and new[name] != old[name] and (new[name] or even_if_lost)]
    for side, panes in ((before, old), (after, new)):
        for sheet in side["sheets"]:
            if sheet["name"] in names and panes[sheet["name"]]:
                sheet["frozen"] = panes[sheet["name"]]
    return bool(names)


def _same_bytes(seed: State, end: State, path: str) -> bool:
    return seed.data(path) == end.data(path) and seed.logs(path) == end.logs(path)


def _stamp(state: State, path: str) -> object:
    """What can be told of a file whose bytes cannot be read."""
    place = state.folder / path
    return place.readlink() if place.is_symlink() else (place.exists(), state.lacks_bytes(path))


def _digest(state: State, path: str) -> str | None:
    try:
        return state.digest(path) if state.data(path) else None
    except Fail:
        return None


def _with_moves(changes: list[FileChange], seed: State, end: State, seeded: list[str]) -> list[FileChange]:
    if not any(change.kind == "created" for change in changes):
        return changes
    deleted = {change.path for change in changes if change.kind == "deleted"}
    sources = defaultdict(list)
    for path in seeded:
        sources[_digest(seed, path)].append(path)
    sources.pop(None, None)
    found, moved = [], set()
    for change in changes:
        twins = sources.get(_digest(end, change.path), []) if change.kind == "created" else []
        free = [path for path in twins if path in deleted and path not in moved]
        free.sort(key=lambda path: path.rpartition("/")[2] != change.path.rpartition("/")[2])
        moved.update(free[:1])
        found.append(
            replace(change, kind="moved" if free else "copied", origin=(free or twins)[0]) if twins else change
        )
    return [change for change in found if change.path not in moved]


def view_edits(format: str, before: Any, after: Any) -> list[Edit]:
    """The edits between two meanings in one format."""
    return list(_Splitter(format, before).between(Edit("changed", (), (), before, after, "", "")))


def _inside(at: Edit, old: Key, new: Key, old_name: Key, new_name: Key) -> Edit:
    pointers = f"{at.old_pointer}/{escape(old_name)}", f"{at.pointer}/{escape(new_name)}"
    return Edit("changed", (*at.old_path, old), (*at.new_path, new), at.before[old], at.after[new], *pointers)


def _added(at: Edit, key: Key, name: Key) -> Edit:
    pointers = f"{at.old_pointer}/{escape(name)}", f"{at.pointer}/{escape(name)}"
    return Edit("added", at.old_path, (*at.new_path, key), ABSENT, at.after[key], *pointers)


def _removed(at: Edit, key: Key, name: Key) -> Edit:
    pointers = f"{at.old_pointer}/{escape(name)}", f"{at.pointer}/{escape(name)}"
    return Edit("removed", (*at.old_path, key), at.new_path, at.before[key], ABSENT, *pointers)


def _looks(runs: list[Any]) -> list[Any]:
    return [{**run, "text": ""} for run in runs]


class _Splitter:
    def __init__(self, format: str, before: Any) -> None:
        self.format, self.before = format, before
        self.is_office = format in ("document", "slides")
        self.selectors = Selectors()

    def between(self, at: Edit) -> Iterator[Edit]:
        a, b = at.before, at.after
        if isinstance(a, dict) and isinstance(b, dict):
            yield from self.objects(at)
        elif isinstance(a, list) and isinstance(b, list):
            yield from self.runs(at) if self.is_office and at.new_path[-1] == "runs" else self.arrays(at)
        elif frozen(a) != frozen(b) and not (self.is_office and at.new_path[-1] in _ROUNDED and abs(a - b) <= 1):
            yield at

    def objects(self, at: Edit) -> Iterator[Edit]:
        for key, value in at.after.items():
            if key not in at.before:
                yield _added(at, key, key)
            # To Python true is 1, which the spelling tells apart.
            elif at.before[key] != value or (not isinstance(value, str) and repr(at.before[key]) != repr(value)):
                yield from self.between(_inside(at, key, key, key, key))
        yield from (_removed(at, key, key) for key in at.before if key not in at.after)

    def runs(self, at: Edit) -> Iterator[Edit]:
        """Runs have no identity: where their bounds shift, they change as one."""
        texts = [[run["text"] for run in runs] for runs in (at.before, at.after)]
        if texts[0] != texts[1] and _looks(at.before) != _looks(at.after):
            yield at
            return
        for index in range(len(at.after)):
            name = self.selectors.shared(at.before, index, at.after, index) if len(at.after) > 1 else None
            yield from self.between(_inside(at, index, index, name or index, name or index))

    def arrays(self, at: Edit) -> Iterator[Edit]:
        is_table = self.format == "sqlite" and len(at.old_path) == 3 and at.old_path[2] == "rows"
        key = self.before["tables"][at.old_path[1]]["primary_key"] if is_table else ()
        is_archive = (self.format, at.old_path) == ("zip", ("entries",))
        renumbered = is_table and len(at.after) < len(at.before) and self.has_idle_ids(at.before, key)
        found = align(at.before, at.after, ("name",) if is_archive else key, renumbered=renumbered)
        if found.moved and not is_table and not is_archive:
            yield replace(at, kind="reordered", moved=tuple(found.moved))
        is_named = len(found.edited) + len(found.removed) + len(found.added) <= _NAMED_LIMIT
        for i, j in found.edited:
            yield from self.between(_inside(at, i, j, *(self.names(at, i, j) if is_named else (i, j))))
        for i in found.removed:
            yield _removed(at, i, (is_named and self.selectors.own(at.before, i, at.after)) or i)
        for j in found.added:
            yield _added(at, j, (is_named and self.selectors.own(at.after, j, at.before)) or j)

    def has_idle_ids(self, rows: list[Any], key: Sequence[str]) -> bool:
        """Whether rows have a text to be known by, and an integer id to which no other cell may refer."""
        if len(key) != 1 or not ROW_ID.fullmatch(key[0]) or type(rows[0].get(key[0])) is not int:
            return False
        ids = {row[key[0]] for row in rows}
        others = (table["rows"] for table in self.before["tables"].values() if table["rows"] is not rows)
        cells = (cell for table in others for row in table for cell in row.values())
        is_linked = any(re.search("(id|fk|ref|parent)$", name, re.I) for name in rows[0] if name != key[0])
        is_linked = is_linked or any(type(cell) is int and cell in ids for cell in cells)
        return not is_linked and any(isinstance(cell, str) for cell in rows[0].values())

    def names(self, at: Edit, i: int, j: int) -> tuple[Key, Key]:
        if not isinstance(at.after[j], dict):
            return i, j
        if shared := self.selectors.shared(at.before, i, at.after, j):
            return shared, shared
        old, new = self.selectors.own(at.before, i, at.after), self.selectors.own(at.after, j, at.before)
        return (old, new) if old and new and not (i == j and len(at.after) == 1) else (i, j)
