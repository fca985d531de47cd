"""GIF."""

from __future__ import annotations

import struct
from typing import Iterator

from reac.formats.image.reader.canvas import AnimationCanvas
from reac.formats.image.reader.planes import Raster, check_image_size, image_damage, palette_planes

GIF_INTERLACED = 0x40
# The first row of each pass of an interlaced frame, and its step.
GIF_PASSES = ((0, 8), (4, 8), (2, 4), (1, 2))


class GifFrame:
    """`control` is the graphic control extension before it."""

    def __init__(self, descriptor: bytes, control: bytes) -> None:
        self.left, self.top, self.width, self.height, self.flags = struct.unpack("<4HB", descriptor)
        flags, delay, key = struct.unpack_from("<BHB", control)
        self.seconds = delay / 100
        self.disposal = {2: "clear", 3: "restore"}.get(flags >> 2 & 7, "keep")
        self.alphas = b"\xff" * key + b"\0" if flags & 1 else b""
        self.palette = self.packed = b""
        self.code_size = 0

    def raster(self) -> Raster:
        indexes = gif_unpacked(self.packed, self.code_size, self.width * self.height)
        if self.flags & GIF_INTERLACED:
            stored = [row for top, step in GIF_PASSES for row in range(top, self.height, step)]
            order = sorted(range(self.height), key=stored.__getitem__)
            indexes = b"".join(indexes[row * self.width : (row + 1) * self.width] for row in order)
        tables = [self.palette[channel::3] for channel in range(3)]
        return Raster(self.width, self.height, palette_planes(indexes, tables, self.alphas))


class GifPicture:
    orientation = 1

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 6
        self.width, self.height, flags = struct.unpack("<HHB2x", self.take(7))
        self.shared_palette = self.take_palette(flags)
        self.stored: list[GifFrame] = []
        control = bytes(4)
        introducer = self.take(1)
        while introducer != b";":
            if introducer == b",":
                self.take_frame(control)
                control = bytes(4)
            elif introducer == b"!":
                label, body = self.take(1), self.take_blocks()
                control = body if label == b"\xf9" else control
            elif introducer != b"\0":
                raise image_damage("GIF", "it holds an unknown block")
            introducer = self.take(1)
        self.frame_count = len(self.stored)
        check_image_size("GIF", self.width, self.height, self.frame_count)

    def take(self, size: int) -> bytes:
        self.at += size
        if self.at > len(self.data):
            raise image_damage("GIF", "it is cut short")
        return self.data[self.at - size : self.at]

    def take_palette(self, flags: int) -> bytes:
        return self.take(6 << (flags & 7)) if flags & 0x80 else b""

    def take_blocks(self) -> bytes:
        joined = bytearray()
        size = self.take(1)[0]
        while size:
            joined += self.take(size)
            size = self.take(1)[0]
        return bytes(joined)

    def take_frame(self, control: bytes) -> None:
        frame = GifFrame(self.take(9), control)
        frame.palette = self.take_palette(frame.flags) or self.shared_palette
        frame.code_size = self.take(1)[0]
        frame.packed = self.take_blocks()
        if not frame.palette or not 1 <= frame.code_size <= 8:
            raise image_damage("GIF", "a frame is mangled")
        self.stored.append(frame)
        # Viewers make room for a frame that overhangs.
        self.width = max(self.width, frame.left + frame.width)
        self.height = max(self.height, frame.top + frame.height)
        check_image_size("GIF", self.width, self.height, len(self.stored))

    def frames(self) -> Iterator[tuple[Raster, float]]:
        canvas = AnimationCanvas(self.width, self.height)
        for frame in self.stored:
            yield canvas.show(frame.raster(), frame.left, frame.top, True, frame.disposal), frame.seconds


def gif_unpacked(packed: bytes, code_size: int, size: int) -> bytes:
    """LZW, up to `size` bytes."""
    clear = 1 << code_size
    roots = [bytes([index]) for index in range(clear)] + [b"", b""]
    table = roots[:]
    unpacked = bytearray()
    previous = b""
    width = code_size + 1
    bits = held = at = 0
    while len(unpacked) < size:
        if held < width:
            more = packed[at : at + 6]
            bits |= int.from_bytes(more, "little") << held
            held += 8 * len(more)
            at += 6
        code = bits & ((1 << width) - 1)
        bits >>= width
        held -= width
        if held < 0 or code == clear + 1:
            raise image_damage("GIF", "it has too few pixels")
        if code == clear:
            table, previous, width = roots[:], b"", code_size + 1
            continue
        if code < len(table):
            entry = table[code]
        elif code == len(table) and previous:
            entry = previous + previous[:1]
        else:
            raise image_damage("GIF", "its pixels do not unpack")
        if previous and len(table) < 4096:
            table.append(previous + entry[:1])
        if len(table) >> width and width < 12:
            width += 1
        unpacked += entry
        previous = entry
    return bytes(unpacked[:size])
