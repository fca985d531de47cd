"""Text documents: .docx, .odt and .abw."""

from reac.formats.document.reader.abw import read_abw
from reac.formats.document.reader.docx import read_docx
from reac.formats.document.reader.odt import read_odt
from reac.formats.document.reader.view import DOCUMENT_TOLERANCE, read_document
from reac.formats.format import Format
from reac.formats.office.reader.whole_text import office_text
from reac.formats.shape import Place, Role, Shape

_READERS = {
    **dict.fromkeys((".docx", ".docm", ".dotx"), read_docx),
    **dict.fromkeys((".odt", ".ott"), read_odt),
    **dict.fromkeys((".abw", ".zabw"), read_abw),
}
_PLACES = [Place(f"/**/{key}", Role.MEASURE, options={"tolerance": most}) for key, most in DOCUMENT_TOLERANCE.items()]

FORMAT = Format(
    name="document",
    since=1,
    names=tuple(f"*{suffix}" for suffix in _READERS),
    shape=Shape(tuple(_PLACES)),
    read=read_document,
    takes="bytes",
    readers=_READERS,
    text=office_text,
)
