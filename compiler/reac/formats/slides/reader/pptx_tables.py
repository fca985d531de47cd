"""The styles of tables on slides. LibreOffice writes them into every cell, so they have to be resolved."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import EMU, child_at, length_points, markup_integer
from reac.formats.office.reader.ooxml_parts import OOXML_TEXT_PREFIXES
from reac.formats.office.reader.package import parse_elements
from reac.formats.office.reader.paragraphs import BOX_SIDES
from reac.formats.office.reader.table_borders import table_line
from reac.formats.slides.reader.pptx_styles import SlidePalette

# The weakest first.
SLIDE_TABLE_REGIONS = {
    "a:wholeTbl": "wholeTable",
    "a:band1H": "band1Horz",
    "a:band2H": "band2Horz",
    "a:band1V": "band1Vert",
    "a:band2V": "band2Vert",
    "a:lastCol": "lastCol",
    "a:firstCol": "firstCol",
    "a:lastRow": "lastRow",
    "a:seCell": "seCell",
    "a:swCell": "swCell",
    "a:firstRow": "firstRow",
    "a:neCell": "neCell",
    "a:nwCell": "nwCell",
}
USUAL_TABLE_STYLE = "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}"


def usual_table_style() -> Element:
    """Medium Style 2 - Accent 1, which scripts name without defining it. As in LibreOffice, none is bold."""
    text = '<tcTxStyle><fontRef idx="minor"/><schemeClr val="{}"/></tcTxStyle>'
    fill = '<tcStyle><fill><solidFill><schemeClr val="accent1">{}</schemeClr></solidFill></fill></tcStyle>'
    regions = {"wholeTbl": text.format("dk1") + fill.format('<tint val="20000"/>')}
    line = '<ln w="12700"><solidFill><schemeClr val="lt1"/></solidFill></ln>'
    lines = "".join(f"<{group}>{line}</{group}>" for group in (*BOX_SIDES, "insideH", "insideV"))
    regions["wholeTbl"] = regions["wholeTbl"].replace("<tcStyle>", f"<tcStyle><tcBdr>{lines}</tcBdr>")
    regions.update(dict.fromkeys(("band1H", "band1V"), fill.format('<tint val="40000"/>')))
    edge = text.format("lt1") + fill.format("")
    regions.update(dict.fromkeys(("firstRow", "lastRow", "firstCol", "lastCol"), edge))
    body = "".join(f"<{tag}>{content}</{tag}>" for tag, content in regions.items())
    source = f'<tblStyle xmlns="http://purl.oclc.org/ooxml/drawingml/main">{body}</tblStyle>'
    return parse_elements([source.encode()], OOXML_TEXT_PREFIXES)


def slide_table_formats(style: Element, palette: SlidePalette) -> dict[str, dict[str, Any]]:
    """The format of each region's cells, the weakest first."""
    formats = {}
    for tag, region in SLIDE_TABLE_REGIONS.items():
        text, cell = child_at(style, tag, "a:tcTxStyle"), child_at(style, tag, "a:tcStyle")
        found = palette.font_reference(child_at(text, "a:fontRef"))
        found.update((key, text.get(name) == "on") for name, key in (("b", "bold"), ("i", "italic")) if text.get(name))
        colors = Element("")
        colors.extend(item for item in text if item.tag.endswith("Clr"))
        if len(colors):
            found["color"] = palette.color(colors)
        # The whole table's sides are its edges. Any other region's are those of each of its cells.
        prefix = "table_line_" if region == "wholeTable" else "cell_line_"
        for side in child_at(cell, "a:tcBdr")[:8]:
            found[prefix + side.tag[2:]] = slide_table_line(side[0], palette) if len(side) else None
        formats[region] = {**found, **palette.own_fill(child_at(cell, "a:fill"), "")}
    return formats


def slide_table_line(line: Element, palette: SlidePalette) -> tuple[str, float] | None:
    """From a line of its own, or a reference to one of the theme's."""
    if line.tag == "a:lnRef":
        return table_line(palette.color(line), 1) if markup_integer(line.get("idx")) > 0 else None
    color = palette.color(child_at(line, "a:solidFill"))
    return table_line(color, length_points(line.get("w", "12700"), EMU)) if color else None


def slide_cell_lines(cell: Element, palette: SlidePalette) -> dict[str, Any]:
    """The lines that a cell sets itself."""
    lines = {side: child_at(cell, "a:tcPr", "a:ln" + side[0].upper()) for side in BOX_SIDES}
    return {"cell_line_" + side: slide_table_line(line, palette) for side, line in lines.items() if len(line)}
