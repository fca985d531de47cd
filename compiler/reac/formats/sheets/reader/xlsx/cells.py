"""The values and formulas of an .xlsx file: all of them, or quickly one.

Both ways must give one verdict on any file. So they share this scanner, read the same parts to their ends in the same
order, and nothing that is wrong within one cell fails the file.
"""

from __future__ import annotations

import re
from typing import Any, Callable, Iterator
from xml.etree.ElementTree import Element

from reac.formats.office.reader.package import check_package, open_package, parse_elements, part_relations
from reac.formats.sheets.reader.cell_values import (
    CELL_LIMIT,
    DAMAGED_CELL,
    FORMULA_TEXT_LIMIT,
    SHEET_LIMIT,
    WORKBOOK_TAG_LIMIT,
    WORKBOOK_XML_LIMIT,
    SheetBudget,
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
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, column_letters, split_address, whole_number
from reac.runtime.reading.expat import feed_xml, new_xml_parser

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


class NeedsWholeScan(Exception):
    """Skipping through a sheet might give another answer than reading all of it."""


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
        entries = self.root.findall("sheets/sheet")
        # A macro module is listed as a sheet with an empty id.
        self.sheets = [(e, relations.get(e.attrib["r:id"], ("", "a sheet"))[1]) for e in entries if e.get("r:id")]
        if not self.sheets:
            raise Fail("unreadable", "is a workbook with no sheet")
        if len({part for _, part in self.sheets}) < len(self.sheets):
            raise Fail("unreadable", "is a damaged workbook: a sheet has no part of its own")
        if len(self.sheets) > SHEET_LIMIT:
            raise Fail("limit", "is over the limit of 10,000 sheets")
        flags = [element.get("date1904") for element in self.root.findall("workbookPr")]
        self.epoch = 1904 if "1" in flags or "true" in flags else 1900
        self.styles = self.tree(self.parts.get("styles", ""))
        codes = {str(number): code for number, code in enumerate(XLSX_FORMATS.split("|"))}
        codes.update({e.get("numFmtId", ""): e.get("formatCode", "") for e in self.styles.findall("numFmts/numFmt")})
        self.codes = [codes.get(xf.get("numFmtId", ""), "")[:1000] for xf in self.styles.iterfind("cellXfs//xf")]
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
            for _ in () if name in scanned else self.package.chunks(name):
                pass

    def content(self, stored: tuple[Any, ...], strings: list[str]) -> dict[str, Any]:
        """What a cell holds, without its look, from the cell as `XlsxScan` stores it."""
        kind, style, text, formula, rows, columns = stored
        value: Any = None
        if not formula and (kind is None or kind == "n") and not self.date_kinds.get(style) and not text.isspace():
            return {"value": cell_number(text)}
        if kind == "str" or kind == "inlineStr":
            value = None if text is None else xlsx_text(text)
        elif not text or text.isspace():
            pass
        elif kind == "s":
            index = whole_number(text, len(strings))
            value = strings[index] if index < len(strings) else DAMAGED_CELL
        elif kind == "b":
            value = text.strip().lower() not in ("0", "false")
        elif kind == "e":
            value = text
        elif kind == "d":
            value = serial_value(iso_serial(text.strip()), self.date_kinds.get(style) or "date", 1899)
        else:
            value = serial_value(cell_number(text), self.date_kinds.get(style, ""), self.epoch)
        shown = cell_content(value, formula and spell_formula(xlsx_text(formula), rows, columns))
        if value and kind in ("s", "str", "inlineStr") and value != DAMAGED_CELL and looks_typed(value):
            # A formula's error is stored as text by some programs.
            shown.update({} if formula and value[0] == "#" else {"is_text": True})
        if formula and "(" in formula and unprefixed_functions(formula):
            shown["unprefixed"] = list(unprefixed_functions(formula))
        return shown


def xlsx_text(text: str) -> str:
    if "_x" in text:
        text = re.sub("_x([0-9A-Fa-f]{4})_", lambda match: chr(int(match[1], 16)), text)
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return cell_text(text)


class LocalNames(dict):  # type: ignore[type-arg]
    """Tags without their prefixes. Expat is quicker when it does not resolve namespaces."""

    def __missing__(self, name: str) -> str:
        self[name] = local = name.rpartition(":")[2]
        return local


class XlsxScan:
    """One sheet's cells by place, as (type, style, text, formula, rows and columns that the formula is moved by).

    A cell is read from its own element alone, so handlers may be switched on anywhere. For the same reason a cell
    that states its address, and is in `cells`, outranks one that only falls there, in `unaddressed`.
    `note` is told of the other elements, of a formula's attributes, and of a cell with no content. For the first
    of these it may return a function, which is given the element's text, and `close` is told of their ends.
    """

    def __init__(
        self, budget: SheetBudget, note: Callable[[str, dict[str, str], int], Any], close: Callable[[str], None]
    ) -> None:
        self.close = close
        self.cells: dict[int, tuple[Any, ...]] = {}
        self.unaddressed: dict[int, tuple[Any, ...]] = {}
        self.parser, self.budget, self.note = new_xml_parser(), budget, note
        self.masters: dict[str, tuple[str, int]] = {}
        self.open_place = 0

    def listen(self) -> None:
        parser, note, spend, masters = self.parser, self.note, self.budget.spend, self.masters
        names, store = LocalNames(), self.cells
        columns: dict[str, int] = {}
        row = column = 0
        row_digits, phonetic = "0", False
        cell: dict[str, str] | None = None
        texts: list[str] | None = None
        formula: list[str] | None = None
        shared: str | None = None

        def locate(address: str) -> None:
            nonlocal row, column, row_digits, store
            stated_row, stated_column = split_address(address)
            row, column = (stated_row, stated_column) if stated_row else (row or 1, min(column, LAST_COLUMN - 1) + 1)
            letters, row_digits = column_letters(column), str(row)
            columns[letters] = column
            store = self.cells if address == letters + row_digits else self.unaddressed

        def start(name: str, attributes: dict[str, str]) -> None:
            nonlocal cell, texts, formula, shared, phonetic, row, column, row_digits, store
            name = names[name]
            if name == "c":
                cell, texts, formula, shared, phonetic = attributes, None, None, None, False
                address = attributes.get("r", "")
                letters = address[: -len(row_digits)]
                if row and letters in columns and address.endswith(row_digits):
                    column, store = columns[letters], self.cells
                else:
                    locate(address)
                self.open_place = row << 15 | column
                parser.CharacterDataHandler = None
            elif cell is None:
                if name == "row":
                    row, column = min(whole_number(attributes.get("r")) or row + 1, LAST_ROW), 0
                    row_digits = str(row)
                parser.CharacterDataHandler = note(name, attributes, row << 15)
            elif name == "v" or name == "t" and not phonetic:
                if texts is None or name == "v":
                    texts = []
                parser.CharacterDataHandler = texts.append
            elif name == "f":
                formula = []
                shared = attributes.get("si") if attributes.get("t") == "shared" else None
                parser.CharacterDataHandler = formula.append
                note(name, {**attributes, "cm": cell["cm"]} if "cm" in cell else attributes, self.open_place)
            elif name == "is":
                texts = []
            elif name == "rPh":
                phonetic = True

        def end(name: str) -> None:
            nonlocal cell, phonetic
            parser.CharacterDataHandler = None
            name = names[name]
            if name == "c" and cell is not None:
                place, self.open_place = self.open_place, 0
                written, rows, across = "".join(formula) if formula else "", 0, 0
                if shared is not None and written:
                    masters[shared] = written, place
                elif shared is not None:
                    written, origin = masters.get(shared, (DAMAGED_CELL, place))
                    rows, across = (place >> 15) - (origin >> 15), (place & 32767) - (origin & 32767)
                if texts or written:
                    spend(1, len(written))
                    text = None if texts is None else "".join(texts)
                    store[place] = cell.get("t"), cell.get("s", "0"), text, written, rows, across
                else:
                    note(name, cell, place)
                cell = None
            elif cell is None:
                self.close(name)
            elif name == "rPh":
                phonetic = False

        parser.StartElementHandler, parser.EndElementHandler = start, end

    def skim(self, chunks: Iterator[bytes], address: str, place: int) -> Iterator[bytes]:
        """Pass chunks on, with the handlers off except round those that hold `address`."""
        parser, budget, needle = self.parser, self.budget, address.encode()
        tail, fed, listen_until = b"", 0, -2
        for chunk in chunks:
            window = tail + chunk
            # A cell takes two elements or more, and a formula its own length, unless it is shared. UTF-16 and
            # character references could hide the address, or the word "shared", from a search.
            if (
                WORKBOOK_TAG_LIMIT - budget.tags > 2 * CELL_LIMIT
                or WORKBOOK_XML_LIMIT - budget.xml > FORMULA_TEXT_LIMIT
                or b"\0" in window
                or b"shared" in window
                or (b"&" in window and re.search(b"&#(?:x?0|x[3-7].;|[4-9].;|1[0-2].;)", window))
            ):
                raise NeedsWholeScan
            fed += len(chunk)
            if needle and needle in window:
                listen_until = fed
                if parser.StartElementHandler is None:
                    self.listen()
            elif parser.CurrentByteIndex >= listen_until and self.open_place != place:
                parser.StartElementHandler = parser.EndElementHandler = parser.CharacterDataHandler = None
            tail = window[-12:]
            yield chunk


def xlsx_strings(book: XlsxBook, budget: SheetBudget, count: int, skipped: int = 0) -> list[str]:
    """The first `count` shared strings, without phonetic readings. The first `skipped` are left empty."""
    strings: list[str] = []
    texts: list[str] = []
    parser, names, phonetic = new_xml_parser(), LocalNames(), False

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal phonetic
        name = names[name]
        if name == "t" and not phonetic:
            parser.CharacterDataHandler = texts.append
        elif name == "rPh":
            phonetic = True

    def end(name: str) -> None:
        nonlocal phonetic
        parser.CharacterDataHandler = None
        name = names[name]
        if name == "si":
            strings.append(xlsx_text("".join(texts)))
            texts.clear()
            if len(strings) >= count:
                parser.StartElementHandler = parser.EndElementHandler = None
        if name == "si" or name == "rPh":
            phonetic = False

    def skip(name: str) -> None:
        if names[name] == "si":
            strings.append("")
            if len(strings) == skipped:
                parser.StartElementHandler, parser.EndElementHandler = start, end

    count = min(count, 2 * CELL_LIMIT)
    parser.StartElementHandler, parser.EndElementHandler = (None, skip) if 0 < skipped < count else (start, end)
    if "sharedStrings" in book.parts:
        feed_xml(parser, map(budget.meter, book.package.chunks(book.parts["sharedStrings"])))
    return strings


def xlsx_one_cell(book: XlsxBook, sheet: str, address: str, skim: bool) -> dict[str, Any]:
    row, column = split_address(address)
    place, budget = row << 15 | column, SheetBudget()
    found: list[Any] = []
    for entry, part in book.sheets:
        wanted = not found and xlsx_text(entry.get("name", "")) == sheet
        scan = XlsxScan(budget, lambda name, attributes, place: None, lambda name: None)
        chunks: Iterator[bytes] = map(budget.meter, book.package.chunks(part))
        if skim:
            chunks = scan.skim(chunks, column_letters(column) + str(row) if wanted else "", place)
        else:
            scan.listen()
        feed_xml(scan.parser, chunks)
        if wanted and skim and place not in scan.cells:
            raise NeedsWholeScan
        if wanted:
            found.append(scan.cells.get(place) or scan.unaddressed.get(place))
    stored = found[0] if found else None
    index = whole_number(stored[2]) if stored and stored[0] == "s" else -1
    strings = xlsx_strings(book, budget, index + 1, skipped=index)
    if not found:
        raise missing_sheet(sheet)
    return book.content(stored, strings) if stored else {}


def missing_sheet(name: str) -> Fail:
    return Fail("missing", f'has no sheet "{name}"')
