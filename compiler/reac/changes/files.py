"""How each file differs between two states."""

import os
import posixpath
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from reac.changes.edits import Edit, edits_between
from reac.changes.parsing import ParsedFile, parse_alike
from reac.changes.undoing import undone
from reac.formats.format import Format
from reac.formats.signature import LATEST_VERSION
from reac.runtime.failure import Fail
from reac.runtime.listing import is_clutter
from reac.runtime.values import ABSENT
from reac.states.state import State

Kind = Literal[
    "created", "deleted", "moved", "copied", "edited", "resaved", "replaced", "mode", "relinked", "unreadable"
]


@dataclass(frozen=True)
class Entry:
    """What lies at a path. `link` is a link's target, as it is written. `other` is a socket, say, or a broken link."""

    kind: Literal["file", "folder", "other"]
    size: int = 0
    is_executable: bool = False
    link: str | None = None


@dataclass(frozen=True, eq=False)
class FileDiff:
    """One path that differs. `old` and `new` are its content where it has a view, read when first asked for.

    - `created`, `deleted`: it is on one side only. An empty folder counts.
    - `moved`, `copied`: it is new, with the bytes of the old side's `origin`.
    - `edited`: it has `edits`. `resaved`: it has other bytes with the same meaning.
    - `replaced`: it has other bytes, and no view that both sides share.
    - `mode`: only its executable bit differs. `relinked`: it became a link, ceased to be one, or leads elsewhere.
    - `unreadable`: it differs in a way that cannot be told.

    `old_entry` and `new_entry` show the bit and the link whatever the kind; for a moved file, the old is its origin's.
    `whole_folder` is the topmost folder that came or went with the file.
    """

    path: str
    kind: Kind
    old_entry: Entry | None
    new_entry: Entry | None
    parsed: Callable[[], Sequence[ParsedFile]] = field(default=tuple, repr=False)
    edits: tuple[Edit, ...] = field(default=(), repr=False)
    origin: str | None = None
    whole_folder: str | None = None

    @property
    def old(self) -> ParsedFile | None:
        return next(iter(self.parsed()), None) if self.kind in ("deleted", "edited", "resaved") else None

    @property
    def new(self) -> ParsedFile | None:
        return next(reversed(self.parsed()), None) if self.kind != "deleted" else None

    @property
    def format(self) -> Format | None:
        parsed = self.new or self.old
        return parsed.format if parsed else None

    @property
    def before(self) -> Any:
        return self.old.meaning if self.old else ABSENT

    @property
    def after(self) -> Any:
        return self.new.meaning if self.new else ABSENT

    @property
    def is_folder(self) -> bool:
        return all(entry.kind == "folder" for entry in (self.old_entry, self.new_entry) if entry)

    @property
    def changes_mode(self) -> bool:
        old, new = self.old_entry, self.new_entry
        return new is not None and new.is_executable != (old is not None and old.is_executable)

    def without(self, edits: Iterable[Edit]) -> Any:
        """The new meaning with these of its edits undone."""
        return undone(self.before, self.after, edits)


def diff_states(
    old: State,
    new: State,
    roots: Sequence[str] = (),
    *,
    version: int = LATEST_VERSION,
    formats: Mapping[str, str] | None = None,
    with_clutter: bool = False,
) -> list[FileDiff]:
    """Each path under `roots`, or in the home, that differs, in order. `formats` fixes how some files are read."""
    old_paths, new_paths = (_listing(state, roots or ("",), with_clutter) for state in (old, new))
    paths = sorted(old_paths | new_paths)
    origins = _origins(old, new, sorted(old_paths), sorted(new_paths - old_paths), old_paths - new_paths)
    moved = {origin for origin, is_moved in origins.values() if is_moved}
    diffs = []
    for path in paths:
        if path in origins:
            origin, is_moved = origins[path]
            entries = entry_at(old, origin), entry_at(new, path)
            diffs.append(FileDiff(path, "moved" if is_moved else "copied", *entries, origin=origin))
        elif path not in moved and (diff := diff_file(old, new, path, version, (formats or {}).get(path))):
            diffs.append(diff)
    return [_with_whole_folder(diff, old, new) for diff in diffs]


