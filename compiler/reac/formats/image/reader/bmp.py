"""BMP, plain or run-length encoded."""

from __future__ import annotations

import struct
from typing import Iterator

from reac.formats.image.reader.planes import (
    Raster,
    check_image_size,
    image_damage,
    palette_planes,
    plane_lanes,
    unpacked_samples,
)
from reac.runtime.failure import Fail

# By compression, the depths that it may have: none, runs of 8 and of 4 bits, and bit fields without and with alpha.
BMP_DEPTHS = {0: (1, 2, 4, 8, 16, 24, 32), 1: (8,), 2: (4,), 3: (16, 24, 32), 6: (16, 32)}


class BmpPicture:
    orientation = frame_count = 1

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.start, self.header_size = struct.unpack_from("<II", data, 10)
        if self.header_size == 12:
            self.width, height, self.depth = struct.unpack_from("<HH2xH", data, 18)
            self.compression = 0
        else:
            self.width, height, self.depth, self.compression = struct.unpack_from("<ii2xHI", data, 18)
        self.height, self.is_bottom_up = abs(height), height > 0
        if self.depth not in BMP_DEPTHS.get(self.compression, ()):
            raise Fail("unreadable", "is a BMP picture with a depth or a compression that is not supported")
        check_image_size("BMP", self.width, self.height)

    def frames(self) -> Iterator[tuple[Raster, float]]:
        if self.depth > 8:
            rows = self.rows(self.width * self.depth // 8)
            planes = [bmp_channel(rows, self.depth // 8, mask) for mask in self.masks()]
            # Writers that know nothing of alpha leave it at zero.
            if not planes[3].strip(b"\0"):
                del planes[3]
        else:
            entry_size = 3 if self.header_size == 12 else 4
            palette = self.data[14 + self.header_size : self.start]
            planes = palette_planes(self.indexes(), [palette[channel::entry_size] for channel in (2, 1, 0)])
        yield Raster(self.width, self.height, planes), 0

    def masks(self) -> tuple[int, ...]:
        if not self.compression:
            return (0x7C00, 0x3E0, 0x1F, 0) if self.depth == 16 else (0xFF0000, 0xFF00, 0xFF, 0)
        if self.header_size >= 56 or self.compression == 6:
            return struct.unpack_from("<4I", self.data, 54)
        return (*struct.unpack_from("<3I", self.data, 54), 0)

    def rows(self, size: int) -> bytes:
        stride = size + -size % 4
        if self.start + stride * (self.height - 1) + size > len(self.data):
            raise image_damage("BMP", "it is cut short")
        starts = range(self.start, self.start + stride * self.height, stride)
        return self.top_down([self.data[at : at + size] for at in starts])

    def top_down(self, rows: list[bytes]) -> bytes:
        return b"".join(rows[::-1] if self.is_bottom_up else rows)

    def indexes(self) -> bytes:
        if self.compression:
            return self.top_down([row[: self.width].ljust(self.width, b"\0") for row in self.run_length_rows()])
        size = (self.width * self.depth + 7) // 8
        return unpacked_samples(self.rows(size), self.depth, self.width, size)

    def run_length_rows(self) -> list[bytes]:
        rows: list[bytes] = []
        row = bytearray()
        at = self.start
        while len(rows) < self.height:
            count, value = struct.unpack_from("BB", self.data, at)
            at += 2
            if len(row) > self.width + 255:
                raise image_damage("BMP", "a row runs past its edge")
            if count:
                row += (self.run_indexes(bytes([value])) * count)[:count]
            elif value > 2:
                size = (value * self.depth + 7) // 8
                row += self.run_indexes(self.data[at : at + size])[:value]
                at += size + size % 2
            elif value == 2:
                across, down = struct.unpack_from("BB", self.data, at)
                at += 2
                if down:
                    rows += [bytes(row), *[b""] * (down - 1)]
                    row = bytearray(len(row))
                row += bytes(across)
            else:
                # 0 ends the row, and 1 the picture.
                rows += [bytes(row), *[b""] * (self.height * value)]
                row = bytearray()
        return rows[: self.height]

    def run_indexes(self, run: bytes) -> bytes:
        return bytes(half for byte in run for half in divmod(byte, 16)) if self.depth == 4 else run


def bmp_channel(pixels: bytes, pixel_size: int, mask: int) -> bytes:
    """The top 8 bits under the mask, or fewer stretched to 8. They may lie in two bytes of the pixel."""
    count = len(pixels) // pixel_size
    if not mask or mask >> 8 * pixel_size:
        return bytes(count)
    lowest = (mask & -mask).bit_length() - 1
    shift = max(lowest, mask.bit_length() - 8)
    top = mask >> shift
    byte, bit = divmod(shift, 8)
    values = pixels[byte::pixel_size].translate(bytes(value >> bit for value in range(256)))
    if top >> 8 - bit:
        carried = pixels[byte + 1 :: pixel_size].translate(bytes(value << 8 - bit & 255 for value in range(256)))
        values = (plane_lanes(values) | plane_lanes(carried)).to_bytes(count, "little")
    return values.translate(bytes((value & top) * 255 // top for value in range(256)))
