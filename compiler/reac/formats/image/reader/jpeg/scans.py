"""Reading one scan of a JPEG picture into its components' coefficients."""

from __future__ import annotations

import itertools
from typing import Callable, Iterator, Tuple

from reac.formats.image.reader.jpeg.bits import JpegBits, JpegHuffman
from reac.formats.image.reader.jpeg.components import JpegComponent
from reac.formats.image.reader.planes import image_damage

# A component, and its tables for a block's mean and for the other coefficients.
JpegCoding = Tuple[JpegComponent, JpegHuffman, JpegHuffman]


def jpeg_units(codings: list[JpegCoding]) -> tuple[Iterator[tuple[int, int]], list[tuple[int, int, int, int]]]:
    """The row and column of each unit; and for each of a unit's blocks its coding, its steps and its offset."""
    first, _, _ = codings[0]
    if len(codings) == 1:
        return itertools.product(range(first.rows), range(first.columns)), [(0, first.stride, 1, 0)]
    blocks = []
    for number, (component, _, _) in enumerate(codings):
        for row, column in itertools.product(range(component.down), range(component.across)):
            offset = row * component.stride + column
            blocks.append((number, component.stride * component.down, component.across, offset))
    rows = len(first.means) // first.stride // first.down
    return itertools.product(range(rows), range(first.stride // first.across)), blocks


class JpegScan:
    """It holds the coefficients from `first` to `last`, less their lowest `shift` bits."""

    def __init__(self, data: bytes, codings: list[JpegCoding], first: int, last: int, shift: int) -> None:
        self.bits = JpegBits(data)
        self.codings = codings
        self.first, self.last, self.shift = first, last, shift
        self.previous_means = [0] * len(codings)
        # Blocks still to come that have nothing new in this scan.
        self.empty_run = 0

    def read(self, read_block: Callable[[int, int], None], restart_interval: int) -> None:
        bits = self.bits
        units, blocks = jpeg_units(self.codings)
        try:
            for count, (row, column) in enumerate(units):
                if not count or (restart_interval and not count % restart_interval):
                    bits.next_interval()
                    self.previous_means = [0] * len(self.codings)
                    self.empty_run = 0
                for number, down, across, offset in blocks:
                    if bits.position > bits.last_start:
                        bits.advance()
                    read_block(number, row * down + column * across + offset)
        except (IndexError, ValueError):
            raise image_damage("JPEG", "its pixels are mangled or cut short") from None
        bits.check()

    def mean(self, number: int, index: int) -> None:
        component, table, _ = self.codings[number]
        bits = self.bits
        self.previous_means[number] += bits.take_signed(bits.take_symbol(table))
        component.means[index] = self.previous_means[number] << self.shift

    def finer_mean(self, number: int, index: int) -> None:
        component, _, _ = self.codings[number]
        component.means[index] |= self.bits.take(1) << self.shift

    def whole_block(self, number: int, index: int) -> None:
        self.mean(number, index)
        self.details(number, index)

    def mean_of_whole_block(self, number: int, index: int) -> None:
        """Passes over the details. A large photo spends its time here, so nothing is called."""
        component, mean_table, table = self.codings[number]
        ahead, position = self.bits.ahead, self.bits.position
        code = ahead[position]
        size = mean_table.symbols[code]
        position += mean_table.lengths[code]
        value = ahead[position] >> 16 - size
        position += size
        self.previous_means[number] += value if value << 1 >> size else value - (1 << size) + 1
        component.means[index] = self.previous_means[number]
        spans, steps = table.spans, table.steps
        place = 1
        while place < 64:
            code = ahead[position]
            position += spans[code]
            place += steps[code]
        self.bits.position = position

    def details(self, number: int, index: int) -> None:
        if self.empty_run:
            self.empty_run -= 1
            return
        component, _, table = self.codings[number]
        block, bits = component.details[index], self.bits
        place = self.first or 1
        while place <= self.last:
            zeros, size = divmod(bits.take_symbol(table), 16)
            if size:
                block[place + zeros] = bits.take_signed(size) << self.shift
            elif zeros < 15:
                self.empty_run = (1 << zeros) + bits.take(zeros) - 1 if self.first else 0
                return
            place += zeros + 1

    def finer_details(self, number: int, index: int) -> None:
        component, _, table = self.codings[number]
        block, bits = component.details[index], self.bits
        place = self.first
        while place <= self.last and not self.empty_run:
            zeros, size = divmod(bits.take_symbol(table), 16)
            if not size and zeros < 15:
                self.empty_run = (1 << zeros) + bits.take(zeros)
                break
            value = (2 * bits.take(1) - 1) << self.shift if size else 0
            place = self.refine(block, place, zeros)
            if value:
                block[place] = value
            place += 1
        if self.empty_run:
            self.empty_run -= 1
            if any(block):
                self.refine(block, place, 64)

    def refine(self, block: list[int], start: int, zeros: int) -> int:
        """Pass so many zeros, adding a bit to each other coefficient on the way. Gives the next zero's place."""
        for place in range(start, self.last + 1):
            if block[place]:
                block[place] += self.bits.take(1) * (1 if block[place] > 0 else -1) << self.shift
            elif zeros:
                zeros -= 1
            else:
                return place
        return self.last + 1
