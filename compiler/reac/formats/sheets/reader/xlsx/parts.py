"""The parts of an .xlsx file that lie round its cells: the theme, drawings, comments and links."""

from __future__ import annotations

from typing import Any, Iterator
from xml.etree.ElementTree import Element

from reac.formats.office.reader.charts import ooxml_chart
from reac.formats.office.reader.package import parse_elements, part_digest, part_relations
from reac.formats.sheets.reader.cell_values import SheetBudget
from reac.formats.sheets.reader.formulas.spelling import spell_chart_range
from reac.formats.sheets.reader.sheet_builder import SheetBuilder
from reac.formats.sheets.reader.xlsx.book import XLSX_PREFIXES, XlsxBook, xlsx_text
from reac.formats.sheets.reader.xlsx.details import XlsxDetails
from reac.formats.sheets.reader.xlsx.outline import XlsxOutline
from reac.formats.sheets.reader.xlsx.styles import XlsxLooks
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import (
    cell_place,
    split_range,
)

XLSX_DRAWING_NAMESPACES = ("http://schemas.openxmlformats.org/drawingml/2006/", "http://purl.oclc.org/ooxml/drawingml/")


def xlsx_shown_elements(element: Element) -> Iterator[Element]:
    """An element's descendants, with only the first of each set of alternatives."""
    for child in element[:1] if element.tag == "?:AlternateContent" else element:
        yield child
        yield from xlsx_shown_elements(child)


def xlsx_paragraph_text(paragraph: Element) -> str:
    return "".join("\n" if run.tag == "br" else run.findtext("t", "") for run in paragraph)


class XlsxParts:
    """Reading one cell never looks here, so a fault marks a sheet and fails no file."""

    def __init__(self, book: XlsxBook) -> None:
        self.book, self.package = book, book.package
        self.budget, self.damaged = SheetBudget(), ""
        self.prefixes = dict(XLSX_PREFIXES)
        for namespace in XLSX_DRAWING_NAMESPACES:
            self.prefixes.update({namespace + name: "" for name in ("main", "chart", "spreadsheetDrawing")})
        self.digests: dict[str, str] = {}
        self.relations: dict[str, dict[str, tuple[str, str]]] = {}
        try:
            theme = self.tree(book.parts["theme"]) if "theme" in book.parts else Element("")
        except Fail as failure:
            theme, self.damaged = Element(""), failure.description
        self.looks = XlsxLooks(book.styles, book.codes, theme)
        self.details, self.outline = XlsxDetails(book, self.looks), XlsxOutline()

    def tree(self, part: str) -> Element:
        return parse_elements(map(self.budget.meter, self.package.chunks(part)), self.prefixes)

    def read_drawing(self, builder: SheetBuilder, part: str) -> None:
        if part not in self.relations:
            self.relations[part] = part_relations(self.package, part)
        relations = self.relations[part]
        for element in xlsx_shown_elements(self.tree(part)):
            if element.tag == "pic":
                for blip in element.findall("blipFill/blip"):
                    _, target = relations.get(blip.get("r:embed", ""), ("", ""))
                    if target in self.package.sizes:
                        builder.pictures.append(self.picture_digest(target))
            elif element.tag == "chart":
                _, target = relations.get(element.get("r:id", ""), ("", "a chart"))
                builder.charts.append(self.chart(target))
            elif element.tag == "txBody":
                builder.text_boxes.append("\n".join(map(xlsx_paragraph_text, element.findall("p"))))

    def picture_digest(self, part: str) -> str:
        if part not in self.digests:
            self.digests[part] = part_digest(self.package, part)
        return self.digests[part]

    def chart(self, part: str) -> dict[str, Any]:
        for chunk in self.package.chunks(part):
            self.budget.meter(chunk)
        return self.details.chart(ooxml_chart(self.package, part, spell_chart_range), part)

    def read_comments(self, builder: SheetBuilder, part: str) -> None:
        for comment in self.tree(part).iterfind("commentList/comment"):
            top, left, _, _ = split_range(comment.get("ref", ""))
            pieces = comment.findall("text/t") + comment.findall("text/r/t")
            if top:
                builder.comments[cell_place(top, left)] = xlsx_text("".join(piece.text or "" for piece in pieces))

    def read_related(self, builder: SheetBuilder, part: str) -> None:
        relations = part_relations(self.package, part)
        builder.links = {place: relations[key][1] for place, key in builder.links.items() if key in relations}
        for kind, target in relations.values():
            if kind == "drawing":
                self.read_drawing(builder, target)
            elif kind == "comments":
                self.read_comments(builder, target)
