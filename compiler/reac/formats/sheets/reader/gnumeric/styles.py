"""The formatting of a .gnumeric file's cells."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.sheets.reader.cell_values import cell_number
from reac.formats.sheets.reader.sheet_builder import BORDER_SIDES

# Newer files name an alignment, and older ones number it.
GNUMERIC_ALIGN = {
    "left": ("2", "LEFT"),
    "right": ("4", "RIGHT"),
    "center": ("8", "64", "CENTER", "SELECTION"),
    "justify": ("32", "128", "JUSTIFY", "DISTRIBUTED"),
}
GNUMERIC_VALIGN = {"top": ("1", "TOP"), "center": ("4", "CENTER")}


def gnumeric_color(text: str) -> str:
    match = re.match("([0-9A-Fa-f]{1,4}):([0-9A-Fa-f]{1,4}):([0-9A-Fa-f]{1,4})", text)
    return "#" + bytes(int(part, 16) >> 8 for part in match.groups()).hex() if match else ""


def gnumeric_look(style: Element) -> dict[str, Any]:
    """What a style says, as `cell_look` takes it."""

    def alignment(attribute: str, words: dict[str, Any]) -> str:
        return next((word for word in words if style.get(attribute, "").rpartition("_")[2] in words[word]), "")

    font = next(iter(style.findall("Font")), Element(""))
    flags = {"bold": "Bold", "italic": "Italic", "underline": "Underline", "strike": "StrikeThrough"}
    drawn = {side.tag.lower() for side in style.findall("StyleBorder/*") if side.get("Style", "0") != "0"}
    shade = style.get("Shade", "0")
    return dict(
        **{key: font.get(name, "0") != "0" for key, name in flags.items()},
        number_format=style.get("Format", ""),
        color=gnumeric_color(style.get("Fore", "")),
        fill="" if shade == "0" else gnumeric_color(style.get("Back" if shade == "1" else "PatternColor", "")),
        font=font.text,
        size=cell_number(font.get("Unit", "0")),
        align=alignment("HAlign", GNUMERIC_ALIGN),
        valign=alignment("VAlign", GNUMERIC_VALIGN),
        wrap=style.get("WrapText") in ("1", "true"),
        border=[side for side in BORDER_SIDES if side in drawn],
    )
