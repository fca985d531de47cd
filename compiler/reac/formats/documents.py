"""The formats: which one a file is in, and its view from its bytes."""

import importlib
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from reac.formats.csv.reader import csv_view, split_csv
from reac.formats.keyfile.reader import keyfile_view
from reac.formats.plain import decode, parse_json, text_view
from reac.formats.rea.reader.detection import XML_SUFFIXES
from reac.formats.sqlite.reader.database import SQLITE_MAGIC
from reac.formats.sqlite_view import sqlite_view
from reac.formats.zip.reader import zip_view
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT, VALUE_LIMIT
from reac.runtime.reading.archive import gunzip_chunks, join_chunks
from reac.runtime.reading.json_text import jsonc_view, jsonl_records, jsonl_view, toml_view
from reac.task.model import Source

OFFICE_FORMATS = ("sheets", "document", "slides")
FORMATS = ("text", "json", "keyfile", "xml", "sqlite", "zip", "jsonc", "jsonl", "toml", "csv", *OFFICE_FORMATS)

# By suffix: the format, and for an office file the reader of just that type.
_SUFFIXES = {
    ".jsonc": ("jsonc", ""),
    ".code-workspace": ("jsonc", ""),
    ".code-snippets": ("jsonc", ""),
    ".sublime-settings": ("jsonc", ""),
    ".jsonl": ("jsonl", ""),
    ".ndjson": ("jsonl", ""),
    ".toml": ("toml", ""),
    ".csv": ("csv", ""),
    ".tsv": ("csv", ""),
    ".xlsx": ("sheets", "xlsx"),
    ".xlsm": ("sheets", "xlsx"),
    ".xltx": ("sheets", "xlsx"),
    ".ods": ("sheets", "ods"),
    ".ots": ("sheets", "ods"),
    ".gnumeric": ("sheets", "gnumeric"),
    ".docx": ("document", "docx"),
    ".docm": ("document", "docx"),
    ".dotx": ("document", "docx"),
    ".odt": ("document", "odt"),
    ".ott": ("document", "odt"),
    ".abw": ("document", "abw"),
    ".zabw": ("document", "abw"),
    ".pptx": ("slides", "pptx"),
    ".pptm": ("slides", "pptx"),
    ".ppsx": ("slides", "pptx"),
    ".odp": ("slides", "odp"),
    ".otp": ("slides", "odp"),
}
_WITH_COMMENTS = re.compile(
    r"(^|/)((\.vscode|User|zed)/(settings|keybindings|keymap|launch|tasks|extensions)\.json"
    r"|[tj]sconfig(\.[^/]+)?\.json|\.?devcontainer\.json|\.eslintrc\.json)$"
)


@dataclass(frozen=True)
class Document:
    """A file's view. `served` is its entry in a `data/get` reply, where the view is REA's and may be truncated."""

    format: str
    view: Any
    served: Mapping[str, Any] | None = None


class _UnreadZip(Document):
    """An office file as the zip that it is. Few tasks ask for that view, so it is read when one does."""

    def __init__(self, data: bytes) -> None:
        vars(self).update(format="zip", data=data)

    @cached_property
    def view(self) -> Any:
        return zip_view(io.BytesIO(vars(self)["data"]))


def format_by_name(path: str) -> str | None:
    """The format, beyond REA's, that a file's name speaks for."""
    if _WITH_COMMENTS.search(path):
        return "jsonc"
    return _SUFFIXES.get(PurePosixPath(path.lower().removesuffix(".gz")).suffix, (None,))[0]


def office_reader(source: Source) -> str:
    """The name of the runtime's reader. A file named .xlsx must be one, whatever else could be read."""
    format, kind = _SUFFIXES.get(PurePosixPath(source.path.lower()).suffix, ("", ""))
    return f"read_{kind if format == source.format else source.format}"


def gunzipped(data: bytes) -> bytes:
    return join_chunks(gunzip_chunks(_within_limit(data))) if data.startswith(b"\x1f\x8b") else data


def _within_limit(data: bytes) -> bytes:
    if len(data) > FILE_LIMIT:
        raise Fail("limit", "is over the limit of 64 MiB")
    return data


