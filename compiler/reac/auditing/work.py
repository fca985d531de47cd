"""What the user did in one file with a view: the edits, the values written, and the places left alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from reac.auditing.grammar import is_content, is_removable
from reac.auditing.subject import Edited, Subject
from reac.auditing.trees import PROSE_FORMATS, ancestors, put, spread
from reac.auditing.trial import Trial
from reac.auditing.undoing import undone
from reac.drafting import noise_names
from reac.drafting.edits import Edit, FileChange
from reac.drafting.noise import Noise, names_along
from reac.drafting.reading import is_settings
from reac.drafting.selectors import Selectors
from reac.reference.places import Path, members, value_at
from reac.runtime.values import ABSENT, shown

_EDITS, _VALUES_AN_EDIT, _VALUES = 8, 6, 12


@dataclass(frozen=True)
class Spot:
    """One value that the user wrote, and what was there before. It is `typed` unless it is formatting."""

    path: Path
    value: Any
    before: Any
    edit: Edit | None
    typed: bool


@dataclass(frozen=True, eq=False)
class Work:
    """`edits` are those that the user meant, and `incidental` the rest. A file that was created has neither.

    `free` are the places in which correct states differ among themselves.
    """

    subject: Subject
    change: FileChange
    edits: Sequence[Edit]
    incidental: Sequence[Edit]
    noise: Noise
    free: frozenset[Path]
    selectors: Selectors = field(default_factory=Selectors)

    @property
    def path(self) -> str:
        return self.subject.path

    @property
    def format(self) -> str:
        return self.subject.format

    @property
    def tree(self) -> Any:
        return self.subject.tree

    @cached_property
    def steps(self) -> list[Edit]:
        """The edits, less those that only follow from a paragraph's new style."""
        return [edit for edit in self.edits if self._style_behind(edit) is None]

    @cached_property
    def sample(self) -> list[Edit]:
        return spread(self.steps, _EDITS)

    def without(self, steps: Sequence[Edit]) -> Any:
        """The tree with these steps taken back."""
        taken = set(map(id, steps))
        following = [edit for edit in self.edits if id(self._style_behind(edit)) in taken] if self._styled else []
        return undone(self.subject, [*steps, *following])

    @cached_property
    def _styled(self) -> dict[Path, Edit]:
        styles = [edit for edit in self.edits if self.format == "document" and edit.path[-1] == "style"]
        return {edit.new_path if edit.kind == "removed" else edit.new_path[:-1]: edit for edit in styles}

    def _style_behind(self, edit: Edit) -> Edit | None:
        if (
            not self._styled
            or edit.path[-1] in ("style", "text", "runs")
            or self.noise.prompt.share(str(edit.path[-1]))
        ):
            return None
        return next((self._styled[path] for path in ancestors(edit.new_path) if path in self._styled), None)

    @cached_property
    def spots(self) -> list[Spot]:
        if self.change.kind == "created":
            return self._spots_within((), None, _VALUES)
        return spread([spot for edit in self.sample for spot in self._spots_of(edit)], _VALUES)

    def at(self, path: Path) -> Any:
        return value_at(self.tree, path)

    def with_value(self, path: Path, value: Any, tree: Any = ABSENT) -> Any:
        return put(self.format, self.tree if tree is ABSENT else tree, path, value)

    def pointer(self, path: Path) -> str:
        return _shortened(self.selectors.pointer(self.tree, path))

    def trial(self, name: str, place: Path | str, description: str, tree: Any) -> Trial:
        """In `description`, the first {} stands for the place."""
        pointer = _shortened(place) if isinstance(place, str) else self.pointer(place)
        line = self.at(place) if self.format == "text" and not isinstance(place, str) else None
        named = f"{shown(line)} (line {int(place[-1]) + 1})" if isinstance(line, str) else pointer or "the top"
        said = f"In {self.path}, {description.replace('{}', named, 1)}"
        return Trial(name, self.path, said, {self.path: Edited(self.subject, tree)}, pointer)

    def is_untouched(self, path: Path) -> bool:
        """Whether the place, and all in it, is as in the seed and should have stayed so."""
        touched, above = self._touched
        if path in above or any(each in touched for each in ancestors(path)):
            return False
        return not self.is_noise(path)

    def is_noise(self, path: Path) -> bool:
        """For what holds other values: whether all that are sampled are noise."""
        inner = list(sampled(self.at(path), path, 4)) if isinstance(self.at(path), dict | list) else []
        return self._is_noise(path) or (bool(inner) and all(map(self._is_noise, inner)))

    def _is_noise(self, path: Path) -> bool:
        if self.change.kind == "created":
            return bool(self.noise.of_new(self.change, path))
        # An element's other attributes, such as its type, go with its value.
        element = path[:-2] if self.format == "xml" and path[-2:-1] == ("attributes",) else None
        values = [element, (*element, "attributes", "value")] if element else []
        places = [path, *(place for place in values if self.at(place) is not ABSENT)]
        if any(self.noise.of_place(self.path, self.format, self.tree, place) for place in places):
            return True
        if self.format != "sqlite" and (not is_settings(self.path) or self.format in ("csv", "sheets", *PROSE_FORMATS)):
            return False
        # A part such as `history` is the application's to write, unless the work was there.
        names = names_along(self.format, self.tree, path)[0][: 1 if self.format == "sqlite" else -1]
        return any(noise_names.part_reason(name) and name not in self._worked_in for name in names)

    @cached_property
    def _worked_in(self) -> set[str]:
        return {name for edit in self.sample for name in names_along(self.format, self.tree, edit.new_path)[0]}

    @cached_property
    def _touched(self) -> tuple[set[Path], set[Path]]:
        """The places that were written, and all that hold one or lost something."""
        edits = [*self.edits, *self.incidental]
        touched = {edit.new_path for edit in edits if edit.kind in ("added", "changed")} | self.free
        holders = touched | {edit.new_path for edit in edits}
        return touched, {each for path in holders for each in ancestors(path)}

    def _spots_of(self, edit: Edit) -> list[Spot]:
        if edit.kind in ("removed", "reordered"):
            return []
        if not isinstance(edit.after, dict | list):
            return [Spot(edit.new_path, edit.after, edit.before, edit, is_content(self.subject, edit.new_path))]
        if self.format in PROSE_FORMATS and edit.path[-1] == "runs" and _text(edit.before) == _text(edit.after):
            return list(_new_looks(edit))
        return self._spots_within(edit.new_path, edit, _VALUES_AN_EDIT)

    def _spots_within(self, root: Path, edit: Edit | None, most: int) -> list[Spot]:
        paths = [path for path in sampled(self.at(root), root, 40 * most) if is_content(self.subject, path)]
        meant = [path for path in spread(paths, 4 * most) if not self.noise.of_new(self.change, path)]
        meant = [path for path in meant if path not in self.free and self.at(path) not in ("", None)]
        asked = [path for path in meant if self.noise.prompt.has_value(self.at(path))]
        chosen = dict.fromkeys([*asked[: most // 2], *spread(meant, most)])
        return [Spot(path, self.at(path), ABSENT, edit, True) for path in list(chosen)[:most]]

    def removable_above(self, path: Path) -> Iterator[Path]:
        """The members that hold a place, the nearest first."""
        return (each for each in ancestors(path) if is_removable(self.subject, each))


def _text(runs: Any) -> str:
    return "".join(run["text"] for run in runs)


def _new_looks(edit: Edit) -> Iterator[Spot]:
    old = {pair for run in edit.before for pair in run.items()}
    for index, run in enumerate(edit.after):
        new = [(key, value) for key, value in run.items() if key != "text" and (key, value) not in old]
        yield from (Spot((*edit.new_path, index, key), value, ABSENT, edit, False) for key, value in new)


def _shortened(pointer: str) -> str:
    """A selector may hold a whole paragraph."""
    return re.sub(r"(=[^\]]{32})[^\]]{4,}\]", r"\1...]", pointer)


def sampled(node: Any, path: Path, most: int) -> Iterator[Path]:
    """The paths of about `most` scalars from all over a tree, found without walking all of it."""
    inner = members(node)
    if not isinstance(node, dict | list):
        yield path
    # All the fields of a small object are worth a look, since few of them hold content.
    chosen = inner if isinstance(node, dict) and len(inner) <= 12 and most > 0 else spread(inner, max(1, most))
    branches = sum(isinstance(member, dict | list) and bool(member) for _, member in chosen)
    for key, member in chosen:
        yield from sampled(member, (*path, key), max(1, most // max(1, branches)) if most > 1 or len(path) < 12 else 0)
