"""A JPEG component's coefficients, and the plane that they give."""

from __future__ import annotations

import math
import operator

from reac.formats.image.reader.planes import plane_lanes

# A sample has a lane of 32 bits: 16 of fraction, 8 of value, and a top byte that is this if it is in range.
JPEG_IN_RANGE = 0x40


def divided_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


class JpegComponent:
    """`means` holds each block's first coefficient, and `details`, if the picture is decoded in full, all 64."""

    def __init__(self, name: int, sampling: int, table_number: int) -> None:
        self.name, self.table_number = name, table_number
        self.across, self.down = divmod(sampling, 16)
        self.quantisation: tuple[int, ...] = ()
        self.is_scanned = False

    def lay_out(self, width: int, height: int, most_across: int, most_down: int, is_detailed: bool) -> None:
        self.width = divided_up(width * self.across, most_across)
        self.height = divided_up(height * self.down, most_down)
        self.columns, self.rows = divided_up(self.width, 8), divided_up(self.height, 8)
        # Blocks are stored up to the edge of the last unit of all components.
        self.stride = divided_up(width, 8 * most_across) * self.across
        count = self.stride * divided_up(height, 8 * most_down) * self.down
        self.means = [0] * count
        self.details = [[0] * 64 for _ in range(count)] if is_detailed else []

    def block_means(self) -> bytes:
        """A plane with a sample for each block."""
        step = self.quantisation[0]
        levels = {mean: min(255, max(0, (mean * step + 1028) >> 3)) for mean in set(self.means)}
        plane = bytes(map(levels.__getitem__, self.means))
        return b"".join(plane[row * self.stride : row * self.stride + self.columns] for row in range(self.rows))

    def samples(self, basis: list[int]) -> bytes:
        """The whole plane. A block is the sum of its coefficients' patterns, with its 64 samples in lanes."""
        patterns = list(map(operator.mul, basis, self.quantisation))
        grey = plane_lanes(bytes([0, 128, 128, JPEG_IN_RANGE]) * 64)
        all_lanes = (1 << 2048) - 1
        lines = []
        for row in range(self.rows):
            blocks = []
            for index in range(row * self.stride, row * self.stride + self.columns):
                lanes = grey + self.means[index] * patterns[0]
                for coefficient, pattern in zip(self.details[index], patterns):
                    if coefficient:
                        lanes += coefficient * pattern
                blocks.append((lanes & all_lanes).to_bytes(256, "little"))
            # Eight bytes are one line of a block.
            block_lines = memoryview(jpeg_clamped(b"".join(blocks))).cast("Q")
            lines += [block_lines[line::8].tobytes()[: self.width] for line in range(8)]
        return b"".join(lines[: self.height])


def jpeg_clamped(lanes: bytes) -> bytes:
    values, tops = lanes[2::4], lanes[3::4]
    not_under = tops.translate(bytes(JPEG_IN_RANGE).ljust(256, b"\xff"))
    over = tops.translate(bytes(JPEG_IN_RANGE + 1).ljust(256, b"\xff"))
    return (plane_lanes(values) & plane_lanes(not_under) | plane_lanes(over)).to_bytes(len(values), "little")


def jpeg_wave(frequency: int) -> list[float]:
    divisor = 2 if frequency else 8**0.5
    return [math.cos((2 * x + 1) * frequency * math.pi / 16) / divisor for x in range(8)]


def jpeg_basis() -> list[int]:
    """The pattern of each coefficient, in zigzag order."""
    waves = [jpeg_wave(frequency) for frequency in range(8)]
    zigzag = sorted((u + v, v if (u + v) % 2 else u, u, v) for u in range(8) for v in range(8))
    basis = []
    for _, _, u, v in zigzag:
        levels = [round(65536 * down * across) for down in waves[v] for across in waves[u]]
        basis.append(sum(level << 32 * lane for lane, level in enumerate(levels)))
    return basis
