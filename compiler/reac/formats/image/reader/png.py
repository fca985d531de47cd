"""PNG, and its animated form."""

from __future__ import annotations

import struct
import zlib
from typing import Iterator

from reac.formats.image.reader.canvas import AnimationCanvas
from reac.formats.image.reader.exif import exif_orientation
from reac.formats.image.reader.planes import (
    Raster,
    check_image_size,
    image_damage,
    palette_planes,
    planes_chosen,
    unpacked_samples,
)
from reac.formats.image.reader.png_filters import png_unfiltered
from reac.formats.image.reader.types import PNG_SIGNATURE
from reac.runtime.failure import Fail

PNG_CHUNK_LIMIT = 1_000_000
PNG_DISPOSALS = ("keep", "clear", "restore")
# By colour type: its channels, and the depths that it may have.
PNG_COLOUR_TYPES = {0: (1, (1, 2, 4, 8, 16)), 2: (3, (8, 16)), 3: (1, (1, 2, 4, 8)), 4: (2, (8, 16)), 6: (4, (8, 16))}
# The first column and row of each of Adam7's passes, and its steps across and down.
PNG_PASSES = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))


def png_chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    at = len(PNG_SIGNATURE)
    for _ in range(PNG_CHUNK_LIMIT):
        end = at + 8 + int.from_bytes(data[at : at + 4], "big")
        if end + 4 > len(data):
            raise image_damage("PNG", "it is cut short")
        name, body = data[at + 4 : at + 8], memoryview(data)[at + 8 : end]
        if name == b"IEND":
            return
        if zlib.crc32(body, zlib.crc32(name)) == int.from_bytes(data[end : end + 4], "big"):
            yield name, body
        elif name[:1].isupper() or name in (b"acTL", b"fcTL", b"fdAT"):
            # Viewers skip an optional chunk that is damaged, and give up on one that they need.
            raise image_damage("PNG", "a chunk fails its checksum")
        at = end + 4
    raise Fail("limit", "is over the limit of 1,000,000 chunks")


