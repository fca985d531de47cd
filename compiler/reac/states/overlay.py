"""A state with some of its files replaced, which costs nothing for those that are not."""

import gzip
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from reac.formats.documents import Document
from reac.formats.registry import LOG_SUFFIXES
from reac.formats.signature import LATEST_VERSION
from reac.formats.source import AUTO, Source
from reac.runtime.failure import Fail
from reac.runtime.listing import is_clutter
from reac.states.state import Kind, State
from reac.task.model import is_under

NO_BYTES = "was edited as a view, and has no bytes"


@dataclass(frozen=True)
class Folder:
    """An empty folder."""


@dataclass(frozen=True)
class Link:
    """A symbolic link. A relative target starts from the link's folder."""

    target: str


@dataclass(frozen=True)
class File:
    """Bytes, with the executable bit as given. Plain bytes keep the bit of the file that they replace."""

    data: bytes
    is_executable: bool


@dataclass(frozen=True, eq=False)
class EditedView:
    """A file that is known by its view. That is built when it is read, so that many of a large file fit in memory."""

    source: Source
    view: Callable[[], Any]

    def data(self) -> bytes | None:
        """None if its format cannot write it."""
        format = self.source.record
        data = format.write(self.view()) if format and format.write else None
        return gzip.compress(data, 1, mtime=0) if data is not None and self.source.gzip else data


# None stands for nothing at that path.
Content = bytes | File | EditedView | Folder | Link | None


