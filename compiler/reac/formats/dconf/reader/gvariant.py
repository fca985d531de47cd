"""GVariant's types and serialised values. What is not well formed raises ValueError."""

from __future__ import annotations

import math
import struct
from typing import Any

from reac.runtime.failure import Fail
from reac.runtime.limits import VALUE_LIMIT

# Each fixed-size basic type's letter in `struct`.
GVARIANT_NUMBERS = dict(zip("bynqiuxthd", "?BhHiIqQid"))
GVARIANT_DEPTH_LIMIT = 64


class GVariantType:
    """The type that starts at `start` in a type string. `size` is 0 unless all its values have one size."""

    def __init__(self, text: str, start: int = 0, depth: int = 0) -> None:
        if depth > GVARIANT_DEPTH_LIMIT or start >= len(text):
            raise ValueError
        self.letter = text[start]
        self.end = start + 1
        self.members: list[GVariantType] = []
        self.size = 0
        self.alignment = 8 if self.letter == "v" else 1
        if self.letter in GVARIANT_NUMBERS:
            self.size = self.alignment = struct.calcsize("<" + GVARIANT_NUMBERS[self.letter])
        elif self.letter in "am":
            self.add_member(text, depth)
        elif self.letter in "({":
            while not text.startswith(")" if self.letter == "(" else "}", self.end):
                self.add_member(text, depth)
            self.end += 1
            self.size = self.tuple_size()
        elif self.letter not in "sogv":
            raise ValueError

    def add_member(self, text: str, depth: int) -> None:
        member = GVariantType(text, self.end, depth + 1)
        self.members.append(member)
        self.end = member.end
        self.alignment = max(self.alignment, member.alignment)

    def tuple_size(self) -> int:
        size = 0
        for member in self.members:
            if not member.size:
                return 0
            size = member.aligned(size) + member.size
        return self.aligned(size) or 1

    def aligned(self, offset: int) -> int:
        return offset + -offset % self.alignment


def gvariant_offset_size(container_size: int) -> int:
    if container_size < 1 << 8:
        return 1
    return 2 if container_size < 1 << 16 else 4


class GVariantReader:
    """`order` is the byte order of numbers, as `struct` spells it."""

    def __init__(self, order: str) -> None:
        self.order = order
        self.room = VALUE_LIMIT

    def spend(self, count: int) -> None:
        self.room -= count
        if self.room < 0:
            raise Fail("limit", "is over the limit of 2,000,000 values")

    def variant(self, data: bytes, depth: int = 0) -> dict[str, Any]:
        body, separator, signature = data.rpartition(b"\0")
        self.spend(len(signature))
        kind = GVariantType(signature.decode("ascii"), 0, depth)
        if not separator or kind.end != len(signature):
            raise ValueError
        return {"type": signature.decode(), "value": self.value(kind, body, depth + 1)}

    def value(self, kind: GVariantType, data: bytes, depth: int) -> Any:
        self.spend(1)
        if kind.size and kind.size != len(data):
            raise ValueError
        if kind.letter in GVARIANT_NUMBERS:
            (number,) = struct.unpack(self.order + GVARIANT_NUMBERS[kind.letter], data)
            # JSON has no infinity and no NaN.
            return number if math.isfinite(number) else str(number)
        if kind.letter in "sog":
            if data.index(b"\0") != len(data) - 1:
                raise ValueError
            return data[:-1].decode()
        if kind.letter == "v":
            return self.variant(data, depth)
        if kind.letter == "m":
            return self.maybe(kind.members[0], data, depth + 1)
        if kind.letter == "a":
            return self.array(kind.members[0], data, depth + 1)
        return self.fields(kind, data, depth + 1)

    def maybe(self, member: GVariantType, data: bytes, depth: int) -> Any:
        if not data:
            return None
        value = self.value(member, data if member.size else data[:-1], depth)
        # The list tells "just nothing" from "nothing".
        return [value] if member.letter == "m" else value

    def array(self, member: GVariantType, data: bytes, depth: int) -> Any:
        if member.size:
            items = [self.value(member, data[at : at + member.size], depth) for at in range(0, len(data), member.size)]
        else:
            items = self.framed_items(member, data, depth)
        if member.letter != "{":
            return items
        if len(member.members) != 2:
            raise ValueError
        if member.members[0].letter not in "sog":
            return items
        # A look-up finds the first of two equal keys.
        mapping: dict[str, Any] = {}
        for key, value in items:
            mapping.setdefault(key, value)
        return mapping

    def framed_items(self, member: GVariantType, data: bytes, depth: int) -> list[Any]:
        width = gvariant_offset_size(len(data))
        table = int.from_bytes(data[-width:], "little")
        if data and (table >= len(data) or (len(data) - table) % width):
            raise ValueError
        items = []
        end = 0
        for at in range(table, len(data), width):
            start, end = member.aligned(end), int.from_bytes(data[at : at + width], "little")
            if not start <= end <= table:
                raise ValueError
            items.append(self.value(member, data[start:end], depth))
        return items

    def fields(self, kind: GVariantType, data: bytes, depth: int) -> list[Any]:
        width = gvariant_offset_size(len(data))
        table = len(data)
        values = []
        end = 0
        for member in kind.members:
            start = member.aligned(end)
            if member.size:
                end = start + member.size
            elif member is kind.members[-1]:
                end = table
            else:
                table -= width
                end = int.from_bytes(data[table : table + width], "little")
            if not start <= end <= table:
                raise ValueError
            values.append(self.value(member, data[start:end], depth))
        return values
