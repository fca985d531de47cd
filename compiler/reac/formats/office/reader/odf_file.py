"""The parts of an .odt or .odp file, read within one allowance."""

from __future__ import annotations

import posixpath
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from reac.formats.office.reader.budget import ViewAllowance
from reac.formats.office.reader.chart_details import OdfChartDetails, detailed_chart
from reac.formats.office.reader.charts import ODF_CHART_PREFIXES, odf_chart
from reac.formats.office.reader.equations import equation_notation
from reac.formats.office.reader.markup import NO_ELEMENT, base64_digest, child_at
from reac.formats.office.reader.odf_styles import OdfStyles
from reac.formats.office.reader.package import check_package, open_package, parse_elements, part_digest
from reac.runtime.failure import Fail

ODF_TEXT_PREFIXES = {
    **{
        f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0": name
        for name in ("config", "office", "style", "text", "table", "presentation", "form")
    },
    "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0": "draw",
    "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0": "fo",
    "urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0": "svg",
    "urn:oasis:names:tc:opendocument:xmlns:smil-compatible:1.0": "smil",
    "urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0": "loext",
    "urn:openoffice:names:experimental:ooo-ms-interop:xmlns:field:1.0": "field",
    "http://openoffice.org/2009/office": "office",
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://www.w3.org/XML/1998/namespace": "xml",
    "http://www.w3.org/1999/xlink": "xlink",
    "http://www.w3.org/1998/Math/MathML": "math",
}


def odf_page_properties(layout: Element) -> Element:
    return child_at(layout, "style:page-layout-properties")


class OdfFile:
    def __init__(self, data: bytes, body_tag: str, description: str) -> None:
        self.package = open_package(data)
        self.allowance = ViewAllowance()
        self.digests: dict[str, str] = {}
        content, common = self.tree("content.xml"), self.tree("styles.xml")
        self.body = child_at(content, "office:body", body_tag)
        if self.body is NO_ELEMENT:
            raise Fail("unreadable", "is not " + description)
        check_package(self.package)
        self.common_styles = child_at(common, "office:styles")
        self.styles = OdfStyles(self.allowance, common, content)
        self.master_styles = OdfStyles(self.allowance, common, common)
        masters = child_at(common, "office:master-styles").findall("style:master-page")
        self.masters = {master.get("style:name", ""): master for master in masters}

    def tree(self, part: str) -> Element:
        if part not in self.package.sizes:
            return NO_ELEMENT
        return parse_elements(self.allowance.metered(self.package.chunks(part)), ODF_TEXT_PREFIXES)

    def page_layout(self, master: Element) -> Element:
        key = "style:page-layout", master.get("style:page-layout-name", "")
        layout = self.master_styles.elements.get(key, NO_ELEMENT)
        self.allowance.revisit(layout)
        return layout

    def picture(self, image: Element) -> dict[str, Any]:
        """A picture's digest, or its address if the file does not hold it."""
        self.allowance.revisit(image)
        address = image.get("xlink:href", "")
        name = posixpath.normpath(unquote(address))
        if name not in self.package.sizes:
            inline = image.findtext("office:binary-data")
            return {"sha256": base64_digest(inline)} if inline else {"source": address}
        if name not in self.digests:
            self.digests[name] = part_digest(self.package, name)
        return {"sha256": self.digests[name]}

    def embedded(self, reference: Element) -> tuple[str, Any]:
        """The kind and content of a draw:object."""
        folder = posixpath.normpath(reference.get("xlink:href", ""))
        root = self.tree(folder + "/content.xml")
        if child_at(root, "office:body", "office:chart") is not NO_ELEMENT:
            unprefixed = parse_elements(self.package.chunks(folder + "/content.xml"), ODF_CHART_PREFIXES)
            chart = odf_chart(self.package, folder)
            if "series" in chart:
                chart = detailed_chart(chart, OdfChartDetails(unprefixed).view())
            return "chart", self.allowance.copied(chart)
        if root.tag == "math:math":
            symbols = (item.text or "" for item in root.iter() if not len(item) and item.tag != "math:annotation")
            return "formula", self.allowance.kept({"text": "".join(symbols), "notation": equation_notation(root)})
        return "object", {}
