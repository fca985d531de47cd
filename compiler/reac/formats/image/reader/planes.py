"""Pixels as planes, one byte a pixel. They are worked on as lanes of one large integer, as a loop is too slow."""

from __future__ import annotations

from typing import Iterator, Sequence

from reac.runtime.failure import Fail

IMAGE_PIXEL_LIMIT = 64_000_000
IMAGE_SIDE_LIMIT = 65_535
# Pixels in all the frames of an animation.
ANIMATION_PIXEL_LIMIT = 500_000_000
ANIMATION_FRAME_LIMIT = 10_000
PLANE_STRIP = 1 << 18
# For `translate`: 255 for every byte but 0.
NONZERO_BYTES = b"\0" + b"\xff" * 255


def image_damage(kind: str, what: str) -> Fail:
    return Fail("unreadable", f"is a damaged {kind} picture: {what}")


def check_image_size(kind: str, width: int, height: int, frames: int = 1, limit: int = IMAGE_PIXEL_LIMIT) -> None:
    if width <= 0 or height <= 0 or not frames:
        raise image_damage(kind, "it has no pixels")
    if width * height > limit or max(width, height) > IMAGE_SIDE_LIMIT:
        raise Fail("limit", f"is over the limit of {limit // 1_000_000} megapixels, or of 65,535 pixels a side")
    if frames > ANIMATION_FRAME_LIMIT or width * height * frames > ANIMATION_PIXEL_LIMIT:
        raise Fail("limit", "is over the limit of 10,000 frames, or of 500 megapixels in all frames")


class Raster:
    """`planes` are red, green, blue and alpha. `fine` holds the low bytes of 16-bit samples, if they add anything."""

    def __init__(self, width: int, height: int, planes: Sequence[bytes], fine: Sequence[bytes] = ()) -> None:
        self.width, self.height = width, height
        self.planes = [*planes, b"\xff" * (width * height)] if len(planes) == 3 else list(planes)
        self.fine = fine


def plane_lanes(plane: bytes, lane_size: int = 1) -> int:
    if lane_size == 1:
        return int.from_bytes(plane, "little")
    spread = bytearray(len(plane) * lane_size)
    spread[::lane_size] = plane
    return int.from_bytes(spread, "little")


def plane_strips(*planes: bytes) -> Iterator[list[bytes]]:
    for start in range(0, len(planes[0]), PLANE_STRIP):
        yield [plane[start : start + PLANE_STRIP] for plane in planes]


def planes_chosen(mask: bytes, where_set: bytes, elsewhere: bytes) -> bytes:
    """`mask` holds 0 or 255."""
    chosen = []
    for strips in plane_strips(mask, where_set, elsewhere):
        bits, first, second = map(plane_lanes, strips)
        chosen.append((second ^ ((first ^ second) & bits)).to_bytes(len(strips[0]), "little"))
    return b"".join(chosen)


def planes_multiplied(plane: bytes, factors: bytes) -> bytes:
    """Each byte times its factor, over 255."""
    products = []
    for strip, factor_strip in plane_strips(plane, factors):
        if factor_strip.count(255) == len(strip):
            products.append(strip)
            continue
        ones = plane_lanes(b"\1" * len(strip), 2)
        values, bits = plane_lanes(strip, 2), plane_lanes(factor_strip, 2)
        total = ones << 7
        for bit in range(8):
            total += (values & (bits >> bit & ones) * 255) << bit
        total += total >> 8 & ones * 255
        products.append(total.to_bytes(2 * len(strip), "little")[1::2])
    return b"".join(products)


def planes_are_close(first: bytes, second: bytes, distance: int) -> bool:
    for strips in plane_strips(first, second):
        if strips[0] != strips[1]:
            ones = plane_lanes(b"\1" * len(strips[0]), 2)
            difference = plane_lanes(strips[0], 2) - plane_lanes(strips[1], 2)
            guards = ones << 15
            bias = guards + ones * distance
            if (bias + difference) & (bias - difference) & guards != guards:
                return False
    return True


def unpacked_samples(packed: bytes, depth: int, width: int, stride: int) -> bytes:
    """Rows of `stride` bytes, with samples of up to 8 bits, as rows of `width` bytes."""
    per_byte = 8 // depth
    if per_byte > 1:
        samples = bytearray(len(packed) * per_byte)
        for index in range(per_byte):
            shift = 8 - depth * (index + 1)
            samples[index::per_byte] = packed.translate(bytes((byte >> shift) % (1 << depth) for byte in range(256)))
        packed = bytes(samples)
    stride *= per_byte
    if stride == width:
        return packed
    return b"".join(packed[start : start + width] for start in range(0, len(packed), stride))


def palette_planes(indexes: bytes, tables: Sequence[bytes], alphas: bytes = b"") -> list[bytes]:
    """An index past the palette's end is opaque black, as browsers show it."""
    colours = [indexes.translate(table[:256].ljust(256, b"\0")) for table in tables]
    return [*colours, indexes.translate(alphas[:256].ljust(256, b"\xff"))]
