"""A JPEG scan's bits, and the Huffman tables that read them."""

from __future__ import annotations

import re
import sys

from reac.formats.image.reader.planes import image_damage

JPEG_WINDOW = 1 << 17
# No block takes more bytes than this.
JPEG_BLOCK_BYTES = 512
# What a code that is in no table adds to the position, which puts it past the end of any scan.
JPEG_BAD_CODE = 1 << 40


class JpegHuffman:
    """Looked up by the next 16 bits: the code's `lengths` and `symbols`.

    To pass over a coefficient, `spans` has the bits that it takes and `steps` how far it moves in the block.
    """

    def __init__(self, counts: bytes, symbols: bytes) -> None:
        self.lengths: list[int] = []
        self.symbols: list[int] = []
        self.spans: list[int] = []
        self.steps: list[int] = []
        lengths = [length for length, count in enumerate(counts, 1) for _ in range(count)]
        if len(lengths) != len(symbols) or sum(1 << 16 - length for length in lengths) > 1 << 16:
            raise image_damage("JPEG", "a Huffman table is mangled")
        for length, symbol in zip(lengths, symbols):
            self.add(1 << 16 - length, length, symbol)
        self.add((1 << 16) - len(self.lengths), JPEG_BAD_CODE, 0)

    def add(self, repeats: int, length: int, symbol: int) -> None:
        zeros, size = divmod(symbol, 16)
        self.lengths += [length] * repeats
        self.symbols += [symbol] * repeats
        self.spans += [length + size] * repeats
        self.steps += [zeros + 1 if size or zeros == 15 else 64] * repeats


class JpegBits:
    """`ahead[position]` is the next 16 bits. It is made for a window of the scan at a time, at 16 bytes a byte."""

    def __init__(self, scan: bytes) -> None:
        intervals = [part.rstrip(b"\xff").replace(b"\xff\0", b"\xff") for part in re.split(rb"\xff[\xd0-\xd7]", scan)]
        self.data = b"".join(intervals)
        self.sizes = map(len, intervals)
        self.interval_end = 0
        self.move_window(0)

    def move_window(self, bit: int) -> None:
        self.origin, self.position = bit - bit % 8, bit % 8
        window = self.data[bit // 8 : bit // 8 + JPEG_WINDOW]
        self.last_start = 8 * len(window)
        window = self.data[bit // 8 : bit // 8 + JPEG_WINDOW + JPEG_BLOCK_BYTES]
        window = window.ljust(self.last_start // 8 + JPEG_BLOCK_BYTES, b"\0")
        number = int.from_bytes(window, "big")
        spread = bytearray(16 * len(window))
        high = int(sys.byteorder == "little")
        for shift in range(8):
            shifted = (number << shift + 8).to_bytes(len(window) + 2, "big")
            spread[2 * shift + high :: 16] = shifted[1:-1]
            spread[2 * shift + 1 - high :: 16] = shifted[2:]
        self.ahead = memoryview(spread).cast("H")

    def check(self) -> None:
        if self.origin + self.position > self.interval_end:
            raise image_damage("JPEG", "its pixels are mangled or cut short")

    def advance(self) -> None:
        """Call before a block, once the position is past `last_start`."""
        self.check()
        self.move_window(self.origin + self.position)

    def next_interval(self) -> None:
        self.check()
        self.position = self.interval_end - self.origin
        self.interval_end += 8 * next(self.sizes, 0)

    def take(self, count: int) -> int:
        self.position += count
        return self.ahead[self.position - count] >> 16 - count

    def take_signed(self, count: int) -> int:
        value = self.take(count)
        return value if value << 1 >> count else value - (1 << count) + 1

    def take_symbol(self, table: JpegHuffman) -> int:
        code = self.ahead[self.position]
        self.position += table.lengths[code]
        return table.symbols[code]
