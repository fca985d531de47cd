"""The end state with some files replaced, in memory."""

import hashlib
from collections.abc import Callable, Mapping
from functools import cache

from reac.auditing.subject import Edited
from reac.auditing.trial import Content, Folder, Link
from reac.formats.documents import Document
from reac.formats.registry import LOG_SUFFIXES
from reac.runtime.failure import Fail
from reac.runtime.listing import is_clutter
from reac.states.state import Kind, State
from reac.task.model import Source, is_under


class Base:
    """The state under the overlays, which remembers what each of them would ask it again."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.kind, self.digest = cache(state.kind), cache(state.digest)


class Overlay(State):
    def __init__(self, base: Base, files: Mapping[str, Content]) -> None:
        super().__init__(base.state.folder, base.state.homes)
        self.base, self.replaced = base, files
        self._views: dict[str, Document] = {}

    def owns(self, path: str) -> bool:
        """Whether the file, or one of its logs, is not the base's."""
        return any(path + suffix in self.replaced for suffix in ("", *LOG_SUFFIXES)) or self._is_gone(path)

    def kind(self, path: str) -> Kind | None:
        content = self.replaced.get(path)
        if isinstance(content, Link):
            raise Fail("unreadable", "is behind a link out of the home")
        if content is not None:
            return "folder" if isinstance(content, Folder) else "file"
        if any(is_under(other, path) for other, held in self.replaced.items() if held is not None):
            return "folder"
        return None if self._is_gone(path) else self.base.kind(path)

    def lacks_bytes(self, path: str) -> bool:
        return path not in self.replaced and self.base.state.lacks_bytes(path)

    def data(self, path: str) -> bytes | None:
        if not self.has_file(path):
            return None
        content = self.replaced.get(path)
        if isinstance(content, Edited):
            data = content.data()
            if data is None:
                raise Fail("unreadable", "was edited as a view, and has no bytes")
            return data
        return content if isinstance(content, bytes) else self.base.state.data(path)

    def digest(self, path: str) -> str | None:
        if isinstance(self.replaced.get(path), Edited):
            return "0" * 64  # No file has this one, so equal bytes never settle a comparison.
        if not self.owns(path):
            return self.base.digest(path)
        data = self.data(path)
        return None if data is None else hashlib.sha256(data).hexdigest()

    def document(self, source: Source, *, streamed: bool = False, table: str | None = None) -> Document | None:
        if not self.owns(source.path):
            return self.base.state.document(source, streamed=streamed, table=table)
        edited = self._edited(source.path)
        if edited is not None and source.format in (edited.format, "auto"):
            return edited
        return super().document(source, streamed=streamed, table=table)

    def formats(self, path: str, version: int = 1) -> dict[str, Document]:
        if not self.owns(path):
            return self.base.state.formats(path, version)
        edited = self._edited(path)
        return super().formats(path, version) if edited is None else {edited.format: edited}

    def files(
        self, root: str = "", skip: Callable[[str], bool] = lambda path: False, *, with_clutter: bool = False
    ) -> list[str]:
        kept = {
            path for path in self.base.state.files(root, skip, with_clutter=with_clutter) if not self._is_gone(path)
        }
        for path, content in self.replaced.items():
            if content is not None and not isinstance(content, Folder) and is_under(path, root):
                kept |= {path} if self._is_listed(path, root, skip, with_clutter) else set()
        return sorted(kept)

    def _is_listed(self, path: str, root: str, skip: Callable[[str], bool], with_clutter: bool) -> bool:
        names = path.split("/")
        steps = ["/".join(names[:end]) for end in range(1, len(names) + 1)]
        stem = names[-1][: max(names[-1].rfind("-"), names[-1].rfind("."))]
        siblings = [stem] if stem and self.kind("/".join([*names[:-1], stem])) == "file" else []
        return not any(
            skip(step) or (not with_clutter and step != root and is_clutter(step, step != path, siblings))
            for step in steps
            if is_under(step, root)
        )

    def _is_gone(self, path: str) -> bool:
        return any(content is None and is_under(path, other) for other, content in self.replaced.items())

    def _edited(self, path: str) -> Document | None:
        content = self.replaced.get(path)
        if isinstance(content, Edited) and path not in self._views:
            self._views[path] = Document(content.subject.format, content.view())
        return self._views.get(path)
