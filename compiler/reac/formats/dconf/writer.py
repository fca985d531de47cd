"""Writing a dconf database."""

import struct
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from reac.formats.dconf.reader.database import GVDB_ITEM, GVDB_NO_PARENT, gvdb_hash
from reac.formats.dconf.reader.gvariant import GVARIANT_NUMBERS, GVariantType, gvariant_offset_size
from reac.formats.format import Rewrite

# By full name: a value's bytes, a table within the table, or None for a folder.
_Table = Mapping[str, "bytes | _Table | None"]


def write(view: Any, keys_per_bucket: int = 1) -> bytes:
    """Raises ValueError where a value is not of its type."""
    table: dict[str, bytes | _Table | None] = {"/": None}
    for group, keys in view["groups"].items():
        folder = "/"
        for name in filter(None, group.split(".")):
            folder += unquote(name) + "/"
            table[folder] = None
        for key, setting in keys.items():
            try:
                table[folder + key] = _variant(setting)
            except (struct.error, AttributeError, KeyError, TypeError) as error:
                raise ValueError(f"the value of {folder}{key} is not of its type") from error
    if "locks" in view:
        table[".locks"] = dict.fromkeys(view["locks"], _variant({"type": "s", "value": ""}))
    file = bytearray(b"GVariant" + bytes(16))
    struct.pack_into("<II", file, 16, *_append_table(file, table, keys_per_bucket))
    return bytes(file)


def respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    yield Rewrite("rehashed", "has its keys in another order", write(view, keys_per_bucket=3))


def sabotage(data: bytes, view: Any) -> Iterator[Rewrite]:
    yield Rewrite("cut-short", "is cut short", data[: len(data) // 2])


def _append(file: bytearray, data: bytes) -> tuple[int, int]:
    file += bytes(-len(file) % 8) + data
    return len(file) - len(data), len(file)


def _append_table(file: bytearray, table: _Table, keys_per_bucket: int) -> tuple[int, int]:
    bucket_count = len(table) // keys_per_bucket + 1
    buckets: list[list[str]] = [[] for _ in range(bucket_count)]
    for name in table:
        buckets[gvdb_hash(name.encode()) % bucket_count].append(name)
    packed = bytearray(struct.pack("<II", 0, bucket_count))
    indexes: dict[str, int] = {}
    for bucket in buckets:
        packed += struct.pack("<I", len(indexes))
        for name in bucket:
            indexes[name] = len(indexes)
    children: dict[str, list[int]] = {}
    for name in sorted(table):
        children.setdefault(_parent(name, table), []).append(indexes[name])
    for name in indexes:
        content = table[name]
        if content is None:
            listed = children.get(name, [])
            kind, span = b"L", _append(file, struct.pack(f"<{len(listed)}I", *listed))
        elif isinstance(content, bytes):
            kind, span = b"v", _append(file, content)
        else:
            kind, span = b"H", _append_table(file, content, keys_per_bucket)
        parent = _parent(name, table)
        start, end = _append(file, name.removeprefix(parent).encode())
        parent_index = indexes.get(parent, GVDB_NO_PARENT)
        packed += struct.pack(GVDB_ITEM, gvdb_hash(name.encode()), parent_index, start, end - start, kind, *span)
    return _append(file, bytes(packed))


def _parent(name: str, table: _Table) -> str:
    folder = name[: name.rfind("/", 0, -1) + 1]
    return folder if folder in table else ""


def _variant(setting: Any) -> bytes:
    kind = GVariantType(setting["type"])
    return _serialised(kind, setting["value"]) + b"\0" + str(setting["type"]).encode()


def _serialised(kind: GVariantType, value: Any) -> bytes:
    if kind.letter in GVARIANT_NUMBERS:
        if isinstance(value, bool) != (kind.letter == "b"):
            raise TypeError(value)
        return struct.pack("<" + GVARIANT_NUMBERS[kind.letter], float(value) if kind.letter == "d" else value)
    if kind.letter in "sog":
        return str.encode(value) + b"\0"
    if kind.letter == "v":
        return _variant(value)
    if kind.letter == "m":
        (member,) = kind.members
        if value is None:
            return b""
        return _serialised(member, value[0] if member.letter == "m" else value) + (b"" if member.size else b"\0")
    items = [list(entry) for entry in value.items()] if isinstance(value, dict) else list.copy(value)
    if kind.letter == "a":
        return _framed(*_members(kind.members * len(items), items))
    body, ends = _members(kind.members, items)
    if kind.size:
        return body.ljust(kind.size, b"\0")
    # The last member ends where the offsets start, so it needs none.
    if not kind.members[-1].size:
        ends.pop()
    return _framed(body, ends[::-1])


def _members(kinds: list[GVariantType], values: list[Any]) -> tuple[bytes, list[int]]:
    """The members, aligned, and where each of no fixed size ends."""
    body = bytearray()
    ends = []
    for kind, value in zip(kinds, values, strict=True):
        body += bytes(-len(body) % kind.alignment) + _serialised(kind, value)
        if not kind.size:
            ends.append(len(body))
    return bytes(body), ends


def _framed(body: bytes, ends: list[int]) -> bytes:
    width = next(width for width in (1, 2, 4) if gvariant_offset_size(len(body) + width * len(ends)) <= width)
    return body + b"".join(end.to_bytes(width, "little") for end in ends)
