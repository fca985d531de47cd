"""How sharp a picture is. Blurring lowers this and sharpening raises it, while neither changes the fingerprint."""

from __future__ import annotations

import math

# Rows, and as many columns, that are spread evenly over the picture.
SHARPNESS_LINES = 32


def plane_sharpness(plane: bytes, width: int) -> float:
    """The root mean square of the steps between neighbouring samples, in levels of 255."""
    height = len(plane) // width
    lines = []
    for line in range(SHARPNESS_LINES):
        share = (line + 0.5) / SHARPNESS_LINES
        row, column = int(share * height), int(share * width)
        lines += [plane[row * width : (row + 1) * width], plane[column::width]]
    # Each line's sum of squares is a whole number, so rounding makes it the same on every Python.
    squares = sum(round(math.dist(line[1:], line[:-1]) ** 2) for line in lines)
    steps = sum(len(line) - 1 for line in lines)
    return round(math.sqrt(squares / max(steps, 1)), 2)
