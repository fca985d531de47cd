"""Undoing PNG's row filters. Pixels on an anti-diagonal do not depend on each other, so each is one step."""

from __future__ import annotations

from reac.formats.image.reader.planes import image_damage

PNG_BAND_ROWS = 1200


def png_unfiltered(rows: bytearray, stride: int, pixel_size: int) -> bytearray:
    """In place, and without the byte that starts each row and names its filter."""
    if max(rows[::stride]) > 4:
        raise image_damage("PNG", "a row has an unknown filter")
    height = len(rows) // stride
    for top in range(0, height, PNG_BAND_ROWS):
        # A band starts with the last row of the one before, which is done and so has no filter.
        first = max(top - 1, 0)
        filters = rows[first * stride : (top + PNG_BAND_ROWS) * stride : stride]
        if top:
            filters[0] = 0
        if any(filters):
            png_unfilter_band(rows, first * stride + 1, stride, pixel_size, filters)
    del rows[::stride]
    return rows


def png_filter_mask(filters: bytearray, kind: int, pixel_size: int) -> int:
    """The low byte of each lane, for the rows that have this filter."""
    full, empty = b"\xff\0" * pixel_size, b"\0\0" * pixel_size
    return int.from_bytes(b"".join(full if used == kind else empty for used in filters), "little")


def png_unfilter_band(rows: bytearray, origin: int, stride: int, pixel_size: int, filters: bytearray) -> None:
    """Each byte of a diagonal has a lane of 16 bits, the top row's first."""
    width, height = (stride - 1) // pixel_size, len(filters)
    step = stride - pixel_size
    lanes_size = 2 * pixel_size
    pixel_bits = 8 * lanes_size
    masks = [png_filter_mask(filters, kind, pixel_size) for kind in range(1, 5)]
    left = up = count = low_bytes = guards = 0
    all_low_bytes = int.from_bytes(b"\xff\0" * pixel_size * height, "little")
    all_guards = int.from_bytes(b"\0\x80" * pixel_size * height, "little")
    for diagonal in range(width + height - 1):
        first_row = max(0, diagonal - width + 1)
        corner, up = up, left << pixel_bits
        if first_row:
            left, up, corner = left >> pixel_bits, up >> pixel_bits, corner >> pixel_bits
            masks = [mask >> pixel_bits for mask in masks]
        if count != min(height, diagonal + 1) - first_row:
            count = min(height, diagonal + 1) - first_row
            unused_bits = (height - count) * pixel_bits
            low_bytes, guards = all_low_bytes >> unused_bits, all_guards >> unused_bits
        up &= low_bytes
        start = origin + first_row * step + diagonal * pixel_size
        last = start + (count - 1) * step
        places = [slice(start + byte, last + byte + 1, step or 1) for byte in range(pixel_size)]
        gathered = bytearray(count * lanes_size)
        for byte, place in enumerate(places):
            gathered[2 * byte :: lanes_size] = rows[place]
        of_left, of_up, of_average, of_paeth = masks
        predicted = (left & of_left) | (up & of_up)
        if of_average:
            predicted |= (left + up) >> 1 & of_average
        if of_paeth:
            predicted |= png_paeth(left, up, corner & low_bytes, guards) & of_paeth
        left = (int.from_bytes(gathered, "little") + predicted) & low_bytes
        done = left.to_bytes(len(gathered), "little")
        for byte, place in enumerate(places):
            rows[place] = done[2 * byte :: lanes_size]


def png_paeth(left: int, up: int, corner: int, guards: int) -> int:
    """The predictor, as two comparisons with three times the corner. `guards` holds the top bit of each lane."""

    def at_least(first: int, second: int) -> int:
        flags = ((first | guards) - second) & guards
        return flags - (flags >> 15)

    swap = (left ^ up) & at_least(left, up)
    low, high = left ^ swap, up ^ swap
    total, thrice = left + up, corner * 3
    chosen = corner ^ ((low ^ corner) & at_least(thrice, total + high))
    return chosen ^ ((high ^ chosen) & at_least(total + low, thrice))
