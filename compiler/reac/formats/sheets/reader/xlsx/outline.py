"""The elements that stand beside a sheet's cells, gathered into a tree while the cells are scanned."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from reac.formats.sheets.reader.cell_values import cell_number

# Those that may be very many, and are taken one by one.
XLSX_UNGATHERED_TAGS = frozenset(["row", "c", "mergeCell", "hyperlink"])
XLSX_OUTLINE_LIMIT = 200_000
XLSX_OUTLINE_DEPTH = 20


def xlsx_flag(attributes: dict[str, str], name: str) -> bool:
    return attributes.get(name) in ("1", "true")


def xlsx_number(attributes: dict[str, str], name: str, default: float = 0) -> float:
    number = cell_number(attributes.get(name, ""))
    return default if isinstance(number, str) else float(number)


class XlsxOutline:
    """Tags have no prefixes, so those that came with Excel 2010 read as the older ones of the same name."""

    def __init__(self) -> None:
        self.room = XLSX_OUTLINE_LIMIT
        self.start_sheet()

    def start_sheet(self) -> None:
        self.opened = [Element("")]
        self.texts: dict[Element, list[str]] = {}

    def open(self, name: str, attributes: dict[str, str]) -> Any:
        """Returns the function that takes the element's text."""
        self.room -= 1 + len(attributes) // 16
        if len(self.opened) > XLSX_OUTLINE_DEPTH:
            self.room = -1
        if self.room < 0:
            return None
        element = SubElement(self.opened[-1], name, attributes)
        self.opened.append(element)
        return self.texts.setdefault(element, []).append

    def close(self, name: str) -> None:
        if name == self.opened[-1].tag:
            self.opened.pop()

    def finish_sheet(self) -> Element:
        for element, pieces in self.texts.items():
            element.text = "".join(pieces)
        top = self.opened[0]
        self.start_sheet()
        return top[0] if len(top) else top