class PngPicture:
    def __init__(self, data: bytes) -> None:
        self.chunks: dict[bytes, bytes] = {}
        self.still: list[memoryview] = []
        # Each frame's control chunk and its packed data.
        self.animation: list[tuple[bytes, list[memoryview]]] = []
        for name, body in png_chunks(data):
            if name == b"fcTL":
                # Before the still picture's data, it makes that picture the first frame.
                self.animation.append((bytes(body), [] if self.still else self.still))
            elif name == b"IDAT":
                self.still.append(body)
            elif name == b"fdAT" and self.animation:
                _, packed = self.animation[-1]
                packed.append(body[4:])
            elif name in (b"IHDR", b"PLTE", b"tRNS", b"acTL", b"eXIf"):
                self.chunks.setdefault(name, bytes(body))
            elif name == b"CgBI":
                raise Fail("unreadable", "is Apple's variant of PNG, which is not supported")
        if b"acTL" not in self.chunks:
            self.animation = []
        self.read_header(self.chunks.get(b"IHDR", b""))
        self.frame_count = len(self.animation) or 1
        self.orientation = exif_orientation(self.chunks.get(b"eXIf", b""))
        check_image_size("PNG", self.width, self.height, self.frame_count)

    def read_header(self, header: bytes) -> None:
        fields = struct.unpack(">IIBBHB", header)
        self.width, self.height, self.depth, self.colour_type, methods, self.interlace = fields
        self.channels, depths = PNG_COLOUR_TYPES.get(self.colour_type, (0, ()))
        if self.depth not in depths or methods or self.interlace > 1:
            raise image_damage("PNG", "its header is mangled")
        if self.colour_type == 3 and b"PLTE" not in self.chunks:
            raise image_damage("PNG", "it lacks its palette")
        self.pixel_size = max(1, self.channels * self.depth // 8)

    def frames(self) -> Iterator[tuple[Raster, float]]:
        """Each picture as it is shown, and for how many seconds."""
        if not self.animation:
            yield self.raster(self.still, self.width, self.height), 0
            return
        canvas = AnimationCanvas(self.width, self.height)
        for control, packed in self.animation:
            width, height, left, top, delay, unit, disposal, blend = struct.unpack(">4x4IHHBB", control)
            if not 0 < width <= self.width - left or not 0 < height <= self.height - top or disposal > 2:
                raise image_damage("PNG", "a frame lies outside it")
            frame = self.raster(packed, width, height)
            yield canvas.show(frame, left, top, bool(blend), PNG_DISPOSALS[disposal]), delay / (unit or 100)

    def raster(self, packed: list[memoryview], width: int, height: int) -> Raster:
        stream = PngStream(packed)
        planes = self.interlaced(stream, width, height) if self.interlace else self.byte_planes(stream, width, height)
        transparency = self.chunks.get(b"tRNS", b"")
        if self.colour_type == 3:
            palette = self.chunks[b"PLTE"]
            return Raster(width, height, palette_planes(planes[0], [palette[i::3] for i in range(3)], transparency))
        keyed = []
        if self.channels in (1, 3) and len(transparency) == 2 * self.channels:
            keyed = [png_keyed_alpha(planes, transparency if self.depth == 16 else transparency[1::2])]
        fine: list[bytes] = []
        if self.depth == 16:
            planes, low_bytes = planes[::2], planes[1::2]
            if low_bytes != planes:
                fine = low_bytes
        elif self.depth < 8:
            white = (1 << self.depth) - 1
            planes = [planes[0].translate(bytes(min(level, white) * 255 // white for level in range(256)))]
        if self.channels < 3:
            planes = [planes[0], planes[0], *planes]
        return Raster(width, height, planes + keyed, fine)

    def byte_planes(self, stream: PngStream, width: int, height: int) -> list[bytes]:
        """A plane for each byte of a pixel."""
        row_size = (width * self.channels * self.depth + 7) // 8
        rows = png_unfiltered(stream.read((row_size + 1) * height), row_size + 1, self.pixel_size)
        if self.depth < 8:
            return [unpacked_samples(bytes(rows), self.depth, width, row_size)]
        return [bytes(rows[byte :: self.pixel_size]) for byte in range(self.pixel_size)]

    def interlaced(self, stream: PngStream, width: int, height: int) -> list[bytes]:
        planes = [bytearray(width * height) for _ in range(self.pixel_size)]
        for left, top, across, down in PNG_PASSES:
            columns, rows = len(range(left, width, across)), range(top, height, down)
            if not columns or not rows:
                continue
            for plane, part in zip(planes, self.byte_planes(stream, columns, len(rows))):
                for index, row in enumerate(rows):
                    samples = part[index * columns : (index + 1) * columns]
                    plane[row * width + left : (row + 1) * width : across] = samples
        return [bytes(planes.pop(0)) for _ in range(self.pixel_size)]


class PngStream:
    """A frame's packed rows. No more is unpacked than the frame's size calls for."""

    def __init__(self, chunks: list[memoryview]) -> None:
        self.pieces = (chunk[at : at + (1 << 16)] for chunk in chunks for at in range(0, len(chunk), 1 << 16))
        self.unpacker = zlib.decompressobj()

    def read(self, size: int) -> bytearray:
        rows = bytearray()
        while len(rows) < size:
            packed = self.unpacker.unconsumed_tail or next(self.pieces, b"")
            try:
                unpacked = self.unpacker.decompress(packed, size - len(rows))
            except zlib.error:
                raise image_damage("PNG", "its pixels do not unpack") from None
            if not unpacked and (self.unpacker.eof or not packed):
                raise image_damage("PNG", "it has too few pixels")
            rows += unpacked
        return rows


def png_keyed_alpha(planes: list[bytes], key: bytes) -> bytes:
    """Transparent just where every plane holds its byte of the key."""
    alpha = bytes(len(planes[0]))
    for plane, byte in zip(planes, key):
        differs = plane.translate(bytes(0 if value == byte else 255 for value in range(256)))
        alpha = planes_chosen(differs, differs, alpha)
    return alpha
