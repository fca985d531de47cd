"""All the cells of an .xlsx sheet, as its view shows them. Equal cells are mostly one object."""

from __future__ import annotations

from typing import Any

from reac.formats.sheets.reader.cell_values import SheetBudget
from reac.formats.sheets.reader.formulas.filled_down import FilledColumns, FormulaPattern
from reac.formats.sheets.reader.formulas.prefixes import unprefixed_functions
from reac.formats.sheets.reader.formulas.spelling import spell_formula
from reac.formats.sheets.reader.places import COLUMN_NUMBERS, in_row_order, place_address
from reac.formats.sheets.reader.xlsx.book import XlsxBook, XlsxCellType, xlsx_text
from reac.formats.sheets.reader.xlsx.plain_runs import PLAIN_ATTRIBUTES, PlainRuns, plain_attributes, unescaped_xml
from reac.formats.sheets.reader.xlsx.scan import XlsxScan
from reac.formats.sheets.reader.xlsx.styles import XlsxLooks
from reac.runtime.reading.cell_address import range_name, split_range
from reac.runtime.reading.expat import feed_xml

# Every address that fits these is on the grid.
PLAIN_COLUMN = "([A-Z]{1,2}|[A-W][A-Z]{2})"
PLAIN_ROW_NUMBER = "([1-9][0-9]{0,5})"
PLAIN_FORMULA = f"<(f){PLAIN_ATTRIBUTES}(?:/>|>([^<]*)</f>)"
# A value, or an inline string.
PLAIN_VALUE = '<(v|is><t(?: xml:space="preserve")?)(?: ?/>|>([^<]*)</(?:v|t></is)>)'
# These two lack their first `<`, so that a search can skip from one `<` to the next.
PLAIN_CELL = (
    f'c r="{PLAIN_COLUMN}{PLAIN_ROW_NUMBER}"{PLAIN_ATTRIBUTES}(?:/>|>(?:{PLAIN_FORMULA})?(?:{PLAIN_VALUE})?</c>)'
)
PLAIN_ROW_START = f'row r="{PLAIN_ROW_NUMBER}"{PLAIN_ATTRIBUTES}/?>'
# Its groups are named in `take_plain_rows`.
PLAIN_ROW_OR_CELL = f"<(?:(?:{PLAIN_CELL}|{PLAIN_ROW_START})(?:</row>)?)?"
# Past this many, the cells that were met so far are no longer shared with later ones.
MOST_SHARED_CELLS = 20_000


def spelled_if_sound(stored: str, columns: int = 0) -> str:
    """A stored formula as it is spelled, or "" if it lacks a prefix."""
    return "" if unprefixed_functions(stored) else spell_formula(xlsx_text(stored), 0, columns)


