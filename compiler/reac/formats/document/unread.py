"""What the view of a .docx or .odt file does not show."""

import re

from reac.formats.office.known_markup import DRAWING_MARKUP, OPEN_DOCUMENT_MARKUP, open_document_roots
from reac.formats.office.reader.odf_file import OdfFile
from reac.formats.office.reader.ooxml_parts import OoxmlParts
from reac.formats.office.reader.package import is_open_document
from reac.formats.office.unread import unknown_parts
from reac.formats.office.unread_markup import Markup

_WORD_MARKUP = DRAWING_MARKUP | Markup(
    shown="""w:body w:p w:pPr w:r w:rPr w:u w:br w:hyperlink w:fldSimple w:ins w:moveTo w:sdt w:sdtContent
        w:customXml w:smartTag w:dir w:bdo w:sectPr w:tbl w:tblPr w:tblGrid w:tr w:trPr w:tblPrEx w:tc w:tcPr
        w:footnote w:endnote w:drawing w:txbxContent wp:inline wp:anchor wp:wsp wp:wgp wp:spPr wp:txbx pic:pic
        pic:blipFill pic:spPr w:spacing w:trHeight""",
    passed_over="""w:t w:tab w:ptab w:cr w:sym w:noBreakHyphen w:softHyphen w:fldChar w:instrText w:ruby w:pict
        w:object w:altChunk w:background w:b w:bCs w:i w:iCs w:caps w:smallCaps w:strike w:vanish w:color
        w:highlight w:shd w:sz w:szCs w:rFonts w:vertAlign w:rStyle w:pStyle w:numPr w:jc w:ind w:tabs w:pBdr
        w:pageBreakBefore w:pgSz w:pgMar w:pgNumType w:pgBorders w:lnNumType w:cols w:type w:titlePg
        w:headerReference w:footerReference w:tblStyle w:tblLook w:tblBorders w:tcBorders w:tblHeader w:gridSpan
        w:hMerge w:vMerge w:vAlign w:sdtPr w:sdtEndPr w:bookmarkStart w:bookmarkEnd w:commentRangeStart
        w:commentRangeEnd w:commentReference w:footnoteReference w:endnoteReference w:footnoteRef w:endnoteRef
        w:separator w:continuationSeparator w:proofErr w:noProof w:lang w:kern w:webHidden w:lastRenderedPageBreak
        w:cnfStyle w:docGrid w:formProt w:autoSpaceDE w:autoSpaceDN w:adjustRightInd w:snapToGrid w:widowControl
        w:contextualSpacing w:suppressAutoHyphens w:overflowPunct w:textAlignment w:outlineLvl w:hideMark
        w:tblW w:tcW w:tblInd w:tblLayout w:tblCellMar w:tcMar w:tblGridChange w:smartTagPr w14:ligatures
        wp:extent wp:effectExtent wp:docPr wp:simplePos wp:positionH wp:positionV wp:cNvGraphicFramePr wp:cNvSpPr
        wp:cNvPr wp:bodyPr wp:style pic:nvPicPr""",
    unread_attributes={
        "w:u/@w:val": ("single",),
        "w:spacing/@w:val": (),
        "w:br/@w:type": ("page", "textWrapping"),
        "w:trHeight/@w:val": (),
    },
)
_STORIES = ("header", "footer", "footnotes", "endnotes")
# Parts that the reader opens, and Word's own records.
_KNOWN_PARTS = re.compile(
    r"word/((document|styles|stylesWithEffects|numbering|settings|webSettings|fontTable|people|comments\w*"
    r"|header|footer|footnotes|endnotes)\d*\.xml|(media|fonts|charts|diagrams|glossary|theme)/.*)"
    r"|customXML/.*|word/embeddings/.*\.xlsx|(content|styles|settings)\.xml|layout-cache|(Pictures|Fonts|Object \d+)/.*"
)


def document_unread(data: bytes) -> dict[str, str]:
    if not data.startswith(b"PK"):
        return {}
    if is_open_document(data):
        file = OdfFile(data, "office:text", "an OpenDocument text")
        return {**unknown_parts(data, _KNOWN_PARTS), **OPEN_DOCUMENT_MARKUP.unread(open_document_roots(file))}
    parts = OoxmlParts(data, "w:document", "a Word document")
    related = parts.relations_of(parts.main).values()
    stories = [name for kind, name in related if kind in _STORIES and name in parts.package.sizes]
    roots = [parts.root, *map(parts.tree, stories)]
    return {**unknown_parts(data, _KNOWN_PARTS, parts.main, *stories), **_WORD_MARKUP.unread(roots)}
