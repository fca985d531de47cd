"""Other files that hold the same picture, and pictures that are wrong to any eye."""

import io
import struct
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from reac.formats.format import Rewrite

if TYPE_CHECKING:
    from PIL.Image import Image

_COMMENT = b"Saved again"
# Of 255, between thumbnails: a change that is smaller is not plain to see, as when a symmetric picture is mirrored.
_PLAIN_CHANGE = 40


def respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    commented = _with_comment(data, view["type"])
    if commented:
        yield Rewrite("commented", "has a comment added", commented)
    # Pillow would drop the low bytes of a PNG of 16 bits.
    is_plain_png = view["type"] == "png" and view["frames"] == 1 and data[24] < 16
    frames = _frames(data) if is_plain_png else []
    if frames:
        yield Rewrite("alpha", "is packed again, with an alpha channel", _saved(frames, "png", keeps_alpha=True))


def sabotage(data: bytes, view: Any) -> Iterator[Rewrite]:
    from PIL import ImageOps

    yield Rewrite("cut-short", "is cut short", data[: len(data) // 3])
    frames = _frames(data)
    if not frames:
        return
    other = "jpeg" if view["type"] == "png" else "png"
    yield Rewrite("wrong-type", f"is really a {other.upper()} picture", _saved(frames[:1], other))
    edits = {
        "mirrored": ("is mirrored", ImageOps.mirror),
        "upside-down": ("is upside down", ImageOps.flip),
        "cropped": ("is cropped and scaled back to its size", _cropped),
        "recoloured": ("has other colours", _recoloured),
        "patched": ("has a patch painted on it", _patched),
    }
    for name, (description, edit) in edits.items():
        edited = [edit(frame) for frame in frames]
        if _differs_plainly(edited[0], frames[0]):
            yield Rewrite(name, description, _saved(edited, view["type"], view["transparent"]))


def _with_comment(data: bytes, kind: str) -> bytes | None:
    if kind == "png":
        chunk = b"tEXtComment\0" + _COMMENT
        return data[:33] + struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) + data[33:]
    if kind == "jpeg":
        return data[:2] + b"\xff\xfe" + struct.pack(">H", len(_COMMENT) + 2) + _COMMENT + data[2:]
    if kind == "gif" and data.endswith(b";"):
        return data[:-1] + b"!\xfe" + bytes([len(_COMMENT)]) + _COMMENT + b"\0;"
    return None


def _frames(data: bytes) -> list["Image"]:
    """As displayed; none if Pillow does not read the file."""
    from PIL import Image, ImageOps, ImageSequence

    try:
        with Image.open(io.BytesIO(data)) as picture:
            # The further pictures of a camera's JPEG are previews.
            frames = [picture] if picture.format == "MPO" else ImageSequence.Iterator(picture)
            return [(ImageOps.exif_transpose(frame) or frame).convert("RGBA") for frame in frames]
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return []


def _saved(frames: list["Image"], kind: str, keeps_alpha: bool = False) -> bytes:
    first, *rest = (frame if keeps_alpha else frame.convert("RGB") for frame in frames)
    options: dict[str, Any] = {"quality": 90, "compress_level": 1}
    if rest:
        options |= {"save_all": True, "append_images": rest, "duration": [f.info.get("duration", 0) for f in frames]}
    file = io.BytesIO()
    first.save(file, kind, **options)
    return file.getvalue()


def _differs_plainly(edited: "Image", original: "Image") -> bool:
    from PIL import Image

    first, second = (frame.convert("RGBa").resize((8, 8), Image.Resampling.BOX) for frame in (edited, original))
    return max(abs(a - b) for a, b in zip(first.tobytes(), second.tobytes(), strict=True)) >= _PLAIN_CHANGE


def _cropped(frame: "Image") -> "Image":
    return frame.crop((frame.width // 5, frame.height // 5, frame.width, frame.height)).resize(frame.size)


def _recoloured(frame: "Image") -> "Image":
    from PIL import Image, ImageOps

    red, green, blue, alpha = frame.split()
    return Image.merge("RGBA", (ImageOps.invert(red), blue, green, alpha))


def _patched(frame: "Image") -> "Image":
    from PIL import ImageStat

    left, top = frame.width * 3 // 8, frame.height * 3 // 8
    box = (left, top, left + max(frame.width // 8, 1), top + max(frame.height // 8, 1))
    is_light = ImageStat.Stat(frame.crop(box).convert("L")).mean[0] > 127
    patched = frame.copy()
    patched.paste("black" if is_light else "white", box)
    return patched
