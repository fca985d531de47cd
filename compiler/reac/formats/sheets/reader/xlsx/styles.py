"""The formatting of an .xlsx file's cells, with theme and palette colours resolved."""

from __future__ import annotations

import colorsys
import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import child_at
from reac.formats.sheets.reader.cell_values import cell_number
from reac.formats.sheets.reader.rules import rule_look
from reac.formats.sheets.reader.sheet_builder import BORDER_SIDES, cell_look
from reac.runtime.reading.cell_address import whole_number

XLSX_PALETTE = (
    "000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff 00ffff 000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff 00ffff "
    "800000 008000 000080 808000 800080 008080 c0c0c0 808080 9999ff 993366 ffffcc ccffff 660066 ff8080 0066cc ccccff "
    "000080 ff00ff ffff00 00ffff 800080 800000 008080 0000ff 00ccff ccffff ccffcc ffff99 99ccff ff99cc cc99ff ffcc99 "
    "3366ff 33cccc 99cc00 ffcc00 ff9900 ff6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333"
)
XLSX_THEME_ORDER = "lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink"
XLSX_ALIGNMENTS = {"centerContinuous": "center", "distributed": "justify", "general": "", "fill": ""}


def tinted_color(digits: str, tint: Any) -> str:
    if isinstance(tint, str) or not 0 < abs(tint) <= 1:
        return "#" + digits
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(digits)))
    # In LibreOffice's own steps, since it saves the result in place of the tint.
    level, change = round(light * 1e5), int(tint * 1e5 + 0.5)
    if change < 0:
        level = level * (100_000 + change) // 100_000
    else:
        level = 100_000 - (100_000 - level) * (100_000 - change) // 100_000
    light, saturation = level / 1e5, round(saturation * 1e5) / 1e5
    return "#" + bytes(int(part * 255 + 0.5) for part in colorsys.hls_to_rgb(hue, light, saturation)).hex()


def xlsx_font_flags(font: dict[str, Element]) -> dict[str, bool]:
    tags = {"bold": "b", "italic": "i", "underline": "u", "strike": "strike"}
    return {key: tag in font and font[tag].get("val") not in ("0", "false", "none") for key, tag in tags.items()}


def xlsx_drawn_sides(border: dict[str, Element]) -> list[str]:
    drawn = {tag for tag, side in border.items() if side.get("style", "none") != "none"}
    drawn = {{"start": "left", "end": "right"}.get(tag, tag) for tag in drawn}
    return [side for side in BORDER_SIDES if side in drawn]


class XlsxLooks(dict):  # type: ignore[type-arg]
    """A cell's look by its `s` attribute, worked out when first asked for."""

    def __init__(self, styles: Element, codes: list[str], theme: Element) -> None:
        self.codes, self.formats = codes, styles.findall("cellXfs//xf")
        self.tables = {tag: styles.findall(f"{tag}s/*") for tag in ("font", "fill", "border")}
        self.overlays = styles.findall("dxfs/dxf")
        # The `s` attributes of the cells that stay open on a protected sheet.
        self.unlocked = {
            str(index)
            for index, xf in enumerate(self.formats)
            if child_at(xf, "protection").get("locked") in ("0", "false")
        }
        palette = [color.get("rgb", "") for color in styles.findall("colors/indexedColors/*")[:64]]
        scheme = {}
        for slot in theme.findall("*/clrScheme/*"):
            for color in slot[:1]:
                scheme[slot.tag] = color.get("lastClr") or color.get("val", "")
        self.colors = {
            "indexed": palette + XLSX_PALETTE.split()[len(palette) :],
            "theme": [scheme.get(name, "") for name in XLSX_THEME_ORDER.split()],
        }

    def color(self, element: Element | None) -> str:
        """As `#rrggbb`, or empty for the automatic colour."""
        if element is None:
            return ""
        digits = self.listed_color(element, "theme")
        if digits is None:
            digits = element.get("rgb") or self.listed_color(element, "indexed") or ""
        digits = digits[-6:].lower()
        if not re.fullmatch("[0-9a-f]{6}", digits):
            return ""
        return tinted_color(digits, cell_number(element.get("tint", "0")))

    def listed_color(self, element: Element, attribute: str) -> str | None:
        colors = self.colors[attribute]
        index = whole_number(element.get(attribute), len(colors))
        return colors[index] if index < len(colors) else None

    def entry(self, xf: Element, tag: str) -> dict[str, Element]:
        """The children of the font, fill or border that a format names; of the fallback, where there is a choice."""
        table, index = self.tables[tag], whole_number(xf.get(tag + "Id"))
        found = list(table[index].iter(tag)) if index < len(table) else []
        return {child.tag: child for child in found[-1][:50]} if found else {}

    def fill(self, fill: dict[str, Element]) -> str:
        if "gradientFill" in fill:
            return self.color(fill["gradientFill"].find("stop/color"))
        pattern = fill.get("patternFill")
        if pattern is None or pattern.get("patternType", "none") == "none":
            return ""
        return self.color(pattern.find("fgColor")) or "#000000"

    def of_rule(self, rule: Element) -> dict[str, Any]:
        """The look that a conditional rule gives, or that a filter looks for."""
        index = whole_number(rule.get("dxfId"), len(self.overlays))
        overlay = self.overlays[index] if index < len(self.overlays) else child_at(rule, "dxf")
        font = {child.tag: child for child in child_at(overlay, "font")[:50]}
        pattern = child_at(overlay, "fill", "patternFill")
        # Unlike a cell's, a rule's solid fill is the pattern's background.
        fill = self.color(pattern.find("bgColor")) or self.color(pattern.find("fgColor"))
        return rule_look(
            **xlsx_font_flags(font),
            number_format=child_at(overlay, "numFmt").get("formatCode", ""),
            color=self.color(font.get("color")),
            fill="" if pattern.get("patternType") == "none" else fill or self.color(overlay.find("fill/*/stop/color")),
            border=xlsx_drawn_sides({side.tag: side for side in child_at(overlay, "border")[:50]}),
        )

    def __missing__(self, style: str) -> dict[str, Any]:
        index = whole_number(style)
        if index >= len(self.formats):
            return {}
        xf = self.formats[index]
        font, border = self.entry(xf, "font"), self.entry(xf, "border")
        said = {tag: element.get("val", "1") for tag, element in font.items()}
        alignment = next((child.attrib for child in xf[:5] if child.tag == "alignment"), {})
        self[style] = look = cell_look(
            **xlsx_font_flags(font),
            number_format=self.codes[index],
            color=self.color(font.get("color")),
            fill=self.fill(self.entry(xf, "fill")),
            font=said.get("name"),
            size=cell_number(said.get("sz", "0")),
            align=XLSX_ALIGNMENTS.get(alignment.get("horizontal", ""), alignment.get("horizontal")),
            valign=alignment.get("vertical") if alignment.get("vertical") in ("top", "center") else "",
            wrap=alignment.get("wrapText") in ("1", "true"),
            border=xlsx_drawn_sides(border),
        )
        return look
