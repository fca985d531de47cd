"""One file of the end state that has a view: the work that was done in it, and the places that were left alone."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from reac.changes.edits import Edit, edits_between
from reac.changes.files import FileDiff
from reac.changes.grids import cell_of
from reac.changes.grouping import Change
from reac.changes.parsing import ParsedFile
from reac.changes.selectors import Selectors
from reac.changes.sites import COLLECTIONS, Site, declared_key, site_at
from reac.changes.wording import text_of_runs
from reac.formats.editing import view_with_meaning
from reac.formats.format import Format
from reac.formats.shape import Keys, Role
from reac.formats.signature import LATEST_VERSION
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.spots import Spot, can_be_mutated, is_content, is_line
from reac.mutants.trees import ancestors, completed, put, sampled, spread
from reac.reference.places import leaves, value_at
from reac.runtime.reading.cell_address import column_letters, split_address
from reac.runtime.values import ABSENT, shown
from reac.states.overlay import EditedView

# How many changes, edits of each, and values are sampled.
_CHANGES, _EDITS, _VALUES = 10, 2, 16


@dataclass(frozen=True, eq=False)
class EditedMeaning(EditedView):
    work: "Work"
    tree: Any


@dataclass(frozen=True, eq=False)
class Work:
    """A file that was created or left alone has no `changes`. `varying` are the places that no mutant is to touch."""

    file: ParsedFile
    data: bytes
    diff: FileDiff | None = None
    changes: Sequence[Change] = ()
    varying: frozenset[Keys] = frozenset()
    prompt: str = ""
    selectors: Selectors = field(default_factory=Selectors)

    @property
    def path(self) -> str:
        return self.file.source.path

    @property
    def format(self) -> Format:
        return self.file.format

    @property
    def tree(self) -> Any:
        return self.file.meaning

    @property
    def is_created(self) -> bool:
        return self.diff is not None and self.diff.kind == "created"

    def at(self, path: Keys) -> Any:
        return value_at(self.tree, path)

    def site(self, path: Keys) -> Site:
        return site_at(self.format, self.tree, path)

    def pointer(self, path: Keys) -> str:
        return shortened(self.selectors.pointer(self.format, self.tree, path))

    def noun(self, path: Keys) -> str:
        """What to call a member."""
        if isinstance(self.at(path), str) and isinstance(path[-1], int) and self.site(path).place.noun != "value":
            return self.site(path).place.noun or "member"
        return self.site(path[:-1]).place.noun or "member"

    def is_removable(self, path: Keys) -> bool:
        return bool(path) and self.site(path[:-1]).role in COLLECTIONS and not self.site(path).is_derived

    def is_cell(self, path: Keys) -> bool:
        return bool(path) and self.site(path[:-1]).role is Role.GRID

    def is_row_id(self, path: Keys) -> bool:
        """Whether it is the number that a database gave a row."""
        key = declared_key(self.site(path[:-2]).place, self.at(path[:-3]))
        return bool(key) and key == path[-1:] and type(self.at(path)) is int

    def members_above(self, path: Keys) -> Iterator[Keys]:
        """The members of collections that hold a place, or are it, the nearest first."""
        return filter(self.is_removable, ancestors(path))

    def with_value(self, path: Keys, value: Any, tree: Any = ABSENT) -> Any:
        """A cell is made when it gets its first value, and goes with its last."""
        tree = self.tree if tree is ABSENT else tree
        if not self.is_cell(path[:-1]):
            return put(tree, path, value)
        cell = value_at(tree, path[:-1])
        return put(tree, path[:-1], put({} if cell is ABSENT else cell, path[-1:], value) or ABSENT)

    def without(self, edits: Iterable[Edit]) -> Any:
        return self.diff.without(edits) if self.diff else self.tree

    def edited(self, tree: Any) -> EditedMeaning:
        return EditedMeaning(self.file.source, partial(self._view_of, tree), self, tree)

    def _view_of(self, tree: Any) -> Any:
        """A format builds a view from its latest meaning, of which an earlier version's is a part."""
        like, version = self.file.view, self.file.source.version
        if not self.format.released_meaning or version == LATEST_VERSION:
            return view_with_meaning(self.format, tree, like)
        # What the latest meaning no longer has would otherwise come back from the view.
        for edit in edits_between(self.format, self.tree, tree, version):
            if edit.kind == "removed" and value_at(self._latest_meaning, edit.old_path) is ABSENT:
                like = put(like, edit.old_path, ABSENT)
        return view_with_meaning(self.format, completed(tree, self.tree, self._latest_meaning), like)

    @cached_property
    def _latest_meaning(self) -> Any:
        return replace(self.file.source, version=LATEST_VERSION).meaning_of(self.file.view)

    def mutant(
        self, name: str, place: Keys | str, description: str, tree: Any, fault: Fault, spot: Spot | None = None
    ) -> Mutant:
        """In `description`, the first {} stands for the place: a path, or the pointer of one that is gone."""
        pointer = shortened(place) if isinstance(place, str) else self.pointer(place)
        named = pointer or "the top"
        if not isinstance(place, str) and is_line(place) and isinstance(self.at(place), str):
            named = f"{shown(self.at(place))} (line {int(place[-1]) + 1})"
        said = f"In {self.path}, {description.replace('{}', named, 1)}"
        path = () if isinstance(place, str) else place
        if spot:
            path = spot.path
        return Mutant(name, self.path, said, {self.path: self.edited(tree)}, pointer, None, fault, path, spot)

    @cached_property
    def edits(self) -> list[Edit]:
        """Those of its changes, less the ones that only repeat others."""
        return [edit for change in self.changes for edit in own_edits(change)]

    @cached_property
    def sample(self) -> list[Edit]:
        """A few edits of a few changes, those of content first."""
        looks = [change for change in self.changes if change.kind == "formatted"]
        others = [change for change in self.changes if change.kind != "formatted"]
        changes = [*spread(others, _CHANGES), *spread(looks, _CHANGES // 2)]
        return list(dict.fromkeys(edit for change in changes for edit in _sample_of(change)))

    @cached_property
    def spots(self) -> list[Spot]:
        """Some values that the work wrote, of each sort."""
        if self.is_created:
            return self.spots_within(())
        found = [self.spots_of(edit) for edit in self.sample]
        by_turns = itertools.chain.from_iterable(itertools.zip_longest(*found))
        return [spot for spot in by_turns if spot and spot.path not in self.varying][:_VALUES]

    def spots_of(self, edit: Edit) -> list[Spot]:
        if edit.kind in ("removed", "reordered"):
            return []
        if edit.site.role is Role.RICH_TEXT and edit.kind == "changed":
            old = {(key, repr(value)) for run in edit.before for key, value in run.items()}
            is_restyled = text_of_runs(edit.before) == text_of_runs(edit.after)
            paths = [path for path, value in leaves(edit.after, edit.new_path) if (path[-1], repr(value)) not in old]
            return self._spots_at([path for path in paths if path[-1] != "text" or not is_restyled], edit)
        if isinstance(edit.after, dict | list):
            return self.spots_within(edit.new_path, edit)
        return self._spots_at([edit.new_path], edit)

    def spots_within(self, root: Keys, edit: Edit | None = None) -> list[Spot]:
        """The last and the first of each field, by turns, and content before looks. What the prompt spells leads."""
        fields: dict[object, list[Keys]] = defaultdict(list)
        for path in sampled(self.at(root), root, 200):
            general = tuple(None if isinstance(key, int) or split_address(key)[0] else key for key in path[len(root) :])
            fields[general, type(self.at(path)) is str].append(path)
        found = [self._spots_at(spread(paths, 3)[::-1], edit) for paths in fields.values()]
        found = sorted(filter(None, found), key=lambda spots: (not spots[0].is_content, spots[0].site.is_look))
        spots = [spot for turn in itertools.zip_longest(*found) for spot in turn if spot]
        spots.sort(key=lambda spot: len(str(spot.value)) < 2 or str(spot.value) not in self.prompt)
        return [spot for spot in spots if spot.path not in self.varying][:_VALUES]

    def _spots_at(self, paths: Iterable[Keys], edit: Edit | None) -> list[Spot]:
        spots = []
        for path in paths:
            site, value = self.site(path), self.at(path)
            is_emptied = edit is not None and edit.new_path == path and value == ""
            if is_emptied or (can_be_mutated(site, value) and not self.is_row_id(path)):
                before = edit.before if edit and edit.new_path == path else ABSENT
                spots.append(Spot(path, site, value, before, edit, self._is_worked_out(path, site, value)))
        return spots

    def _is_worked_out(self, path: Keys, site: Site, value: Any) -> bool:
        if not is_content(site) or not self.is_cell(path[:-1]):
            return False
        if site.role is Role.FORMULA or not isinstance(value, str):
            return True
        # The first text that the work puts into a column is a heading or a label, which it may choose.
        row, column = split_address(str(path[-2]))
        above = (*path[:-2], f"{column_letters(column)}{row - 1}", path[-1])
        return self.at(above) is not ABSENT and not self.is_untouched(above) and value in self.seed_texts

    @cached_property
    def seed_texts(self) -> set[str]:
        before = self.diff.before if self.diff else ABSENT
        return {value for _, value in leaves(before) if isinstance(value, str)}

    def is_untouched(self, path: Keys) -> bool:
        """Whether the place, and all in it, is as in the seed and in each correct state."""
        written, holders = self._touched
        return not self.is_created and path not in holders and not any(each in written for each in ancestors(path))

    @cached_property
    def _touched(self) -> tuple[set[Keys], set[Keys]]:
        edits = [edit for edit in self.diff.edits if not edit.site.is_derived] if self.diff else []
        written = {edit.new_path for edit in edits if edit.kind in ("added", "changed")} | self.varying
        places = written | {edit.new_path for edit in edits}
        return written, {each for path in places for each in ancestors(path)}

    def untouched_spots(self, root: Keys, most: int, *, is_typed: bool = True) -> list[Spot]:
        """Values at or under `root` that should stay as they are: content, or else looks and settings."""
        found = []
        for path in spread(list(sampled(self.at(root), root, 20 * most)), 40 * most):
            site, value = self.site(path), self.at(path)
            is_wanted = is_content(site) == is_typed and can_be_mutated(site, value)
            if is_wanted and self.is_untouched(path) and not self.is_row_id(path):
                found.append(Spot(path, site, value, value))
        if not is_typed:
            found = list({spot.site.place: spot for spot in found}.values())
        return spread(found, most)


def own_edits(change: Change) -> list[Edit]:
    return [edit for edit in change.edits if not edit.site.is_derived] or list(change.edits)


def _sample_of(change: Change) -> list[Edit]:
    """Where lines of a grid were inserted, most edits only shift the others."""
    edits, moves = own_edits(change), change.moves
    if moves is None or not moves.inserted:
        return spread(edits, _EDITS)
    axis, inserted = int(moves.axis == "columns"), set(moves.inserted)
    typed = [edit for edit in edits if is_content(edit.site) and edit.kind != "removed"]
    return spread([edit for edit in typed if cell_of(edit)[axis] in inserted], 2 * _EDITS) + spread(edits, _EDITS)


def shortened(pointer: str) -> str:
    """A selector may hold a whole paragraph."""
    return re.sub(r"(=[^\]]{32})[^\]]{4,}\]", r"\1...]", pointer)
