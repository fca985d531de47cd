"""Zip and gzip, read within limits. zipfile is not used: its verdicts differ between Pythons."""

from __future__ import annotations

import io
import struct
import zlib
from typing import BinaryIO, Iterator

from reac.runtime.failure import Fail
from reac.runtime.home import whole_file
from reac.runtime.limits import FILE_LIMIT, UNPACKED_LIMIT

CHUNK = 1 << 20


def damaged_archive(what: str) -> Fail:
    return Fail("unreadable", "is a damaged archive: " + what)


def inflate(data: bytes | memoryview, window: int) -> Iterator[bytes]:
    """Unpack in bounded chunks. A gzip file (window 31) may hold several members."""
    stream = zlib.decompressobj(window)
    try:
        for start in range(0, len(data), 1 << 14):
            pending = data[start : start + (1 << 14)]
            while pending:
                if stream.eof:
                    if window < 0 or not any(pending):
                        break
                    stream = zlib.decompressobj(window)
                yield stream.decompress(pending, CHUNK)
                pending = stream.unused_data if stream.eof else stream.unconsumed_tail
        if not stream.eof:
            yield stream.flush()
    except zlib.error:
        raise damaged_archive("its data does not unpack") from None
    if not stream.eof:
        raise damaged_archive("it is cut short")


def gunzip_chunks(data: bytes) -> Iterator[bytes]:
    """The document inside a gzip file, or the file itself if it is not one."""
    size = 0
    for chunk in inflate(data, 31) if data[:2] == b"\x1f\x8b" else [data]:
        size += len(chunk)
        if size > UNPACKED_LIMIT:
            raise Fail("limit", "is over the limit of 512 MiB unpacked")
        yield chunk


def join_chunks(chunks: Iterator[bytes]) -> bytes:
    whole = bytearray()
    for chunk in chunks:
        whole += chunk
        if len(whole) > FILE_LIMIT:
            raise Fail("limit", "holds a document over the limit of 64 MiB")
    return bytes(whole)


def gunzipped(file: BinaryIO | None) -> BinaryIO | None:
    if file is None:
        return None
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    return io.BytesIO(join_chunks(gunzip_chunks(whole_file(file)))) if is_packed else file


class Archive:
    """A zip file. `sizes` maps each entry's name to its size, in archive order and without folders."""

    def __init__(self, data: bytes) -> None:
        self.data = memoryview(data)
        self.sizes: dict[str, int] = {}
        self.places: dict[str, tuple[int, int, int, int, int]] = {}
        end = data.rfind(b"PK\x05\x06", -65557)
        if end < 0:
            raise damaged_archive("it has no directory")
        try:
            self.read_directory(data, end)
        except (struct.error, OverflowError):
            raise damaged_archive("its directory is cut short") from None
        if sum(self.sizes.values()) > UNPACKED_LIMIT:
            raise Fail("limit", "is over the limit of 512 MiB unpacked")
        if sum(place[3] for place in self.places.values()) > len(data):
            raise damaged_archive("its entries overlap")

    def read_directory(self, data: bytes, end: int) -> None:
        count, _, at = struct.unpack_from("<HII", data, end + 10)
        if data[end - 20 : end - 16] == b"PK\x06\x07":
            (end,) = struct.unpack_from("<Q", data, end - 12)
            count, _, at = struct.unpack_from("<QQQ", data, end + 32)
        if count > 65535:
            raise Fail("limit", "is over the limit of 65,535 entries")
        for _ in range(count):
            magic, flags, method, crc, packed, size, name_size, extra_size, comment_size, offset = struct.unpack_from(
                "<4s4xHH4xIIIHHH8xI", data, at
            )
            if magic != b"PK\x01\x02":
                raise damaged_archive("its directory is mangled")
            at += 46 + name_size
            name = zip_entry_name(data[at - name_size : at])
            size, packed, offset = zip64_numbers(data[at : at + extra_size], [size, packed, offset])
            at += extra_size + comment_size
            if name in self.sizes:
                raise damaged_archive("two entries have one name")
            if not name.endswith("/"):
                self.sizes[name] = size
                self.places[name] = flags, method, crc, packed, offset

    def chunks(self, name: str) -> Iterator[bytes]:
        """An entry's bytes. Its size and checksum are checked at the end, so read them all."""
        if name not in self.places:
            raise damaged_archive("it lacks " + name)
        flags, method, crc, packed, offset = self.places[name]
        if flags & 1:
            raise Fail("unreadable", "is encrypted")
        if method not in (0, 8):
            raise Fail("unreadable", "is packed by a method other than deflate")
        header = bytes(self.data[offset : offset + 30])
        if len(header) < 30 or header[:4] != b"PK\x03\x04":
            raise damaged_archive(name + " is not where the directory says")
        start = offset + 30 + sum(struct.unpack_from("<HH", header, 26))
        stored = self.data[start : start + packed]
        size = checksum = 0
        for chunk in inflate(stored, -15) if method and packed else [bytes(stored)]:
            size += len(chunk)
            if size > self.sizes[name]:
                break
            checksum = zlib.crc32(chunk, checksum)
            yield chunk
        if (size, checksum) != (self.sizes[name], crc):
            raise damaged_archive(name + " fails its checksum")

    def read(self, name: str) -> bytes:
        return join_chunks(self.chunks(name))


def zip_entry_name(raw: bytes) -> str:
    # Many writers use UTF-8 without setting its flag, and some on Windows use backslashes.
    try:
        return raw.decode().replace("\\", "/")
    except UnicodeDecodeError:
        return raw.decode("cp437").replace("\\", "/")


def zip64_numbers(extra: bytes, numbers: list[int]) -> list[int]:
    """Replace each number that overflowed its field by the one in the zip64 record."""
    at = 0
    while 0xFFFFFFFF in numbers and at < len(extra):
        tag, size = struct.unpack_from("<HH", extra, at)
        if tag == 1:
            wide = list(struct.unpack_from(f"<{numbers.count(0xFFFFFFFF)}Q", extra, at + 4))
            return [wide.pop(0) if number == 0xFFFFFFFF else number for number in numbers]
        at += 4 + size
    return numbers
