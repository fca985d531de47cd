"""The smallest files that hold some given markup."""

import io
import zipfile

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OOXML = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    f'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:r="{RELATIONS}"'
)
ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [
        *((name, name) for name in ("office", "style", "text", "table", "presentation", "form")),
        *(("draw", "drawing"), ("fo", "xsl-fo-compatible"), ("svg", "svg-compatible")),
    ]
)


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def relations_to(*kinds):
    """Each kind's part is KIND.xml, and its relationship's id is KIND."""
    items = "".join(f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="/{kind}.xml"/>' for kind in kinds)
    return f"<Relationships>{items}</Relationships>"


def ooxml_of(main, related):
    parts = {"_rels/.rels": relations_to("officeDocument"), "officeDocument.xml": main}
    main_type = '<Override PartName="/officeDocument.xml" ContentType="application/main+xml"/>'
    parts["[Content_Types].xml"] = f"<Types>{main_type}</Types>"
    parts["_rels/officeDocument.xml.rels"] = relations_to(*related)
    return zipped({**parts, **{kind + ".xml": content for kind, content in related.items()}})


def docx_of(body, **related):
    main = f"<w:document {OOXML}><w:body>{body}</w:body></w:document>"
    return ooxml_of(main, {kind: f"<w:{kind} {OOXML}>{content}</w:{kind}>" for kind, content in related.items()})


def pptx_of(shapes, copies=1):
    listed = '<p:sldId r:id="slide"/>' * copies
    slide = f"<p:sld {OOXML}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:sld>"
    return ooxml_of(f"<p:presentation {OOXML}><p:sldIdLst>{listed}</p:sldIdLst></p:presentation>", {"slide": slide})


def odf_of(body, styles):
    content = f"<office:document-content {ODF}><office:body>{body}</office:body></office:document-content>"
    common = f"<office:document-styles {ODF}><office:styles>{styles}</office:styles></office:document-styles>"
    return zipped({"content.xml": content, "styles.xml": common, "META-INF/manifest.xml": "<manifest/>"})


def odt_of(body, styles=""):
    return odf_of(f"<office:text>{body}</office:text>", styles)


def odp_of(shapes, styles=""):
    return odf_of(f"<office:presentation><draw:page>{shapes}</draw:page></office:presentation>", styles)


def abw_of(body, styles=""):
    return f"<abiword><styles>{styles}</styles><section>{body}</section></abiword>".encode()


def word_run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_paragraph(text):
    return f"<w:p>{word_run(text)}</w:p>"


def strict_with_other_prefixes(data):
    """The same OOXML file in the strict namespaces, with prefixes that no program uses."""
    parts = unzipped(data)
    for name in parts:
        if name.endswith((".xml", ".rels")):
            text = parts[name].decode()
            for family in ("wordprocessingml", "presentationml", "drawingml", "officeDocument"):
                text = text.replace(f"schemas.openxmlformats.org/{family}/2006/", f"purl.oclc.org/ooxml/{family}/")
            for prefix in "wapr":
                for old, new in (
                    ("<{}:", "<n{}:"),
                    ("</{}:", "</n{}:"),
                    (" {}:", " n{}:"),
                    ("xmlns:{}=", "xmlns:n{}="),
                ):
                    text = text.replace(old.format(prefix), new.format(prefix))
            parts[name] = text.encode("utf-8")
    return zipped(parts)
