"""The single edits between two meanings of one file."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from reac.changes.alignment import align
from reac.changes.selectors import Selectors
from reac.changes.sequences import Pair, frozen
from reac.changes.sites import COLLECTIONS, Site, declared_key
from reac.formats.format import Format
from reac.formats.shape import Keys, Place, Role
from reac.formats.sharing import differing_keys, is_copy
from reac.formats.signature import LATEST_VERSION
from reac.reference.normalising import alike
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT, shown
from reac.task.matchers import Options
from reac.task.pointers import Key, escape

# Past this many edited members of one array, they are named by index.
_NAMED_LIMIT = 200
# The share of its values that a renamed sheet keeps.
_FEWEST_KEPT = 0.25


@dataclass(frozen=True, eq=False, slots=True)
class Edit:
    """One step from the old meaning to the new.

    `old_path` and `old_pointer` name its place before, `new_path` and `pointer` after. Where one side lacks the place,
    its path is that of the array or object that lacks it, and both pointers end alike. That holder may itself be
    absent, if the view leaves it out when it is empty, as it does a cell. A `reordered` edit is about a whole array;
    `moved` holds the old and new index of each member that left its order.

    `site` says what the place is, and `holder` what holds it.
    """

    kind: Literal["added", "removed", "changed", "reordered"]
    old_path: Keys
    new_path: Keys
    before: Any
    after: Any
    old_pointer: str
    pointer: str
    site: Site
    holder: Site
    moved: tuple[Pair, ...] = ()

    @property
    def place(self) -> Place:
        return self.site.place

    @property
    def path(self) -> Keys:
        """Its place on the side that has it, the new one if both do."""
        return self.old_path if self.kind == "removed" else self.new_path

    @property
    def value(self) -> Any:
        return self.before if self.kind == "removed" else self.after

    @property
    def holder_path(self) -> Keys:
        """The array or object that it changes, on the new side."""
        return self.new_path if self.kind in ("removed", "reordered") else self.new_path[:-1]

    @property
    def is_member(self) -> bool:
        """Whether an array gained or lost it."""
        return self.kind in ("added", "removed") and isinstance(self.path[-1], int)

    def __str__(self) -> str:
        place = self.pointer or "/"
        if self.kind == "reordered":
            return f"{place}: {len(self.moved)} of {len(self.after)} moved"
        if self.kind == "changed":
            return f"{place}: {shown(self.before)} -> {shown(self.after)}"
        return f"{place}: {self.kind} {shown(self.value)}"


def edits_between(format: Format, before: Any, after: Any, version: int = LATEST_VERSION) -> Iterator[Edit]:
    """What a comparison in a task of that version tells apart, lazily."""
    top = Site.top(format, after)
    return _Splitter(version).between(Edit("changed", (), (), before, after, "", "", top, top), None, {})


class _Splitter:
    """Each method takes `at`, the edit that would replace a place whole, and yields finer ones."""

    def __init__(self, version: int) -> None:
        self.version = version
        self.selectors = Selectors()

    def between(self, at: Edit, holder: Any, options: Mapping[str, Any]) -> Iterator[Edit]:
        a, b, place = at.before, at.after, at.place
        if place.since <= self.version:
            options = place.options or options
            if place.judge and place.judge(b, a):
                return
        if place.role is Role.DIGEST or not (isinstance(a, dict | list) and isinstance(b, dict | list)):
            if not _are_alike(a, b, options):
                yield at
        elif isinstance(a, dict) != isinstance(b, dict):
            yield at
        elif isinstance(a, dict):
            yield from self.objects(at, options)
        elif place.role is Role.RICH_TEXT:
            yield from self.runs(at, options)
        else:
            yield from self.arrays(at, holder, options)

    def objects(self, at: Edit, options: Mapping[str, Any]) -> Iterator[Edit]:
        old, new = at.before, at.after
        if old.get("format") != new.get("format") and (_embeds(at.site, old) or _embeds(at.site, new)):
            yield at
            return
        for key in differing_keys(new, old):
            before, after = old.get(key, ABSENT), new.get(key, ABSENT)
            edit = _inside(at, (key, key), (key, key), before, after)
            if edit.kind == "changed":
                yield from self.between(edit, new, options)
            elif _is_empty_when_absent(edit):
                yield from self.between(_from_empty(edit), new, options)
            elif not _are_alike(before, after, edit.place.options if edit.place.since <= self.version else {}):
                yield edit

    def runs(self, at: Edit, options: Mapping[str, Any]) -> Iterator[Edit]:
        """Runs have no identity: where their bounds shift, they change as one."""
        old, new = at.before, at.after
        same_texts = [run.get("text") for run in old] == [run.get("text") for run in new]
        same_looks = [{**run, "text": ""} for run in old] == [{**run, "text": ""} for run in new]
        if not same_texts and not same_looks:
            yield at
            return
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            if not is_copy(before, after):
                name = (len(new) > 1 and self.selectors.shared(at.site, old, index, new, index)) or index
                yield from self.between(_inside(at, (index, index), (name, name), before, after), new, options)

    def arrays(self, at: Edit, holder: Any, options: Mapping[str, Any]) -> Iterator[Edit]:
        old, new, place = at.before, at.after, at.place
        declared = declared_key(place, holder)
        is_ordered = place.role is not Role.RECORDS or place.since > self.version
        found = align(old, new, declared or place.key, is_ordered=is_ordered, is_strict=bool(declared))
        found = found.parted([(i, j) for i, j in found.edited if _is_another_grid(at, i, j)])
        if found.moved:
            yield replace(at, kind="reordered", moved=tuple(found.moved))
        is_named = len(found.edited) + len(found.removed) + len(found.added) <= _NAMED_LIMIT
        for i, j in found.edited:
            names = self.names(at, i, j) if is_named else (i, j)
            yield from self.between(_inside(at, (i, j), names, old[i], new[j]), new, options)
        for i in found.removed:
            name = (is_named and self.selectors.own(at.site, old, i, new)) or i
            yield _inside(at, (i, i), (name, name), old[i], ABSENT)
        for j in found.added:
            name = (is_named and self.selectors.own(at.site, new, j, old)) or j
            yield _inside(at, (j, j), (name, name), ABSENT, new[j])

    def names(self, at: Edit, i: int, j: int) -> tuple[Key, Key]:
        old, new = at.before, at.after
        if not isinstance(new[j], dict):
            return i, j
        if shared := self.selectors.shared(at.site, old, i, new, j):
            return shared, shared
        old_name, new_name = self.selectors.own(at.site, old, i, new), self.selectors.own(at.site, new, j, old)
        is_only_member = i == j and len(new) == 1
        return (old_name, new_name) if old_name and new_name and not is_only_member else (i, j)


def _inside(at: Edit, keys: tuple[Key, Key], names: tuple[Key, Key], before: Any, after: Any) -> Edit:
    """The edit that replaces one member of `at`, given its old and new key and how pointers name it."""
    old_path, new_path = (*at.old_path, keys[0]), (*at.new_path, keys[1])
    pointers = f"{at.old_pointer}/{escape(names[0])}", f"{at.pointer}/{escape(names[1])}"
    if after is ABSENT:
        site = at.site.inside(at.before, keys[0], before)
        return Edit("removed", old_path, at.new_path, before, after, *pointers, site, at.site)
    site = at.site.inside(at.after, keys[1], after)
    if before is ABSENT:
        return Edit("added", at.old_path, new_path, before, after, *pointers, site, at.site)
    return Edit("changed", old_path, new_path, before, after, *pointers, site, at.site)


def _is_another_grid(at: Edit, i: int, j: int) -> bool:
    """Whether a sheet with a new name, and hardly any of the old one's cells, only stands where that one stood."""
    old, new = at.before[i], at.after[j]
    if not at.place.key or not (isinstance(old, dict) and isinstance(new, dict)):
        return False
    if all(old.get(key) == new.get(key) for key in at.place.key):
        return False
    site = at.site.inside(at.before, i, old)
    for key, grid in old.items():
        if site.inside(old, key, grid).role is Role.GRID and grid:
            return not _shares_values(grid, new.get(key, {}))
    return False


