"""A tar archive as the files that unpacking it gives, in the order of their names."""

from __future__ import annotations

from typing import Any, BinaryIO, Iterator

from reac.formats.rea.reader.members import MemberReaders, UnviewedEntry, member_entry, member_meaning
from reac.formats.tar.reader.headers import TarMember, tar_listing
from reac.formats.tar.reader.stream import TarStream
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT


def tar_viewed_names(members: dict[str, TarMember]) -> set[str]:
    """The smallest files that fit the limit together, so that the archive's order makes no difference."""
    names = set()
    room = FILE_LIMIT
    for size, name in sorted((member.size, name) for name, member in members.items()):
        room -= size
        if room >= 0:
            names.add(name)
    return names


def tar_files(file: BinaryIO, members: dict[str, TarMember]) -> Iterator[tuple[list[str], Iterator[bytes]]]:
    """Each file's names, several if it has hard links, and its bytes."""
    names: dict[TarMember, list[str]] = {}
    for name, member in members.items():
        if member.type == "file":
            names.setdefault(member, []).append(name)
    stream = TarStream(file)
    for member in sorted(names, key=lambda member: member.start):
        stream.skip_to(member.start)
        yield names[member], stream.chunks(member.size)


def tar_file_entries(file: BinaryIO, members: dict[str, TarMember], readers: MemberReaders) -> Iterator[dict[str, Any]]:
    viewed = tar_viewed_names(members)
    for names, chunks in tar_files(file, members):
        held = list(chunks) if viewed.intersection(names) else None
        unviewed = None
        for name in names:
            if name in viewed:
                yield member_entry(name, held or (), readers)
            else:
                unviewed = unviewed or member_entry(name, held or chunks, readers, False)
                yield UnviewedEntry(unviewed, name=name)


def tar_view(file: BinaryIO, readers: MemberReaders = (), compression: str | None = None) -> dict[str, Any]:
    """`compression` is the one that the file's name promises."""
    stream = TarStream(file)
    members = tar_listing(stream)
    if compression not in (None, stream.compression):
        found = "is not compressed" if stream.compression == "none" else "is compressed by " + stream.compression
        promised = "plain tar" if compression == "none" else compression
        raise Fail("unreadable", f"{found}, though its name says {promised}")
    entries = list(tar_file_entries(file, members, readers))
    for entry in entries:
        if members[entry["name"]].is_executable:
            entry["executable"] = True
    for name, member in members.items():
        if member.type == "link":
            entries.append({"name": name, "link": member.target})
        elif member.type not in ("file", "folder"):
            entries.append({"name": name, "type": member.type})
    entries.sort(key=lambda entry: entry["name"])
    view = {"entries": entries, "entry_count": len(entries), "compression": stream.compression}
    parents = {name.rpartition("/")[0] for name in members}
    empty = sorted(name for name, member in members.items() if member.type == "folder" and name not in parents)
    return {**view, "empty_folders": empty} if empty else view


def tar_meaning(view: Any, readers: MemberReaders = ()) -> Any:
    entries = []
    for entry in view["entries"]:
        meaning = member_meaning(entry, readers) if "sha256" in entry else entry
        entries.append({**meaning, "executable": True} if entry.get("executable") else meaning)
    return {"entries": entries}
