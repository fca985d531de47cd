"""How presentations are read, compared and edited."""

from reac.formats.format import Format
from reac.formats.office.reader.whole_text import office_text
from reac.formats.slides import SIGNATURE
from reac.formats.slides.editing import slides_view_of
from reac.formats.slides.reader.meaning import (
    released_slides_meaning,
    slides_look_aspect,
    slides_meaning,
    slides_text_aspect,
)
from reac.formats.slides.reader.odp import read_odp
from reac.formats.slides.reader.pptx import read_pptx
from reac.formats.slides.reader.view import read_slides
from reac.formats.slides.respellings import slides_respellings, slides_sabotage
from reac.formats.slides.shape import SHAPE
from reac.formats.slides.unread import slides_unread

_READERS = {**dict.fromkeys((".pptx", ".pptm", ".ppsx"), read_pptx), **dict.fromkeys((".odp", ".otp"), read_odp)}

FORMAT = Format(
    name="slides",
    signature=SIGNATURE,
    shape=SHAPE,
    read=read_slides,
    takes="bytes",
    readers=_READERS,
    meaning=slides_meaning,
    released_meaning=released_slides_meaning,
    aspects={"text": slides_text_aspect, "look": slides_look_aspect},
    text=office_text,
    unread=slides_unread,
    view_of=slides_view_of,
    respellings=slides_respellings,
    sabotage=slides_sabotage,
)
