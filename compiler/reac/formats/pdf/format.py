"""How PDF files are read, compared and edited."""

from reac.formats.format import Format
from reac.formats.pdf import SIGNATURE
from reac.formats.pdf.reader.meaning import (
    is_same_pdf_text,
    pdf_look_aspect,
    pdf_meaning,
    pdf_text_aspect,
    pdf_whole_text,
)
from reac.formats.pdf.reader.view import read_pdf
from reac.formats.pdf.respellings import pdf_respellings, pdf_sabotage
from reac.formats.pdf.unread import pdf_unread
from reac.formats.shape import Place, Role, Shape

# Programs round a paper size differently: A4 is 595 or 596 points wide.
_WITHIN_A_POINT = {"tolerance": 1}

SHAPE = Shape(
    top=("pages", "fields", "attachments", "outline", "title", "author", "subject", "keywords"),
    is_typed=True,
    places=(
        Place("/pages", Role.SEQUENCE, "page"),
        Place("/pages/*/text", Role.CONTENT, "text", judge=is_same_pdf_text),
        Place("/pages/*/hidden_text", Role.CONTENT, "hidden text", judge=is_same_pdf_text),
        Place("/pages/*/unmapped_glyphs", Role.DIGEST, "text that cannot be read"),
        Place("/pages/*/width", Role.MEASURE, "page width", is_look=True, options=_WITHIN_A_POINT),
        Place("/pages/*/height", Role.MEASURE, "page height", is_look=True, options=_WITHIN_A_POINT),
        Place("/pages/*/orientation", Role.SETTING, "orientation", choices=("portrait", "landscape"), is_look=True),
        Place("/pages/*/rotation", Role.SETTING, "rotation", choices=(90, 180, 270)),
        Place("/pages/*/pictures", Role.MEASURE, "number of pictures"),
        Place("/pages/*/annotations", Role.RECORDS, "annotation"),
        Place("/pages/*/annotations/*/kind", Role.SETTING, "kind", choices=("note", "highlight", "strikeout")),
        Place("/pages/*/annotations/*/color", Role.COLOUR, "colour", is_look=True),
        Place("/pages/*/annotations/*/*", Role.CONTENT, "text"),
        Place("/fields", Role.MAPPING, "field"),
        Place("/fields/**", Role.DATA),
        Place("/attachments", Role.RECORDS, "attachment", key=("name",)),
        Place("/attachments/*/name", Role.CONTENT, "name"),
        Place("/attachments/*/sha256", Role.DIGEST, "content"),
    ),
)

FORMAT = Format(
    name="pdf",
    signature=SIGNATURE,
    shape=SHAPE,
    read=read_pdf,
    meaning=pdf_meaning,
    aspects={"text": pdf_text_aspect, "look": pdf_look_aspect},
    text=pdf_whole_text,
    unread=pdf_unread,
    respellings=pdf_respellings,
    sabotage=pdf_sabotage,
)
