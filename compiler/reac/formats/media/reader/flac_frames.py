"""Decoding one frame of FLAC. What is not well formed raises ValueError."""

from __future__ import annotations

import operator

FLAC_FIXED_PREDICTORS = ((), (1,), (-1, 2), (1, -3, 3), (-1, 4, -6, 4))
FLAC_LEFT_SIDE, FLAC_SIDE_RIGHT, FLAC_MID_SIDE = 8, 9, 10
FLAC_HEADER_LIMIT = 16


class FlacHeader:
    """`number` counts frames, or samples where frames vary in size. `size` is the header's own, in bytes."""

    def __init__(self, data: bytes) -> None:
        data = data.ljust(FLAC_HEADER_LIMIT, b"\xff")
        self.counts_samples = data[1] & 1
        block_code, rate_code = divmod(data[2], 16)
        self.layout = data[3] >> 4
        # The number is spelled as UTF-8 spells a character.
        ones = 8 - (data[4] ^ 255).bit_length()
        if not block_code or rate_code == 15 or self.layout > FLAC_MID_SIDE or ones in (1, 8):
            raise ValueError
        at = 4 + max(ones, 1)
        self.number = data[4] & 127 >> ones
        for byte in data[5:at]:
            self.number = self.number << 6 | byte & 63
        if block_code in (6, 7):
            self.sample_count = int.from_bytes(data[at : at + block_code - 5], "big") + 1
            at += block_code - 5
        elif block_code == 1:
            self.sample_count = 192
        else:
            self.sample_count = (144 if block_code < 6 else 1) << block_code
        self.size = at + {12: 1, 13: 2, 14: 2}.get(rate_code, 0) + 1
        if flac_remainder(data[: self.size], 0x107):
            raise ValueError


def flac_remainder(data: bytes, polynomial: int) -> int:
    """Zero for bytes that end in their own checksum."""
    remainder = 0
    degree = polynomial.bit_length() - 1
    for byte in data:
        remainder = remainder << 8 | byte
        while remainder >> degree:
            remainder ^= polynomial << remainder.bit_length() - degree - 1
    return remainder


def flac_left_and_right(layout: int, first: list[int], second: list[int]) -> list[list[int]]:
    """The side is left less right, and the mid their mean."""
    if layout == FLAC_SIDE_RIGHT:
        return [list(map(operator.add, first, second)), second]
    left = first
    if layout == FLAC_MID_SIDE:
        left = [mid + ((side + 1) >> 1) for mid, side in zip(first, second)]
    return [left, list(map(operator.sub, left, second))]


class FlacFrame:
    """Its bits are held as a string of digits, in which the end of a unary number is quick to find."""

    def __init__(self, data: bytes) -> None:
        self.header = FlacHeader(data[:FLAC_HEADER_LIMIT])
        self.digits = bin(int.from_bytes(b"\1" + data, "big"))[3:]
        self.at = 8 * self.header.size

    def take(self, count: int) -> int:
        self.at += count
        return int(self.digits[self.at - count : self.at], 2) if count else 0

    def take_signed(self, count: int) -> int:
        value = self.take(count)
        return value - (1 << count) if count and value >> count - 1 else value

    def channels(self, depth: int) -> list[list[int]]:
        layout = self.header.layout
        if layout < FLAC_LEFT_SIDE:
            channels = [self.subframe(depth) for _ in range(layout + 1)]
        else:
            first = self.subframe(depth + (layout == FLAC_SIDE_RIGHT))
            second = self.subframe(depth + (layout != FLAC_SIDE_RIGHT))
            channels = flac_left_and_right(layout, first, second)
        # A checksum of 16 bits follows.
        if self.at + 16 > len(self.digits):
            raise ValueError
        return channels

    def subframe(self, depth: int) -> list[int]:
        count = self.header.sample_count
        kind = self.take(7)
        wasted = self.digits.index("1", self.at) + 1 - self.at if self.take(1) else 0
        self.at += wasted
        if wasted >= depth:
            raise ValueError
        depth -= wasted
        if kind == 0:
            samples = [self.take_signed(depth)] * count
        elif kind == 1:
            samples = [self.take_signed(depth) for _ in range(count)]
        elif 8 <= kind <= 12 or 32 <= kind < 64:
            samples = self.predicted(kind, depth)
        else:
            raise ValueError
        return [sample << wasted for sample in samples] if wasted else samples

    def predicted(self, kind: int, depth: int) -> list[int]:
        order = kind - 8 if kind < 32 else kind - 31
        samples = [self.take_signed(depth) for _ in range(order)]
        if kind < 32:
            weights, shift = list(FLAC_FIXED_PREDICTORS[order]), 0
        else:
            precision, shift = self.take(4) + 1, self.take(5)
            weights = [self.take_signed(precision) for _ in range(order)][::-1]
        multiply, bound = operator.mul, 1 << depth
        for index, residual in enumerate(self.residuals(order)):
            sample = residual + (sum(map(multiply, weights, samples[index:])) >> shift)
            if not -bound <= sample <= bound:
                raise ValueError
            samples.append(sample)
        return samples

    def residuals(self, order: int) -> list[int]:
        parameter_size = 4 + self.take(2)
        partitions = 1 << self.take(4)
        size, remainder = divmod(self.header.sample_count, partitions)
        if parameter_size > 5 or remainder or size < order:
            raise ValueError
        residuals: list[int] = []
        for partition in range(partitions):
            count = size if partition else size - order
            parameter = self.take(parameter_size)
            if parameter == (1 << parameter_size) - 1:
                width = self.take(5)
                residuals += [self.take_signed(width) for _ in range(count)]
            else:
                residuals += self.rice_numbers(count, parameter)
        return residuals

    def rice_numbers(self, count: int, parameter: int) -> list[int]:
        digits, at = self.digits, self.at
        numbers = []
        for _ in range(count):
            stop = digits.index("1", at)
            # The 1 that ends the unary part is read with the binary part, and taken off again.
            folded = (stop - at - 1 << parameter) + int(digits[stop : stop + parameter + 1], 2)
            at = stop + parameter + 1
            numbers.append(folded >> 1 ^ -(folded & 1))
        self.at = at
        return numbers
