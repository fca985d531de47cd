"""A state that came as bytes and views: from a `data/get` reply, or from a capture."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reac.errors import ReacError
from reac.formats.documents import Document, read_document
from reac.formats.rea.reader.served_views import adopted
from reac.runtime.failure import Fail
from reac.runtime.serving.reply import reply_contents
from reac.states.state import State
from reac.task.model import Source


class ServedState(State):
    """The files lie in a private folder, where one that has only a view is empty."""

    has_modes = False

    def __init__(self, files: Mapping[str, bytes], views: Mapping[str, Any], homes: tuple[str, ...] = ()) -> None:
        super().__init__(Path(tempfile.mkdtemp(prefix="reac-")), homes)
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        self.views = {path: entry for path, entry in views.items() if path not in files}
        for path in [*files, *self.views]:
            if {"", ".", ".."} & set(path.split("/")):
                raise ReacError(f"the path {path} is not under the home")
            place = self.folder / os.fsdecode(path.encode(errors="surrogateescape"))
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(files.get(path, b""))

    @classmethod
    def from_reply(cls, reply: Any) -> "ServedState":
        """From a `data/get` reply, or just its `state` map."""
        try:
            return cls(*reply_contents(reply))
        except (AttributeError, TypeError, ValueError) as error:
            raise ReacError(f"not a data/get reply or a state map: {error}") from None

    def lacks_bytes(self, path: str) -> bool:
        return path in self.views

    def read(self, source: Source, streamed: bool, table: str | None) -> Document | None:
        entry = self.views.get(source.path)
        if entry is None or source != source.as_written:
            return super().read(source, streamed, table)
        served = entry["format"]
        if entry.get("error") or served in (None, "binary"):
            raise Fail("unreadable", f"was served without a view: {entry.get('error') or 'it is binary'}")
        format = source.record
        if format is None or source.served_as == served:
            return Document(served, adopted(entry), entry)
        if served != "text" or not format.is_served_as_text:
            raise Fail("format", f"was served as {served}, which this check cannot read")
        if entry.get("truncated") or entry["view"].get("truncated"):
            raise Fail("truncated", "was served as a truncated view, which cannot decide this check")
        text = "".join(line + "\n" for line in entry["view"]["lines"])
        return read_document(text.encode(errors="surrogatepass"), source, streamed=streamed)