def detect_text(data: bytes, path: str) -> Document:
    """Among the formats that are text, as REA does: one that does not parse is plain text."""
    text = decode(_within_limit(data))
    name = path.removesuffix(".gz")
    candidates = ["json"] if name.endswith(".json") or re.match(r"[ \t\r\n]*[\[{]", text) else []
    if name.lower().endswith(XML_SUFFIXES) or re.match(r"[ \t\r\n]*<[?!A-Za-z_]", text):
        candidates.append("xml")
    elif "[" in text and any(re.fullmatch(r"\[[^\]]*\]", line.strip()) for line in text.split("\n")):
        candidates.append("keyfile")
    for format in candidates:
        try:
            return read_document(data, Source(path, format))
        except Fail as failure:
            if failure.reason == "limit":
                raise
    return Document("text", text_view(data))


def read_document(
    data: bytes, source: Source, logs: Mapping[str, bytes] | None = None, *, streamed: bool = False
) -> Document:
    """Raises Fail if the file has no such view. What a verifier has `streamed` is spared a whole view's limits."""
    format = source.format or "auto"
    is_database = data.startswith(SQLITE_MAGIC)
    if format == "sqlite" or (format == "auto" and is_database):
        return Document("sqlite", sqlite_view(data, logs or {}))
    if source.gzip:
        data = gunzipped(data)
    if format == "auto" and data.startswith(b"PK\x03\x04"):
        format = "zip"
    elif format == "auto":
        return detect_text(data, source.path)
    if streamed and format in ("text", "csv", "jsonl"):
        return Document(format, _streamed_view(data, format))
    return Document(format, _whole_view(_within_limit(data), format, source))


def _streamed_view(data: bytes, format: str) -> Any:
    if format == "csv":
        view = split_csv(io.BytesIO(data))
        return {**view, "rows": list(view["rows"])}
    return text_view(data) if format == "text" else list(jsonl_records(io.BytesIO(data)))


def _whole_view(data: bytes, format: str, source: Source) -> Any:
    if format == "text":
        view = text_view(data)
        if view["line_count"] > VALUE_LIMIT:
            raise Fail("limit", "is over the limit of 2,000,000 lines for a file that is held whole")
        return view
    if format == "json":
        return parse_json(decode(data))
    # These two are slow to import, and most tasks need neither.
    if format == "xml":
        from reac.formats.xml_view import xml_view

        return xml_view(data, dict(source.prefixes))
    if format in OFFICE_FORMATS:
        return getattr(
            importlib.import_module(f"reac.formats.{format}.reader." + ("workbook" if format == "sheets" else "view")),
            office_reader(source),
        )(data)
    shared = {
        "keyfile": keyfile_view,
        "zip": zip_view,
        "jsonc": jsonc_view,
        "jsonl": jsonl_view,
        "toml": toml_view,
        "csv": csv_view,
    }
    return shared[format](io.BytesIO(data))


def readable_formats(data: bytes, path: str, logs: Mapping[str, bytes] | None = None) -> dict[str, Document]:
    """The file's views, the one that says most first: that of its name or content, then REA's."""
    found: dict[str, Document] = {}
    for format in (format_by_name(path), "auto"):
        try:
            if format == "auto" and data.startswith(b"PK\x03\x04") and found.keys() & OFFICE_FORMATS:
                found["zip"] = _UnreadZip(data)
            elif format:
                document = read_document(data, Source(path, format, gzip=format not in OFFICE_FORMATS), logs)
                found[document.format] = document
        except Fail:
            continue
    for format in _guesses(data, path, found):
        try:
            return {format: read_document(data, Source(path, format, gzip=True)), **found}
        except Fail:
            continue
    return found


def _guesses(data: bytes, path: str, found: Mapping[str, Document]) -> list[str]:
    """Formats worth a try for a file that so far is plain text, or nothing."""
    if not found:
        return ["xml"] if data.startswith(b"<?xml") else []
    if list(found) != ["text"]:
        return []
    lines = [line.strip() for line in found["text"].view["lines"] if line.strip()]
    is_log = bool(lines) and all(line.startswith("{") and line.endswith("}") for line in lines)
    return ["jsonl"] if is_log else ["jsonc"] if path.lower().endswith(".json") else []
