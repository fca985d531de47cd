"""How text documents are read, compared and edited."""

from reac.formats.document import SIGNATURE
from reac.formats.document.editing import document_view_of
from reac.formats.document.reader.abw import read_abw
from reac.formats.document.reader.docx import read_docx
from reac.formats.document.reader.meaning import (
    document_look_aspect,
    document_meaning,
    document_text_aspect,
    released_document_meaning,
)
from reac.formats.document.reader.odt import read_odt
from reac.formats.document.reader.view import read_document
from reac.formats.document.respellings import document_respellings, document_sabotage
from reac.formats.document.shape import SHAPE
from reac.formats.document.unread import document_unread
from reac.formats.format import Format
from reac.formats.office.reader.whole_text import office_text

_READERS = {
    **dict.fromkeys((".docx", ".docm", ".dotx"), read_docx),
    **dict.fromkeys((".odt", ".ott"), read_odt),
    **dict.fromkeys((".abw", ".zabw"), read_abw),
}

FORMAT = Format(
    name="document",
    signature=SIGNATURE,
    shape=SHAPE,
    read=read_document,
    takes="bytes",
    readers=_READERS,
    meaning=document_meaning,
    released_meaning=released_document_meaning,
    aspects={"text": document_text_aspect, "look": document_look_aspect},
    text=office_text,
    unread=document_unread,
    view_of=document_view_of,
    respellings=document_respellings,
    sabotage=document_sabotage,
)
