"""The view of a file whose format no state fixed."""

from __future__ import annotations

from typing import Any

from reac.formats.rea.reader.detection import detect_text
from reac.formats.sqlite.reader.database import SQLITE_MAGIC, sqlite_view
from reac.formats.zip.reader import zip_view
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.reading.archive import gunzipped
from reac.runtime.values import ABSENT


def detected_view(home: Home, path: str) -> Any:
    file = gunzipped(home.open(path))
    if file is None:
        return ABSENT
    magic = file.read(16)
    file.seek(0)
    if magic == SQLITE_MAGIC:
        return sqlite_view(home, path)
    if magic[:4] == b"PK\x03\x04":
        return zip_view(file)
    found, view = detect_text(file, path)
    if found == "text":
        raise Fail("format", "reads as text, which a pointer cannot go into; it may no longer parse")
    return view
