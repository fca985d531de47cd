"""What a JPEG picture shows."""

from __future__ import annotations

from typing import Any

from reac.formats.image.reader.fingerprint import LUMA_CELLS, cell_means, luma_and_chroma, picture_fingerprint
from reac.formats.image.reader.jpeg.components import JpegComponent, jpeg_basis
from reac.formats.image.reader.jpeg.segments import JpegPicture
from reac.formats.image.reader.planes import planes_are_close, planes_multiplied
from reac.formats.image.reader.sharpness import plane_sharpness

# Inks do not mix linearly, so they are turned to colours on a finer grid than the fingerprint's.
JPEG_INK_CELLS = 128
# What blue and red chroma add to luma, for red, green and blue.
JPEG_CHROMA_WEIGHTS = ((0, 1.402), (-0.344136, -0.714136), (1.772, 0))


def jpeg_planes(picture: JpegPicture) -> list[bytes]:
    """Each component's samples, or in a large picture the means of its blocks."""
    if not picture.is_detailed:
        return [component.block_means() for component in picture.components]
    basis = jpeg_basis()
    return [component.samples(basis) for component in picture.components]


def jpeg_plane_width(picture: JpegPicture, component: JpegComponent) -> int:
    return component.width if picture.is_detailed else component.columns


def jpeg_grids(picture: JpegPicture, planes: list[bytes], cells: int) -> list[bytes]:
    scale = 1 if picture.is_detailed else 8
    grids = []
    for component, plane in zip(picture.components, planes):
        across = picture.width * component.across / picture.most_across / scale
        down = picture.height * component.down / picture.most_down / scale
        grids.append(cell_means(plane, jpeg_plane_width(picture, component), (across, down), cells))
    return grids


def jpeg_rgb(luma: bytes, blue: bytes, red: bytes) -> list[bytes]:
    planes = []
    for of_blue, of_red in JPEG_CHROMA_WEIGHTS:
        levels = (y + round(of_blue * (cb - 128) + of_red * (cr - 128)) for y, cb, cr in zip(luma, blue, red))
        planes.append(bytes(min(255, max(0, level)) for level in levels))
    return planes


def jpeg_ink_colours(grids: list[bytes], transform: int | None) -> list[bytes]:
    """Red, green and blue from four inks, which are stored as the light that they leave."""
    inverse = bytes(range(255, -1, -1))
    inks = [plane.translate(inverse) for plane in jpeg_rgb(*grids[:3])] if transform == 2 else grids[:3]
    return [planes_multiplied(ink, grids[3]) for ink in inks]


def jpeg_colours(picture: JpegPicture, planes: list[bytes]) -> tuple[list[bytes], bool]:
    """The fingerprint's grids, and whether the picture is grey."""
    if len(planes) == 1:
        (grey,) = jpeg_grids(picture, planes, LUMA_CELLS)
        return luma_and_chroma(grey, grey, grey), True
    names = bytes(component.name for component in picture.components)
    if len(planes) == 3 and picture.transform != 0 and names != b"RGB":
        luma, blue, red = jpeg_grids(picture, planes, LUMA_CELLS)
        is_grey = not any(plane.translate(None, bytes(range(126, 131))) for plane in planes[1:])
        _, *chromas = luma_and_chroma(*jpeg_rgb(luma, blue, red))
        return [luma, *chromas], is_grey
    fine = jpeg_grids(picture, planes, JPEG_INK_CELLS)
    red, green, blue = jpeg_ink_colours(fine, picture.transform) if len(planes) == 4 else fine
    is_grey = planes_are_close(red, green, 3) and planes_are_close(blue, green, 3)
    return luma_and_chroma(*(cell_means(plane, JPEG_INK_CELLS) for plane in (red, green, blue))), is_grey


def jpeg_view(data: bytes) -> dict[str, Any]:
    picture = JpegPicture(data)
    planes = jpeg_planes(picture)
    grids, is_grey = jpeg_colours(picture, planes)
    picture.digest.update(bytes([picture.orientation, picture.transform == 0, picture.transform == 2]))
    is_turned = picture.orientation > 4
    return {
        "width": picture.height if is_turned else picture.width,
        "height": picture.width if is_turned else picture.height,
        "grey": is_grey,
        "transparent": False,
        "frames": 1,
        "sharpness": plane_sharpness(planes[0], jpeg_plane_width(picture, picture.components[0])),
        "look": picture_fingerprint(grids, picture.orientation),
        "pixels": picture.digest.hexdigest(),
    }
