"""The cells that a part of a formula rests on."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any, NamedTuple

from reac.formats.sheets.reader.calculation.book import FormulaSheet
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.frame import FormulaFrame
from reac.formats.sheets.reader.calculation.grids import Grid, Reference
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable
from reac.formats.sheets.reader.formulas.tree import FormulaNode, formula_nodes
from reac.runtime.reading.cell_address import cell_place

# A sheet's name and a `cell_place`.
Cell = tuple[str, int]
# By the number of a column, some of its cells in order.
_Columns = dict[int, list[Cell]]

_GIVE_REFERENCES = ("OFFSET", "INDIRECT", "ANCHORARRAY")


class Site(NamedTuple):
    """A part of a formula, at its cell."""

    sheet: FormulaSheet
    row: int
    column: int
    node: FormulaNode

    def at(self, node: FormulaNode) -> "Site":
        return Site(self.sheet, self.row, self.column, node)

    def evaluate(self, calculator: Calculator) -> Any:
        """A value, array or reference; None if it cannot be calculated."""

        def work() -> Any:
            return FormulaFrame(calculator, self.sheet, self.row, self.column).evaluate(self.node, True)

        return settled(calculator, work)

    def value(self, calculator: Calculator) -> Any:
        """One value; None for an array or range of several."""
        found = self.evaluate(calculator)
        if not isinstance(found, Grid):
            return found
        return settled(calculator, lambda: found.at(0, 0)) if found.height == found.width == 1 else None


def settled(calculator: Calculator, work: Any) -> Any:
    try:
        return calculator.settled(work)
    except (Uncalculable, CellError):
        return None


def _by_column(sheet: FormulaSheet, places: Iterable[int]) -> _Columns:
    columns: _Columns = {}
    for place in sorted(places):
        columns.setdefault(place & 32767, []).append((sheet.name, place))
    return dict(sorted(columns.items()))


def _within(columns: _Columns, reference: Reference) -> tuple[Cell, ...]:
    top, left, bottom, right = reference.box
    first, past = (reference.sheet.name, cell_place(top, 0)), (reference.sheet.name, cell_place(bottom + 1, 0))
    found: list[Cell] = []
    for column, cells in columns.items():
        if left <= column <= right:
            found += cells[bisect_left(cells, first) : bisect_left(cells, past)]
    reference.spend(len(columns) + 20 * len(found))
    return tuple(found)


class Precedents:
    def __init__(self, calculator: Calculator) -> None:
        self.calculator = calculator
        self._columns: dict[FormulaSheet, tuple[_Columns, _Columns]] = {}
        self._contents: dict[Any, tuple[tuple[Cell, ...], tuple[Cell, ...]]] = {}

    def formula_site(self, cell: Cell) -> Site | None:
        sheet = self.calculator.sheet(cell[0])
        place = sheet.anchors.get(cell[1], cell[1])
        try:
            return Site(sheet, place >> 15, place & 32767, self.calculator.book.tree(sheet.formulas[place]["formula"]))
        except Uncalculable:
            return None

    def contents(self, reference: Reference) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
        """The constants and the formulas in a range."""
        if (reference.sheet, reference.box) not in self._contents:
            sheet = reference.sheet
            constants, formulas = self._sorted(sheet)
            self._contents[sheet, reference.box] = _within(constants, reference), _within(formulas, reference)
        return self._contents[reference.sheet, reference.box]

    def _sorted(self, sheet: FormulaSheet) -> tuple[_Columns, _Columns]:
        if sheet not in self._columns:
            formulas = [*sheet.formulas, *sheet.anchors]
            self._columns[sheet] = _by_column(sheet, sheet.constants), _by_column(sheet, formulas)
        return self._columns[sheet]

    def references(self, site: Site) -> list[Reference]:
        """The ranges that a part of a formula names."""
        return [reference for node in formula_nodes(site.node) for reference in self.named(site.at(node))]

    def sources(self, site: Site, most: int = 50) -> list[Cell]:
        """The first constants that a part of a formula rests on, nearest first."""
        constants: dict[Cell, None] = {}
        sites, seen = [site], set()
        for each in sites:
            for reference in self.references(each):
                direct, formulas = self.contents(reference)
                constants.update(dict.fromkeys(direct[:most]))
                unseen = [cell for cell in formulas[:most] if cell not in seen and len(sites) < most]
                seen.update(unseen)
                sites += filter(None, map(self.formula_site, unseen))
        return list(constants)[:most]

    def own_cell(self, site: Site) -> list[Cell]:
        """The constant that a part of a formula is, if it is just that."""
        return [cell for each in self.named(site) if each.extent() == (1, 1) for cell in self.contents(each)[0]]

    def named(self, site: Site) -> list[Reference]:
        """The ranges that a part of a formula is, if it is a reference."""
        node = site.node
        if node.kind == "range" and ":" in (node.value[0] or ""):
            frame = FormulaFrame(self.calculator, site.sheet, site.row, site.column)
            sheets = settled(self.calculator, lambda: frame.spanned_sheets(node.value[0]))
            return [self.calculator.reference(sheet, node.value[2]) for sheet in sheets or ()]
        is_reference = (
            node.kind in ("range", "name", "table")
            or (node.kind == "call" and node.value in _GIVE_REFERENCES)
            or (node.kind in ("operation", "postfix") and node.value[0] in ":#")
        )
        found = site.evaluate(self.calculator) if is_reference else None
        return [found] if isinstance(found, Reference) else []
