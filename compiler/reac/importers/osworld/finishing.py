"""Doing simple work on an Office file, to make the end state of an example that has no finished file."""

import io
import re
import zipfile
from collections.abc import Callable
from xml.sax.saxutils import quoteattr

_EMU_PER_POINT = 12700


def _edited(package: bytes, parts: str, pattern: str, replace: Callable[[re.Match[str]], str]) -> bytes | None:
    """The package with `pattern` replaced in the parts whose names fit `parts`. None if that changes nothing."""
    if not zipfile.is_zipfile(io.BytesIO(package)):
        return None
    written = io.BytesIO()
    is_changed = False
    with zipfile.ZipFile(io.BytesIO(package)) as source, zipfile.ZipFile(written, "w") as target:
        for entry in source.infolist():
            old = new = source.read(entry)
            if re.fullmatch(parts, entry.filename):
                new = re.sub(pattern, replace, old.decode()).encode()
            is_changed = is_changed or new != old
            target.writestr(entry, new)
    return written.getvalue() if is_changed else None


def turned_upright(deck: bytes) -> bytes | None:
    pattern = r'<p:sldSz cx="(\d+)" cy="(\d+)"[^>]*/>'
    return _edited(deck, r"ppt/presentation\.xml", pattern, lambda size: f'<p:sldSz cx="{size[2]}" cy="{size[1]}"/>')


def moved(deck: bytes, slide: int, start: tuple[float, float], end: tuple[float, float]) -> bytes | None:
    """The deck with the slide's shape moved from `start` to `end`. Each is a left and a top, in points."""

    def offset(found: re.Match[str]) -> str:
        is_there = all(abs(int(emu) / _EMU_PER_POINT - at) <= 1 for emu, at in zip(found.groups(), start, strict=True))
        x, y = (round(points * _EMU_PER_POINT) for points in end)
        return f'<a:off x="{x}" y="{y}"/>' if is_there else found[0]

    return _edited(deck, rf"ppt/slides/slide{slide + 1}\.xml", r'<a:off x="(-?\d+)" y="(-?\d+)"/>', offset)


def set_in_font(document: bytes, font: str) -> bytes | None:
    fonts = f"<w:rFonts w:ascii={quoteattr(font)} w:hAnsi={quoteattr(font)}/>"
    return _edited(document, r"word/[^/]+\.xml", r"<w:rFonts\b[^>]*/>", lambda _: fonts)
