"""How web pages are read, compared and edited."""

from reac.formats.format import Format
from reac.formats.html import SIGNATURE
from reac.formats.html.reader.meaning import html_meaning, html_text, html_visible
from reac.formats.html.reader.view import html_view
from reac.formats.html.respellings import html_respellings
from reac.formats.html.unread import html_unread
from reac.formats.html.writer import write_html
from reac.formats.shape import Place, Role, Shape
from reac.formats.xml.format import ELEMENT_PLACES

_PLACES = (
    # The root's children, the head and the body, are always there.
    Place("/root/children", Role.STRUCTURE),
    *(Place(f"/**/attributes/{name}", Role.CONTENT, "attribute", options={"as_set": " "}) for name in ("class", "rel")),
    *ELEMENT_PLACES,
)
_SHAPE = Shape(_PLACES, top=("root", "doctype", "generators"))

FORMAT = Format(
    name="html",
    signature=SIGNATURE,
    shape=_SHAPE,
    read=html_view,
    is_text=True,
    meaning=html_meaning,
    aspects={"text": html_visible},
    text=html_text,
    unread=html_unread,
    write=write_html,
    respellings=html_respellings,
)
