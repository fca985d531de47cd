"""One cell of an .xlsx file, found by skimming."""

from __future__ import annotations

import re
from typing import Any, Iterator

from reac.formats.sheets.reader.cell_values import CELL_LIMIT, FORMULA_TEXT_LIMIT, SheetBudget, missing_sheet
from reac.formats.sheets.reader.places import place_address
from reac.formats.sheets.reader.xlsx.book import XlsxBook, XlsxCellType, xlsx_text
from reac.formats.sheets.reader.xlsx.scan import XlsxScan
from reac.formats.sheets.reader.xlsx.strings import xlsx_strings
from reac.runtime.reading.cell_address import cell_place, split_address
from reac.runtime.reading.expat import feed_xml

# A character reference that may stand for a digit or a letter.
XML_ESCAPED_LETTER = b"&#(?:x?0|x[3-7].;|[4-9].;|1[0-2].;)"


class NeedsWholeScan(Exception):
    """Skipping through a sheet might give another answer than reading all of it."""


def may_mislead_search(data: bytes) -> bool:
    """A shared formula is spelled out elsewhere. UTF-16 and character references could hide that, or an address."""
    if b"\0" in data or b"shared" in data:
        return True
    return b"&" in data and re.search(XML_ESCAPED_LETTER, data) is not None


class SkimBudget:
    """A skim counts no cells and no formulas, so it gives up where a workbook might be past its limits.

    A cell takes four tags or more, and a formula its own length.
    """

    def __init__(self, budget: SheetBudget) -> None:
        self.tags, self.xml = min(budget.tags, 4 * CELL_LIMIT), min(budget.xml, FORMULA_TEXT_LIMIT)

    def meter(self, chunk: bytes) -> bytes:
        self.tags -= chunk.count(b"<")
        self.xml -= len(chunk)
        if self.tags < 0 or self.xml < 0:
            raise NeedsWholeScan
        return chunk


class XlsxCellSearch(XlsxScan):
    """Keeps the cell at one place, or none if that is 0."""

    def __init__(self, budget: SheetBudget, place: int) -> None:
        super().__init__(budget)
        self.place = place
        # By whether it states its address.
        self.found: dict[bool, tuple[dict[str, str], tuple[Any, ...]]] = {}

    def keep(self, place: int, is_addressed: bool, attributes: dict[str, str], stored: tuple[Any, ...]) -> None:
        if place == self.place:
            self.found[is_addressed] = attributes, stored

    def skim(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        """Pass chunks on, with the handlers off except round those that hold the address."""
        parser = self.parser
        address = place_address(self.place).encode()
        tail, fed, listen_until = b"", 0, -2
        for chunk in chunks:
            window = tail + chunk
            if may_mislead_search(window):
                raise NeedsWholeScan
            fed += len(chunk)
            if self.place and address in window:
                listen_until = fed
                if parser.StartElementHandler is None:
                    self.listen()
            elif parser.CurrentByteIndex >= listen_until and self.open_place != self.place:
                parser.StartElementHandler = parser.EndElementHandler = parser.CharacterDataHandler = None
            tail = window[-12:]
            yield chunk


def xlsx_one_cell(book: XlsxBook, sheet: str, address: str, skim: bool) -> dict[str, Any]:
    budget = SheetBudget()
    strings = xlsx_strings(book, budget)
    skim_budget = SkimBudget(budget)
    wanted = None
    for entry, part in book.sheets:
        is_wanted = wanted is None and xlsx_text(entry.get("name", "")) == sheet
        search = XlsxCellSearch(budget, cell_place(*split_address(address)) if is_wanted else 0)
        if skim:
            chunks = search.skim(map(skim_budget.meter, book.package.chunks(part)))
        else:
            chunks = map(budget.meter, book.package.chunks(part))
            search.listen()
        feed_xml(search.parser, chunks)
        if is_wanted and skim and True not in search.found:
            raise NeedsWholeScan
        if is_wanted:
            wanted = search
    if wanted is None:
        raise missing_sheet(sheet)
    if not wanted.found:
        return {}
    attributes, stored = wanted.found.get(True) or wanted.found[False]
    cell_type = XlsxCellType(book, strings, attributes.get("t", "n"), attributes.get("s", "0"), look={})
    return cell_type.stored_cell(*stored)
