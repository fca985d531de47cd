"""How EXIF says that a picture is to be turned for display."""

from __future__ import annotations

import struct


def exif_orientation(tiff: bytes) -> int:
    """From 1, upright, to 8. Viewers take a picture whose EXIF is mangled for upright."""
    order = "<" if tiff[:2] == b"II" else ">"
    try:
        (directory,) = struct.unpack_from(order + "I", tiff, 4)
        (count,) = struct.unpack_from(order + "H", tiff, directory)
        for index in range(count):
            tag, kind, _, value = struct.unpack_from(order + "HHI4s", tiff, directory + 2 + 12 * index)
            if tag == 0x0112:
                orientation: int = struct.unpack_from(order + ("I" if kind == 4 else "H"), value)[0]
                return orientation if 1 <= orientation <= 8 else 1
    except struct.error:
        pass
    return 1


def oriented_plane(plane: bytes, width: int, orientation: int) -> bytes:
    """As it is displayed. From orientation 5 on, width and height change places."""
    if orientation in (3, 4, 7, 8):
        plane = plane[::-1]
    if orientation in (1, 3):
        return plane
    if orientation > 4:
        rows = [plane[column::width] for column in range(width)]
    else:
        rows = [plane[start : start + width] for start in range(0, len(plane), width)]
    return b"".join(rows if orientation % 2 else [row[::-1] for row in rows])
