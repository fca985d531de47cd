"""Formatting in a .docx file: direct properties, styles, numbering and table styles, as the view's keys."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.document.reader.story import common_style_name
from reac.formats.office.reader.drawingml import DrawingTheme
from reac.formats.office.reader.markup import (
    BASIC_COLORS,
    NO_ELEMENT,
    TWIP,
    StyleTree,
    child_at,
    first_font,
    hex_color,
    length_points,
    markup_integer,
    rounded_to,
)
from reac.formats.office.reader.ooxml_parts import OOXML_FALSE, OoxmlParts
from reac.formats.office.reader.paragraphs import ALIGNMENT_NAMES, BOX_SIDES, TAB_STOP_LIMIT

WORD_TOGGLES = {
    "w:b": "bold",
    "w:i": "italic",
    "w:strike": "strike",
    "w:caps": "caps",
    "w:smallCaps": "small_caps",
    "w:vanish": "hidden",
}
WORD_LENGTHS = {
    "w:spacing": {"w:before": "space_before", "w:after": "space_after"},
    "w:ind": {
        "w:left": "indent_left",
        "w:start": "indent_left",
        "w:right": "indent_right",
        "w:end": "indent_right",
        "w:firstLine": "indent_first",
        "w:hanging": "indent_first",
    },
}
WORD_LIST_TAGS = ("w:numId", "w:ilvl")
WORD_TABS = {
    "left": "left",
    "start": "left",
    "center": "center",
    "right": "right",
    "end": "right",
    "decimal": "decimal",
}
WORD_NUMBERINGS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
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


def word_value(element: Element, *tags: str) -> str:
    return child_at(element, *tags).get("w:val", "")


def word_flag(element: Element, *tags: str) -> bool:
    flag = child_at(element, *tags)
    return flag is not NO_ELEMENT and flag.get("w:val") not in OOXML_FALSE


def word_shading(shading: Element) -> str | None:
    fill = hex_color(shading.get("w:color" if shading.get("w:val") == "solid" else "w:fill"))
    return None if shading.get("w:val") == "nil" else fill


def word_run_look(properties: Element, theme: DrawingTheme) -> dict[str, Any]:
    look: dict[str, Any] = {}
    for item in properties:
        tag, value = item.tag, item.get("w:val", "")
        if tag in WORD_TOGGLES:
            look[WORD_TOGGLES[tag]] = value not in OOXML_FALSE
        elif tag == "w:dstrike":
            look["double_strike"] = value not in OOXML_FALSE
        elif tag == "w:u" and value:
            look["underline"] = value != "none"
        elif tag == "w:sz":
            look["size"] = rounded_to(length_points(value, 0.5), 10)
        elif tag == "w:color":
            look["color"] = hex_color(value)
        elif tag == "w:highlight":
            look["highlight"] = BASIC_COLORS.get(value)
        elif tag == "w:shd":
            look["shading"] = word_shading(item)
        elif tag == "w:vertAlign":
            look.update(superscript=value == "superscript", subscript=value == "subscript")
        elif tag == "w:rFonts":
            themed = theme.fonts.get({"major": "mj", "minor": "mn"}.get(item.get("w:asciiTheme", "")[:5], ""))
            if themed or item.get("w:ascii"):
                look["font"] = themed or first_font(item.get("w:ascii", ""))
    return look


def word_paragraph_layout(properties: Element) -> dict[str, Any]:
    layout: dict[str, Any] = {}
    for item in properties:
        tag = item.tag
        for name, key in WORD_LENGTHS.get(tag, {}).items():
            if name in item.attrib:
                layout[key] = rounded_to(length_points(item.get(name), -TWIP if name == "w:hanging" else TWIP), 20)
        if tag == "w:jc":
            layout["alignment"] = ALIGNMENT_NAMES.get(item.get("w:val", ""))
        elif tag == "w:spacing":
            layout.update(word_line_spacing(item))
        elif tag == "w:pageBreakBefore":
            layout["page_break"] = word_flag(item)
        elif tag == "w:shd":
            layout["fill"] = word_shading(item)
        elif tag == "w:numPr":
            layout.update((part.tag, markup_integer(part.get("w:val"))) for part in item if part.tag in WORD_LIST_TAGS)
        elif tag == "w:tabs":
            stops = item[:TAB_STOP_LIMIT]
            layout["tabs"] = {
                rounded_to(length_points(s.get("w:pos"), TWIP)): WORD_TABS.get(word_value(s)) for s in stops
            }
        elif tag == "w:pBdr":
            sides = ((side, word_value(item, "w:" + side)) for side in BOX_SIDES)
            layout.update(("border_" + side, line not in ("nil", "none")) for side, line in sides if line)
    return layout


def word_line_spacing(spacing: Element) -> dict[str, Any]:
    layout: dict[str, Any] = {}
    if "w:line" in spacing.attrib:
        points, fixed = length_points(spacing.get("w:line"), TWIP), spacing.get("w:lineRule", "auto") != "auto"
        layout["line_spacing"] = None if fixed else rounded_to(points / 12, 100)
        layout["line_height"] = rounded_to(points, 20) if fixed else None
    for side in ("before", "after"):
        if spacing.get(f"w:{side}Autospacing", "0") not in OOXML_FALSE:
            layout["space_" + side] = 14
    return layout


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
        self.levels: dict[tuple[int, int], dict[str, Any]] = {}
        self.read_numbering(parts.tree(parts.related(parts.main, "numbering")), parts)

    def own_format(self, holder: Element) -> dict[str, Any]:
        found = word_paragraph_layout(child_at(holder, "w:pPr"))
        found.update(word_run_look(child_at(holder, "w:rPr"), self.theme))
        shading = child_at(holder, "w:tcPr", "w:shd")
        return found if shading is NO_ELEMENT else {**found, "cell_fill": word_shading(shading)}

    def extended(self, base: dict[str, Any], name: str) -> dict[str, Any]:
        return word_layered(base, self.own_format(self.elements[name]))

    def read_numbering(self, root: Element, parts: OoxmlParts) -> None:
        parts.allowance.spend(8 * len(root) + 4 * sum(map(len, root)))
        abstracts = {item.get("w:abstractNumId", ""): item for item in root.findall("w:abstractNum")}
        levels = {name: self.list_levels(item.findall("w:lvl")) for name, item in abstracts.items()}
        linked = {word_value(item, "w:styleLink") or None: levels[name] for name, item in abstracts.items()}
        for name, item in abstracts.items():
            levels[name] = linked.get(word_value(item, "w:numStyleLink"), levels[name])
        for item in root.findall("w:num"):
            overrides = self.list_levels([level for change in item for level in change.findall("w:lvl")])
            for level, layout in {**levels.get(word_value(item, "w:abstractNumId"), {}), **overrides}.items():
                parts.allowance.spend(1)
                self.levels[markup_integer(item.get("w:numId")), level] = layout

    def list_levels(self, levels: list[Element]) -> dict[int, dict[str, Any]]:
        found = {}
        for level in levels:
            kind = word_value(level, "w:numFmt")
            layout = word_paragraph_layout(child_at(level, "w:pPr"))
            if kind != "none" and (kind == "bullet" or word_value(level, "w:lvlText")):
                layout.update(list="bullet" if kind == "bullet" else "number", numbering=WORD_NUMBERINGS.get(kind))
            found[markup_integer(level.get("w:ilvl"))] = layout
        return found

    def paragraph_format(self, properties: Element, table_format: dict[str, Any]) -> dict[str, Any]:
        name = word_value(properties, "w:pStyle")
        if name not in self.elements:
            name = self.usual.get("paragraph", "")
        styled, direct = self.formats.format(name), word_paragraph_layout(properties)
        level = direct.get("w:ilvl", styled.get("w:ilvl", 0))
        listed = self.levels.get((direct.get("w:numId", styled.get("w:numId", 0)), level), {})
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
