"""A file's view, from its bytes."""

import codecs
import io
import tempfile
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from reac.formats.rea.reader.detection import detect_text
from reac.formats.rea.reader.view_digests import view_digest
from reac.formats.source import AUTO, Source
from reac.formats.sqlite.reader.database import SQLITE_MAGIC
from reac.runtime.added import with_added_named
from reac.runtime.failure import Fail
from reac.runtime.home import Home, whole_file
from reac.runtime.reading import archive

GZIP_MAGIC, ZIP_MAGIC = b"\x1f\x8b", b"PK\x03\x04"


@dataclass(frozen=True)
class Document:
    """A file's view. `served` is its entry in a `data/get` reply, where the view is REA's and may be truncated."""

    format: str
    view: Any
    served: Mapping[str, Any] | None = None
    # What was slow to work out from the view, for whoever asks again.
    derived: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)


def gunzipped(data: bytes) -> bytes:
    if not data.startswith(GZIP_MAGIC):
        return data
    return archive.join_chunks(archive.gunzip_chunks(whole_file(io.BytesIO(data))))


def read_document(
    data: bytes,
    source: Source,
    logs: Mapping[str, bytes] | None = None,
    *,
    streamed: bool = False,
    table: str | None = None,
) -> Document:
    """Raises Fail if the file has no such view. What a verifier has `streamed` is spared a whole view's limits."""
    if source.format in (None, AUTO) and data.startswith(SQLITE_MAGIC):
        source = replace(source, format="sqlite", gzip=False)
    if source.gzip:
        data = gunzipped(data)
    if source.format in (None, AUTO):
        return _detected(data, source)
    format = source.record
    assert format is not None
    read: Callable[..., Any] = partial(format.shared_view, source.reader)
    arguments = source.arguments
    if streamed and format.read_scanned:
        read, arguments = format.read_scanned, (table, *arguments)
    if format.takes == "path":
        view = _read_in_folder(read, {"": data, **(logs or {})}, arguments)
    else:
        file = io.BytesIO(data)
        view = read(whole_file(file) if format.takes == "bytes" else file, *arguments)
    return as_asked(Document(format.name, view), source)


def as_asked(document: Document, source: Source) -> Document:
    """With its added sheets renamed, and cut down to its aspect, where the source asks for those."""
    view = with_added_named(document.view, *source.renaming) if source.renaming else document.view
    return replace(document, view=source.cut_to_aspect(view) if source.cut_to_aspect else view)


def _detected(data: bytes, source: Source) -> Document:
    format, view = ("zip", None) if data.startswith(ZIP_MAGIC) else detect_text(io.BytesIO(data), source.path)
    if format in ("zip", "text"):
        return read_document(data, Source(source.path, format), streamed=True)
    return Document(format, view)


def _read_in_folder(read: Callable[..., Any], files: Mapping[str, bytes], arguments: tuple[Any, ...]) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        for suffix, content in files.items():
            Path(folder, "file" + suffix).write_bytes(content)
        with closing(Home(folder)) as home:
            return read(home, "file", *arguments)


def served_view_digest(data: bytes, path: str) -> str | None:
    """The digest of the view that an app would serve of the file."""
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            # REA takes it for binary.
            return None
        document = read_document(data, Source(path, AUTO, gzip=True))
    except Fail:
        return None
    return view_digest(document.format, document.view)
