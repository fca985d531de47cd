"""The bytes of a tar archive, under whatever compression it has."""

from __future__ import annotations

import zlib
from typing import Any, BinaryIO, Iterator

from reac.runtime.failure import Fail
from reac.runtime.limits import STREAM_LIMIT, UNPACKED_LIMIT
from reac.runtime.reading.archive import CHUNK, damaged_archive

# A level, then the mark of a block, or of the end if it is empty.
TAR_BZIP2_MAGICS = tuple(b"BZh%d%b" % (level, mark) for level in range(1, 10) for mark in (b"1AY&SY", b"\x17rE8P\x90"))
TAR_COMPRESSIONS = (
    (b"\x1f\x8b", "gzip"),
    (TAR_BZIP2_MAGICS, "bzip2"),
    (b"\xfd7zXZ\0", "xz"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"\x04\x22\x4d\x18", "lz4"),
    (b"LZIP\1", "lzip"),
    (b"\x1f\x9d", "compress"),
)
# OpenSSL, age, and GnuPG's armour and passphrase packet.
TAR_ENCRYPTIONS = (b"Salted__", b"age-encryption.org/", b"-----BEGIN PGP", b"\x8c\x0d\x04")


def tar_compression(head: bytes) -> str:
    return next((name for magic, name in TAR_COMPRESSIONS if head.startswith(magic)), "none")


def tar_unpacker(file: BinaryIO, compression: str) -> tuple[Any, tuple[type[Exception], ...]]:
    """A file of the unpacked bytes, and the errors that reading it may raise."""
    if compression == "none":
        return file, (OSError,)
    if compression == "gzip":
        import gzip

        return gzip.GzipFile(fileobj=file, mode="rb"), (OSError, zlib.error)
    if compression == "bzip2":
        import bz2

        return bz2.BZ2File(file), (OSError,)
    if compression == "xz":
        import lzma

        # With the format named, the zeros that bsdtar pads its output with are not taken for another stream.
        # A mangled header may ask for a dictionary of 4 GiB.
        return lzma.LZMAFile(file, format=lzma.FORMAT_XZ), (OSError, lzma.LZMAError, MemoryError)
    raise Fail("unreadable", f"is compressed by {compression}, which is not supported")


class TarStream:
    """Reads forward only, from the start of the file."""

    def __init__(self, file: BinaryIO) -> None:
        file.seek(0)
        head = file.read(32)
        if head.startswith(TAR_ENCRYPTIONS):
            raise Fail("unreadable", "is encrypted")
        file.seek(0)
        self.compression = tar_compression(head)
        self.file, self.errors = tar_unpacker(file, self.compression)
        self.position = 0

    def expect_room(self, size: int) -> None:
        if self.compression != "none" and self.position + size > UNPACKED_LIMIT:
            raise Fail("limit", "is over the limit of 512 MiB unpacked")
        if self.position + size > STREAM_LIMIT:
            raise Fail("limit", "is over the limit of 2 GiB")

    def read(self, size: int) -> bytes:
        try:
            data: bytes = self.file.read(size)
        except EOFError:
            raise damaged_archive("it is cut short") from None
        except self.errors:
            raise damaged_archive("its data does not unpack") from None
        self.expect_room(len(data))
        self.position += len(data)
        return data

    def chunks(self, size: int) -> Iterator[bytes]:
        self.expect_room(size)
        while size:
            chunk = self.read(min(size, CHUNK))
            if not chunk:
                raise damaged_archive("it is cut short")
            size -= len(chunk)
            yield chunk

    def skip_to(self, position: int) -> None:
        for _ in self.chunks(position - self.position):
            pass

    def finish(self) -> None:
        """The checksum of compressed data comes last."""
        while self.read(CHUNK):
            pass
