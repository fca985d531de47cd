"""GNOME's settings database: a GVDB hash table from paths to GVariant values."""

from __future__ import annotations

import struct
from typing import Any

from reac.formats.dconf.reader.gvariant import GVariantReader
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT

# The name's hash, the parent's index, where its own part of the name starts and its size, its kind, its value's span.
GVDB_ITEM = "<IIIHcxII"
GVDB_NO_PARENT = 0xFFFFFFFF
GVDB_ORDERS = {b"GVariant": "<", b"raVGtnai": ">"}
DCONF_KEY_LIMIT = 200_000


def gvdb_hash(name: bytes, start: int = 5381) -> int:
    for byte in name:
        start = (start * 33 + (byte - 256 if byte > 127 else byte)) & 0xFFFFFFFF
    return start


class GvdbFile:
    def __init__(self, data: bytes) -> None:
        self.data = data
        # Items may share bytes, so a small file could otherwise spell a huge view.
        self.room = FILE_LIMIT

    def spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            raise Fail("limit", "is over the limit of 64 MiB of paths and values")

    def span(self, start: int, end: int) -> bytes:
        if not start <= end <= len(self.data):
            raise Fail("unreadable", "is a damaged dconf database: it is cut short")
        self.spend(end - start)
        return self.data[start:end]

    def table(self, table: bytes) -> dict[str, tuple[bytes, bytes]]:
        """The kind and the bytes of each item, by its full name."""
        bloom_words, bucket_count = struct.unpack_from("<II", table)
        start = 8 + 4 * (bloom_words & 0x7FFFFFF)
        buckets = struct.unpack_from(f"<{bucket_count}I", table, start)
        packed = table[start + 4 * bucket_count :]
        if len(packed) > 24 * DCONF_KEY_LIMIT:
            raise Fail("limit", "is over the limit of 200,000 keys")
        items = list(struct.iter_unpack(GVDB_ITEM, packed))
        bounds = [*buckets, len(items)]
        found = {}
        for index, (name_hash, _, _, _, kind, value_start, value_end) in enumerate(items):
            name = self.full_name(items, index)
            # GNOME finds a key by its hash, and would not see one that is filed wrongly.
            bucket = name_hash % max(bucket_count, 1)
            if not buckets or name_hash != gvdb_hash(name) or not bounds[bucket] <= index < bounds[bucket + 1]:
                raise ValueError
            found[name.decode()] = kind, self.span(value_start, value_end)
        return found

    def full_name(self, items: list[Any], index: int) -> bytes:
        name = b""
        while index != GVDB_NO_PARENT:
            if index >= len(items):
                raise ValueError
            _, index, start, size = items[index][:4]
            name = self.span(start, start + size) + name
            if not size or len(name) > 4096:
                raise ValueError
        return name


def dconf_group(folder: str) -> str:
    """A folder with dots for its slashes, as GSettings names a schema, so that a pointer needs no escapes."""
    return folder.strip("/").replace("%", "%25").replace(".", "%2E").replace("/", ".")


def dconf_view(data: bytes) -> dict[str, Any]:
    if data[:8] not in GVDB_ORDERS:
        raise Fail("unreadable", "is not a dconf database")
    try:
        return dconf_settings(GvdbFile(data), GVariantReader(GVDB_ORDERS[data[:8]]))
    except (ValueError, struct.error):
        raise Fail("unreadable", "is a damaged dconf database: its table or a value is mangled") from None


def dconf_settings(file: GvdbFile, values: GVariantReader) -> dict[str, Any]:
    version, _, start, end = struct.unpack("<4I", file.span(8, 24))
    if version:
        raise Fail("unreadable", "is a dconf database of a version that is not supported")
    view: dict[str, Any] = {"groups": {}}
    for path, (kind, content) in sorted(file.table(file.span(start, end)).items()):
        if kind == b"H" and path == ".locks":
            view["locks"] = sorted(file.table(content))
        elif not path.startswith("/") or "//" in path or kind not in (b"v", b"L"):
            raise Fail("unreadable", "is not a dconf database: it holds something other than settings")
        elif kind == b"v":
            folder, _, key = path.rpartition("/")
            view["groups"].setdefault(dconf_group(folder), {})[key] = values.variant(content)
    return view
