"""The view of a picture, whose type is told by its content."""

from __future__ import annotations

import hashlib
import struct
from typing import Any, BinaryIO

from reac.formats.image.reader.bmp import BmpPicture
from reac.formats.image.reader.exif import oriented_plane
from reac.formats.image.reader.fingerprint import cell_means, luma_and_chroma, picture_fingerprint
from reac.formats.image.reader.gif import GifPicture
from reac.formats.image.reader.jpeg.view import jpeg_view
from reac.formats.image.reader.planes import (
    NONZERO_BYTES,
    Raster,
    image_damage,
    planes_are_close,
    planes_chosen,
    planes_multiplied,
)
from reac.formats.image.reader.png import PngPicture
from reac.formats.image.reader.sharpness import plane_sharpness
from reac.formats.image.reader.types import image_type
from reac.runtime.failure import Fail

IMAGE_FILE_LIMIT = 256 << 20
# A pixel is grey if its channels are at most this far apart, and opaque from this alpha on. Resamplers round.
GREY_DISTANCE = 3
OPAQUE_ALPHA = 250
UNSUPPORTED_IMAGES = (
    (8, b"WEBP", "WebP"),
    (0, b"II*\0", "TIFF"),
    (0, b"MM\0*", "TIFF"),
    (4, b"ftypavif", "AVIF"),
    (4, b"ftypheic", "HEIC"),
    (0, b"gimp xcf", "GIMP"),
    (0, b"8BPS", "Photoshop"),
)


def image_view(file: BinaryIO) -> dict[str, Any]:
    head = file.read(32)
    kind = image_type(head)
    if kind is None:
        for offset, signature, name in UNSUPPORTED_IMAGES:
            if head.startswith(signature, offset):
                raise Fail("unreadable", f"is a picture in the {name} format, which is not supported")
        raise Fail("unreadable", "is not a PNG, JPEG, GIF or BMP picture")
    if file.seek(0, 2) > IMAGE_FILE_LIMIT:
        raise Fail("limit", "is over the limit of 256 MiB for a picture")
    file.seek(0)
    try:
        if kind == "jpeg":
            return {"type": kind, **jpeg_view(file.read())}
        decoders: dict[str, Any] = {"png": PngPicture, "gif": GifPicture, "bmp": BmpPicture}
        return {"type": kind, **rasters_view(decoders[kind](file.read()))}
    except struct.error:
        raise image_damage(kind.upper(), "a part of it is mangled or cut short") from None


def rasters_view(picture: PngPicture | GifPicture | BmpPicture) -> dict[str, Any]:
    """An animation's look is that of its first, middle and last frames, and its sharpness that of the last."""
    count = picture.frame_count
    digest = hashlib.sha256()
    is_grey, is_transparent = True, False
    grids = []
    milliseconds = 0
    for index, (stored, seconds) in enumerate(picture.frames()):
        raster = displayed_raster(stored, picture.orientation)
        red, green, blue, alpha = raster.planes
        delay = round(1000 * seconds) if count > 1 else 0
        milliseconds += delay
        digest.update(struct.pack(">III", raster.width, raster.height, delay))
        for plane in (*raster.planes, *raster.fine):
            digest.update(plane)
        is_grey = is_grey and all(planes_are_close(plane, green, GREY_DISTANCE) for plane in (red, blue))
        is_transparent = is_transparent or bool(alpha.translate(None, bytes(range(OPAQUE_ALPHA, 256))))
        if index in (0, count // 2, count - 1):
            grids.append(raster_grids(raster))
    return {
        "width": raster.width,
        "height": raster.height,
        "grey": is_grey,
        "transparent": is_transparent,
        "frames": count,
        **({"duration": milliseconds / 1000} if count > 1 else {}),
        "sharpness": plane_sharpness(green, raster.width),
        "look": " ".join(picture_fingerprint(frame if is_transparent else frame[:3]) for frame in grids),
        "pixels": digest.hexdigest(),
    }


def displayed_raster(raster: Raster, orientation: int) -> Raster:
    """Turned, and black where it is wholly transparent: programs keep or drop the colours there as they please."""
    planes = raster.planes
    if 0 in planes[3]:
        shown, black = planes[3].translate(NONZERO_BYTES), bytes(len(planes[3]))
        for channel in range(3):
            planes[channel] = planes_chosen(shown, planes[channel], black)
    width, height = (raster.height, raster.width) if orientation > 4 else (raster.width, raster.height)
    return Raster(width, height, [oriented_plane(plane, raster.width, orientation) for plane in planes], raster.fine)


def raster_grids(raster: Raster) -> list[bytes]:
    *colours, alpha = raster.planes
    if alpha.count(255) == len(alpha):
        return [*luma_and_chroma(*(cell_means(plane, raster.width) for plane in colours)), b"\xff" * 1024]
    means = [cell_means(planes_multiplied(plane, alpha), raster.width) for plane in colours]
    return [*luma_and_chroma(*means), cell_means(alpha, raster.width)]


def image_meaning(view: Any) -> Any:
    """Sharpness follows from the pixels, and differs a little between programs that make the same picture."""
    return {key: value for key, value in view.items() if key != "sharpness"}


def image_look(view: Any) -> Any:
    return {key: value for key, value in image_meaning(view).items() if key != "pixels"}


def image_values(view: Any) -> Any:
    return {key: value for key, value in image_look(view).items() if key != "look"}
