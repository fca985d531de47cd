"""Formatting in a .docx file: what paragraphs, runs and cells inherit from their styles and lists."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.document.reader.docx_numbering import WordNumbering
from reac.formats.document.reader.docx_properties import (
    WORD_TOGGLES,
    word_lines,
    word_paragraph_layout,
    word_run_look,
    word_shading,
    word_value,
)
from reac.formats.document.reader.story import common_style_name
from reac.formats.office.reader.drawingml import DrawingTheme
from reac.formats.office.reader.markup import NO_ELEMENT, StyleTree, child_at
from reac.formats.office.reader.ooxml_parts import OOXML_FALSE, OoxmlParts
from reac.formats.office.reader.paragraphs import TAB_STOP_LIMIT

WORD_TABLE_REGIONS = (
    "wholeTable",
    "band1Vert",
    "band2Vert",
    "band1Horz",
    "band2Horz",
    "firstCol",
    "lastCol",
    "firstRow",
    "lastRow",
    "nwCell",
    "neCell",
    "swCell",
    "seCell",
)


def word_layered(base: dict[str, Any], top: dict[str, Any]) -> dict[str, Any]:
    """One format over another. Tab stops add to those inherited, or clear them."""
    found = {**base, **top}
    if "tabs" in base and "tabs" in top:
        found["tabs"] = dict(list({**base["tabs"], **top["tabs"]}.items())[:TAB_STOP_LIMIT])
    return found


class WordStyles:
    """A format is one dict that holds both a paragraph's layout and the look of its runs."""

    def __init__(self, parts: OoxmlParts) -> None:
        self.theme = DrawingTheme(parts.tree(parts.related(parts.main, "theme")))
        root = parts.tree(parts.related(parts.main, "styles"))
        parts.allowance.spend(8 * len(root))
        self.elements = {style.get("w:styleId", ""): style for style in root.findall("w:style")}
        parents = {name: word_value(style, "w:basedOn") or None for name, style in self.elements.items()}
        self.names = {name: common_style_name(word_value(style, "w:name")) for name, style in self.elements.items()}
        self.usual = {
            style.get("w:type", "paragraph"): name
            for name, style in self.elements.items()
            if style.get("w:default", "0") not in OOXML_FALSE
        }
        self.defaults = {"font": "Times New Roman", "size": 10}
        for holder in child_at(root, "w:docDefaults"):
            self.defaults.update(self.own_format(holder))
        self.formats = StyleTree(parts.allowance, parents, self.extended)
        self.regions = StyleTree(parts.allowance, parents, self.with_regions)
        self.numbering = WordNumbering(parts.tree(parts.related(parts.main, "numbering")), parts.allowance)

    def own_format(self, holder: Element) -> dict[str, Any]:
        found = word_paragraph_layout(child_at(holder, "w:pPr"))
        found.update(word_run_look(child_at(holder, "w:rPr"), self.theme))
        found.update(word_lines(child_at(holder, "w:tblPr", "w:tblBorders"), "table_line_"))
        found.update(word_lines(child_at(holder, "w:tcPr", "w:tcBorders"), "cell_line_"))
        if word_value(holder, "w:tcPr", "w:vAlign"):
            found["cell_anchor"] = word_value(holder, "w:tcPr", "w:vAlign")
        shading = child_at(holder, "w:tcPr", "w:shd")
        return found if shading is NO_ELEMENT else {**found, "cell_fill": word_shading(shading)}

    def extended(self, base: dict[str, Any], name: str) -> dict[str, Any]:
        return word_layered(base, self.own_format(self.elements[name]))

    def paragraph_format(self, properties: Element, table_format: dict[str, Any]) -> dict[str, Any]:
        name = word_value(properties, "w:pStyle")
        if name not in self.elements:
            name = self.usual.get("paragraph", "")
        styled, direct = self.formats.format(name), word_paragraph_layout(properties)
        level = direct.get("w:ilvl", styled.get("w:ilvl", 0))
        listed = self.numbering.levels.get(direct.get("w:numId", styled.get("w:numId", 0)), {}).get(level, {})
        # A list's indents win over the style's only where the list was applied by hand.
        layers = {**styled, **listed} if "w:numId" in direct else {**listed, **styled}
        found = word_layered({**self.defaults, **table_format, **layers, "style": self.names.get(name)}, direct)
        return {**found, "level": level} if "list" in listed else found

    def run_look(self, properties: Element, paragraph_format: dict[str, Any]) -> dict[str, Any]:
        look = dict(paragraph_format)
        for key, value in self.formats.format(word_value(properties, "w:rStyle")).items():
            # A character style flips what the paragraph's style turned on, as italics within italics.
            toggles = key in WORD_TOGGLES.values() and not self.defaults.get(key)
            look[key] = value != bool(look.get(key)) if toggles else value
        look.update(word_run_look(properties, self.theme))
        look["highlight"] = look.get("highlight") or look.get("shading")
        look["strike"] = look.get("strike") or look.get("double_strike")
        return look

    def cell_format(self, table_style: str, regions: set[str]) -> dict[str, Any]:
        """What a table's style gives a cell that lies in these regions."""
        by_region = self.regions.format(table_style)
        found = dict(self.formats.format(table_style))
        for region in WORD_TABLE_REGIONS:
            if region in regions:
                found.update(by_region.get(region, {}))
        return found

    def with_regions(self, base: dict[str, Any], name: str) -> dict[str, Any]:
        found = dict(base)
        for item in self.elements[name].findall("w:tblStylePr"):
            region = item.get("w:type", "")
            if region in WORD_TABLE_REGIONS:
                found[region] = {**found.get(region, {}), **self.own_format(item)}
        return found
