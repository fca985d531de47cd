"""Whether a file is whole. Each `check_` function raises Fail with what is wrong."""

from __future__ import annotations

import re
import zlib
from typing import Any, BinaryIO

from reac.runtime.failure import Fail
from reac.runtime.limits import UNPACKED_LIMIT
from reac.runtime.reading.archive import Archive, damaged_archive
from reac.runtime.reading.expat import feed_xml, new_xml_parser

FILE_OOXML_FOLDERS = {"word": "docx", "xl": "xlsx", "ppt": "pptx"}
FILE_MEDIA_TYPES = {"text": "odt", "spreadsheet": "ods", "presentation": "odp", "graphics": "odg", "epub": "epub"}
FILE_ODF_PARTS = ("META-INF/manifest.xml", "content.xml")
FILE_OOXML_PARTS = ("[Content_Types].xml", "_rels/.rels")
# What stands near the end of a file that was written to its end.
FILE_TRAILERS = {"pdf": b"%%EOF", "png": b"IEND\xaeB`\x82", "jpeg": b"\xff\xd9", "gif": b"\0;"}


def whole_zip(file: BinaryIO) -> Archive:
    if file.seek(0, 2) > UNPACKED_LIMIT:
        raise Fail("limit", "is a zip file over the limit of 512 MiB")
    file.seek(0)
    return Archive(file.read())


def zip_package_type(archive: Archive) -> tuple[str, tuple[str, ...]]:
    """The type of package that a zip file is, and the parts without which no program opens it."""
    if "_rels/.rels" in archive.sizes:
        targets = re.findall(rb"""Target=["']/?((word|xl|ppt)/[^"']{1,200})""", archive.read("_rels/.rels"))
        for part, folder in targets[:1]:
            return FILE_OOXML_FOLDERS[folder.decode()], (*FILE_OOXML_PARTS, part.decode(errors="replace"))
    if "mimetype" in archive.sizes:
        named = re.match(rb"application/(?:vnd\.oasis\.opendocument\.)?([a-z]+)", archive.read("mimetype"))
        kind = FILE_MEDIA_TYPES.get(named[1].decode()) if named else None
        if kind:
            return kind, ("META-INF/container.xml",) if kind == "epub" else FILE_ODF_PARTS
    return "zip", ()


def check_zip_entries(archive: Archive, needed: tuple[str, ...]) -> None:
    for name in needed:
        if name not in archive.sizes:
            raise damaged_archive("it lacks " + name)
    for name, (flags, method, *_) in archive.places.items():
        # An entry that is encrypted, or packed by a rarer method, is taken on trust.
        if flags & 1 or method not in (0, 8):
            continue
        is_markup = name in needed or (needed[:2] == FILE_OOXML_PARTS and name.endswith((".xml", ".rels")))
        if is_markup:
            feed_xml(new_xml_parser(), archive.chunks(name))
        else:
            for _ in archive.chunks(name):
                pass


class UnpackedStream:
    """The bytes within a compressed file, up to the limit."""

    def __init__(self, file: BinaryIO, kind: str) -> None:
        self.stream: Any = file
        self.errors: tuple[type[Exception], ...] = (OSError, EOFError, zlib.error)
        self.room = float("inf") if kind == "tar" else UNPACKED_LIMIT
        file.seek(0)
        if kind == "gzip":
            import gzip

            self.stream = gzip.GzipFile(fileobj=file, mode="rb")
        elif kind == "bzip2":
            import bz2

            self.stream = bz2.BZ2File(file)
        elif kind == "xz":
            import lzma

            self.stream = lzma.LZMAFile(file)  # noqa: SIM115
            self.errors += (lzma.LZMAError,)

    def read(self, size: int) -> bytes:
        try:
            data: bytes = self.stream.read(size)
        except self.errors:
            raise damaged_archive("it is cut short, or its data does not unpack") from None
        self.room -= len(data)
        if self.room < 0:
            raise Fail("limit", "is over the limit of 512 MiB unpacked")
        return data

    def skip(self, size: int) -> bool:
        """Whether there were so many bytes."""
        while size:
            data = self.read(min(size, 1 << 20))
            if not data:
                return False
            size -= len(data)
        return True


def tar_header_number(field: bytes) -> int:
    digits = field.strip(b"\0 ")
    return int(digits or b"0", 8) if re.fullmatch(rb"[0-7]*", digits) else -1


def check_tar_headers(stream: UnpackedStream) -> None:
    header = stream.read(512)
    while header != bytes(512):
        size = tar_header_number(header[124:136])
        checksum = sum(header[:148]) + 8 * ord(" ") + sum(header[156:])
        if len(header) < 512 or size < 0 or tar_header_number(header[148:156]) != checksum:
            raise Fail("unreadable", "holds no tar archive, or a damaged one")
        if not stream.skip(-(-size // 512) * 512):
            raise damaged_archive("it is cut short")
        header = stream.read(512) or bytes(512)


def check_whole(file: BinaryIO, kind: str, path: str) -> None:
    """Of any type but zip."""
    if kind in ("gzip", "bzip2", "xz", "tar"):
        stream = UnpackedStream(file, kind)
        if re.search(r"\.(tar(\.\w+)?|tgz|tbz2|txz)\Z", path.lower()):
            check_tar_headers(stream)
        while stream.read(1 << 20):
            pass
    elif kind in FILE_TRAILERS:
        # A phone may put a short film after a photo.
        file.seek(max(0, file.seek(0, 2) - (32 << 20 if kind == "jpeg" else 2048)))
        tail = file.read()
        # The end of an embedded thumbnail comes before the picture's own scan.
        scan = max(0, tail.find(b"\xff\xda", file_jpeg_header_size(tail))) if kind == "jpeg" else 0
        if FILE_TRAILERS[kind] not in tail[scan:]:
            raise Fail("unreadable", "is cut short")


def file_jpeg_header_size(data: bytes) -> int:
    at = 2
    while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] != b"\xda":
        at += 2 + int.from_bytes(data[at + 2 : at + 4], "big")
    return at
