"""The `pdf` view: pages as a viewer displays them, and the values of a form."""

from __future__ import annotations

import hashlib
from typing import Any, BinaryIO, Callable

from reac.formats.pdf.reader.content import PdfPainter
from reac.formats.pdf.reader.fonts import PdfFont
from reac.formats.pdf.reader.interactive import (
    PdfDestinations,
    pdf_annotations,
    pdf_attachments,
    pdf_fields,
    pdf_outline,
)
from reac.formats.pdf.reader.layout import pdf_bounding_box, pdf_page_text
from reac.formats.pdf.reader.objects import PdfFile
from reac.formats.pdf.reader.syntax import PdfBudget, damaged_pdf
from reac.runtime.failure import Fail

PDF_FILE_LIMIT = 512 << 20
PDF_PAGE_LIMIT = 50_000
PDF_INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")
PDF_PROPERTIES = ("Title", "Author", "Subject", "Keywords")


def read_pdf(file: BinaryIO) -> dict[str, Any]:
    if file.seek(0, 2) > PDF_FILE_LIMIT:
        raise Fail("limit", "is over the limit of 512 MiB for a PDF")
    file.seek(0)
    return read_pdf_with(file.read(), pdf_view)


def read_pdf_with(data: bytes, read: Callable[[PdfFile], dict[str, Any]]) -> dict[str, Any]:
    """Apply `read` to the file's objects. As viewers do, search for them if the file's table misleads."""
    start = data.find(b"%PDF-", 0, 1024)
    if start < 0:
        raise Fail("unreadable", "is not a PDF")
    data = data[start:]
    budget = PdfBudget()
    file = PdfFile(data, budget)
    try:
        file.read_sections()
        return read(file)
    except Fail as failure:
        if not failure.description.startswith(damaged_pdf("").description):
            raise
    file = PdfFile(data, budget)
    file.search_objects()
    return read(file)


def pdf_pages(file: PdfFile) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    """Each page, and the attributes that it has or inherits."""
    pages = []
    pending: list[tuple[Any, dict[str, Any], int]] = [(file.dictionary(file.trailer, "Root", "Pages"), {}, 0)]
    while pending:
        reference, inherited, depth = pending.pop()
        node = file.dictionary(reference)
        file.budget.spend(10)
        if not node or depth > 1000:
            raise damaged_pdf("a page is missing")
        attributes = {**inherited, **{key: node[key] for key in PDF_INHERITED if key in node}}
        if "Kids" in node or node.get("Type") == "Pages":
            pending += [(kid, attributes, depth + 1) for kid in file.array(node.get("Kids"))[::-1]]
        else:
            pages.append((node, attributes))
        if len(pages) + len(pending) > PDF_PAGE_LIMIT:
            raise Fail("limit", "is over the limit of 50,000 pages")
    if not pages:
        raise damaged_pdf("it has no pages")
    return pages


def pdf_page_content(file: PdfFile, page: dict[str, Any]) -> bytes:
    if isinstance(page.get("Contents"), tuple) and file.resolved(page["Contents"]) is None:
        raise damaged_pdf("a page's content is missing")
    return b"\n".join(map(file.unpacked, file.array(page.get("Contents"))))


def pdf_page_box(file: PdfFile, attributes: dict[str, Any]) -> list[float]:
    """What is displayed of a page: left, bottom, right and top."""
    boxes = []
    for key in ("MediaBox", "CropBox"):
        sides = file.numbers(attributes.get(key))
        if len(sides) == 4 and sides[0] != sides[2] and sides[1] != sides[3]:
            boxes.append(pdf_bounding_box(sides))
    if not boxes:
        return [0, 0, 612, 792]
    lefts, bottoms, rights, tops = zip(*boxes)
    return [max(lefts), max(bottoms), min(rights), min(tops)]


def pdf_page_view(painter: PdfPainter, turn: int, unit: float) -> dict[str, Any]:
    """`rotation` is how far the page's content is turned clockwise on the screen, by `turn` or by how it is drawn."""
    left, bottom, right, top = painter.box
    width, height = (round(max(side, 0) * unit) for side in (right - left, top - bottom))
    if turn % 180:
        width, height = height, width
    letters = {angle: sum(len(piece.text) for piece in pieces) for angle, pieces in painter.shown.items()}
    # A slanting watermark does not turn the page. A scan has only its picture to tell by.
    square = [angle for angle in letters if angle % 90 == 0]
    if square:
        main_angle = max(square, key=letters.__getitem__)
    else:
        _, main_angle = max(painter.pictures, default=(0, 0))
    angles = sorted(letters, key=lambda angle: (angle - main_angle) % 360)
    optional = {
        "rotation": (turn - main_angle) % 360,
        "pictures": len(painter.pictures),
        "hidden_text": pdf_page_text(painter.hidden),
        "unmapped_glyphs": painter.unmapped and hashlib.sha256(painter.unmapped).hexdigest(),
    }
    return {
        "text": pdf_page_text({angle: painter.shown[angle] for angle in angles}),
        "width": width,
        "height": height,
        "orientation": "landscape" if width > height else "portrait",
        **pdf_present(optional),
    }


def pdf_present(members: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in members.items() if value}


def pdf_view(file: PdfFile) -> dict[str, Any]:
    root = file.dictionary(file.trailer, "Root")
    listed = pdf_pages(file)
    nodes = [node for node, _ in listed]
    destinations = PdfDestinations(file, root, nodes)
    layers_off = set(map(id, file.array(file.dictionary(root, "OCProperties", "D").get("OFF"))))
    fonts: dict[int, PdfFont] = {}
    pages = []
    for node, attributes in listed:
        painter = PdfPainter(file, fonts, pdf_page_box(file, attributes), layers_off)
        painter.run(pdf_page_content(file, node), file.dictionary(attributes, "Resources"))
        turn = int(file.number(attributes.get("Rotate"))) // 90 * 90
        page = pdf_page_view(painter, turn, abs(file.number(node.get("UserUnit"), 1)))
        pages.append({**page, **pdf_present(pdf_annotations(file, node, painter.shown.get(0, []), destinations))})
    info = file.dictionary(file.trailer, "Info")
    optional = {
        "fields": pdf_fields(file, root, nodes),
        "attachments": pdf_attachments(file, root),
        "outline": pdf_outline(file, root, destinations),
        **{key.lower(): file.text(info.get(key)) for key in PDF_PROPERTIES},
    }
    return {"pages": pages, **pdf_present(optional)}
