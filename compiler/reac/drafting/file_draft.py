"""The checks of one file as they are drafted, and what its guard must then allow."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from reac.drafting.edits import Edit, FileChange
from reac.drafting.noise import Noise
from reac.drafting.prompt import Prompt, words
from reac.drafting.reading import is_settings
from reac.drafting.selectors import as_pattern
from reac.reference.places import Path, leaves, value_at
from reac.runtime.values import ABSENT
from reac.task.pointers import escape, parse_pointer, parse_selector, pointer_text

Json = dict[str, Any]

ANY_NUMBER = {"added": {"at_least": 0}, "removed": {"at_least": 0}}


class TangledError(Exception):
    """The edits cannot be told one by one, so their part of the file is compared whole."""


def slug(*parts: Any) -> str:
    """A check's id, from the first words of each part."""
    pieces = [re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(part)).lower())[:4] for part in parts]
    return "-".join(word for piece in pieces for word in piece)[:56].strip("-") or "change"


def file_stem(path: str) -> str:
    name = path.rpartition("/")[2].lstrip(".")
    return name.partition(".")[0] or name


def parent_of(pointer: str) -> str:
    return pointer.rpartition("/")[0]


def last_step(pointer: str) -> str:
    return pointer.rpartition("/")[2].replace("~1", "/").replace("~0", "~")


def subject(pointer: str, depth: int = 1) -> str:
    """The last few names in a pointer that mean something to a person."""
    names = []
    for step in parse_pointer(pointer).steps:
        name = str(step.conditions[-1].value if hasattr(step, "conditions") else step)
        if words(name) and name not in ("root", "children", "attributes", "groups", "value", "entries", "view"):
            names.append(name.rpartition("/")[2] or name)
    return " ".join(names[-depth:])


def exactly(value: Any) -> Any:
    """A matcher for this value: an object would be read as one."""
    return {"equals": value} if isinstance(value, dict) else value


def field_key(path: Path) -> str:
    """A key of `where`."""
    is_plain = len(path) == 1 and isinstance(path[0], str) and not path[0].startswith("/") and path[0]
    return str(path[0]) if is_plain else pointer_text(path)