class Overlay(State):
    def __init__(self, base: State, files: Mapping[str, Content]) -> None:
        super().__init__(base.folder, base.homes)
        self.base, self.replaced = base, files
        self._views: dict[str, Document] = {}

    def kind(self, path: str) -> Kind | None:
        content = self.replaced.get(path)
        if isinstance(content, Link):
            return self.kind(self._target(path, content))
        if content is not None:
            return "folder" if isinstance(content, Folder) else "file"
        if any(held is not None and is_under(other, path) for other, held in self.replaced.items()):
            return "folder"
        return None if self._is_gone(path) else self.base.kind(path)

    def lacks_bytes(self, path: str) -> bool:
        return path not in self.replaced and self.base.lacks_bytes(path)

    def is_link(self, path: str) -> bool:
        return isinstance(self.replaced[path], Link) if path in self.replaced else self.base.is_link(path)

    def link_target(self, path: str) -> str | None:
        content = self.replaced.get(path)
        if isinstance(content, Link):
            return content.target
        return None if path in self.replaced else self.base.link_target(path)

    def data(self, path: str) -> bytes | None:
        content = self.replaced.get(path)
        if not isinstance(content, EditedView):
            return content if isinstance(content, bytes) else super().data(path)
        data = content.data()
        if data is None:
            raise Fail("unreadable", NO_BYTES)
        return data

    def length(self, path: str) -> int | None:
        if isinstance(self.replaced.get(path), EditedView):
            return len(self.data(path) or b"")
        return super().length(path)

    def digest(self, path: str) -> str | None:
        if isinstance(self.replaced.get(path), EditedView):
            return "0" * 64  # No file has this one, so equal bytes never settle a comparison.
        return super().digest(path) if self._owns(path) else self.base.digest(path)

    def logs(self, path: str) -> dict[str, bytes]:
        if not self._owns(path):
            return self.base.logs(path)
        found = {suffix: self.data(path + suffix) for suffix in LOG_SUFFIXES}
        return {suffix: data for suffix, data in found.items() if data}

    def read(self, source: Source, streamed: bool, table: str | None) -> Document | None:
        if not self._owns(source.path):
            return self.base.document(source, streamed=streamed, table=table)
        if source.record and source.record.is_about_the_file:
            # Editing a view changes nothing of the file's type, mode or line ends.
            if source.path not in self.replaced or isinstance(self.replaced[source.path], EditedView):
                return None if self._is_gone(source.path) else self.base.document(source)
            self._on_disk(source.path)
            return State(self._private_folder).document(source)
        edited = self._edited(source.path)
        if edited and source == source.as_written and source.format in (edited.format, AUTO):
            return edited
        return super().read(source, streamed, table)

    def formats(self, path: str, version: int = LATEST_VERSION) -> dict[str, Document]:
        if not self._owns(path):
            return self.base.formats(path, version)
        edited = self._edited(path)
        return {edited.format: edited} if edited else super().formats(path, version)

    def files(
        self, root: str = "", skip: Callable[[str], bool] = lambda path: False, *, with_clutter: bool = False
    ) -> list[str]:
        listed = {path for path in self.base.files(root, skip, with_clutter=with_clutter) if not self._is_gone(path)}
        for path, content in self.replaced.items():
            is_file = content is not None and not isinstance(content, Folder)
            if is_file and is_under(path, root) and self._is_listed(path, root, skip, with_clutter):
                listed.add(path)
        return sorted(listed)

    def _place(self, path: str) -> Path:
        content = self.replaced.get(path)
        if isinstance(content, Link):
            return self._place(self._target(path, content))
        return self._on_disk(path)

    def _on_disk(self, path: str) -> Path:
        """What is asked of a replaced file itself, such as its size or mode, is asked of a real one."""
        if path not in self.replaced:
            return self.base._place(path)
        place = self._private_folder / os.fsdecode(path.encode(errors="surrogateescape"))
        content = self.replaced.get(path)
        if content is not None and not os.path.lexists(place):
            # Without a writer, the file that it was edited from stands in.
            written = (content.data() or self.base.data(path) or b"") if isinstance(content, EditedView) else content
            write_content(place, written, like=self.base._place(path))
        return place

    @cached_property
    def _private_folder(self) -> Path:
        folder = Path(tempfile.mkdtemp(prefix="reac-"))
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return folder

    def _owns(self, path: str) -> bool:
        """Whether the file, or one of its logs, is not the base's."""
        return any(path + suffix in self.replaced for suffix in ("", *LOG_SUFFIXES)) or self._is_gone(path)

    def _is_gone(self, path: str) -> bool:
        return any(content is None and is_under(path, other) for other, content in self.replaced.items())

    def _target(self, path: str, link: Link) -> str:
        target = os.path.normpath(os.path.join(os.path.dirname(path), link.target))
        if os.path.isabs(target) or target.startswith("..") or isinstance(self.replaced.get(target), Link):
            raise Fail("unreadable", "is behind a link out of the home")
        return target

    def _is_listed(self, path: str, root: str, skip: Callable[[str], bool], with_clutter: bool) -> bool:
        names = path.split("/")
        steps = ["/".join(names[:end]) for end in range(1, len(names) + 1)]
        # A backup or a log is clutter only beside the file that it is named after.
        stem = names[-1][: max(names[-1].rfind("-"), names[-1].rfind("."))]
        siblings = [stem] if stem and self.is_regular("/".join([*names[:-1], stem])) else []
        for step in steps:
            is_left_out = skip(step) or (not with_clutter and step != root and is_clutter(step, step != path, siblings))
            if is_left_out and is_under(step, root):
                return False
        return True

    def _edited(self, path: str) -> Document | None:
        content = self.replaced.get(path)
        if isinstance(content, EditedView) and path not in self._views:
            self._views[path] = Document(content.source.format or AUTO, content.view())
        return self._views.get(path)


def write_content(place: Path, content: bytes | File | Folder | Link, like: Path) -> None:
    """`like` is the file that it replaces, if there is one."""
    place.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Link):
        place.symlink_to(content.target)
    elif isinstance(content, Folder):
        place.mkdir()
    else:
        was_executable = like.is_file() and bool(like.stat().st_mode & 0o100)
        file = content if isinstance(content, File) else File(content, was_executable)
        place.write_bytes(file.data)
        place.chmod(0o755 if file.is_executable else 0o644)
