"""An .xlsx file's parts and number formats, and what a cell holds, from what is stored in it."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.package import check_package, open_package, parse_elements, part_relations
from reac.formats.sheets.reader.cell_values import (
    DAMAGED_CELL,
    SHEET_LIMIT,
    blank_look,
    cell_content,
    cell_number,
    cell_text,
    date_kind,
    iso_serial,
    looks_typed,
    serial_value,
)
from reac.formats.sheets.reader.formulas.prefixes import unprefixed_functions
from reac.formats.sheets.reader.formulas.spelling import spell_formula
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import whole_number

XLSX_PREFIXES = {
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main": "",
    "http://purl.oclc.org/ooxml/spreadsheetml/main": "",
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships": "r",
    "http://purl.oclc.org/ooxml/officeDocument/relationships": "r",
}
# The formats that a file names by number alone, as American Excel shows them.
XLSX_FORMATS = (
    "General|0|0.00|#,##0|#,##0.00|$#,##0_);($#,##0)|$#,##0_);[Red]($#,##0)|$#,##0.00_);($#,##0.00)|"
    "$#,##0.00_);[Red]($#,##0.00)|0%|0.00%|0.00E+00|# ?/?|# ??/??|m/d/yyyy|d-mmm-yy|d-mmm|mmm-yy|h:mm AM/PM|"
    "h:mm:ss AM/PM|h:mm|h:mm:ss|m/d/yyyy h:mm|||||m/d/yyyy|m/d/yyyy|m/d/yyyy|m/d/yyyy|m/d/yyyy|h:mm:ss|h:mm:ss|h:mm:ss|"
    "h:mm:ss|m/d/yyyy|#,##0_);(#,##0)|#,##0_);[Red](#,##0)|#,##0.00_);(#,##0.00)|#,##0.00_);[Red](#,##0.00)|"
    '_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)|_($* #,##0_);_($* (#,##0);_($* "-"_);_(@_)|'
    '_(* #,##0.00_);_(* (#,##0.00);_(* "-"??_);_(@_)|_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)|'
    "mm:ss|[h]:mm:ss|mm:ss.0|##0.0E+0|@" + "|m/d/yyyy" * 9
)


def xlsx_sheet_parts(workbook: Element, relations: dict[str, tuple[str, str]]) -> list[tuple[Element, str]]:
    sheets = []
    for entry in workbook.findall("sheets/sheet"):
        # A macro module is listed as a sheet with an empty id.
        if entry.get("r:id"):
            _, part = relations.get(entry.attrib["r:id"], ("", "a sheet"))
            sheets.append((entry, part))
    if not sheets:
        raise Fail("unreadable", "is a workbook with no sheet")
    if len({part for _, part in sheets}) < len(sheets):
        raise Fail("unreadable", "is a damaged workbook: a sheet has no part of its own")
    if len(sheets) > SHEET_LIMIT:
        raise Fail("limit", "is over the limit of 10,000 sheets")
    return sheets


def xlsx_format_codes(styles: Element) -> list[str]:
    """The number format of each cell style."""
    codes = {str(number): code for number, code in enumerate(XLSX_FORMATS.split("|"))}
    for own in styles.findall("numFmts/numFmt"):
        codes[own.get("numFmtId", "")] = own.get("formatCode", "")
    return [codes.get(xf.get("numFmtId", ""), "")[:1000] for xf in styles.iterfind("cellXfs//xf")]


class XlsxBook:
    """A workbook's parts and formats. `sheets` holds each sheet's entry in the workbook, and its part."""

    def __init__(self, data: bytes) -> None:
        self.package = package = open_package(data)
        mains = [part for kind, part in part_relations(package, "").values() if kind == "officeDocument"]
        self.part = mains[0] if mains else "xl/workbook.xml"
        self.root = self.tree(self.part)
        if self.root.tag != "workbook":
            raise Fail("unreadable", "is not an Excel workbook")
        check_package(package, self.part)
        if not mains:
            raise Fail("unreadable", "would not open: nothing in it leads to the workbook")
        relations = part_relations(package, self.part)
        self.parts = {kind: part for kind, part in relations.values() if part in package.sizes}
        self.sheets = xlsx_sheet_parts(self.root, relations)
        flags = [element.get("date1904") for element in self.root.findall("workbookPr")]
        self.epoch = 1904 if "1" in flags or "true" in flags else 1900
        self.styles = self.tree(self.parts.get("styles", ""))
        self.codes = xlsx_format_codes(self.styles)
        kinds = {code: date_kind(code) for code in set(self.codes)}
        self.date_kinds = {str(index): kinds[code] for index, code in enumerate(self.codes)}
        self.check_other_parts()

    def tree(self, part: str) -> Element:
        if part not in self.package.sizes:
            return Element("")
        return parse_elements(self.package.chunks(part), XLSX_PREFIXES)

    def check_other_parts(self) -> None:
        """Check the checksums that reading the cells does not."""
        scanned = {part for _, part in self.sheets} | {self.parts.get("sharedStrings")}
        for name in self.package.sizes:
            if name not in scanned:
                for _ in self.package.chunks(name):
                    pass


class XlsxCellType:
    """How to read the cells that have one `t` and one `s` attribute."""

    def __init__(self, book: XlsxBook, strings: list[str], kind: str, style: str, look: dict[str, Any]) -> None:
        self.strings, self.epoch = strings, book.epoch
        self.kind, self.style = kind, style
        self.look, self.blank_look = look, blank_look(look)
        self.date_kind = book.date_kinds.get(self.style, "")
        self.is_number = self.kind == "n" and not self.date_kind
        self.is_text = self.kind in ("s", "str", "inlineStr")

    def value(self, text: str | None) -> Any:
        if self.is_number and text and not text.isspace():
            return cell_number(text)
        if self.kind in ("str", "inlineStr"):
            return None if text is None else xlsx_text(text)
        if not text or text.isspace():
            return None
        if self.kind == "s":
            is_plain = len(text) < 10 and text.isdigit() and text.isascii()
            index = int(text) if is_plain else whole_number(text, len(self.strings))
            return self.strings[index] if index < len(self.strings) else DAMAGED_CELL
        if self.kind == "b":
            return text.strip().lower() not in ("0", "false")
        if self.kind == "e":
            return text
        if self.kind == "d":
            return serial_value(iso_serial(text.strip()), self.date_kind or "date", 1899)
        return serial_value(cell_number(text), self.date_kind, self.epoch)

    def cell(self, text: str | None, spelled_formula: str, unprefixed: list[str] | None = None) -> dict[str, Any]:
        value = self.value(text)
        shown = cell_content(value, spelled_formula)
        if self.is_text and value and value != DAMAGED_CELL and looks_typed(value):
            # A formula's error is stored as text by some programs.
            is_error = spelled_formula and value[0] == "#"
            if not is_error:
                shown["is_text"] = True
        if unprefixed:
            shown["unprefixed"] = unprefixed
        if self.look:
            shown.update(self.look if shown else self.blank_look)
        return shown

    def stored_cell(self, text: str | None, formula: str, rows: int, columns: int) -> dict[str, Any]:
        """From a formula as it is stored, in a cell so many rows up and columns to the left."""
        if not formula:
            return self.cell(text, "")
        return self.cell(text, spell_formula(xlsx_text(formula), rows, columns), unprefixed_functions(formula))


def xlsx_text(text: str) -> str:
    if "_x" in text:
        text = re.sub("_x([0-9A-Fa-f]{4})_", lambda match: chr(int(match[1], 16)), text)
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return cell_text(text)
