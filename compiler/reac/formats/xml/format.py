"""How XML files are read, compared and edited."""

from reac.formats.format import Format
from reac.formats.shape import Place, Role, Shape
from reac.formats.text.respellings import text_respellings
from reac.formats.xml import SIGNATURE
from reac.formats.xml.arguments import xml_arguments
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
    signature=SIGNATURE,
    shape=Shape(ELEMENT_PLACES, top=("root", "doctype", "truncated")),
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
