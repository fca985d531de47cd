"""Which formats a file is in, and what a task's states fix about reading it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import PurePosixPath
from typing import Any

from reac.formats.documents import GZIP_MAGIC, ZIP_MAGIC, Document, gunzipped, read_document
from reac.formats.format import Format, Samples
from reac.formats.registry import SIGNATURES
from reac.formats.signature import LATEST_VERSION
from reac.formats.source import AUTO, Source
from reac.formats.sqlite.reader.database import SQLITE_MAGIC
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT
from reac.runtime.listing import name_fits

# Of archives within archives. Those that lie deeper are compared by their digests.
_MEMBER_DEPTH = 3
SNIFFED_BYTES = 4096


class _UnreadZip(Document):
    """An office file as the zip that it is. Few tasks ask for that view, so it is read when one does."""

    def __init__(self, data: bytes) -> None:
        vars(self).update(format="zip", data=data, derived={})

    @cached_property
    def view(self) -> Any:
        return read_document(vars(self)["data"], Source("", "zip")).view


@cache
def _name_globs(version: int) -> list[tuple[str, list[str]]]:
    """Each glob for a whole path, as what lies between its stars, with its format."""
    found = []
    for format, signature in SIGNATURES.items():
        globs = signature.names + signature.later_names if version > 1 else signature.names
        for glob in globs if signature.since <= version else ():
            anchored = glob if glob.startswith("*") else f"*/{glob}"
            found.append((format, anchored.split("*")))
    return found


def format_by_name(path: str, version: int = LATEST_VERSION) -> str | None:
    """The format that a file's name speaks for."""
    name = "/" + path.lower()
    for candidate in dict.fromkeys([name, name.removesuffix(".gz")]):
        for format, pieces in _name_globs(version):
            if candidate.endswith(pieces[-1]) and name_fits(candidate, pieces):
                return format
    return None


def _format_by_content(data: bytes, version: int) -> str | None:
    head = data[:SNIFFED_BYTES]
    for format, signature in SIGNATURES.items():
        if signature.since <= version and signature.sniff and signature.sniff(head):
            return format
    return None


def may_have_view(path: str, size: int, head: bytes, version: int) -> bool:
    """Whether a file is worth reading, by its first bytes. Past the limit for one held whole, only a stream may be."""
    if size <= FILE_LIMIT or head.startswith((SQLITE_MAGIC, ZIP_MAGIC, GZIP_MAGIC, b"<?xml")):
        return True
    return bool(format_by_name(path, version) or _format_by_content(head, version))


def fixed_source(source: Source, files: Iterable[bytes], depth: int = 0) -> Source:
    """With what the file's bytes in the states fix: whether it may be gzipped, and its reader's arguments."""
    format = source.record
    if format is None:
        return replace(source, gzip=True)
    may_be_packed = format.is_text or format.name == "zip"
    if not (may_be_packed or format.arguments or format.members):
        # The bytes fix nothing, and need not be read.
        return replace(source, gzip=False, arguments=())
    files = list(files)
    is_packed_unseen = not files and (format.name == "xml" or source.path.endswith("gz"))
    gzip = may_be_packed and (is_packed_unseen or any(data.startswith(GZIP_MAGIC) for data in files))
    unpacked = []
    for data in files:
        with suppress(Fail):
            unpacked.append(gunzipped(data) if gzip else data)
    arguments = format.arguments(Samples(source.path, unpacked, source.version)) if format.arguments else ()
    if format.members and (source.version > 1 or format.signature.since > 1):
        arguments = (_member_readers(format, unpacked, depth), *arguments)
    return replace(source, gzip=gzip, arguments=arguments)


def _member_readers(format: Format, files: Sequence[bytes], depth: int) -> tuple[tuple[Any, ...], ...]:
    """The table that `member_view` takes. Members of one suffix share a row where they are read alike."""
    assert format.members is not None
    versions: dict[str, list[bytes]] = {}
    for data in files if depth < _MEMBER_DEPTH else ():
        with suppress(Fail):
            for name, content in format.members(data):
                versions.setdefault(name, []).append(content)
    readings: dict[str, tuple[Any, ...]] = {}
    by_suffix: dict[str, set[tuple[Any, ...] | None]] = {}
    for name, contents in versions.items():
        best = next(iter(readable_formats(contents[0], name, depth=depth + 1)), None)
        if best:
            readings[name] = _reading(fixed_source(Source(name, best), contents, depth + 1))
        by_suffix.setdefault(PurePosixPath(name.lower()).suffix, set()).add(readings.get(name))
    rows = {}
    for name, reading in readings.items():
        suffix = PurePosixPath(name.lower()).suffix
        rows[suffix if suffix and len(by_suffix[suffix]) == 1 else "/" + name.lower()] = reading
    return tuple((ending, *rows[ending]) for ending in sorted(rows, key=lambda ending: (-len(ending), ending)))


def _reading(source: Source) -> tuple[Any, ...]:
    assert source.record is not None
    takes = "gzip" if source.gzip else source.record.takes
    return source.format, source.reader, takes, source.arguments, source.meaning, source.meaning_arguments


def readable_formats(
    data: bytes, path: str, logs: Mapping[str, bytes] | None = None, version: int = LATEST_VERSION, depth: int = 0
) -> dict[str, Document]:
    """The file's views, the one that says most first: that of its name or content, then REA's."""
    found: dict[str, Document] = {}

    def read_as(format: str) -> dict[str, Document]:
        try:
            source = fixed_source(Source(path, format, version=version), [data], depth)
            document = read_document(data, source, logs)
        except Fail:
            return {}
        return {document.format: document}

    for format in (format_by_name(path, version), _format_by_content(data, version)):
        if format and not found:
            found = read_as(format)
    if found and data.startswith(ZIP_MAGIC):
        return {**found, "zip": _UnreadZip(data)}
    by_rea = read_as(AUTO)
    if not found and version > 1 and any(_has_arguments(format, data, path, depth) for format in by_rea):
        by_rea |= read_as(next(iter(by_rea)))
    found |= {format: document for format, document in by_rea.items() if format not in found}
    for format in _guesses(data, path, found, version):
        if guessed := read_as(format):
            return guessed | found
    return found


def _has_arguments(format: str, data: bytes, path: str, depth: int) -> bool:
    """Whether the file itself fixes a dialect, or readers for its members, which REA's reading lacks."""
    return bool(fixed_source(Source(path, format), [data], depth).arguments)


def _guesses(data: bytes, path: str, found: Mapping[str, Document], version: int) -> Iterator[str]:
    """Formats worth a try for a file that so far is plain text, or nothing."""
    if not found and data.startswith(b"<?xml"):
        yield "xml"
    if not found and version > 1:
        # It may be in a legacy code page.
        yield "text"
    if list(found) == ["text"]:
        lines = [line.strip() for line in found["text"].view["lines"] if line.strip()]
        if lines and all(line.startswith("{") and line.endswith("}") for line in lines):
            yield "jsonl"
        elif path.lower().endswith(".json"):
            yield "jsonc"
