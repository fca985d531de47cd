"""The styles of an .odt or .odp file, as the views' keys."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.budget import ViewAllowance
from reac.formats.office.reader.list_numbers import unusual_bullet
from reac.formats.office.reader.markup import (
    StyleTree,
    child_at,
    first_font,
    hex_color,
    length_points,
    markup_integer,
    measure_parts,
    rounded_to,
)
from reac.formats.office.reader.paragraphs import ALIGNMENT_NAMES, BOX_SIDES, TAB_STOP_LIMIT
from reac.formats.office.reader.table_borders import table_line

# Attribute: the view's key, and the values that switch it off.
ODF_SWITCHES = {
    "fo:font-weight": ("bold", ("normal", "100", "200", "300", "400", "500")),
    "fo:font-style": ("italic", ("normal",)),
    "style:text-underline-style": ("underline", ("none",)),
    "style:text-line-through-style": ("strike", ("none",)),
    "fo:text-transform": ("caps", ("none", "lowercase", "capitalize")),
    "fo:font-variant": ("small_caps", ("normal",)),
    "text:display": ("hidden", ("true", "condition")),
}
ODF_LENGTHS = {
    "fo:margin-top": "space_before",
    "fo:margin-bottom": "space_after",
    "fo:margin-left": "indent_left",
    "fo:margin-right": "indent_right",
    "fo:text-indent": "indent_first",
}
ODF_STYLE_LINKS = ("style:list-style-name", "style:master-page-name")
ODF_DRAWING_ATTRIBUTES = (
    "draw:fill",
    "draw:fill-color",
    "draw:fill-image-name",
    "draw:stroke",
    "svg:stroke-color",
    "draw:auto-grow-height",
    "draw:textarea-vertical-align",
    "fo:wrap-option",
    "fo:clip",
    "presentation:visibility",
    "presentation:background-objects-visible",
    "presentation:display-footer",
    "presentation:display-page-number",
    "presentation:display-date-time",
    "presentation:transition-type",
    "presentation:duration",
    "style:mirror",
    "smil:type",
)


def odf_text_look(properties: Element, fonts: dict[str, str]) -> dict[str, Any]:
    look: dict[str, Any] = {}
    for name, value in properties.items():
        if name in ODF_SWITCHES:
            key, off_values = ODF_SWITCHES[name]
            look[key] = value not in off_values
        elif name == "fo:font-size":
            number, unit = measure_parts(value)
            look.update({"scale": number / 100} if unit == "%" else {"size": rounded_to(length_points(value), 10)})
        elif name == "fo:background-color":
            look["highlight"] = hex_color(value)
        elif name == "style:text-position":
            shift = value.partition(" ")[0]
            raised = {"super": 1.0, "sub": -1.0}.get(shift, measure_parts(shift)[0])
            look.update(superscript=raised > 0, subscript=raised < 0)
    font = properties.get("style:font-name") or properties.get("fo:font-family")
    if font:
        look["font"] = fonts.get(font) or first_font(font)
    if properties.get("style:use-window-font-color") == "true":
        look["color"] = None
    elif "fo:color" in properties.attrib:
        look["color"] = hex_color(properties.get("fo:color"))
    return look


def odf_paragraph_layout(properties: Element) -> dict[str, Any]:
    layout: dict[str, Any] = {}
    for name, value in properties.items():
        if name in ODF_LENGTHS and not value.endswith("%"):
            layout[ODF_LENGTHS[name]] = rounded_to(length_points(value), 20)
        elif name == "fo:text-align":
            layout["alignment"] = ALIGNMENT_NAMES.get(value)
        elif name in ("fo:line-height", "style:line-height-at-least"):
            number, unit = measure_parts(value)
            layout["line_spacing"] = rounded_to(number / 100, 100) if unit == "%" else None
            layout["line_height"] = rounded_to(length_points(value), 20)
        elif name == "fo:background-color":
            layout["fill"] = hex_color(value)
        elif name in ("fo:break-before", "fo:break-after"):
            layout["page_break" if name == "fo:break-before" else "break_after"] = value.endswith("page")
    for stops in properties.findall("style:tab-stops"):
        layout["indented_tabs"] = dict(map(odf_tab_stop, stops[:TAB_STOP_LIMIT]))
    for side in BOX_SIDES:
        line = properties.get("fo:border-" + side, properties.get("fo:border"))
        if line:
            layout["border_" + side] = line != "none"
    return layout


def odf_tab_stop(stop: Element) -> tuple[float, str]:
    kind = stop.get("style:type", "")
    alignment = "decimal" if kind == "char" else ALIGNMENT_NAMES.get(kind, "left")
    return length_points(stop.get("style:position")), alignment


def odf_is_cropped(style: dict[str, Any]) -> bool:
    sides = style.get("fo:clip", "")[5:200].rstrip(")").replace(",", " ").split()
    return any(abs(length_points(side)) > 0.5 for side in sides)


def odf_layered(base: dict[str, Any], top: dict[str, Any]) -> dict[str, Any]:
    """One format over another. A size in per cent stays a `scale` until there is a size to apply it to."""
    found = {**base, **top}
    if "size" in top:
        found.pop("scale", None)
    elif "scale" in top and "size" in base:
        found["size"] = rounded_to(min(abs(base["size"] * found.pop("scale")), 10000), 10)
    return found


def odf_list_levels(style: Element) -> dict[int, dict[str, Any]]:
    levels = {}
    for level in style:
        label = child_at(level, "style:list-level-properties", "style:list-level-label-alignment")
        layout, numbering = odf_paragraph_layout(label), level.get("style:num-format")
        if level.tag in ("text:list-level-style-bullet", "text:list-level-style-image"):
            layout.update(list="bullet", bullet=unusual_bullet(level.get("text:bullet-char", "")))
        elif numbering:
            layout.update(list="number", numbering=numbering if numbering in ("a", "A", "i", "I") else None)
        depth = markup_integer(level.get("text:level"), 1)
        if level.tag in ("text:list-level-style-number", "text:outline-level-style"):
            layout.update(odf_number_format(level, depth))
        levels[depth - 1] = layout
    return levels


def odf_number_format(level: Element, depth: int) -> dict[str, Any]:
    style = level.get("style:num-format", "").partition(",")[0]
    shown = range(max(depth - markup_integer(level.get("text:display-levels"), 1), 0), depth)[:10]
    numerals = ".".join(f"%{at + 1}" for at in shown)
    template = level.get("style:num-prefix", "") + numerals + level.get("style:num-suffix", "")
    if "loext:num-list-format" in level.attrib:
        template = re.sub("(%[0-9]{1,2})%", r"\1", level.attrib["loext:num-list-format"][:200])
    start = markup_integer(level.get("text:start-value"), 1)
    return {"number_template": template, "number_style": style, "number_start": start}


def odf_cell_format(properties: Element) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if "fo:background-color" in properties.attrib:
        found["cell_fill"] = hex_color(properties.get("fo:background-color"))
    if "style:vertical-align" in properties.attrib:
        found["cell_anchor"] = properties.get("style:vertical-align")
    return {**found, **odf_cell_lines(properties)}


def odf_cell_lines(properties: Element) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for side in BOX_SIDES:
        words = properties.get("fo:border-" + side, properties.get("fo:border", ""))[:99].split()
        if len(words) == 3 and words[1] not in ("none", "hidden"):
            width = length_points(words[0]) / (3 if words[1] == "double" else 1)
            found["cell_line_" + side] = table_line(hex_color(words[2]), width)
        elif words:
            found["cell_line_" + side] = None
    return found


class OdfStyles:
    """The styles that one part sees: the common ones, and its own automatic ones."""

    def __init__(self, allowance: ViewAllowance, common: Element, own: Element) -> None:
        self.fonts = {
            face.get("style:name", ""): first_font(face.get("svg:font-family", ""))
            for root in (common, own)
            for face in child_at(root, "office:font-face-decls")
        }
        named, automatic = child_at(common, "office:styles"), child_at(own, "office:automatic-styles")
        allowance.spend(8 * (len(named) + len(automatic)) + 4 * sum(map(len, (*named, *automatic))))
        self.elements: dict[tuple[str, str], Element] = {odf_style_key(style): style for style in (*named, *automatic)}
        self.automatic = {odf_style_key(style) for style in automatic}
        self.parents: dict[tuple[str, str], tuple[str, str | None]] = {}
        self.defaults: dict[str, dict[str, Any]] = {}
        self.lists: dict[str, dict[int, dict[str, Any]]] = {}
        for (family, name), style in self.elements.items():
            if name:
                self.parents[family, name] = family, style.get("style:parent-style-name")
            else:
                self.defaults[family] = self.own_format(style)
            if family == "text:list-style":
                self.lists[name] = odf_list_levels(style)
        self.outline = odf_list_levels(child_at(named, "text:outline-style"))
        self.formats = StyleTree(allowance, self.parents, self.extended)

    def own_format(self, style: Element) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for properties in style:
            if properties.tag == "style:text-properties":
                found.update(odf_text_look(properties, self.fonts))
            elif properties.tag in ("style:paragraph-properties", "style:table-properties"):
                found.update(odf_paragraph_layout(properties))
                if style.get("style:family") == "table-cell":
                    # This is where a slide's table keeps its lines.
                    found.update(odf_cell_lines(properties))
                if "style:page-number" in properties.attrib:
                    found["first_page_number"] = markup_integer(properties.get("style:page-number"))
            elif properties.tag == "style:table-cell-properties":
                found.update(odf_cell_format(properties))
            elif style.get("style:family") != "paragraph":
                found.update((key, properties.get(key)) for key in ODF_DRAWING_ATTRIBUTES if key in properties.attrib)
                if properties.find("text:list-style") is not None:
                    found["levels"] = odf_list_levels(child_at(properties, "text:list-style"))
        found.update((key, style.get(key)) for key in ODF_STYLE_LINKS if key in style.attrib)
        return found

    def extended(self, base: dict[str, Any], key: tuple[str, str]) -> dict[str, Any]:
        style = self.elements[key]
        own = self.own_format(style)
        family, style_name = key
        if family == "paragraph" and key not in self.automatic:
            own["style"] = style.get("style:display-name") or style_name.replace("_20_", " ")
        if own.get("style:list-style-name"):
            # Indents from further up give way to those of the list that this style names.
            base = {name: value for name, value in base.items() if name not in ("indent_left", "indent_first")}
        return odf_layered(base, own)

    def format(self, family: str, name: str | None) -> dict[str, Any]:
        return self.formats.format((family, name))


def odf_style_key(style: Element) -> tuple[str, str]:
    """Its family and its name, which a family's default style lacks."""
    return style.get("style:family", style.tag), style.get("style:name") or style.get("draw:name", "")
