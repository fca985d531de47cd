"""What the readers of documents and of slides both know: DrawingML and OpenDocument."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from reac.formats.office.reader.odf_file import OdfFile
from reac.formats.office.unread_markup import Markup

DRAWING_MARKUP = Markup(
    shown="""a:graphic a:graphicData a:blip a:blipFill a:ln a:xfrm a:bodyPr a:p a:pPr a:r a:rPr a:fld a:effectLst
        a:tbl a:tblGrid a:tblPr a:tr a:tc a:tcPr a:txBody a:solidFill a:srgbClr a:schemeClr a:sysClr a:prstClr
        a:scrgbClr a:hslClr a:gridCol a:alphaModFix a:headEnd a:tailEnd a:prstTxWarp a:hlinkClick""",
    passed_over="""a:t a:br a:off a:ext a:chOff a:chExt a:extLst a:noFill a:stretch a:prstGeom a:custGeom a:lstStyle
        a:endParaRPr a:defRPr a:latin a:ea a:cs a:sym a:highlight a:lnSpc a:buNone a:buChar a:buAutoNum a:buFont
        a:buClr a:buSzPct a:buSzPts a:buClrTx a:buSzTx a:buFontTx a:noAutofit a:normAutofit a:spAutoFit a:tabLst
        a:lumMod a:lumOff a:tint a:shade a:satMod a:round a:miter a:uFillTx a:uLnTx a:tableStyleId a:spLocks
        a:picLocks a:grpSpLocks a:graphicFrameLocks a:videoFile a:audioFile c:chart dgm:relIds m:oMath m:oMathPara
        a:spcBef a:spcAft a:lnL a:lnR a:lnT a:lnB a:srcRect""",
    unread_attributes={
        "a:rPr/@u": ("sng",),
        "a:rPr/@strike": ("sngStrike", "noStrike"),
        "a:rPr/@spc": ("-1", "1"),
        "a:pPr/@rtl": (),
        "a:bodyPr/@vert": ("horz",),
        "a:bodyPr/@numCol": ("1",),
        "a:gridCol/@w": (),
        "a:tcPr/@anchor": ("t",),
        "a:alphaModFix/@amt": ("100000",),
        "a:headEnd/@type": (),
        "a:tailEnd/@type": (),
        "a:prstTxWarp/@prst": ("textNoShape",),
        "a:hlinkClick/@action": (),
    },
)

OPEN_DOCUMENT_MARKUP = Markup(
    shown="""text:p text:h text:span text:a text:list text:list-item text:list-header text:section text:note
        text:note-body table:table table:table-row table:table-cell table:table-header-rows table:table-rows
        draw:page draw:frame draw:text-box draw:g draw:a draw:custom-shape draw:rect draw:ellipse draw:circle
        draw:line draw:connector draw:path draw:polygon draw:polyline style:text-properties
        style:paragraph-properties style:graphic-properties style:table-properties style:table-column-properties
        style:table-row-properties style:table-cell-properties style:drawing-page-properties
        style:section-properties style:columns loext:graphic-properties""",
    passed_over="""text:s text:tab text:line-break text:soft-page-break text:bookmark text:bookmark-start
        text:bookmark-end text:bookmark-ref text:reference-ref text:sequence-ref text:note-ref text:reference-mark
        text:reference-mark-start text:reference-mark-end text:sequence text:sequence-decls text:note-citation
        text:page-number text:page-count text:date text:time text:file-name text:word-count text:character-count
        text:table-of-content text:illustration-index text:table-index text:alphabetical-index text:text-input
        text:drop-down text:list-style table:table-column table:table-columns table:covered-table-cell draw:image
        draw:object draw:plugin draw:control draw:enhanced-geometry draw:glue-point svg:desc office:annotation
        office:annotation-end office:forms presentation:notes presentation:footer-decl presentation:date-time-decl
        presentation:header-decl loext:content-control field:fieldmark field:fieldmark-start field:fieldmark-end
        field:fieldmark-separator loext:char-complex-color style:tab-stops style:background-image style:column""",
    unread_attributes={
        "style:text-properties/@style:text-underline-type": ("single",),
        "style:text-properties/@style:text-underline-style": (),
        "style:text-properties/@fo:letter-spacing": (),
        "style:text-properties/@fo:text-shadow": (),
        "style:text-properties/@fo:text-transform": ("uppercase",),
        "style:text-properties/@style:text-outline": (),
        "style:text-properties/@style:font-relief": (),
        "style:paragraph-properties/@fo:keep-with-next": (),
        "style:paragraph-properties/@fo:keep-together": (),
        "style:table-properties/@table:align": ("margins",),
        "style:table-column-properties/@style:column-width": (),
        "style:table-row-properties/@style:min-row-height": (),
        "style:graphic-properties/@style:wrap": (),
        "style:graphic-properties/@draw:shadow": ("hidden",),
        "style:graphic-properties/@draw:opacity": ("100%",),
        "style:graphic-properties/@svg:stroke-width": (),
        "style:graphic-properties/@draw:marker-end": ("",),
        "style:graphic-properties/@draw:fill-gradient-name": (),
        "style:columns/@fo:column-count": ("1",),
    },
)


def open_document_roots(file: OdfFile) -> Iterator[Element]:
    """The body, and each style that it names."""
    yield file.body
    used: set[str] = set()
    for element in file.body.iter():
        used.update(value for name, value in element.items() if name.endswith("style-name"))
    for (_, name), style in file.styles.elements.items():
        if style.tag == "style:style" and name in used:
            yield style
