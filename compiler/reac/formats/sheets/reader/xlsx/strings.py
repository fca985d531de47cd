"""The table of strings that an .xlsx file's cells share."""

from __future__ import annotations

from reac.formats.sheets.reader.cell_values import CELL_LIMIT, SheetBudget
from reac.formats.sheets.reader.xlsx.book import XlsxBook, xlsx_text
from reac.formats.sheets.reader.xlsx.plain_runs import PlainRuns, unescaped_xml
from reac.formats.sheets.reader.xlsx.scan import LocalNames
from reac.runtime.reading.expat import feed_xml, new_xml_parser

PLAIN_STRING = r'<(?:si><t(?: xml:space="preserve")?>([^<]+)</t></si>)?'


class XlsxStrings:
    """Gathers the strings, without their phonetic readings."""

    def __init__(self) -> None:
        self.strings: list[str] = []
        self.pieces: list[str] = []
        self.names, self.is_phonetic = LocalNames(), False
        self.parser = new_xml_parser()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self.start, self.end

    def start(self, name: str, attributes: dict[str, str]) -> None:
        name = self.names[name]
        if name == "t" and not self.is_phonetic:
            self.parser.CharacterDataHandler = self.pieces.append
        elif name == "rPh":
            self.is_phonetic = True

    def end(self, name: str) -> None:
        self.parser.CharacterDataHandler = None
        name = self.names[name]
        if name == "si" and len(self.strings) < 2 * CELL_LIMIT:
            self.strings.append(xlsx_text("".join(self.pieces)))
        if name == "si":
            self.pieces.clear()
        if name in ("si", "rPh"):
            self.is_phonetic = False

    def is_idle(self) -> bool:
        return not self.pieces and not self.is_phonetic and self.parser.CharacterDataHandler is None

    def take_plain(self, texts: list[str]) -> None:
        self.strings += [xlsx_text(unescaped_xml(text)) if "&" in text or "_x" in text else text for text in texts]
        del self.strings[2 * CELL_LIMIT :]


def xlsx_strings(book: XlsxBook, budget: SheetBudget) -> list[str]:
    table = XlsxStrings()
    if "sharedStrings" in book.parts:
        chunks = map(budget.meter, book.package.chunks(book.parts["sharedStrings"]))
        runs = PlainRuns(table.parser, b"si", PLAIN_STRING)
        feed_xml(table.parser, runs.passed_on(chunks, table.is_idle, table.take_plain))
    return table.strings
