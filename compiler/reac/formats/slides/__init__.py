"""Presentations: .pptx and .odp."""

from reac.formats.format import Format
from reac.formats.office.reader.whole_text import office_text
from reac.formats.shape import Place, Role, Shape
from reac.formats.slides.reader.odp import read_odp
from reac.formats.slides.reader.pptx import read_pptx
from reac.formats.slides.reader.view import SLIDES_TOLERANCE, read_slides

_READERS = {**dict.fromkeys((".pptx", ".pptm", ".ppsx"), read_pptx), **dict.fromkeys((".odp", ".otp"), read_odp)}
_PLACES = [Place(f"/**/{key}", Role.MEASURE, options={"tolerance": most}) for key, most in SLIDES_TOLERANCE.items()]

FORMAT = Format(
    name="slides",
    since=1,
    names=tuple(f"*{suffix}" for suffix in _READERS),
    shape=Shape(tuple(_PLACES)),
    read=read_slides,
    takes="bytes",
    readers=_READERS,
    text=office_text,
)
