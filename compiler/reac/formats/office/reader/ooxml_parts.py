"""The parts of a .docx or .pptx file, transitional or strict, read within one allowance."""

from __future__ import annotations

import posixpath
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.budget import ViewAllowance
from reac.formats.office.reader.chart_details import CHART_DRAWING_PREFIXES, detailed_chart, ooxml_chart_details
from reac.formats.office.reader.charts import ooxml_chart
from reac.formats.office.reader.drawingml import DrawingTheme
from reac.formats.office.reader.markup import NO_ELEMENT, child_at, percent_fraction
from reac.formats.office.reader.package import check_package, open_package, parse_elements, part_digest, part_relations
from reac.formats.office.reader.visibility import without_keys
from reac.runtime.failure import Fail

OOXML_NAMESPACES = (
    ("w", "wordprocessingml", "main"),
    ("p", "presentationml", "main"),
    ("a", "drawingml", "main"),
    ("c", "drawingml", "chart"),
    ("dgm", "drawingml", "diagram"),
    ("pic", "drawingml", "picture"),
    ("wp", "drawingml", "wordprocessingDrawing"),
    ("r", "officeDocument", "relationships"),
    ("m", "officeDocument", "math"),
)
OOXML_TEXT_PREFIXES = {
    **{f"http://schemas.openxmlformats.org/{family}/2006/{name}": prefix for prefix, family, name in OOXML_NAMESPACES},
    **{f"http://purl.oclc.org/ooxml/{family}/{name}": prefix for prefix, family, name in OOXML_NAMESPACES},
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
    "http://schemas.microsoft.com/office/word/2010/wordprocessingShape": "wp",
    "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup": "wp",
    "http://schemas.microsoft.com/office/word/2010/wordprocessingCanvas": "wp",
    "http://schemas.microsoft.com/office/powerpoint/2018/8/main": "p",
    "http://schemas.microsoft.com/office/word/2010/wordml": "w14",
    "http://www.w3.org/XML/1998/namespace": "xml",
    "urn:schemas-microsoft-com:vml": "v",
}
OOXML_FALSE = ("0", "false", "off")


class OoxmlParts:
    def __init__(self, data: bytes, root_tag: str, description: str) -> None:
        self.package = open_package(data)
        self.allowance = ViewAllowance()
        self.relations: dict[str, dict[str, tuple[str, str]]] = {}
        self.by_kind: dict[str, dict[str, str]] = {}
        self.digests: dict[str, str] = {}
        self.main = self.related("", "officeDocument")
        self.root = self.tree(self.main)
        if self.root.tag != root_tag:
            raise Fail("unreadable", "is not " + description)
        check_package(self.package, self.main)

    def tree(self, part: str) -> Element:
        """A part's root, or NO_ELEMENT if the name is empty. Every call is charged."""
        if not part:
            return NO_ELEMENT
        return parse_elements(self.allowance.metered(self.package.chunks(part)), OOXML_TEXT_PREFIXES)

    def relations_of(self, part: str) -> dict[str, tuple[str, str]]:
        if part not in self.relations:
            folder, name = posixpath.split(part)
            listing = posixpath.join(folder, "_rels", name + ".rels")
            if listing in self.package.sizes:
                # Pay for the listing before it is parsed.
                self.tree(listing)
            self.relations[part] = part_relations(self.package, part)
            self.by_kind[part] = dict(reversed(list(self.relations[part].values())))
        return self.relations[part]

    def related(self, part: str, kind: str) -> str:
        """The first part of a kind that `part` is related to, or "" if the file holds none."""
        self.relations_of(part)
        name = self.by_kind[part].get(kind, "")
        return name if name in self.package.sizes else ""

    def target(self, part: str, relation: str | None) -> str:
        _, name = self.relations_of(part).get(relation or "", ("", ""))
        self.allowance.spend(0, len(name))
        return name

    def picture(self, part: str, relation: str | None) -> dict[str, Any]:
        """A picture's digest, or its address if the file does not hold it."""
        name = self.target(part, relation)
        if name not in self.package.sizes:
            return {"source": name}
        if name not in self.digests:
            self.digests[name] = part_digest(self.package, name)
        return {"sha256": self.digests[name]}

    def drawn_picture(self, part: str, fill: Element) -> dict[str, Any]:
        """The picture of a blipFill element."""
        blip = child_at(fill, "a:blip")
        cropped = any(abs(percent_fraction(side)) > 0.005 for side in child_at(fill, "a:srcRect").attrib.values())
        return {**self.picture(part, blip.get("r:embed") or blip.get("r:link")), "cropped": cropped}

    def chart(self, part: str, reference: Element, theme: DrawingTheme) -> Any:
        name = self.target(part, reference.get("r:id"))
        settings = child_at(self.tree(name), "c:chart")
        chart = ooxml_chart(self.package, name)
        # A title without text shows the only series' name, or stock words, which LibreOffice then stores.
        names = [series.get("name") for series in chart.get("series", ())]
        automatic = names[0] if len(names) == 1 else None
        if settings.find("c:title") is not None:
            chart.setdefault("title", automatic or "Chart Title")
        elif automatic and child_at(settings, "c:autoTitleDeleted").get("val") in OOXML_FALSE:
            chart.setdefault("title", automatic)
        if "series" in chart:
            details = ooxml_chart_details(parse_elements(self.package.chunks(name), CHART_DRAWING_PREFIXES), theme)
            # The chart has its points and its title already.
            chart = detailed_chart(chart, without_keys(details, ("data", "auto_title")))
        return self.allowance.copied(chart)

    def diagram_text(self, part: str, reference: Element) -> str:
        """The words of a SmartArt diagram, a paragraph a line."""
        points = self.tree(self.target(part, reference.get("r:dm"))).iter("dgm:t")
        lines = ("".join(run.findtext("a:t", "") for run in line) for point in points for line in point)
        return "\n".join(filter(None, lines))
