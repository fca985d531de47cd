"""Pictures, as addresses that hold their own data, so that the server hands out no file."""

import base64
import io
import mimetypes
import warnings

from PIL import Image, ImageOps

from reac.formats.format import Format
from reac.formats.shape import Role

_LARGEST = (900, 900)
_KINDS = ("PNG", "JPEG", "GIF", "BMP")
_VECTOR_TYPE = "image/svg+xml"
_VECTOR_LIMIT = 2 << 20


def is_picture(path: str, format: Format) -> bool:
    whole = [place for place in format.shape.places if len(place.segments) == 1 and place.role is Role.DIGEST]
    return any(place.noun == "picture" for place in whole) or _is_vector(path)


def picture_address(path: str, data: bytes) -> str | None:
    """None if it cannot be drawn. Within an `img`, a browser lets an SVG run no script and fetch nothing."""
    if _is_vector(path):
        return _address(_VECTOR_TYPE, data) if len(data) <= _VECTOR_LIMIT else None
    drawn = io.BytesIO()
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(data), formats=_KINDS)
            picture.thumbnail(_LARGEST)
            ImageOps.exif_transpose(picture).convert("RGBA").save(drawn, "PNG", compress_level=1)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, Image.DecompressionBombWarning):
        return None
    return _address("image/png", drawn.getvalue())


def _is_vector(path: str) -> bool:
    return mimetypes.guess_type(f"/{path}") == (_VECTOR_TYPE, None)


def _address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
