"""What the view of a .pptx or .odp file does not show."""

import re

from reac.formats.office.known_markup import DRAWING_MARKUP, OPEN_DOCUMENT_MARKUP, open_document_roots
from reac.formats.office.reader.markup import child_at
from reac.formats.office.reader.odf_file import OdfFile
from reac.formats.office.reader.package import is_open_document
from reac.formats.office.unread import digest_of, unknown_parts
from reac.formats.office.unread_markup import Markup
from reac.formats.slides.reader.meaning import FRAGILE_LOOKS
from reac.formats.slides.reader.pptx import SlideDeck
from reac.formats.slides.reader.view import read_slides

_POWERPOINT_MARKUP = DRAWING_MARKUP | Markup(
    shown="""p:cSld p:spTree p:sp p:pic p:cxnSp p:grpSp p:graphicFrame p:spPr p:grpSpPr p:txBody p:blipFill p:bg
        p:bgPr p:nvSpPr p:nvPicPr p:nvCxnSpPr p:nvGrpSpPr p:nvGraphicFramePr p:cNvPr p:showPr""",
    passed_over="""p:nvPr p:cNvSpPr p:cNvPicPr p:cNvCxnSpPr p:cNvGrpSpPr p:cNvGraphicFramePr p:style p:xfrm p:bgRef
        p:clrMapOvr p:timing p:extLst p:custDataLst p:sldMasterIdLst p:notesMasterIdLst p:handoutMasterIdLst
        p:sldIdLst p:sldSz p:notesSz p:defaultTextStyle p:embeddedFontLst p:clrMru p:present p:sldAll p:penClr
        p:transition""",
    unread_attributes={"p:showPr/@loop": ()},
)
# Parts that the reader opens, and PowerPoint's own records.
_KNOWN_PARTS = re.compile(
    r"ppt/(\w+\.xml|metadata|embeddings/.*\.xlsx|(slides|slideLayouts|slideMasters|notesSlides|notesMasters"
    r"|handoutMasters|comments|charts|diagrams|fonts|tags|theme|changesInfos)/.*|media/(?!media|audio).*)"
    r"|(content|styles|settings)\.xml|(Pictures|Fonts|Object \d+)/.*"
)


def slides_unread(data: bytes) -> dict[str, str]:
    if is_open_document(data):
        file = OdfFile(data, "office:presentation", "an OpenDocument presentation")
        effects = [item.get("presentation:preset-id", "") for item in file.body.iter()]
        markup = OPEN_DOCUMENT_MARKUP.unread(open_document_roots(file))
        return unknown_parts(data, _KNOWN_PARTS) | _footers(data) | _animations(effects) | markup
    deck = SlideDeck(data)
    parts = deck.parts
    slides = [parts.tree(part) for part in deck.slide_parts]
    nodes = [node for slide in slides for node in child_at(slide, "p:timing").iter("p:cTn")]
    effects = [node.attrib["presetClass"] + node.get("presetID", "") for node in nodes if "presetClass" in node.attrib]
    roots = [parts.root, parts.tree(parts.related(parts.main, "presProps")), *slides]
    other_parts = unknown_parts(data, _KNOWN_PARTS, parts.main, *deck.slide_parts)
    return other_parts | _footers(data) | _animations(effects) | _POWERPOINT_MARKUP.unread(roots)


def _animations(effects: list[str]) -> dict[str, str]:
    """The view only counts them."""
    return {"the effects of animations": digest_of(filter(None, effects))} if any(effects) else {}


def _footers(data: bytes) -> dict[str, str]:
    """What the view shows of them, but comparisons leave out."""
    slides = read_slides(data)["slides"]
    looks = {repr(slide[key]) for slide in slides for key in (*FRAGILE_LOOKS, "date_text") if key in slide}
    return {"the font of footers, or a fixed date": digest_of(looks)} if looks else {}
