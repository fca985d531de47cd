"""XML. It is told by its content, as REA does."""

from reac.formats.format import Format
from reac.formats.shape import Place, Role, Shape
from reac.formats.text.respellings import text_respellings
from reac.formats.xml.arguments import has_own_dtd, xml_arguments
from reac.formats.xml.reader import xml_meaning, xml_meaning_by_value, xml_view
from reac.formats.xml.respellings import xml_spellings
from reac.formats.xml.writer import write_xml, xml_view_of

ELEMENT_PLACES = (
    Place("/**/attributes/*", Role.CONTENT, "attribute"),
    Place("/**/attributes", Role.MAPPING, "attribute"),
    Place("/**/children", Role.SEQUENCE, "element"),
    Place("/**/children/*", Role.CONTENT, "text", holds=str),
)

FORMAT = Format(
    name="xml",
    since=1,
    shape=Shape(ELEMENT_PLACES, top=("root", "doctype", "truncated")),
    # REA takes a document with a DTD of its own for plain text.
    sniff=has_own_dtd,
    read=xml_view,
    arguments=xml_arguments,
    is_text=True,
    served_as="xml",
    meaning=xml_meaning_by_value,
    released_meaning=xml_meaning,
    view_of=xml_view_of,
    write=write_xml,
    respellings=text_respellings(xml_spellings),
)
