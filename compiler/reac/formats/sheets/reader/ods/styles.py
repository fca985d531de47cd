"""The formatting of an .ods file's cells, resolved through parent styles."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import NO_ELEMENT, length_points
from reac.formats.sheets.reader.cell_values import blank_look, cell_number, date_kind
from reac.formats.sheets.reader.ods.number_formats import ods_format_code
from reac.formats.sheets.reader.rules import rule_look
from reac.formats.sheets.reader.sheet_builder import BORDER_SIDES, cell_look
from reac.runtime.reading.cell_address import whole_number

ODS_ALIGNMENTS = {"start": "left", "end": "right"}


def ods_color(text: str) -> str:
    return text.lower() if re.fullmatch("#[0-9A-Fa-f]{6}", text) else ""


class OdsStyles(dict):  # type: ignore[type-arg]
    """By a cell style's name: its look, its `blank_look` and its `date_kind`, worked out when first asked for."""

    def __init__(self) -> None:
        self.styles: dict[tuple[str, str], Element] = {}
        self.formats: dict[str, Element] = {}
        self.fonts: dict[str, str] = {}
        self.lines: dict[tuple[str, str], tuple[float, bool]] = {}
        # Conditional rules name a style as people see it named.
        self.by_shown_name: dict[str, str] = {}
        # Of the cell styles asked for so far, those that have conditional rules or unlock their cells.
        self.noted: set[str] = set()

    def add(self, group: Element, ancestors: list[Element]) -> None:
        for element in group:
            name = element.get("name", "")
            if element.tag in ("style", "default-style"):
                self.styles[element.get("family", ""), name] = element
                self.by_shown_name[element.get("display-name", name)] = name
            elif element.tag == "font-face":
                self.fonts[name] = element.get("font-family", name)
            else:
                self.formats[name] = element

    def properties(self, family: str, name: str, stop_at: str = "") -> dict[str, str]:
        """With `stop_at`, only what the style says over that ancestor."""
        chain: list[Element] = []
        while name and name != stop_at and (family, name) in self.styles and len(chain) < 20:
            chain.append(self.styles[family, name])
            name = chain[-1].get("parent-style-name", "")
        said: dict[str, str] = {}
        if not stop_at:
            chain.append(self.styles.get((family, ""), NO_ELEMENT))
        for style in reversed(chain):
            for part in [style, *style[:5]]:
                if "border" in part.attrib:
                    said.update({"border-" + side: part.attrib["border"] for side in BORDER_SIDES})
                if "color" in part.attrib:
                    said.pop("use-window-font-color", "")
                if "font-name" in part.attrib:
                    said["font-family"] = self.fonts.get(part.attrib["font-name"], part.attrib["font-name"])
                said.update(part.attrib)
        return said

    def of_line(self, family: str, name: str) -> tuple[float, bool]:
        """A row's or column's size in points, or 0 for a row that fits its cells, and whether it begins a page."""
        if (family, name) not in self.lines:
            said = self.properties(family, name).get
            size = length_points(said("column-width") or said("row-height"))
            is_fitted = said("use-optimal-row-height") == "true"
            self.lines[family, name] = 0 if is_fitted else size, said("break-before") == "page"
        return self.lines[family, name]

    def is_unlocked(self, name: str) -> bool:
        return self.properties("table-cell", name or "Default").get("cell-protect") in ("none", "formula-hidden")

    def of_rule(self, name: str) -> dict[str, Any]:
        name = name if ("table-cell", name) in self.styles else self.by_shown_name.get(name, "")
        return rule_look(**self.stated_look(self.properties("table-cell", name, stop_at="Default")))

    def __missing__(self, name: str) -> tuple[dict[str, Any], dict[str, Any], str]:
        stated = self.stated_look(self.properties("table-cell", name or "Default"))
        if self.is_unlocked(name) or self.styles.get(("table-cell", name), NO_ELEMENT).find("map") is not None:
            self.noted.add(name)
        look = cell_look(**stated)
        self[name] = resolved = look, blank_look(look), date_kind(stated["number_format"])
        return resolved

    def stated_look(self, properties: dict[str, str]) -> dict[str, Any]:
        said = properties.get
        data_style = self.formats.get(said("data-style-name", ""))
        code = "" if data_style is None else ods_format_code(data_style, self.formats)
        align = "" if said("text-align-source") == "value-type" else said("text-align", "")
        return {
            "number_format": code,
            "bold": said("font-weight") == "bold" or whole_number(said("font-weight")) > 500,
            "italic": said("font-style", "normal") != "normal",
            "underline": said("text-underline-style", "none") != "none",
            "strike": said("text-line-through-style", "none") != "none",
            "color": "" if said("use-window-font-color") == "true" else ods_color(said("color", "")),
            "fill": ods_color(said("background-color", "")),
            "font": said("font-family", "").strip("'\""),
            "size": cell_number(said("font-size", "0").replace("pt", "")),
            "align": "" if said("repeat-content") == "true" else ODS_ALIGNMENTS.get(align, align),
            "valign": {"top": "top", "middle": "center"}.get(said("vertical-align", "")),
            "wrap": said("wrap-option") == "wrap",
            "border": [side for side in BORDER_SIDES if "none" not in said("border-" + side, "none")],
        }