@dataclass
class FileDraft:
    """`edits` are all that matter in the file. With `strict`, order is kept and no edit is optional."""

    change: FileChange
    noise: Noise
    edits: Sequence[Edit] = ()
    strict: bool = False
    checks: list[Json] = field(default_factory=list)
    excepts: list[Any] = field(default_factory=list)
    unordered: list[str] = field(default_factory=list)
    compare: list[Json] = field(default_factory=list)
    # What is left out or left open, as a pointer and the reason.
    left_out: list[tuple[str, str]] = field(default_factory=list)
    # Comparisons, perhaps within groups, that let the file's noise differ; and the comments that are no such noise.
    lenient: list[Json] = field(default_factory=list)
    asked_lines: list[str] = field(default_factory=list)

    @property
    def prompt(self) -> Prompt:
        return self.noise.prompt

    @property
    def keeps_places(self) -> bool:
        """In a prompt about named settings, "at start" or "after 5 minutes" is no place in the file."""
        is_named = is_settings(self.change.path) and self.change.format in ("text", "xml")
        return self.strict or (self.prompt.places_things and (not is_named or self.prompt.places_lines))

    def check(self, name: str, kind: str, **fields: Any) -> None:
        check = {"id": name, "kind": kind, "file": self.change.path, **fields}
        if check not in self.checks:
            self.checks.append(check)

    def skip(self, *entries: Any) -> None:
        self.excepts += [entry for entry in dict.fromkeys(entries) if entry not in self.excepts]

    def free(self, edit: Edit, below: str = "") -> None:
        """Let the edit's place differ. A check must say what it holds."""
        steps = zip(edit.old_pointer.split("/"), edit.pointer.split("/"), strict=True)
        if any(old != new and not parse_selector(new) for old, new in steps):
            raise TangledError  # Each side's index would also free a neighbour on the other.
        self.skip(as_pattern(edit.old_pointer) + below, as_pattern(edit.pointer) + below)

    def either(self, edit: Edit, reason: str) -> None:
        """Let a place be as in the seed or as in the end."""
        both = [{"empty": True} if value is ABSENT else {"equals": value} for value in (edit.before, edit.after)]
        self.compare.append({"pointer": as_pattern(edit.old_pointer), "match": {"any_of": both}})
        self.left_out.append((edit.pointer, reason))

    def allow(self, edit: Edit, *, placed: bool = False, **fit: Any) -> None:
        """Let an array gain or lose the member; if `placed`, only at its index and if it fits."""
        pointer = as_pattern(parent_of(edit.old_pointer))
        if not placed:
            for entry in self.excepts:
                if isinstance(entry, dict) and entry.keys() == {"pointer", edit.kind} and entry["pointer"] == pointer:
                    entry[edit.kind] += 1
                    return
            self.excepts.append({"pointer": pointer, edit.kind: 1})
            return
        index, size = int(edit.path[-1]), len(self.siblings(edit))
        # An editor's own elements come first in XML, so the count is from the end.
        at = index - size if index == size - 1 or self.change.format == "xml" else index
        self.excepts.append({"pointer": pointer, edit.kind: 1, "at": at, **{k: v for k, v in fit.items() if v != {}}})

    def siblings(self, edit: Edit) -> Any:
        return value_at(self.change.before if edit.kind == "removed" else self.change.after, edit.path[:-1])

    def above(self, edit: Edit, depth: int) -> Edit:
        """The place that holds the edit, this many keys from the top."""
        old, new = edit.old_path[:depth], edit.new_path[:depth]
        was, now = ("/".join(pointer.split("/")[: depth + 1]) for pointer in (edit.old_pointer, edit.pointer))
        return Edit("changed", old, new, value_at(self.change.before, old), value_at(self.change.after, new), was, now)

    def same_as(self, name: str, pointer: str, excepts: Sequence[Any] = ()) -> None:
        self.check(name, "same_as", **({"pointer": pointer} if pointer else {}), **{"except": list(excepts)})

    def pin(self, name: str, part: Edit, excepts: Sequence[Any] = ()) -> None:
        """Compare a part with the end state's. A member's fields are freed, not itself, so that it keeps its place."""
        self.same_as(name, part.pointer, excepts)
        self.free(part, "/*" if part.new_path and isinstance(part.new_path[-1], int) else "")

    def state_value(self, edit: Edit, name: str | None = None) -> None:
        """Say what a changed, added or removed field now holds."""
        owner, old_owner = parent_of(edit.pointer), parent_of(edit.old_pointer)
        if edit.path[-2:-1] == ("attributes",):
            owner, old_owner = parent_of(owner), parent_of(old_owner)
        selector = last_step(owner)
        if edit.kind == "removed":
            self.check(slug("no", name or subject(edit.pointer)), "value_absent", pointer=edit.pointer)
        elif selector != last_step(old_owner) and selector.lstrip("[").lstrip("@") == f"{edit.path[-1]}={edit.after}]":
            self.check(slug(name or edit.after), "member_count", pointer=parent_of(owner), matching=selector, equals=1)
        else:
            self.check(slug(name or subject(edit.pointer)), "value_equals", pointer=edit.pointer, value=edit.after)

    def count_rows(self, name: str, where: Json, count: int, *, was: int, **source: Any) -> None:
        if count == 0:
            self.check(name, "row_absent", **source, where=where)
        elif (was, count) == (0, 1):
            self.check(name, "row_present", **source, where=where)
        else:
            self.check(name, "row_count", **source, where=where, equals=count)

    def new_fields(self, edit: Edit) -> dict[Path, Any]:
        """The leaves of an added value, by their path within it, less the ids and times that a run makes anew."""
        kept = {}
        for path, value in leaves(edit.after):
            if reason := self.noise.of_new(self.change, (*edit.new_path, *path)):
                self.left_out.append((edit.pointer + pointer_text(path), reason))
            else:
                kept[path] = value
        return kept

    def made_anew(self, edit: Edit, pointer: str) -> list[str]:
        """Patterns for those ids and times, within the added value at `pointer`."""
        kept = self.new_fields(edit)
        paths = [path for path, _ in leaves(edit.after) if path not in kept]
        steps = ("".join("/*" if isinstance(key, int) else as_pattern("/" + escape(key)) for key in p) for p in paths)
        return [pointer + step for step in dict.fromkeys(steps)]


def count_fitting(array: Any, fields: dict[Path, Any]) -> int:
    members = array if isinstance(array, list) else []
    return sum(all(value_at(member, path) == value for path, value in fields.items()) for member in members)


def as_where(fields: dict[Path, Any]) -> Json:
    return {field_key(path): exactly(value) for path, value in fields.items()}
