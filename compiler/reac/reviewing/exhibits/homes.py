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
    seed, ours, end = _listed(noise, noise.seed), _listed(noise, home), _listed(noise, noise.end or noise.seed)
    differing = {difference.file for difference in differences}
    faults = {each.file: each.description for each in differences if each.kind == "unreadable"}
    paths = sorted(
        _changed_paths(seed, ours, end), key=lambda path: (path not in differing, path.startswith("."), path)
    )
    files: list[FileExhibit] = []
    opened = 0
    for path in paths[:FILES_LISTED]:
        our_fate, end_fate = _fate(path, seed.listing, ours.listing), _fate(path, seed.listing, end.listing)
        rows = None
        if opened < FILES_OPENED and {our_fate, end_fate} & {"edited", "created"}:
            rows = _rows(noise, path, seed, ours, end)
            opened += bool(rows)
        is_only_noise = rows == [] and path not in differing and {our_fate, end_fate} <= {"edited", "left alone"}
        if not is_only_noise:
            files.append(FileExhibit(path, path in differing, (faults.get(path, our_fate), end_fate), rows or []))
    return Exhibits(files, len(paths[FILES_LISTED:]))


def _listed(noise: Noise, state: State | None) -> _Home:
    return _Home(state, noise.listing_of(state) if state else {})


def _changed_paths(seed: _Home, *homes: _Home) -> set[str]:
    """A folder that was filled or emptied is left out, since its files are listed."""
    changed = {path for home in homes for path, _ in home.listing.items() ^ seed.listing.items()}
    return changed - {os.path.dirname(path) for path in changed}


def _fate(path: str, seed: Listing, home: Listing) -> str:
    before, after = seed.get(path), home.get(path)
    if before == after:
        return "left alone" if after else "not created"
    if after is None:
        destination = _twin(before, home, but_not=seed)
        return f"moved to {destination}" if destination else "deleted"
    if after.kind != "file":
        kinds = {"link": f"a link to {os.fsdecode(after.content)}", "folder": "an empty folder"}
        return kinds.get(after.kind, "cannot be read")
    if before is None:
        if origin := _twin(after, seed, but_not=home):
            return f"moved from {origin}"
        origin = _twin(after, seed)
        return f"copied from {origin}" if origin else "created"
    if before.content == after.content:
        return "made executable" if after.is_executable else "no longer executable"
    return "edited"


def _twin(item: Item | None, listing: Listing, but_not: Container[str] = ()) -> str | None:
    """The path of a file with the same bytes."""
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
    left, right = _picture(path, ours), _picture(path, end)
    inset = None if before in (left, right) else before
    left_panel = Panel("", Picture(left, inset)) if left else None
    right_panel = Panel("", Picture(right, inset)) if right else None
    return [(left_panel, right_panel), *rows]


def _picture(path: str, home: _Home) -> str | None:
    with suppress(Fail):
        return next((picture_address(path, state.data(path) or b"") for state in home.holding(path)), None)
    return None