def _shares_values(old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    """Cells that were moved or restyled are still the same sheet's."""
    values = {frozen(cell["value"]) for cell in old.values() if "value" in cell}
    kept = values.intersection(frozen(cell.get("value")) for cell in new.values())
    return len(kept) >= _FEWEST_KEPT * len(values)


def _is_empty_when_absent(edit: Edit) -> bool:
    """A view leaves out an empty cell, and the list of charts of a sheet that has none."""
    if not isinstance(edit.value, dict | list) or not edit.value:
        return False
    return edit.holder.role is Role.GRID or (edit.holder.role is Role.STRUCTURE and edit.site.role in COLLECTIONS)


def _from_empty(edit: Edit) -> Edit:
    key, empty = edit.path[-1], type(edit.value)()
    if edit.kind == "added":
        return replace(edit, kind="changed", old_path=(*edit.old_path, key), before=empty)
    return replace(edit, kind="changed", new_path=(*edit.new_path, key), after=empty)


def _embeds(site: Site, record: dict[str, Any]) -> bool:
    return any(not site.inside(record, key, member).keys for key, member in record.items())


def _are_alike(before: Any, after: Any, options: Mapping[str, Any]) -> bool:
    if options:
        with suppress(Fail):
            if alike(after, before, Options(**options)):
                return True
    return frozen(before) == frozen(after)
