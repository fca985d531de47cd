"""What a tar archive holds, by its headers: v7, ustar, GNU and pax. tarfile's verdicts differ between Pythons."""

from __future__ import annotations

import re
from typing import Iterator

from reac.formats.tar.reader.stream import TarStream
from reac.runtime.failure import Fail
from reac.runtime.limits import LISTING_LIMIT
from reac.runtime.reading.archive import damaged_archive

TAR_BLOCK = 512
# The fields of a header.
TAR_NAME = slice(0, 100)
TAR_MODE = slice(100, 108)
TAR_SIZE = slice(124, 136)
TAR_CHECKSUM = slice(148, 156)
TAR_FLAG = slice(156, 157)
TAR_TARGET = slice(157, 257)
TAR_MAGIC = slice(257, 263)
TAR_PREFIX = slice(345, 500)
TAR_EXTENSION_LIMIT = 1 << 20
TAR_NAME_LIMIT = 4096
TAR_TYPES = {
    **dict.fromkeys((b"0", b"\0", b"7"), "file"),
    b"1": "hard link",
    b"2": "link",
    b"3": "device",
    b"4": "device",
    b"5": "folder",
    b"D": "folder",
    b"6": "pipe",
    b"V": "label",
}


class TarMember:
    """`start` and `size` place its bytes in the unpacked stream."""

    def __init__(self, type: str, is_executable: bool, target: str, start: int, size: int) -> None:
        self.type, self.is_executable, self.target, self.start, self.size = type, is_executable, target, start, size


def tar_number(field: bytes) -> int | None:
    """Octal, or GNU's binary for what is too large for that."""
    if field[0] == 0x80:
        return int.from_bytes(field[1:], "big")
    digits = field.partition(b"\0")[0].strip(b" ")
    return int(digits or b"0", 8) if re.fullmatch(b"[0-7]*", digits) else None


def is_tar_header(block: bytes) -> bool:
    if len(block) < TAR_BLOCK:
        return False
    summed = block[: TAR_CHECKSUM.start] + b" " * 8 + block[TAR_CHECKSUM.stop : TAR_BLOCK]
    stated = tar_number(block[TAR_CHECKSUM])
    # Old programs summed signed bytes.
    return stated == sum(summed) or stated == sum(memoryview(summed).cast("b"))


def tar_text(field: bytes) -> str:
    field = field.partition(b"\0")[0]
    if len(field) > TAR_NAME_LIMIT:
        raise Fail("limit", "is over the limit of 4,096 bytes for a name")
    try:
        return field.decode()
    except UnicodeDecodeError:
        return field.decode("latin-1")


def tar_path(name: str) -> str:
    """Where tar unpacks it: with no leading / or ./"""
    return "/".join(segment for segment in name.split("/") if segment not in ("", "."))


def tar_pax_records(data: bytes) -> dict[bytes, bytes]:
    """Those that say what a member is. Others hold its times and owners."""
    records = {}
    at = 0
    while at < len(data) and data[at]:
        head = re.compile(rb"([0-9]{1,9}) ([^=]+)=").match(data, at)
        end = at + int(head[1]) if head else 0
        if not head or end <= head.end() or data[end - 1 : end] != b"\n":
            raise damaged_archive("a pax header is mangled")
        if head[2].startswith(b"GNU.sparse."):
            raise Fail("unreadable", "holds a sparse file, which is not supported")
        if head[2] in (b"path", b"linkpath", b"size"):
            records[head[2]] = data[head.end() : end - 1]
        at = end
    return records


def tar_member(block: bytes, records: dict[bytes, bytes], start: int) -> tuple[str, TarMember]:
    flag = block[TAR_FLAG]
    if flag == b"S":
        raise Fail("unreadable", "holds a sparse file, which is not supported")
    if flag not in TAR_TYPES:
        raise Fail("unreadable", "holds an entry of an unknown type, or part of another volume")
    mode, size = tar_number(block[TAR_MODE]), tar_number(block[TAR_SIZE])
    if records.get(b"size"):
        size = int(records[b"size"]) if re.fullmatch(b"[0-9]{1,20}", records[b"size"]) else None
    if mode is None or size is None:
        raise damaged_archive("a header is mangled")
    name = tar_text(block[TAR_NAME])
    if block[TAR_MAGIC] == b"ustar\0":
        name = tar_text(block[TAR_PREFIX]) + "/" + name
    name = tar_text(records.get(b"path", b"")) or name
    type = TAR_TYPES[flag]
    if type != "file" and flag != b"D":
        size = 0
    if type == "file" and name.endswith("/"):
        type = "folder"
    target = tar_text(records.get(b"linkpath") or block[TAR_TARGET])
    return tar_path(name), TarMember(type, bool(mode & 0o100), target, start, size)


def tar_headers(stream: TarStream) -> Iterator[bytes]:
    """The caller moves past each one's data. As in GNU tar, the first block of zeros ends the archive."""
    for count in range(3 * LISTING_LIMIT):
        block = stream.read(TAR_BLOCK)
        if not any(block) and (count or len(block) == TAR_BLOCK):
            stream.finish()
            return
        if not is_tar_header(block):
            if count:
                raise damaged_archive("a header is mangled" if len(block) == TAR_BLOCK else "it is cut short")
            raise Fail("unreadable", "is not a tar archive")
        yield block
    raise Fail("limit", "is over the limit of 200,000 entries")


def tar_listing(stream: TarStream) -> dict[str, TarMember]:
    """What unpacking leaves, by path: the later of two with one name, and a hard link as the file that it is."""
    members: dict[str, TarMember] = {}
    for_all: dict[bytes, bytes] = {}
    for_next: dict[bytes, bytes] = {}
    extension_size = 0
    for block in tar_headers(stream):
        flag = block[TAR_FLAG]
        # These describe later members: pax headers, and GNU's long names and link targets.
        if flag in b"xXgLK":
            size = tar_number(block[TAR_SIZE]) or 0
            extension_size += size
            if size > TAR_EXTENSION_LIMIT or extension_size > 64 * TAR_EXTENSION_LIMIT:
                raise Fail("limit", "is over the limit of 1 MiB for an extended header, or 64 MiB for all")
            data = b"".join(stream.chunks(size))
            if flag in b"LK":
                for_next[b"path" if flag == b"L" else b"linkpath"] = data
            elif flag == b"g":
                for_all.update(tar_pax_records(data))
            else:
                for_next.update(tar_pax_records(data))
        else:
            path, member = tar_member(block, {**for_all, **for_next}, stream.position)
            for_next = {}
            stream.skip_to(member.start + member.size)
            if member.type == "hard link":
                if tar_path(member.target) not in members:
                    raise damaged_archive("a hard link leads to no entry")
                member = members[tar_path(member.target)]
            if path and member.type != "label":
                members[path] = member
            if len(members) > LISTING_LIMIT:
                raise Fail("limit", "is over the limit of 200,000 entries")
        stream.skip_to(stream.position + -stream.position % TAR_BLOCK)
    return members
