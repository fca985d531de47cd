"""How a home differs from the end state, noise aside."""

import hashlib
import os
import re
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from reac.changes.edits import Edit, edits_between
from reac.changes.parsing import ParsedFile, parse, parse_alike
from reac.changes.sites import Site
from reac.formats.shape import Role
from reac.formats.signature import LATEST_VERSION
from reac.reference.places import leaves
from reac.reviewing.listing import Item, Listing, list_home
from reac.reviewing.noise import Noise
from reac.reviewing.sieve import Sieve, key_of, spelled
from reac.runtime.failure import Fail
from reac.runtime.values import as_number, shown
from reac.states.state import State

DIFFERENCES_KEPT = 50

_FILES_KEPT_PARSED = 64
_NOUNS = {"file": "a file", "link": "a link", "folder": "an empty folder", "unreadable": "something unreadable"}
# A file that is missing or unreadable is as far from right as its content is long.
_BYTES_TO_A_VALUE = 20

Kind = Literal["extra", "missing", "changed", "reordered", "unreadable"]


@dataclass(frozen=True)
class Difference:
    """One way in which a home is not as the end state. `pointer` is None if it is about the whole file."""

    file: str
    pointer: str | None
    kind: Kind
    description: str

    def __str__(self) -> str:
        return " ".join(filter(None, (self.file, self.pointer, self.description)))


@dataclass(frozen=True)
class Finding:
    """How one file differs. Two that differ in the same way have the same `digest`.

    `differences` are the first of `count`, and `weight` counts the values that they touch.
    """

    digest: bytes
    path: str = field(compare=False)
    differences: tuple[Difference, ...] = field(compare=False)
    count: int = field(compare=False)
    weight: int = field(compare=False)


@dataclass(frozen=True)
class _Point:
    """A difference. Two rollouts that differ in the same way have points with the same `mark`.

    Points with the same `choice` count once towards the distance from the end state.
    """

    difference: Difference
    mark: str
    weight: int = 1
    choice: Hashable = None


class Comparer:
    """Compares homes with `base`. The finding on a file's bytes is kept in `database`, so they are parsed once."""

    def __init__(self, base: State | None, noise: Noise, database: sqlite3.Connection) -> None:
        self._base, self._noise, self._database = base, noise, database
        self._listing = noise.listing_of(base) if base else {}
        self._paths = {item: path for path, item in self._listing.items() if item.kind == "file"}
        self._findings: dict[bytes, Finding] = {}
        self._parsed_base = lru_cache(_FILES_KEPT_PARSED)(self._parse_base)
        database.execute("CREATE TABLE findings (file PRIMARY KEY, digest) WITHOUT ROWID")

    def compare(self, home: bytes, listing: Listing | None = None) -> frozenset[Finding]:
        listing = list_home(home, self._noise.ignores) if listing is None else listing
        differing = {path for path, _ in listing.items() ^ self._listing.items()}
        state = cache(lambda: State(Path(os.fsdecode(home))))
        findings = []
        for path in differing:
            if _is_filled_in(path, listing, self._listing) or _is_filled_in(path, self._listing, listing):
                continue
            if digest := self._digest_of(path, listing.get(path), state):
                findings.append(self._findings[digest])
        return frozenset(findings)

    def _digest_of(self, path: str, item: Item | None, state: Callable[[], State]) -> bytes | None:
        """That of the finding on this file. None if it differs only in noise."""
        key = hashlib.sha256(repr((path, item)).encode()).digest()
        digest: bytes | None
        if row := self._database.execute("SELECT digest FROM findings WHERE file = ?", (key,)).fetchone():
            (digest,) = row
        else:
            digest = self._keep(path, list(self._points(path, item, state())))
            self._database.execute("INSERT INTO findings VALUES (?, ?)", (key, digest))
        return digest

    def _keep(self, path: str, points: list[_Point]) -> bytes | None:
        if not points:
            return None
        # Where the task takes any name, those that differ only in a number or a date are alike.
        is_name_free = path not in self._listing and self._noise.leaves_name_free(path)
        name = re.sub(r"\d+", "0", path) if is_name_free else path
        marks = sorted(point.mark for point in points)
        digest = hashlib.sha256(repr((name, marks)).encode()).digest()
        if digest not in self._findings:
            differences = tuple(point.difference for point in points[:DIFFERENCES_KEPT])
            weights = {point.choice or point.mark: point.weight for point in points}
            self._findings[digest] = Finding(digest, path, differences, len(points), sum(weights.values()))
        return digest

    def _points(self, path: str, found: Item | None, state: State) -> Iterator[_Point]:
        wanted = self._listing.get(path)
        if found is None:
            yield _Point(Difference(path, None, "missing", "is missing"), "missing", self._weight_of(path))
        elif wanted is None:
            yield self._extra(path, found, state)
        elif found.kind != "file" or wanted.kind != "file":
            difference = Difference(path, None, "changed", f"is {_described(found)}, not {_described(wanted)}")
            yield _Point(difference, repr(found), self._weight_of(path))
        else:
            if found.is_executable != wanted.is_executable:
                description = "is executable" if found.is_executable else "is not executable"
                yield _Point(Difference(path, None, "changed", description), "mode")
            if found.content != wanted.content:
                yield from self._edited(path, found, state)

    def _extra(self, path: str, found: Item, state: State) -> _Point:
        twin = self._paths.get(found)
        description = f"is extra, with the bytes of {twin}" if twin else f"is extra: {_described(found)}"
        mark = repr(found)
        if found.kind == "file" and (parsed := parse_alike(path, [state], LATEST_VERSION)):
            (file,) = parsed
            sieve = Sieve(self._noise.in_file(path), None, file.meaning)
            content = sieve.whole(Site.top(file.format, None), file.meaning)
            mark = spelled([found.is_executable, spelled(content)])
        return _Point(Difference(path, None, "extra", description), mark)

    def _edited(self, path: str, found: Item, state: State) -> Iterator[_Point]:
        wanted = self._parsed_base(path)
        if wanted is None:
            yield _Point(Difference(path, None, "changed", "has other bytes"), repr(found.content))
            return
        try:
            meaning = parse(state, wanted.source).meaning
        except Fail as failure:
            yield _Point(Difference(path, None, "unreadable", failure.description), "unreadable", self._weight_of(path))
            return
        if edits := list(edits_between(wanted.format, wanted.meaning, meaning)):
            sifted = Sieve(self._noise.in_file(path), wanted.meaning, meaning).sift(edits)
            yield from (_edit_point(path, edit, value) for edit, value in sifted.items())

    def _parse_base(self, path: str) -> ParsedFile | None:
        """The seed has a say in how the file is read, as it has for a verifier."""
        assert self._base is not None
        seed, format = self._noise.seed, self._noise.format_of(path)
        both = [seed, self._base] if seed and seed.is_regular(path) else [self._base]
        parsed = parse_alike(path, both, LATEST_VERSION, format) or parse_alike(path, [self._base], LATEST_VERSION)
        return parsed[-1] if parsed else None

    def _weight_of(self, path: str) -> int:
        assert self._base is not None
        if self._listing[path].kind != "file":
            return 1
        return 1 + self._base.size(path) // _BYTES_TO_A_VALUE


