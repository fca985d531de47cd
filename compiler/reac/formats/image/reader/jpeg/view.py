"""What a JPEG picture shows."""

from __future__ import annotations

from typing import Any

from reac.formats.image.reader.fingerprint import cell_means, luma_and_chroma, picture_fingerprint
from reac.formats.image.reader.jpeg.components import jpeg_basis
from reac.formats.image.reader.jpeg.segments import JpegPicture
from reac.formats.image.reader.planes import planes_are_close, planes_multiplied

# Inks do not mix linearly, so they are turned to colours on a finer grid than the fingerprint's.
JPEG_INK_CELLS = 128


def jpeg_grids(picture: JpegPicture, planes: list[bytes], cells: int) -> list[bytes]:
    scale = 1 if picture.is_detailed else 8
    grids = []
    for component, plane in zip(picture.components, planes):
        across = picture.width * component.across / picture.most_across / scale
        down = picture.height * component.down / picture.most_down / scale
        width = component.width if picture.is_detailed else component.columns
        grids.append(cell_means(plane, width, (across, down), cells))
    return grids


def jpeg_rgb(luma: bytes, blue: bytes, red: bytes) -> list[bytes]:
    return [
        bytes(
            min(255, max(0, y + round(of_blue * (cb - 128) + of_red * (cr - 128))))
            for y, cb, cr in zip(luma, blue, red)
        )
        for of_blue, of_red in ((0, 1.402), (-0.344136, -0.714136), (1.772, 0))
    ]


def jpeg_ink_colours(grids: list[bytes], transform: int | None) -> list[bytes]:
    """Red, green and blue from four inks, which are stored as the light that they leave."""
    inverse = bytes(range(255, -1, -1))
    inks = [plane.translate(inverse) for plane in jpeg_rgb(*grids[:3])] if transform == 2 else grids[:3]
    return [planes_multiplied(ink, grids[3]) for ink in inks]


def jpeg_colours(picture: JpegPicture) -> tuple[list[bytes], bool]:
    """The fingerprint's grids, and whether the picture is grey."""
    if picture.is_detailed:
        basis = jpeg_basis()
        planes = [component.samples(basis) for component in picture.components]
    else:
        planes = [component.block_means() for component in picture.components]
    if len(planes) == 1:
        return luma_and_chroma(*jpeg_grids(picture, planes, 32) * 3), True
    names = bytes(component.name for component in picture.components)
    if len(planes) == 3 and picture.transform != 0 and names != b"RGB":
        luma, blue, red = jpeg_grids(picture, planes, 32)
        is_grey = not any(plane.translate(None, bytes(range(126, 131))) for plane in planes[1:])
        return [luma, *luma_and_chroma(*jpeg_rgb(luma, blue, red))[1:]], is_grey
    fine = jpeg_grids(picture, planes, JPEG_INK_CELLS)
    red, green, blue = jpeg_ink_colours(fine, picture.transform) if len(planes) == 4 else fine
    is_grey = planes_are_close(red, green, 3) and planes_are_close(blue, green, 3)
    return luma_and_chroma(*(cell_means(plane, JPEG_INK_CELLS) for plane in (red, green, blue))), is_grey


def jpeg_view(data: bytes) -> dict[str, Any]:
    picture = JpegPicture(data)
    grids, is_grey = jpeg_colours(picture)
    picture.digest.update(bytes([picture.orientation, picture.transform == 0, picture.transform == 2]))
    is_turned = picture.orientation > 4
    return {
        "width": picture.height if is_turned else picture.width,
        "height": picture.width if is_turned else picture.height,
        "grey": is_grey,
        "transparent": False,
        "frames": 1,
        "look": picture_fingerprint(grids, picture.orientation),
        "pixels": picture.digest.hexdigest(),
    }
