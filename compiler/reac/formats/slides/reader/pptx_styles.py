"""Formatting in a .pptx file: what a slide's shapes inherit from its layout, master and theme."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.drawingml import USUAL_COLOR_MAP, DrawingTheme
from reac.formats.office.reader.list_numbers import unusual_bullet
from reac.formats.office.reader.markup import (
    NO_ELEMENT,
    child_at,
    first_font,
    length_points,
    markup_integer,
    percent_fraction,
    rounded_to,
)
from reac.formats.office.reader.ooxml_parts import OOXML_FALSE, OoxmlParts
from reac.formats.office.reader.paragraphs import ALIGNMENT_NAMES
from reac.formats.slides.reader.pptx_frames import drawing_frame

DRAWING_FILLS = ("a:noFill", "a:solidFill", "a:gradFill", "a:blipFill", "a:pattFill")
DRAWING_NUMBERINGS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
DRAWING_NUMBER_TEMPLATES = {"ParenBoth": "(%1)", "ParenR": "%1)", "Plain": "%1"}
DRAWING_SWITCHES = {"b": "bold", "i": "italic", "u": "underline", "strike": "strike"}


class SlidePalette:
    """Reads colours, fills and text properties by one theme and colour map."""

    def __init__(self, parts: OoxmlParts, theme: DrawingTheme, color_map: dict[str, str]) -> None:
        self.parts, self.theme = parts, theme
        self.color_map = color_map or USUAL_COLOR_MAP

    def color(self, holder: Element, given: str | None = None) -> str | None:
        return self.theme.color(holder, self.color_map, given)

    def fill(self, fill: Element, part: str, given: str | None = None) -> str | None:
        """A colour, "gradient", "pattern", a picture's digest, or None."""
        if fill.tag == "a:blipFill":
            return str(self.parts.picture(part, child_at(fill, "a:blip").get("r:embed")).get("sha256", "picture"))
        if fill.tag == "a:solidFill":
            return self.color(fill, given)
        return {"a:gradFill": "gradient", "a:pattFill": "pattern"}.get(fill.tag)

    def own_fill(self, properties: Element, part: str, key: str = "fill") -> dict[str, Any]:
        fills = [item for item in properties if item.tag in DRAWING_FILLS]
        return {key: self.fill(fills[0], part)} if fills else {}

    def themed_fill(self, reference: Element, theme_part: str) -> str | None:
        index = markup_integer(reference.get("idx"))
        fills, at = (self.theme.backgrounds, index - 1001) if index > 1000 else (self.theme.fills, index - 1)
        return self.fill(fills[at], theme_part, self.color(reference)) if 0 <= at < len(fills) else None

    def line_color(self, reference: Element) -> str | None:
        at, given = markup_integer(reference.get("idx")) - 1, self.color(reference)
        return self.color(child_at(self.theme.lines[at], "a:solidFill"), given) if at < len(self.theme.lines) else given

    def run_look(self, properties: Element) -> dict[str, Any]:
        look: dict[str, Any] = {}
        for name, value in properties.items():
            if name in DRAWING_SWITCHES:
                look[DRAWING_SWITCHES[name]] = value not in (*OOXML_FALSE, "none", "noStrike")
            elif name == "sz":
                look["size"] = rounded_to(length_points(value, 0.01), 10)
            elif name == "cap":
                look.update(caps=value == "all", small_caps=value == "small")
            elif name == "baseline":
                look.update(superscript=percent_fraction(value) > 0, subscript=percent_fraction(value) < 0)
        for item in properties:
            if item.tag in ("a:solidFill", "a:highlight"):
                look["color" if item.tag == "a:solidFill" else "highlight"] = self.color(item)
            elif item.tag == "a:gradFill":
                look["color"] = self.color(child_at(item, "a:gsLst", "a:gs"))
            elif item.tag == "a:noFill":
                look["hidden"] = child_at(properties, "a:ln", "a:solidFill") is NO_ELEMENT
            elif item.tag == "a:latin" and item.get("typeface"):
                look["font"] = first_font(self.theme.font(item.attrib["typeface"]))
        return look

    def paragraph_layout(self, properties: Element) -> dict[str, Any]:
        layout: dict[str, Any] = {}
        if "algn" in properties.attrib:
            layout["alignment"] = ALIGNMENT_NAMES.get(properties.attrib["algn"])
        for item in properties:
            if item.tag in ("a:buNone", "a:buChar", "a:buBlip"):
                layout["list"] = None if item.tag == "a:buNone" else "bullet"
                layout["bullet"] = unusual_bullet(item.get("char", ""))
            elif item.tag == "a:buAutoNum":
                layout.update(drawing_numbering(item))
            elif item.tag == "a:lnSpc":
                layout["line_spacing"] = rounded_to(percent_fraction(child_at(item, "a:spcPct").get("val")), 100)
        return layout

    def levels(self, list_style: Element) -> dict[int, dict[str, Any]]:
        """The format that a list style gives each of the nine levels."""
        found = {}
        for item in list_style:
            if item.tag.startswith("a:lvl") and len(item.tag) == 9:
                look = self.run_look(child_at(item, "a:defRPr"))
                found[markup_integer(item.tag[5]) - 1] = {**self.paragraph_layout(item), **look}
        return found

    def font_reference(self, reference: Element) -> dict[str, Any]:
        look = {"font": self.theme.named_font(reference.get("idx", "")), "color": self.color(reference)}
        return {key: value for key, value in look.items() if value}

    def shape_format(self, shape: Element, part: str, theme_part: str, base: dict[str, Any]) -> dict[str, Any]:
        """What a shape sets, over `base`, which it inherits. `layers` are list styles, the weakest first."""
        properties, style = child_at(shape, "p:spPr"), child_at(shape, "p:style")
        found = {**base, **drawing_frame(shape)}
        layers = list(base["layers"])
        if style is not NO_ELEMENT:
            line = child_at(style, "a:lnRef")
            found["fill"] = self.themed_fill(child_at(style, "a:fillRef"), theme_part)
            found["outline"] = markup_integer(line.get("idx")) > 0 and self.line_color(line)
            layers.append(dict.fromkeys(range(9), self.font_reference(child_at(style, "a:fontRef"))))
        found.update(self.own_fill(properties, part))
        found.update(self.own_fill(child_at(properties, "a:ln"), part, "outline"))
        if properties.find("a:custGeom") is not None or properties.find("a:prstGeom") is not None:
            found["geometry"] = child_at(properties, "a:prstGeom").get("prst", "custom")
        body = child_at(shape, "p:txBody", "a:bodyPr")
        found.update(("grows", item.tag == "a:spAutoFit") for item in body if item.tag.lower().endswith("autofit"))
        if "wrap" in body.attrib:
            found["wraps"] = body.get("wrap") != "none"
        if "anchor" in body.attrib:
            found["anchor"] = {"ctr": "middle", "b": "bottom"}.get(body.attrib["anchor"], "top")
        found["layers"] = [*layers, self.levels(child_at(shape, "p:txBody", "a:lstStyle"))]
        return found


def drawing_numbering(setting: Element) -> dict[str, Any]:
    kind = setting.get("type", "")
    numbering = DRAWING_NUMBERINGS.get(kind[:7])
    templates = [template for ending, template in DRAWING_NUMBER_TEMPLATES.items() if kind.endswith(ending)]
    return {
        "list": "number",
        "numbering": numbering,
        "number_template": templates[0] if templates else "%1.",
        "number_style": numbering or "1",
        "number_start": markup_integer(setting.get("startAt"), 1),
    }
