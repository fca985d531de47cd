"""A picture's fingerprint: the means of its cells on a grid, whatever its size.

In base 64, it is 32 by 32 means of luma, 8 by 8 each of red and of blue less luma (halved, about 128), and for a
picture with transparency 32 by 32 of alpha. Colours are multiplied by alpha, so that what is hidden does not count.
"""

from __future__ import annotations

import binascii
import struct
from typing import Iterator, Sequence

from reac.formats.image.reader.exif import oriented_plane
from reac.formats.image.reader.planes import plane_lanes

LUMA_CELLS = 32
CHROMA_CELLS = 8


def cell_overlaps(count: int, extent: float, cells: int) -> Iterator[tuple[int, int, int, int]]:
    """For each cell, its first and last sample, and how many 256ths of each lie outside it.

    The cells cover `extent` samples, which is less than `count` if the last sample overhangs the picture.
    """
    for cell in range(cells):
        start = int(256 * extent * cell / cells)
        end = min(max(int(256 * extent * (cell + 1) / cells), start + 1), 256 * count)
        yield start // 256, (end - 1) // 256, start % 256, -end % 256


def column_sums(plane: bytes, width: int, rows: range) -> int:
    """In lanes of 32 bits. Every fourth column already has such lanes, so only their sums need be spread out."""
    lane_count = (width + 3) // 4
    low_bytes = plane_lanes(b"\xff" * lane_count, 4)
    lines = [plane_lanes(plane[row * width : (row + 1) * width]) for row in rows]
    spread = memoryview(bytearray(16 * lane_count)).cast("I")
    for offset in range(4):
        mask = low_bytes << 8 * offset
        sums = sum(line & mask for line in lines) >> 8 * offset
        spread[offset::4] = memoryview(sums.to_bytes(4 * lane_count, "little")).cast("I")
    return int.from_bytes(spread, "little")


def cell_means(plane: bytes, width: int, extent: tuple[float, float] | None = None, cells: int = LUMA_CELLS) -> bytes:
    """Each sample counts by its exact overlap with a cell. Rows are added up in lanes of 32 bits."""
    height = len(plane) // width
    across, down = extent or (width, height)
    columns = list(cell_overlaps(width, across, cells))
    means = bytearray()
    for top, bottom, above, below in cell_overlaps(height, down, cells):
        rows = range(top, bottom + 1)
        lanes = 256 * column_sums(plane, width, rows)
        for row, outside in ((top, above), (bottom, below)):
            lanes -= outside * plane_lanes(plane[row * width : (row + 1) * width], 4)
        sums = struct.unpack(f"<{width}I", lanes.to_bytes(4 * width, "little"))
        cell_height = 256 * len(rows) - above - below
        for left, right, before, after in columns:
            total = 256 * sum(sums[left : right + 1]) - before * sums[left] - after * sums[right]
            area = cell_height * (256 * (right + 1 - left) - before - after)
            means.append((2 * total + area) // (2 * area))
    return bytes(means)


def luma_and_chroma(red: bytes, green: bytes, blue: bytes) -> list[bytes]:
    luma = bytes((77 * r + 150 * g + 29 * b + 128) >> 8 for r, g, b in zip(red, green, blue))
    return [luma, *(bytes((256 + value - y) // 2 for value, y in zip(plane, luma)) for plane in (red, blue))]


def picture_fingerprint(grids: Sequence[bytes], orientation: int = 1) -> str:
    """From the 32 by 32 grids of luma, of both chromas, and perhaps of alpha."""
    luma, red, blue, *alpha = (oriented_plane(grid, LUMA_CELLS, orientation) for grid in grids)
    chromas = [cell_means(grid, LUMA_CELLS, cells=CHROMA_CELLS) for grid in (red, blue)]
    return binascii.b2a_base64(b"".join([luma, *chromas, *alpha]), newline=False).decode()
