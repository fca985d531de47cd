"""Packing tar archives, and the view of one whose entries were edited."""

import bz2
import gzip
import io
import lzma
import tarfile
from collections.abc import Callable, Mapping
from typing import Any

from reac.formats.tar.reader.headers import TarMember, tar_listing
from reac.formats.tar.reader.stream import TarStream
from reac.formats.tar.reader.view import tar_files
from reac.formats.zip.writer import edited_entry

Unpacked = Mapping[str, tuple[TarMember, bytes]]

COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "none": bytes,
    "gzip": lambda data: gzip.compress(data, 1, mtime=981173106),
    "bzip2": lambda data: bz2.compress(data, 1),
    "xz": lambda data: lzma.compress(data, preset=0),
}
_TYPES = {
    "file": tarfile.REGTYPE,
    "folder": tarfile.DIRTYPE,
    "link": tarfile.SYMTYPE,
    "device": tarfile.CHRTYPE,
    "pipe": tarfile.FIFOTYPE,
}


def untarred(data: bytes) -> Unpacked:
    file = io.BytesIO(data)
    members = tar_listing(TarStream(file))
    contents: dict[str, bytes] = {}
    for names, chunks in tar_files(file, members):
        contents |= dict.fromkeys(names, b"".join(chunks))
    return {name: (member, contents.get(name, b"")) for name, member in members.items()}


def tarred(members: Unpacked, compression: str, format: int = tarfile.GNU_FORMAT) -> bytes:
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=format, encoding="utf-8") as archive:
        for name, (member, content) in members.items():
            header = tarfile.TarInfo(name)
            header.type, header.linkname, header.size = _TYPES[member.type], member.target, len(content)
            header.mode = 0o775 if member.is_executable else 0o664
            archive.addfile(header, io.BytesIO(content))
    return COMPRESSORS[compression](out.getvalue())


def edited_member(entry: Any, original: Any) -> Any:
    """As for a zip file's entry, but with just the flags that the edit left it."""
    if "view" not in entry and "sha256" not in entry:
        return entry
    if original is None or "sha256" not in original:
        return edited_entry(entry, None)
    return edited_entry(entry, {key: original[key] for key in ("name", "size", "sha256", "format", "view")})


def tar_view_of(meaning: Any, like: Any) -> Any:
    originals = {entry["name"]: entry for entry in like["entries"]}
    entries = [edited_member(entry, originals.get(entry["name"])) for entry in meaning["entries"]]
    return {**like, "entries": entries, "entry_count": len(entries)}