def diff_file(
    old: State, new: State, path: str, version: int = LATEST_VERSION, format: str | None = None
) -> FileDiff | None:
    """None if it is the same on both sides. Such a file is never parsed."""
    before, after = entry_at(old, path), entry_at(new, path)
    if before is None or after is None:
        return _on_one_side(old, new, path, version, format) if before or after else None
    if before.link != after.link:
        return FileDiff(path, "relinked", before, after)
    if before.kind != "file" or after.kind != "file":
        return None if before.kind == after.kind else FileDiff(path, "replaced", before, after)
    try:
        if before.size == after.size and _have_same_bytes(old, new, path):
            return None if before == after else FileDiff(path, "mode", before, after)
    except Fail:
        is_same = before == after and old.lacks_bytes(path) == new.lacks_bytes(path)
        return None if is_same else FileDiff(path, "unreadable", before, after)
    if old.lacks_bytes(path) or new.lacks_bytes(path):
        return FileDiff(path, "unreadable", before, after)
    parsed = parse_alike(path, [old, new], version, format)
    if not parsed:
        return FileDiff(path, "replaced", before, after)
    a, b = parsed
    edits = tuple(edits_between(b.format, a.meaning, b.meaning, version))
    return FileDiff(path, "edited" if edits else "resaved", before, after, lambda: parsed, edits)


def entry_at(state: State, path: str) -> Entry | None:
    try:
        kind = state.kind(path)
    except Fail:
        kind = "other"
    if kind is None:
        return None
    link = state.link_target(path)
    if kind != "file":
        return Entry("other" if link else kind, link=link)
    return Entry(kind, state.size(path), link is None and state.is_executable(path), link)


def _on_one_side(old: State, new: State, path: str, version: int, format: str | None) -> FileDiff:
    before, after = entry_at(old, path), entry_at(new, path)
    state, entry = (new, after) if after else (old, before)
    assert entry is not None
    if state.lacks_bytes(path) or (entry.kind == "other" and entry.link is None):
        return FileDiff(path, "unreadable", before, after)
    parsed = cache(lambda: parse_alike(path, [state], version, format))
    return FileDiff(path, "created" if after else "deleted", before, after, parsed)


def _have_same_bytes(old: State, new: State, path: str) -> bool:
    return old.digest(path) == new.digest(path) and old.logs(path) == new.logs(path)


def _listing(state: State, roots: Sequence[str], with_clutter: bool) -> set[str]:
    files = {path for root in roots for path in state.files(root, with_clutter=with_clutter)}
    return files | {path for root in roots for path in _empty_folders(state, root, with_clutter)}


def _empty_folders(state: State, root: str, with_clutter: bool) -> Iterator[str]:
    for folder, folders, files in os.walk(state.folder / root) if state.kind(root) == "folder" else ():
        path = os.path.relpath(folder, state.folder)
        if not folders and not files and path != ".":
            yield path
        prefix = "" if path == "." else f"{path}/"
        folders[:] = [name for name in folders if with_clutter or not is_clutter(prefix + name, True, ())]


def _origins(
    old: State, new: State, seeded: list[str], created: list[str], deleted: set[str]
) -> dict[str, tuple[str, bool]]:
    """For each new file with an old one's bytes: that one, and whether it moved. Only files of its size are read."""
    sizes = {path: _size(new, path) for path in created if entry_at(old, path) is None}
    wanted = set(sizes.values()) - {0}
    contents = {path: old.digest_if_readable(path) for path in seeded if wanted and _size(old, path) in wanted}
    known_sizes = {_size(old, path) for path in contents}
    new_contents = {path: new.digest_if_readable(path) for path, size in sizes.items() if size in known_sizes}
    origins: dict[str, tuple[str, bool]] = {}
    gone = [path for path in contents if path in deleted]
    # Of several files with the same bytes, the one of the same name moved.
    for name_of in (posixpath.basename, lambda path: ""):
        waiting: dict[tuple[str | None, str], deque[str]] = defaultdict(deque)
        for path in gone:
            waiting[contents[path], name_of(path)].append(path)
        for path, digest in new_contents.items():
            if digest and path not in origins and (queue := waiting.get((digest, name_of(path)))):
                origins[path] = queue.popleft(), True
        gone = [path for queue in waiting.values() for path in queue]
    sources = {digest: path for path, digest in reversed(contents.items()) if digest}
    copies = {path: (sources[digest], False) for path, digest in new_contents.items() if digest in sources}
    return copies | origins


def _size(state: State, path: str) -> int:
    entry = entry_at(state, path)
    return entry.size if entry and entry.link is None else 0


def _with_whole_folder(diff: FileDiff, old: State, new: State) -> FileDiff:
    if diff.kind not in ("created", "deleted", "moved", "copied"):
        return diff
    lacking = new if diff.kind == "deleted" else old
    folder, found = posixpath.dirname(diff.path), None
    while folder and entry_at(lacking, folder) is None:
        folder, found = posixpath.dirname(folder), folder
    return replace(diff, whole_folder=found)