def _is_filled_in(path: str, listing: Listing, other: Listing) -> bool:
    """Whether a folder that is empty in `listing` has files in `other`. Those files are then the difference."""
    is_empty_folder = path in listing and listing[path].kind == "folder"
    return is_empty_folder and any(each.startswith(f"{path}/") for each in other)


def _described(item: Item) -> str:
    return f"a link to {os.fsdecode(item.content)}" if item.kind == "link" else _NOUNS[item.kind]


def _edit_point(path: str, edit: Edit, value: Any) -> _Point:
    """Places are marked as the end state has them, which is the same for every rollout."""
    place: Iterable[object] = edit.old_path
    if edit.kind == "added":
        place = (*edit.old_path, key_of(edit))
    mark = repr((edit.kind, place, "" if edit.kind == "removed" else spelled(value)))
    weight = len(edit.moved) if edit.kind == "reordered" else sum(1 for _ in leaves(value))
    return _Point(_difference_of(path, edit), mark, weight, _choice_of(edit))


def _choice_of(edit: Edit) -> Hashable:
    """What edits share if they come of one decision: one look, one formula filled down, or a way to spell values."""
    if edit.site.is_look:
        return edit.path[-1], spelled(edit.after)
    if edit.kind != "changed" or isinstance(edit.after, dict | list):
        return None
    if edit.site.role is Role.FORMULA:
        return Role.FORMULA, re.sub(r"(?<=[A-Z$])\d+", "", str(edit.after))
    return "spelling" if _plain(edit.before) == _plain(edit.after) else None


def _plain(value: Any) -> object:
    number = as_number(value)
    return " ".join(str(value).casefold().split()) if number is None else number


def _difference_of(path: str, edit: Edit) -> Difference:
    """From an edit that leads from the end state to the home."""
    pointer = edit.pointer or "/"
    if edit.kind == "reordered":
        return Difference(path, pointer, "reordered", f"has {len(edit.moved)} of {len(edit.after)} in another order")
    if edit.kind == "added":
        return Difference(path, pointer, "extra", f"is extra: {shown(edit.after)}")
    if edit.kind == "removed":
        return Difference(path, pointer, "missing", f"is missing: {shown(edit.before)}")
    if edit.site.role is Role.DIGEST:
        return Difference(path, pointer, "changed", f"differs: other {edit.place.noun or 'content'}")
    return Difference(path, pointer, "changed", f"is {shown(edit.after)}, not {shown(edit.before)}")
