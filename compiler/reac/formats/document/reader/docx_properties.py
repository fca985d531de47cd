"""The formatting that one element of a .docx file sets, as the view's keys."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.drawingml import DrawingTheme
from reac.formats.office.reader.markup import (
    BASIC_COLORS,
    NO_ELEMENT,
    TWIP,
    child_at,
    first_font,
    hex_color,
    length_points,
    markup_integer,
    rounded_to,
)
from reac.formats.office.reader.ooxml_parts import OOXML_FALSE
from reac.formats.office.reader.paragraphs import ALIGNMENT_NAMES, BOX_SIDES, TAB_STOP_LIMIT
from reac.formats.office.reader.table_borders import table_line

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
            themed = theme.named_font(item.get("w:asciiTheme", "")[:5])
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
            layout["tabs"] = dict(map(word_tab_stop, item[:TAB_STOP_LIMIT]))
        elif tag == "w:pBdr":
            sides = ((side, word_value(item, "w:" + side)) for side in BOX_SIDES)
            layout.update(("border_" + side, line not in ("nil", "none")) for side, line in sides if line)
    return layout


def word_tab_stop(stop: Element) -> tuple[float, str | None]:
    """Its place and alignment, which is None if it clears an inherited stop."""
    return rounded_to(length_points(stop.get("w:pos"), TWIP)), WORD_TABS.get(word_value(stop))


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


def word_lines(borders: Element, prefix: str) -> dict[str, Any]:
    """The colour and width of each line that a table or a cell sets, or None for one that it takes away."""
    lines: dict[str, Any] = {}
    for line in borders[:8]:
        side = {"w:start": "left", "w:end": "right"}.get(line.tag, line.tag[2:])
        width = markup_integer(line.get("w:sz")) / 8
        is_drawn = line.get("w:val", "nil") not in ("nil", "none")
        lines[prefix + side] = table_line(hex_color(line.get("w:color")), width) if is_drawn else None
    return lines
