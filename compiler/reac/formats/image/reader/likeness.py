"""Whether two fingerprints are of one picture, as two programs would make it. All limits are in levels of 255."""

from __future__ import annotations

import binascii
import math
from typing import Any

from reac.formats.image.reader.fingerprint import CHROMA_CELLS, LUMA_CELLS

LIKENESS_WORST_CELL = 12
LIKENESS_MEAN = 3
LIKENESS_CHROMA = 12
# One picture is paler than another if it has less than this share of its colour, and so many levels less.
PALER_SHARE = 0.75
PALER_LEVELS = 2.5
# Programs turn one colour into greys that are this far apart at worst, and a whole picture's on average.
GREYING_WORST_CELL = 64
GREYING_MEAN = 16


def pictures_look_alike(found: Any, wanted: Any) -> bool:
    """Each is the fingerprints of its frames, with spaces between."""
    if not isinstance(found, str) or not isinstance(wanted, str) or found.count(" ") != wanted.count(" "):
        return False
    try:
        found_frames = [binascii.a2b_base64(frame) for frame in found.split(" ")]
        wanted_frames = [binascii.a2b_base64(frame) for frame in wanted.split(" ")]
    except ValueError:
        return False
    return all(map(frames_look_alike, found_frames, wanted_frames))


def frames_look_alike(found: bytes, wanted: bytes) -> bool:
    luma_end = LUMA_CELLS**2
    chroma_end = luma_end + 2 * CHROMA_CELLS**2
    if len(found) != len(wanted) or len(wanted) not in (chroma_end, chroma_end + luma_end):
        return False
    found_chroma, wanted_chroma = found[luma_end:chroma_end], wanted[luma_end:chroma_end]
    if not chromas_are_alike(found_chroma, wanted_chroma):
        return False
    if wanted[chroma_end:] and not grids_are_alike(found[chroma_end:], wanted[chroma_end:]):
        return False
    if grids_are_alike(found[:luma_end], wanted[:luma_end]):
        return True
    are_grey = set(found_chroma + wanted_chroma) <= {127, 128, 129}
    return are_grey and are_greyed_alike(found[:luma_end], wanted[:luma_end])


def chromas_are_alike(found: bytes, wanted: bytes) -> bool:
    if any(2 * abs(first - second) > LIKENESS_CHROMA for first, second in zip(found, wanted)):
        return False
    paler, richer = sorted([colourfulness(found), colourfulness(wanted)])
    return paler >= PALER_SHARE * richer or richer - paler <= PALER_LEVELS


def colourfulness(chroma: bytes) -> float:
    """How far the cells are from grey, as a root mean square. A fingerprint holds half of that."""
    return 2 * math.sqrt(sum((value - 128) ** 2 for value in chroma) / len(chroma))


def local_ranges(grid: Any) -> list[int]:
    """For each cell, how far apart the values in it and around it are."""
    around = [range(max(index - 1, 0), min(index + 2, LUMA_CELLS)) for index in range(LUMA_CELLS)]
    ranges = []
    for rows in around:
        for columns in around:
            values = [grid[row * LUMA_CELLS + column] for row in rows for column in columns]
            ranges.append(max(values) - min(values))
    return ranges


def grids_are_alike(found: bytes, wanted: bytes) -> bool:
    """Resamplers differ most at an edge, so a cell has an eighth of the range around it as leeway."""
    distances = [abs(first - second) for first, second in zip(found, wanted)]
    if sum(distances) > LIKENESS_MEAN * len(distances):
        return False
    return all(distance - edge / 8 <= LIKENESS_WORST_CELL for distance, edge in zip(distances, local_ranges(wanted)))


def are_greyed_alike(found: bytes, wanted: bytes) -> bool:
    """Whether two formulas for grey could have made these from one coloured picture.

    Such greys differ by an amount that depends on the colour. So it changes only at an edge that both pictures have,
    it is small near black and white, and it is not one change of brightness or contrast for the whole picture.
    """
    differences = [first - second for first, second in zip(found, wanted)]
    # A difference that is under a level on average lies in one spot, and is an edit.
    if not len(differences) <= sum(map(abs, differences)) <= GREYING_MEAN * len(differences):
        return False
    for first, second in zip(found, wanted):
        room = min(GREYING_WORST_CELL, 4 * min(first, second, 255 - first, 255 - second))
        if abs(first - second) > max(room, LIKENESS_WORST_CELL):
            return False
    for change, *edges in zip(local_ranges(differences), local_ranges(found), local_ranges(wanted)):
        if change > LIKENESS_WORST_CELL + 2 * min(edges):
            return False
    return not is_change_of_tone(differences, wanted)


def is_change_of_tone(differences: list[int], levels: bytes) -> bool:
    """Whether a straight line through the levels explains five sixths of the differences' squares."""
    count, level_sum, difference_sum = len(levels), sum(levels), sum(differences)
    spread = count * sum(level * level for level in levels) - level_sum**2
    covariance = count * sum(level * d for level, d in zip(levels, differences)) - level_sum * difference_sum
    explained = difference_sum**2 + (covariance**2 // spread if spread else 0)
    return 6 * explained >= 5 * count * sum(difference * difference for difference in differences)
