"""What lies within an .ods cell or sheet: text, comments, links and drawings."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from reac.formats.office.reader.charts import odf_chart
from reac.formats.office.reader.package import part_digest
from reac.formats.sheets.reader.cell_values import (
    SheetBudget,
)
from reac.formats.sheets.reader.ods.details import OdsDetails
from reac.formats.sheets.reader.ods.references import ods_chart_range
from reac.formats.sheets.reader.sheet_builder import SheetBuilder
from reac.runtime.reading.archive import Archive
from reac.runtime.reading.cell_address import whole_number


class OdsInsets:
    def __init__(self, package: Archive, budget: SheetBudget, details: OdsDetails) -> None:
        self.package, self.budget, self.details = package, budget, details
        self.digests: dict[str, str] = {}

    def text(self, owner: Element) -> str:
        return "\n".join([self.line(child) if len(child) else child.text or "" for child in owner if child.tag == "p"])

    def line(self, element: Element) -> str:
        pieces = [element.text or ""]
        for child in element:
            if child.tag == "s":
                spaces = whole_number(child.get("c"), 1)
                self.budget.spend(0, spaces)
                pieces.append(" " * spaces)
            elif child.tag not in ("annotation", "ruby-text"):
                pieces.append({"tab": "\t", "line-break": "\n"}.get(child.tag) or self.line(child))
            pieces.append(child.tail or "")
        return "".join(pieces)

    def read_inset(self, builder: SheetBuilder, element: Element, place: int) -> None:
        """A comment, a link or a drawing."""
        if element.tag == "annotation":
            builder.comments[place] = self.text(element)
        elif element.tag == "p":
            for link in element.iter("a"):
                builder.links[place] = link.get("href", "")
        elif element.tag in ("shapes", "g", "a"):
            for child in element:
                self.read_inset(builder, child, place)
        elif element.tag != "frame":
            builder.text_boxes.append(self.text(element))
        elif len(element):
            self.read_frame(builder, element[0])

    def read_frame(self, builder: SheetBuilder, content: Element) -> None:
        """The first thing in a frame; the others stand in for it."""
        target = content.get("href", "")
        target = target[2:] if target.startswith("./") else target
        if content.tag == "object":
            part = target.strip("/") + "/content.xml"
            for chunk in self.package.chunks(part) if part in self.package.sizes else ():
                self.budget.meter(chunk)
            chart = odf_chart(self.package, target, ods_chart_range)
            if chart:
                builder.charts.append(self.details.chart(chart, part))
        elif content.tag == "image" and target in self.package.sizes:
            self.digests[target] = self.digests.get(target) or part_digest(self.package, target)
            builder.pictures.append(self.digests[target])
        elif content.tag == "text-box":
            builder.text_boxes.append(self.text(content))
