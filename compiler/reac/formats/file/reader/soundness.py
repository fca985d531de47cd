"""Whether a file is whole. Each `check_` function raises Fail with what is wrong."""

from __future__ import annotations

import re
from typing import BinaryIO

from reac.formats.tar.reader.headers import TAR_BLOCK, TAR_SIZE, tar_headers, tar_number
from reac.formats.tar.reader.stream import TarStream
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
        target = re.search(rb"""Target=["']/?((word|xl|ppt)/[^"']{1,200})""", archive.read("_rels/.rels"))
        if target:
            part, folder = target.groups()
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


def check_tar_headers(stream: TarStream) -> None:
    for header in tar_headers(stream):
        size = tar_number(header[TAR_SIZE])
        if size is None:
            raise damaged_archive("a header is mangled")
        stream.skip_to(stream.position + size + -size % TAR_BLOCK)


def check_trailer(file: BinaryIO, kind: str) -> None:
    # A phone may put a short film after a photo.
    reach = 32 << 20 if kind == "jpeg" else 2048
    file.seek(max(0, file.seek(0, 2) - reach))
    tail = file.read()
    # The end of an embedded thumbnail comes before the picture's own scan.
    scan = max(0, tail.find(b"\xff\xda", file_jpeg_header_size(tail))) if kind == "jpeg" else 0
    if FILE_TRAILERS[kind] not in tail[scan:]:
        raise Fail("unreadable", "is cut short")


def check_whole(file: BinaryIO, kind: str, path: str) -> None:
    """Of any type but zip."""
    if kind in FILE_TRAILERS:
        check_trailer(file, kind)
    elif kind in ("gzip", "bzip2", "xz", "tar"):
        stream = TarStream(file)
        if re.search(r"\.(tar(\.\w+)?|tgz|tbz2|txz)\Z", path.lower()):
            check_tar_headers(stream)
        else:
            stream.finish()


def file_jpeg_header_size(data: bytes) -> int:
    at = 2
    while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] != b"\xda":
        at += 2 + int.from_bytes(data[at + 2 : at + 4], "big")
    return at
