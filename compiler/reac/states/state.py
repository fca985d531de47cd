"""A state: the files of a home, in a folder that is only ever read."""

import hashlib
import io
import os
import stat
from collections.abc import Callable, Container, Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from reac.errors import ReacError
from reac.formats.detection import SNIFFED_BYTES, may_have_view, readable_formats
from reac.formats.documents import Document, as_asked, read_document
from reac.formats.registry import LOG_SUFFIXES
from reac.formats.signature import LATEST_VERSION
from reac.formats.source import AUTO, Source
from reac.formats.sqlite.reader.database import SQLITE_MAGIC
from reac.runtime.added import added_file
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.limits import DEPTH_LIMIT, LISTING_LIMIT, STREAM_LIMIT
from reac.runtime.listing import is_clutter, is_plain_file
from reac.runtime.values import ABSENT

Kind = Literal["file", "folder", "other"]
_KINDS: dict[int, Kind] = {stat.S_IFREG: "file", stat.S_IFDIR: "folder"}
_Read = TypeVar("_Read")


class _Listed(NamedTuple):
    """An entry of a folder. A link to a folder is no folder."""

    path: str
    is_folder: bool
    is_clutter: bool


class State:
    """Methods raise Fail for what a check fails on. `homes` are absolute paths that stand for this home."""

    has_modes = True

    def __init__(self, folder: Path, homes: tuple[str, ...] = ()) -> None:
        if not folder.is_dir():
            cause = "not a folder" if folder.exists() else "no such folder"
            raise ReacError(f"{folder}: {cause}; give the home that holds the files")
        self.folder = folder.resolve()
        self.homes = homes or tuple(dict.fromkeys([str(self.folder), os.path.abspath(folder)]))
        self._documents: dict[object, Document | Fail | None] = {}
        self._listings: dict[str, dict[str, _Listed]] = {}
        # The regular files that a listing has shown, with their status.
        self._listed_files: dict[str, os.stat_result] = {}
        self._heads: dict[str, bytes | None] = {}
        self._digests: dict[str, str | None] = {}
        self._formats: dict[tuple[str, int], dict[str, Document]] = {}

    def kind(self, path: str) -> Kind | None:
        if path in self._listed_files:
            return "file"
        place = str(self.folder)
        mode = stat.S_IFDIR
        try:
            for name in filter(None, path.split("/")):
                place = os.path.join(place, os.fsdecode(name.encode(errors="surrogateescape")))
                try:
                    mode = os.lstat(place).st_mode
                except (FileNotFoundError, NotADirectoryError):
                    return None
                if stat.S_ISLNK(mode):
                    if not Path(os.path.realpath(place, strict=True)).is_relative_to(self.folder):
                        raise Fail("unreadable", "is behind a link out of the home")
                    mode = os.stat(place).st_mode
        except OSError:
            raise Fail("unreadable", "is behind a broken link or a closed folder") from None
        return _KINDS.get(stat.S_IFMT(mode), "other")

    def has_file(self, path: str) -> bool:
        kind = self.kind(path)
        if kind not in (None, "file"):
            raise Fail("unreadable", "is not a regular file")
        return kind is not None

    def is_regular(self, path: str) -> bool:
        """As `has_file`, with False where that fails."""
        try:
            return self.has_file(path)
        except Fail:
            return False

    def lacks_bytes(self, path: str) -> bool:
        """Whether an app served only a view of the file."""
        return False

    def is_link(self, path: str) -> bool:
        return path not in self._listed_files and os.path.islink(self._place(path))

    def link_target(self, path: str) -> str | None:
        """As it is written. None if the path is no link."""
        return os.readlink(self._place(path)) if self.is_link(path) else None

    def size(self, path: str) -> int:
        """Of a regular file that is there."""
        return self._status(path).st_size

    def permissions(self, path: str) -> int:
        """Of a regular file or a folder that is there."""
        return stat.S_IMODE(self._status(path).st_mode)

    def is_executable(self, path: str) -> bool:
        """Of a regular file that is there."""
        return bool(self.permissions(path) & stat.S_IXUSR)

    def _status(self, path: str) -> os.stat_result:
        return self._listed_files.get(path) or os.stat(self._place(path))

    def data(self, path: str) -> bytes | None:
        return self._read(path, lambda file: file.read())

    def length(self, path: str) -> int | None:
        """Of the file's `data`, which is not read."""
        return self._read(path, lambda file: file.seek(0, os.SEEK_END))

    def digest(self, path: str) -> str | None:
        if path not in self._digests:
            self._digests[path] = self._read(path, lambda file: self._digest_of(path, file))
        return self._digests[path]

    def _digest_of(self, path: str, file: io.BufferedReader) -> str:
        start = file.read(1 << 16)
        self._heads[path] = start[: len(SQLITE_MAGIC)]
        digest = hashlib.sha256(start)
        while block := file.read(1 << 20):
            digest.update(block)
        return digest.hexdigest()

    def digest_if_readable(self, path: str) -> str | None:
        try:
            return self.digest(path)
        except Fail:
            return None

    def _read(self, path: str, read: Callable[[io.BufferedReader], _Read]) -> _Read | None:
        if not self.has_file(path):
            return None
        if self.lacks_bytes(path):
            raise Fail("unreadable", "was served without its bytes")
        try:
            if self.size(path) > STREAM_LIMIT:
                raise Fail("limit", "is over the limit of 2 GiB")
            with open(self._name(path), "rb") as file:
                return read(file)
        except OSError:
            raise Fail("unreadable", "cannot be opened") from None

    def is_database(self, path: str) -> bool:
        if path not in self._heads:
            self._heads[path] = self._read(path, lambda file: file.read(len(SQLITE_MAGIC)))
        return self._heads[path] == SQLITE_MAGIC

    def logs(self, path: str) -> dict[str, bytes]:
        """A database's logs, which lie beside the file that a link leads to."""
        folder, _, name = path.rpartition("/")
        if path in self._listed_files and not any(name + suffix in self._listings[folder] for suffix in LOG_SUFFIXES):
            return {}
        real = Path(os.path.realpath(self._place(path))).relative_to(self.folder).as_posix()
        found = {suffix: self.data(real + suffix) for suffix in LOG_SUFFIXES}
        return {suffix: data for suffix, data in found.items() if data}

    def document(self, source: Source, *, streamed: bool = False, table: str | None = None) -> Document | None:
        """The file's view, or None if it is absent. Of a database, only `table` if one is named."""
        key = source, streamed, table
        if key not in self._documents:
            try:
                self._documents[key] = self.read(source, streamed, table)
            except Fail as failure:
                self._documents[key] = failure
        document = self._documents[key]
        if isinstance(document, Fail):
            raise document
        return document

    def read(self, source: Source, streamed: bool, table: str | None) -> Document | None:
        if source != source.as_written:
            whole = self.document(source.as_written, streamed=streamed, table=table)
            return as_asked(whole, source) if whole else None
        if source.record and source.record.is_about_the_file:
            with closing(Home(self.folder)) as home:
                home.has_modes = self.has_modes
                view = source.reader(home, source.path)
            return None if view is ABSENT else Document(source.record.name, view)
        if known := self._already_read(source):
            return known
        data = self.data(source.path)
        if data is None:
            return None
        may_have_logs = source.format == AUTO or bool(source.record and source.record.signature.logs)
        logs = self._logs_of(source.path, data) if may_have_logs else {}
        return read_document(data, source, logs, streamed=streamed, table=table)

    def _already_read(self, source: Source) -> Document | None:
        """A binary format with no arguments has one view however it is asked for, and is among the slowest to read."""
        if source.record is None or source.record.is_text or source.record.members or source.arguments:
            return None
        return self._formats.get((source.path, source.version), {}).get(source.record.name)

    def formats(self, path: str, version: int = LATEST_VERSION) -> dict[str, Document]:
        """The views that the file has, the one that says most first. Empty if it is absent or has none."""
        if (path, version) not in self._formats:
            try:
                data = self.data(path) if self._may_have_view(path, version) else None
                found = {} if data is None else readable_formats(data, path, self._logs_of(path, data), version)
            except Fail:
                found = {}
            self._formats[path, version] = found
        return self._formats[path, version]

    def _may_have_view(self, path: str, version: int) -> bool:
        head = self._read(path, lambda file: file.read(SNIFFED_BYTES))
        return head is not None and may_have_view(path, self.size(path), head, version)

    def files(
        self, root: str = "", skip: Callable[[str], bool] = lambda path: False, *, with_clutter: bool = False
    ) -> list[str]:
        """Everything but folders at or under `root`, sorted."""
        kind = self.kind(root)
        if kind is None or (root and skip(root)):
            return []
        return sorted(self._walk(root, skip, with_clutter)) if kind == "folder" else [root]

    def files_beside(self, path: str) -> list[str]:
        """Those of its folder, and none that lie deeper."""
        return self.files(path.rpartition("/")[0], lambda other: other.count("/") > path.count("/"))

    def added_file(self, pattern: str, known: Container[str]) -> str | None:
        """The one file that a path with `[added]` names, given the seed's."""
        return added_file(self.files_beside(pattern), pattern, known)

    def _walk(self, root: str, skip: Callable[[str], bool], with_clutter: bool) -> Iterator[str]:
        folders, seen = [root], 0
        for folder in folders:
            entries = self._listing(folder).values()
            seen += len(entries)
            if entries and (seen > LISTING_LIMIT or folder.count("/") >= DEPTH_LIMIT):
                raise Fail("limit", "is over the limit of 200,000 files or 200 levels")
            for entry in entries:
                if (entry.is_clutter and not with_clutter) or skip(entry.path):
                    continue
                if entry.is_folder:
                    folders.append(entry.path)
                else:
                    yield entry.path

    def _listing(self, folder: str) -> dict[str, _Listed]:
        """A folder's entries, by name. A state is only ever read, so once will do."""
        if folder not in self._listings:
            self._listings[folder] = self._scan(folder)
        return self._listings[folder]

    def _scan(self, folder: str) -> dict[str, _Listed]:
        try:
            with os.scandir(os.fsencode(self._name(folder))) as scan:
                entries = {entry.name.decode(errors="surrogateescape"): entry for entry in scan}
        except OSError:
            raise Fail("unreadable", f"holds a folder that cannot be listed: {folder}") from None
        file_names = {name for name, entry in entries.items() if not entry.is_dir(follow_symlinks=False)}
        listing = {}
        for name, entry in entries.items():
            path = f"{folder}/{name}" if folder else name
            is_folder = name not in file_names
            listing[name] = _Listed(path, is_folder, is_clutter(path, is_folder, file_names))
            if is_plain_file(entry):
                self._listed_files[path] = entry.stat(follow_symlinks=False)
        return listing

    def _name(self, path: str) -> str | Path:
        """As `_place`, but sooner for a file that is known."""
        return f"{self.folder}/{path}" if path in self._listed_files and path.isascii() else self._place(path)

    def _logs_of(self, path: str, data: bytes) -> dict[str, bytes]:
        return self.logs(path) if data.startswith(SQLITE_MAGIC) else {}

    def _place(self, path: str) -> Path:
        return self.folder / os.fsdecode(path.encode(errors="surrogateescape"))
