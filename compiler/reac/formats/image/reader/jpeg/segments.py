"""A JPEG file's segments, read into components."""

from __future__ import annotations

import hashlib
import re
import struct
from typing import Iterator

from reac.formats.image.reader.exif import exif_orientation
from reac.formats.image.reader.jpeg.bits import JpegHuffman
from reac.formats.image.reader.jpeg.components import JpegComponent
from reac.formats.image.reader.jpeg.scans import JpegScan
from reac.formats.image.reader.planes import check_image_size, image_damage
from reac.runtime.failure import Fail

JPEG_PIXEL_LIMIT = 128_000_000
JPEG_SEGMENT_LIMIT = 10_000
JPEG_SCAN_LIMIT = 64
# From this many pixels on its shorter side, or in all, the means of a picture's blocks are enough for its fingerprint.
JPEG_COARSE_SIDE = 1024
JPEG_COARSE_PIXELS = 4_000_000
JPEG_BASELINE, JPEG_EXTENDED, JPEG_PROGRESSIVE = 0xC0, 0xC1, 0xC2
JPEG_HUFFMAN, JPEG_END, JPEG_SCAN, JPEG_QUANTISATION, JPEG_RESTARTS = 0xC4, 0xD9, 0xDA, 0xDB, 0xDD
JPEG_EXIF, JPEG_ADOBE = 0xE1, 0xEE


def jpeg_segments(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each marker, its body, and the bytes up to the next marker, which after a scan's header are its pixels."""
    markers = re.compile(rb"\xff[^\0\x01\xd0-\xd8\xff]")
    found = markers.search(data)
    for _ in range(JPEG_SEGMENT_LIMIT):
        if not found:
            raise image_damage("JPEG", "it is cut short")
        marker, start = found[0][1], found.end()
        if marker == JPEG_END:
            return
        end = start + max(2, int.from_bytes(data[start : start + 2], "big"))
        found = markers.search(data, end)
        if found:
            yield marker, data[start + 2 : end], data[end : found.start()]
    raise Fail("limit", "is over the limit of 10,000 segments")


class JpegPicture:
    """`digest` covers all that decides the pixels, and no metadata. `transform` is Adobe's, if it is given."""

    def __init__(self, data: bytes) -> None:
        self.components: list[JpegComponent] = []
        self.quantisations: dict[int, tuple[int, ...]] = {}
        self.huffmans: dict[int, tuple[bytes, bytes]] = {}
        self.orientation = self.restart_interval = self.scan_count = 0
        self.transform: int | None = None
        self.digest = hashlib.sha256()
        # All are listed first, so that a file that is cut short fails before it is decoded.
        for marker, body, following in list(jpeg_segments(data)):
            self.read_segment(marker, body, following)
        if not self.components or not all(component.is_scanned for component in self.components):
            raise image_damage("JPEG", "it has no pixels")
        self.orientation = self.orientation or 1

    def read_segment(self, marker: int, body: bytes, following: bytes) -> None:
        if marker in (JPEG_BASELINE, JPEG_EXTENDED, JPEG_PROGRESSIVE):
            self.read_frame(body, marker == JPEG_PROGRESSIVE)
        elif marker == JPEG_HUFFMAN:
            self.read_huffmans(body)
        elif marker == JPEG_QUANTISATION:
            self.read_quantisations(body)
        elif marker == JPEG_RESTARTS:
            (self.restart_interval,) = struct.unpack(">H", body)
        elif marker == JPEG_SCAN:
            self.read_scan(body, following)
            self.digest.update(body + following)
        elif marker == JPEG_EXIF and body.startswith(b"Exif\0"):
            self.orientation = self.orientation or exif_orientation(body[6:])
        elif marker == JPEG_ADOBE and body.startswith(b"Adobe") and len(body) >= 12:
            self.transform = body[11]
        elif 0xC0 <= marker <= 0xCF:
            raise Fail("unreadable", "is a lossless, hierarchical or arithmetic-coded JPEG, which is not supported")

    def read_frame(self, body: bytes, is_progressive: bool) -> None:
        depth, self.height, self.width, count = struct.unpack_from(">BHHB", body)
        if depth == 12:
            raise Fail("unreadable", "is a JPEG of 12 bits a sample, which is not supported")
        check_image_size("JPEG", self.width, self.height, limit=JPEG_PIXEL_LIMIT)
        components = [JpegComponent(*fields) for fields in struct.iter_unpack("BBB", body[6:])]
        is_sampled = all(1 <= component.across <= 4 and 1 <= component.down <= 4 for component in components)
        if self.components or depth != 8 or count not in (1, 3, 4) or count != len(components) or not is_sampled:
            raise image_damage("JPEG", "its header is mangled")
        self.components, self.is_progressive = components, is_progressive
        is_small = min(self.width, self.height) < JPEG_COARSE_SIDE
        self.is_detailed = is_small and self.width * self.height < JPEG_COARSE_PIXELS
        self.most_across = max(component.across for component in components)
        self.most_down = max(component.down for component in components)
        for component in components:
            component.lay_out(self.width, self.height, self.most_across, self.most_down, self.is_detailed)
        self.digest.update(body)

    def read_huffmans(self, body: bytes) -> None:
        while body:
            end = 17 + sum(body[1:17])
            self.huffmans[body[0]] = body[1:17], body[17:end]
            body = body[end:]

    def read_quantisations(self, body: bytes) -> None:
        while body:
            layout = ">64H" if body[0] >> 4 else ">64B"
            self.quantisations[body[0] & 15] = struct.unpack_from(layout, body, 1)
            body = body[1 + struct.calcsize(layout) :]

    def huffman(self, number: int, is_needed: bool) -> JpegHuffman:
        if not is_needed:
            return JpegHuffman(b"", b"")
        if number not in self.huffmans:
            raise image_damage("JPEG", "it lacks a Huffman table")
        return JpegHuffman(*self.huffmans[number])

    def read_scan(self, header: bytes, data: bytes) -> None:
        self.scan_count += 1
        if self.scan_count > JPEG_SCAN_LIMIT:
            raise Fail("limit", "is over the limit of 64 scans")
        by_name = {component.name: component for component in self.components}
        selectors = list(struct.iter_unpack("BB", header[1:-3]))
        if not 1 <= len(selectors) <= len(by_name) or any(name not in by_name for name, _ in selectors):
            raise image_damage("JPEG", "a scan's header is mangled")
        first, last, precision = header[-3:] if self.is_progressive else (0, 63, 0)
        is_finer, shift = divmod(precision, 16)
        self.digest.update(str([self.restart_interval, sorted(self.quantisations.items())]).encode())
        self.digest.update(b"".join(b"".join(self.huffmans[number]) for number in sorted(self.huffmans)))
        if first and not self.is_detailed:
            return
        codings = []
        for name, tables in selectors:
            component = by_name[name]
            component.quantisation = component.quantisation or self.quantisations.get(component.table_number, ())
            if not component.quantisation:
                raise image_damage("JPEG", "it lacks a quantisation table")
            component.is_scanned = component.is_scanned or not first
            mean_table = self.huffman(tables >> 4, not first and not is_finer)
            codings.append((component, mean_table, self.huffman(16 + tables % 16, last > 0)))
        scan = JpegScan(data, codings, first, last, shift)
        if not self.is_progressive:
            read_block = scan.whole_block if self.is_detailed else scan.mean_of_whole_block
        elif first:
            read_block = scan.finer_details if is_finer else scan.details
        else:
            read_block = scan.finer_mean if is_finer else scan.mean
        scan.read(read_block, self.restart_interval)
