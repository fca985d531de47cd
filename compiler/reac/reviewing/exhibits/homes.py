"""The files that a rollout or the end state changed."""

import os
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass

from reac.changes.parsing import ParsedFile, parse, parse_alike
from reac.formats.signature import LATEST_VERSION
from reac.reviewing.comparing import Difference
from reac.reviewing.exhibits.pictures import is_picture, picture_address
from reac.reviewing.exhibits.sides import Panel, Picture, Row, rows_of
from reac.reviewing.listing import Item, Listing
from reac.reviewing.noise import Noise
from reac.runtime.failure import Fail
from reac.states.state import State

FILES_OPENED = 10
FILES_LISTED = 100


@dataclass(frozen=True)
class FileExhibit:
    """`fates` say in a word or two what the rollout did to the file, and what the end state did."""

    path: str
    differs: bool
    fates: tuple[str, str]
    rows: list[Row]


@dataclass(frozen=True)
class Exhibits:
    files: list[FileExhibit]
    hidden: int


@dataclass(frozen=True)
class _Home:
    state: State | None
    listing: Listing

    def holding(self, path: str) -> list[State]:
        """Its state, if that has a regular file there."""
        item = self.listing.get(path)
        return [self.state] if self.state and item and item.kind == "file" else []


def exhibits(noise: Noise, home: State, differences: Sequence[Difference]) -> Exhibits:
    """The files that have `differences` from the end state come first."""
    differing = {difference.file for difference in differences}
    faults = {each.file: each.description for each in differences if each.kind == "unreadable"}
    seed, ours, end = (
        _Home(state, noise.listing_of(state) if state else {}) for state in (noise.seed, home, noise.end or noise.seed)
    )
    changed = {path for side in (ours, end) for path, _ in side.listing.items() ^ seed.listing.items()}
    filled = {os.path.dirname(path) for path in changed}
    paths = sorted(changed - filled, key=lambda path: (path not in differing, path.startswith("."), path))
    files: list[FileExhibit] = []
    for path in paths[:FILES_LISTED]:
        fates = _fate(path, seed.listing, ours.listing), _fate(path, seed.listing, end.listing)
        is_opened = sum(bool(file.rows) for file in files) < FILES_OPENED
        rows = _rows(noise, path, seed, ours, end) if is_opened and {"edited", "created"} & set(fates) else None
        is_only_noise = rows == [] and path not in differing and set(fates) <= {"edited", "left alone"}
        if not is_only_noise:
            fates = faults.get(path, fates[0]), fates[1]
            files.append(FileExhibit(path, path in differing, fates, rows or []))
    return Exhibits(files, len(paths[FILES_LISTED:]))


def _fate(path: str, seed: Listing, home: Listing) -> str:
    before, after = seed.get(path), home.get(path)
    if before == after:
        return "left alone" if after else "not created"
    if after is None:
        return f"moved to {twin}" if (twin := _twin(before, home, seed)) else "deleted"
    if after.kind != "file":
        kinds = {"link": f"a link to {os.fsdecode(after.content)}", "folder": "an empty folder"}
        return kinds.get(after.kind, "cannot be read")
    if before is None:
        if twin := _twin(after, seed, home):
            return f"moved from {twin}"
        return f"copied from {twin}" if (twin := _twin(after, seed, {})) else "created"
    if before.content == after.content:
        return "made executable" if after.is_executable else "no longer executable"
    return "edited"


def _twin(item: Item | None, listing: Listing, but_not: Container[str]) -> str | None:
    return next((path for path, other in listing.items() if other == item and path not in but_not), None)


def _rows(noise: Noise, path: str, seed: _Home, ours: _Home, end: _Home) -> list[Row] | None:
    """None if the file has no view."""
    trusted = [*seed.holding(path), *end.holding(path)]
    parsed = parse_alike(path, trusted or ours.holding(path), LATEST_VERSION, noise.format_of(path))
    if not parsed:
        return None

    def view_in(home: _Home) -> ParsedFile | None:
        with suppress(Fail):
            return next((parse(state, parsed[0].source) for state in home.holding(path)), None)
        return None

    rows = rows_of(noise.in_file(path), view_in(seed), view_in(ours), view_in(end))
    if not is_picture(path, parsed[0].format):
        return rows
    before = _picture(path, seed)
    left, right = (_picture(path, home) for home in (ours, end))
    inset = None if before in (left, right) else before
    panels = [Panel("", Picture(each, inset)) if each else None for each in (left, right)]
    return [(panels[0], panels[1]), *rows]


def _picture(path: str, home: _Home) -> str | None:
    with suppress(Fail):
        return next((picture_address(path, state.data(path) or b"") for state in home.holding(path)), None)
    return None
