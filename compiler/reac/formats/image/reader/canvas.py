"""The canvas on which an animation's frames are drawn over each other."""

from __future__ import annotations

from reac.formats.image.reader.planes import NONZERO_BYTES, Raster, plane_lanes, planes_chosen, planes_multiplied


class AnimationCanvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.planes = [bytearray(width * height) for _ in range(4)]

    def show(self, frame: Raster, left: int, top: int, is_blended: bool, disposal: str) -> Raster:
        """The picture with this frame drawn. The canvas then will "keep" the frame, "clear" it or "restore" itself."""
        starts = [(top + row) * self.width + left for row in range(frame.height)]
        below = [b"".join(plane[start : start + frame.width] for start in starts) for plane in self.planes]
        self.paste(blended_planes(frame.planes, below) if is_blended else frame.planes, starts, frame.width)
        shown = Raster(self.width, self.height, [bytes(plane) for plane in self.planes])
        if disposal != "keep":
            self.paste(below if disposal == "restore" else [bytes(len(below[0]))] * 4, starts, frame.width)
        return shown

    def paste(self, planes: list[bytes], starts: list[int], width: int) -> None:
        for canvas, plane in zip(self.planes, planes):
            for row, start in enumerate(starts):
                canvas[start : start + width] = plane[row * width : (row + 1) * width]


def blended_planes(above: list[bytes], below: list[bytes]) -> list[bytes]:
    alpha = above[3]
    if not alpha.translate(None, b"\0\xff") or not below[3].strip(b"\0"):
        drawn = alpha.translate(NONZERO_BYTES)
        return [planes_chosen(drawn, over, under) for over, under in zip(above, below)]
    inverse = bytes(range(255, -1, -1))
    showing_through = planes_multiplied(below[3], alpha.translate(inverse))
    total = (plane_lanes(alpha) + plane_lanes(showing_through)).to_bytes(len(alpha), "little")
    # The share of the colour that comes from above.
    share = alpha
    if total.count(255) != len(total):
        share = bytes(255 * own // (both or 1) for own, both in zip(alpha, total))
    mixed = []
    for over, under in zip(above[:3], below):
        lanes = plane_lanes(planes_multiplied(over, share))
        lanes += plane_lanes(planes_multiplied(under, share.translate(inverse)))
        mixed.append(lanes.to_bytes(len(alpha), "little"))
    return [*mixed, total]
