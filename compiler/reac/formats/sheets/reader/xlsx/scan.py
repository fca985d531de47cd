"""A sheet's XML, an element at a time, however it is written.

Reading all cells and reading one must give the same verdict on any file. So both use this scanner, both read the same
parts to their ends in the same order, and nothing that is wrong within one cell fails the file.
"""

from __future__ import annotations

from typing import Any

from reac.formats.sheets.reader.cell_values import DAMAGED_CELL, SheetBudget
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, column_letters, split_address, whole_number
from reac.runtime.reading.expat import new_xml_parser


class LocalNames(dict):  # type: ignore[type-arg]
    """Tags without their prefixes. Expat is quicker when it does not resolve namespaces."""

    def __missing__(self, name: str) -> str:
        self[name] = local = name.rpartition(":")[2]
        return local


class XlsxScan:
    """A subclass says what to do with the cells, and with the other elements.

    A cell is read from its own element alone, so handlers may be switched on anywhere. For the same reason a cell
    that states its address outranks one that only falls there.
    """

    def __init__(self, budget: SheetBudget) -> None:
        self.parser, self.budget = new_xml_parser(), budget
        # By its number, each shared formula and the place of the cell that spells it out.
        self.masters: dict[str, tuple[str, int]] = {}
        # The place of the cell that is being read, or 0.
        self.open_place = 0

    def keep(self, place: int, is_addressed: bool, attributes: dict[str, str], stored: tuple[Any, ...]) -> None:
        """Take a cell that holds something. `stored` has the arguments of `XlsxCellType.stored_cell`."""

    def note(self, name: str, attributes: dict[str, str], place: int) -> Any:
        """Take the start of an element outside the cells, or a cell that holds nothing.

        For the first of these it may return a function, which is given the element's text.
        """

    def note_formula(self, cell: dict[str, str], attributes: dict[str, str], place: int) -> None:
        """Take the attributes of a cell and of its formula."""

    def close(self, name: str) -> None:
        """Take the end of an element outside the cells."""

    def shared_formula(self, number: str, written: str, place: int) -> tuple[str, int, int]:
        """The formula as it is spelled out, and the rows and columns by which it has moved from there."""
        if written:
            self.masters[number] = written, place
            return written, 0, 0
        written, origin = self.masters.get(number, (DAMAGED_CELL, place))
        return written, (place >> 15) - (origin >> 15), (place & 32767) - (origin & 32767)

    def listen(self, last_place: int = 0) -> None:
        """Switch the handlers on. Their state is in local names, which are quicker than attributes."""
        parser, note, names = self.parser, self.note, LocalNames()
        columns: dict[str, int] = {}
        row, column = divmod(last_place, 1 << 15)
        row_digits, phonetic, is_addressed = str(row), False, True
        cell: dict[str, str] | None = None
        texts: list[str] | None = None
        formula: list[str] | None = None
        shared: str | None = None

        def locate(address: str) -> None:
            nonlocal row, column, row_digits, is_addressed
            stated_row, stated_column = split_address(address)
            if stated_row:
                row, column = stated_row, stated_column
            else:
                row, column = row or 1, min(column + 1, LAST_COLUMN)
            letters, row_digits = column_letters(column), str(row)
            columns[letters] = column
            is_addressed = address == letters + row_digits

        def start(name: str, attributes: dict[str, str]) -> None:
            nonlocal cell, texts, formula, shared, phonetic, row, column, row_digits, is_addressed
            name = names[name]
            if name == "c":
                cell, texts, formula, shared, phonetic = attributes, None, None, None, False
                address = attributes.get("r", "")
                letters = address[: -len(row_digits)]
                if row and letters in columns and address.endswith(row_digits):
                    column, is_addressed = columns[letters], True
                else:
                    locate(address)
                self.open_place = row << 15 | column
                parser.CharacterDataHandler = None
            elif cell is None:
                if name == "row":
                    row, column = min(whole_number(attributes.get("r")) or row + 1, LAST_ROW), 0
                    row_digits = str(row)
                parser.CharacterDataHandler = note(name, attributes, row << 15)
            elif name == "v" or (name == "t" and not phonetic):
                if texts is None or name == "v":
                    texts = []
                parser.CharacterDataHandler = texts.append
            elif name == "f":
                formula = []
                shared = attributes.get("si") if attributes.get("t") == "shared" else None
                parser.CharacterDataHandler = formula.append
                self.note_formula(cell, attributes, self.open_place)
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
                written, rows, across = "".join(formula or ()), 0, 0
                if shared is not None:
                    written, rows, across = self.shared_formula(shared, written, place)
                if texts or written:
                    self.budget.spend(1, len(written))
                    text = None if texts is None else "".join(texts)
                    self.keep(place, is_addressed, cell, (text, written, rows, across))
                else:
                    note(name, cell, place)
                cell = None
            elif cell is None:
                self.close(name)
            elif name == "rPh":
                phonetic = False

        parser.StartElementHandler, parser.EndElementHandler = start, end
