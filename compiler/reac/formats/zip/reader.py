"""Zip archives."""

from __future__ import annotations

from typing import Any, BinaryIO

from reac.formats.rea.reader.members import MemberReaders, UnviewedEntry, member_entry, member_meaning
from reac.runtime.failure import Fail
from reac.runtime.home import whole_file
from reac.runtime.limits import FILE_LIMIT
from reac.runtime.reading.archive import Archive


def zip_view(file: BinaryIO, readers: MemberReaders = ()) -> dict[str, Any]:
    data = whole_file(file)
    if data[:2] != b"PK":
        raise Fail("unreadable", "is not a zip archive")
    archive = Archive(data)
    entries = []
    room = FILE_LIMIT
    for name, size in archive.sizes.items():
        entries.append(member_entry(name, archive.chunks(name), readers, size <= room))
        if not isinstance(entries[-1], UnviewedEntry):
            room -= size
    return {"entries": entries, "entry_count": len(entries), "truncated": False}


def zip_meaning(view: Any, readers: MemberReaders = ()) -> Any:
    return {"entries": [member_meaning(entry, readers) for entry in view["entries"]]}
