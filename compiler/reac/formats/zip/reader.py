"""Zip archives, and the document inside a gzip file."""

from __future__ import annotations

import hashlib
import io
from typing import Any, BinaryIO

from reac.formats.rea.reader.detection import detect_text
from reac.runtime.failure import Fail
from reac.runtime.home import whole_file
from reac.runtime.limits import FILE_LIMIT
from reac.runtime.reading.archive import Archive, gunzip_chunks, join_chunks
from reac.runtime.reading.text import text_view


def gunzipped(file: BinaryIO | None) -> BinaryIO | None:
    if file is None:
        return None
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    return io.BytesIO(join_chunks(gunzip_chunks(whole_file(file)))) if is_packed else file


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


def zip_entry(archive: Archive, name: str, is_viewed: bool) -> dict[str, Any]:
    digest = hashlib.sha256()
    file = io.BytesIO()
    for chunk in archive.chunks(name):
        digest.update(chunk)
        if is_viewed:
            file.write(chunk)
    entry = {"name": name, "size": archive.sizes[name], "sha256": digest.hexdigest(), "format": "binary", "view": None}
    try:
        if is_viewed:
            file.seek(0)
            found, view = detect_text(file, name)
            file.seek(0)
            return {**entry, "format": found, "view": EntryText(text_view(file)) if found == "text" else view}
    except Fail:
        pass
    return UnviewedEntry(entry)


def zip_view(file: BinaryIO) -> dict[str, Any]:
    data = whole_file(file)
    if data[:2] != b"PK":
        raise Fail("unreadable", "is not a zip archive")
    archive = Archive(data)
    entries = []
    room = FILE_LIMIT
    for name, size in archive.sizes.items():
        entries.append(zip_entry(archive, name, size <= room))
        if not isinstance(entries[-1], UnviewedEntry):
            room -= size
    return {"entries": entries, "entry_count": len(entries), "truncated": False}