class XlsxCells(XlsxScan):
    """Gathers the cells that hold something. A subclass takes the rest."""

    def __init__(self, book: XlsxBook, strings: list[str], looks: XlsxLooks, budget: SheetBudget) -> None:
        super().__init__(budget)
        self.book, self.strings, self.looks = book, strings, looks
        self.cells: dict[str, dict[str, Any]] = {}
        self.unaddressed: dict[str, dict[str, Any]] = {}
        # By the place of each array formula: the box that it fills, and whether that follows its result.
        self.arrays: dict[int, tuple[tuple[int, int, int, int], bool]] = {}
        # Cells that are still empty, each with its type and what is stored in it. Spelling a formula is slow, so
        # that waits until the workbook is known to be within its limits.
        self.unfinished: list[tuple[dict[str, Any], XlsxCellType, tuple[Any, ...]]] = []
        self.unlocked_places: list[int] = []
        self.last_place, self.is_in_order = 0, True
        # The attributes, as they are written, of rows that `note` need not be told of.
        self.usual_rows: set[str] = set()
        self.filled_columns = FilledColumns(spelled_if_sound)
        self.shared_patterns: dict[tuple[str, int], FormulaPattern] = {}
        # By a cell's attributes as they are written: its type, and the cells met so far by their text.
        self.met_cells: dict[str, tuple[XlsxCellType, dict[str, Any]]] = {}
        self.types: dict[tuple[str, str], XlsxCellType] = {}

    def read(self, part: str) -> None:
        self.listen()
        chunks = map(self.budget.meter, self.book.package.chunks(part))
        runs = PlainRuns(self.parser, b"row", PLAIN_ROW_OR_CELL)
        feed_xml(self.parser, runs.passed_on(chunks, lambda: not self.open_place, self.take_plain_rows))
        self.met_cells.clear()
        self.shared_patterns.clear()

    def finished_cells(self) -> dict[str, dict[str, Any]]:
        while self.unfinished:
            cell, cell_type, stored = self.unfinished.pop()
            cell.update(cell_type.stored_cell(*stored))
        if self.unaddressed or not self.is_in_order:
            self.cells = in_row_order({**self.unaddressed, **self.cells})
        self.mark_arrays()
        return self.cells

    def is_usual_row(self, attributes: dict[str, str]) -> bool:
        """Whether `note` need not be told of it."""
        return False

    def keep(self, place: int, is_addressed: bool, attributes: dict[str, str], stored: tuple[Any, ...]) -> None:
        cell_type = self.type_of(attributes)
        address = place_address(place)
        text, formula, rows, columns = stored
        if formula:
            cell = self.formula_cell(cell_type, address, text, formula, rows, columns)
        else:
            cell = cell_type.cell(text, "")
        cells = self.cells if is_addressed else self.unaddressed
        cells[address] = cell
        self.is_in_order &= place > self.last_place
        self.last_place = place
        if cell_type.style in self.looks.unlocked:
            self.unlocked_places.append(place)

    def note_formula(self, cell: dict[str, str], attributes: dict[str, str], place: int) -> None:
        if attributes.get("t") == "array":
            self.arrays[place] = split_range(attributes.get("ref", "")), "cm" in cell

    def mark_arrays(self) -> None:
        for place, (box, spills) in self.arrays.items():
            cell = self.cells.get(place_address(place), {})
            if "formula" in cell and box[0]:
                cell["array"] = range_name(box)
                if spills:
                    cell["spills"] = True

    def type_of(self, attributes: dict[str, str]) -> XlsxCellType:
        kind, style = key = attributes.get("t", "n"), attributes.get("s", "0")
        if key not in self.types:
            self.types[key] = XlsxCellType(self.book, self.strings, kind, style, self.looks[style])
        return self.types[key]

    def meet_attributes(self, written: str) -> tuple[XlsxCellType, dict[str, Any]]:
        self.met_cells[written] = self.type_of(plain_attributes(written)), {}
        return self.met_cells[written]

    def take_plain_rows(self, matches: list[Any]) -> None:
        """What the handlers and `keep` would do. Most of the time of reading a workbook is spent in this loop."""
        if sum(1 + len(known) for _, known in self.met_cells.values()) > MOST_SHARED_CELLS:
            self.met_cells.clear()
        cells, met_cells, unlocked = self.cells, self.met_cells, self.looks.unlocked
        place = count = formula_length = 0
        last_place = self.last_place
        for letters, digits, written, f_tag, f_written, formula, v_tag, text, row_digits, row_written in matches:
            if row_digits:
                place = int(row_digits) << 15
                if row_written not in self.usual_rows:
                    self.take_plain_row(row_written, place)
                continue
            address, place = letters + digits, int(digits) << 15 | COLUMN_NUMBERS[letters]
            cell_type, known = met_cells.get(written) or self.meet_attributes(written)
            if not f_tag and text in known:
                cell = known[text]
            else:
                rows = columns = 0
                if "&" in formula:
                    formula = unescaped_xml(formula)
                formula_length += len(formula)
                if " t=" in f_written:
                    formula, rows, columns = self.stored_formula(written, f_written, formula, place)
                if not formula and not text:
                    self.note("c", {"s": cell_type.style}, place)
                    continue
                stored_text = unescaped_xml(text) if "&" in text else text
                if formula:
                    cell = self.formula_cell(cell_type, address, stored_text if v_tag else None, formula, rows, columns)
                else:
                    cell = known[text] = cell_type.cell(stored_text, "")
            cells[address] = cell
            count += 1
            if place <= last_place:
                self.is_in_order = False
            last_place = place
            if unlocked and cell_type.style in unlocked:
                self.unlocked_places.append(place)
        self.last_place = last_place
        self.budget.spend(count, formula_length)
        self.listen(place)

    def take_plain_row(self, written: str, place: int) -> None:
        attributes = plain_attributes(written)
        self.note("row", attributes, place)
        if self.is_usual_row(attributes) and len(self.usual_rows) < 1000:
            self.usual_rows.add(written)

    def stored_formula(self, cell_written: str, written: str, formula: str, place: int) -> tuple[str, int, int]:
        """A formula whose tag gives it a type, and the rows and columns by which it has moved."""
        attributes = plain_attributes(written)
        self.note_formula(plain_attributes(cell_written), attributes, place)
        if attributes.get("t") != "shared" or "si" not in attributes:
            return formula, 0, 0
        shared, rows, columns = self.shared_formula(attributes["si"], formula, place)
        # Counted at once, since a long one may be shared by every cell of the run.
        self.budget.spend(0, len(shared) - len(formula))
        return shared, rows, columns

    def formula_cell(
        self, cell_type: XlsxCellType, address: str, text: str | None, formula: str, rows: int, columns: int
    ) -> dict[str, Any]:
        if rows or columns:
            spelled = self.moved_formula(formula, rows, columns)
        else:
            spelled = self.filled_columns.predicted(formula, address)
        if spelled:
            return cell_type.cell(text, spelled)
        cell: dict[str, Any] = {}
        self.unfinished.append((cell, cell_type, (text, formula, rows, columns)))
        return cell

    def moved_formula(self, formula: str, rows: int, columns: int) -> str | None:
        """A shared formula's `spelled_if_sound` so far down and right, where a pattern gives it."""
        # A formula that is shared by few rows is not worth a pattern, and escapes such as _x0022_ could mislead one.
        if rows < 4 or "_x0" in formula:
            return None
        if (formula, columns) not in self.shared_patterns:
            if len(self.shared_patterns) > 1000:
                self.shared_patterns.clear()
            self.shared_patterns[formula, columns] = FormulaPattern(
                formula, lambda text: spelled_if_sound(text, columns)
            )
        return self.shared_patterns[formula, columns].filled(rows)
