"""The views of files within a file: an archive's entries, or a message's attachments."""

from __future__ import annotations

import hashlib
import io
import os
from typing import Any, Callable, Iterable, Sequence, Tuple

from reac.formats.rea.reader.detection import detect_text
from reac.formats.text.reader import text_meaning, text_view
from reac.formats.xml.reader import xml_meaning
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.reading.archive import gunzipped

# For each kind of member in a task's states: how its name ends, its format, its reader, what that takes, its
# arguments, and its meaning with the arguments of that. Any other member is read as REA would.
MemberReaders = Sequence[Tuple[Any, ...]]


class UnviewedEntry(dict):  # type: ignore[type-arg]
    """An entry whose null `view` is not a value, so that no pointer into it passes."""

    def get(self, key: str, default: Any = None) -> Any:
        if key == "view":
            raise Fail("unreadable", f"has no view of its entry {self['name']}")
        return super().get(key, default)


class EntryText(dict):  # type: ignore[type-arg]
    """A text entry's view. It may be JSON or XML that no longer parses, so no pointer past its own keys passes."""

    def get(self, key: str, default: Any = None) -> Any:
        if key not in ("lines", "line_count", "truncated"):
            raise Fail("format", "has text in that entry, which this pointer cannot go into; it may no longer parse")
        return super().get(key, default)


def read_bytes_as(data: bytes, read: Callable[..., Any], takes: str, arguments: Sequence[Any]) -> Any:
    if takes != "path":
        return read(data if takes == "bytes" else io.BytesIO(data), *arguments)
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        with open(os.path.join(folder, "member"), "wb") as file:
            file.write(data)
        home = Home(folder)
        try:
            return read(home, "member", *arguments)
        finally:
            home.close()


def member_view(name: str, data: bytes, readers: MemberReaders) -> tuple[str, Any]:
    for ending, format, read, takes, arguments, _, _ in readers:
        if ("/" + name.lower()).endswith(ending):
            unpacked: Any = gunzipped(io.BytesIO(data)) if takes == "gzip" else io.BytesIO(data)
            return format, read_bytes_as(unpacked.read(), read, takes, arguments)
    format, view = detect_text(io.BytesIO(data), name)
    return format, text_view(io.BytesIO(data)) if format == "text" else view


def member_entry(name: str, chunks: Iterable[bytes], readers: MemberReaders, is_viewed: bool = True) -> dict[str, Any]:
    """A member's name, size, digest, format and view. One that is not viewed is never held whole."""
    digest = hashlib.sha256()
    size = 0
    held = io.BytesIO()
    for chunk in chunks:
        digest.update(chunk)
        size += len(chunk)
        if is_viewed:
            held.write(chunk)
    entry = {"name": name, "size": size, "sha256": digest.hexdigest(), "format": "binary", "view": None}
    try:
        if is_viewed:
            format, view = member_view(name, held.getvalue(), readers)
            return {**entry, "format": format, "view": EntryText(view) if format == "text" else view}
    except Fail:
        pass
    return UnviewedEntry(entry)


def member_meaning(entry: Any, readers: MemberReaders) -> dict[str, Any]:
    """A member with no view is compared by its digest."""
    name, format, view = entry["name"], entry["format"], entry["view"]
    if view is None:
        return {"name": name, "sha256": entry["sha256"]}
    meanings: dict[str, Any] = {"text": (text_meaning, ()), "xml": (xml_meaning, ())}
    for _ending, known_format, *_how_to_read, meaning, arguments in readers:
        meanings[known_format] = meaning, arguments
    meaning, arguments = meanings.get(format, (None, ()))
    return {"name": name, "format": format, "view": meaning(view, *arguments) if meaning else view}
