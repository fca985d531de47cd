"""Themes, colours and fills of DrawingML, which .docx and .pptx share."""

from __future__ import annotations

import colorsys
from typing import Mapping
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import BASIC_COLORS, child_at, first_font, hex_color, percent_fraction

USUAL_COLOR_MAP = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
PRESET_COLORS = {**BASIC_COLORS, "green": "#008000", "gray": "#808080", "orange": "#ffa500", "purple": "#800080"}
# LibreOffice stores the colours it computes, so tints and shades follow its arithmetic.
DRAWING_GAMMA = 2.3
HSL_WHOLES = (("hue", 21600000), ("lum", 100000), ("sat", 100000))


class DrawingTheme:
    def __init__(self, root: Element) -> None:
        elements = child_at(root, "a:themeElements")
        self.colors: dict[str, str | None] = {}
        self.colors = {slot.tag[2:]: self.color(slot, {}) for slot in child_at(elements, "a:clrScheme")}
        self.fonts = {
            short: first_font(child_at(elements, "a:fontScheme", tag, "a:latin").get("typeface", ""))
            for short, tag in (("mj", "a:majorFont"), ("mn", "a:minorFont"))
        }
        self.fills = list(child_at(elements, "a:fmtScheme", "a:fillStyleLst"))
        self.lines = list(child_at(elements, "a:fmtScheme", "a:lnStyleLst"))
        self.backgrounds = list(child_at(elements, "a:fmtScheme", "a:bgFillStyleLst"))
        for style in self.fills + self.lines + self.backgrounds:
            # Every shape searches these, and no real one has so many children.
            del style[16:]

    def font(self, typeface: str) -> str:
        return self.fonts.get(typeface[1:3], "") if typeface[:1] == "+" else typeface

    def named_font(self, kind: str) -> str | None:
        """The "major" font, for headings, or the "minor" one."""
        return self.fonts.get({"major": "mj", "minor": "mn"}.get(kind, ""))

    def color(self, holder: Element, color_map: Mapping[str, str], given: str | None = None) -> str | None:
        """The colour that is `holder`'s first child. `given` stands for phClr in the theme's own fills."""
        if not len(holder):
            return None
        choice = holder[0]
        name = choice.get("val", "")
        if choice.tag == "a:schemeClr":
            base = given if name == "phClr" else self.colors.get(color_map.get(name, name))
        elif choice.tag == "a:sysClr":
            base = hex_color(choice.get("lastClr")) or ("#ffffff" if name == "window" else "#000000")
        elif choice.tag == "a:scrgbClr":
            linear = [unit_range(percent_fraction(choice.get(key))) for key in "rgb"]
            base = channels_color([channel ** (1 / DRAWING_GAMMA) for channel in linear])
        elif choice.tag == "a:hslClr":
            hue, light, saturation = (unit_range(percent_fraction(choice.get(key), whole)) for key, whole in HSL_WHOLES)
            base = channels_color(list(colorsys.hls_to_rgb(hue, light, saturation)))
        else:
            base = hex_color(name) or PRESET_COLORS.get(name)
        return adjusted_color(base, choice[:8]) if base and len(choice) else base


def unit_range(number: float) -> float:
    return min(max(number, 0.0), 1.0)


def channels_color(channels: list[float]) -> str:
    return "#" + "".join(f"{int(unit_range(channel) * 255 + 0.500001):02x}" for channel in channels)


def adjusted_color(color: str, adjustments: list[Element]) -> str:
    channels = [int(color[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    for adjustment in adjustments:
        tag, amount = adjustment.tag, percent_fraction(adjustment.get("val"))
        if tag in ("a:tint", "a:shade"):
            white = 1 - amount if tag == "a:tint" else 0
            linear = [unit_range(channel**DRAWING_GAMMA * amount + white) for channel in channels]
            channels = [int(channel ** (1 / DRAWING_GAMMA) * 255 + 1e-9) / 255 for channel in linear]
        elif tag in ("a:lumMod", "a:lumOff", "a:satMod"):
            # Rounding keeps colorsys clear of a division by zero near white.
            hue, light, saturation = colorsys.rgb_to_hls(*(round(channel, 9) for channel in channels))
            if tag == "a:lumMod":
                light *= amount
            elif tag == "a:lumOff":
                light += amount
            else:
                saturation *= amount
            channels = list(map(unit_range, colorsys.hls_to_rgb(hue, unit_range(light), unit_range(saturation))))
    return channels_color(channels)
