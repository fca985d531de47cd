"""What some formulas read, through any other formulas, and what they do with it."""

from dataclasses import dataclass, field
from typing import Any

from reac.formats.sheets.formula_variants import relative_formula
from reac.formats.sheets.reader.calculation.book import FormulaSheet
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.criteria import criterion_positions, split_criterion
from reac.formats.sheets.reader.calculation.frame import FormulaFrame
from reac.formats.sheets.reader.calculation.grids import Grid, Reference
from reac.formats.sheets.reader.calculation.operators import CELL_OPERATORS
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable
from reac.formats.sheets.reader.formulas.tree import FormulaNode, formula_nodes, print_formula
from reac.runtime.reading.cell_address import cell_place

# A sheet's name and a `cell_place`.
Cell = tuple[str, int]

COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_GIVE_REFERENCES = ("OFFSET", "INDIRECT", "ANCHORARRAY")
_READ_ONLY_PLACES = ("ROW", "ROWS", "COLUMN", "COLUMNS")
_PICK_EXTREMES = ("MAX", "MIN", "MAXA", "MINA", "LARGE", "SMALL", "MAXIFS", "MINIFS", "SUBTOTAL", "AGGREGATE")
_VOLATILE = ("NOW", "TODAY", "RAND", "RANDBETWEEN")
# The position of each function's first range with a criterion, and whether more pairs follow.
_CRITERIA = {
    **dict.fromkeys(("COUNTIF", "SUMIF", "AVERAGEIF"), (0, False)),
    **dict.fromkeys(("SUMIFS", "AVERAGEIFS", "MAXIFS", "MINIFS"), (1, True)),
    "COUNTIFS": (0, True),
}
# The position of each lookup's argument that asks for the nearest key, and what it is when left out.
_LOOKUPS = {
    "VLOOKUP": (3, 1),
    "HLOOKUP": (3, 1),
    "MATCH": (2, 1),
    "LOOKUP": (3, 1),
    "XLOOKUP": (4, 0),
    "XMATCH": (2, 0),
}
# A column of like formulas is tried at its boundaries in this many rows.
_ROWS_AT_BOUNDARIES = 60


@dataclass(frozen=True)
class Site:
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

        return _settled(calculator, work)

    def value(self, calculator: Calculator) -> Any:
        """One value; None for an array or range of several."""
        found = self.evaluate(calculator)
        if not isinstance(found, Grid):
            return found
        return _settled(calculator, lambda: found.at(0, 0)) if found.height == found.width == 1 else None


def _settled(calculator: Calculator, work: Any) -> Any:
    try:
        return calculator.settled(work)
    except (Uncalculable, CellError):
        return None


@dataclass(frozen=True)
class Condition:
    """A test on each cell of a range. `meeting` is a value that passes it, if one is known."""

    cells: tuple[Cell, ...]
    operator: str
    bound: Any
    meeting: Any


@dataclass
class Lookup:
    keys: tuple[Cell, ...]
    is_nearest: bool
    sought: dict[Cell, None] = field(default_factory=dict)


class Trace:
    """Dictionaries stand in for sets, to keep the order the same from run to run."""

    def __init__(self, calculator: Calculator, pinned: dict[str, dict[int, Any]]) -> None:
        # `pinned` holds, by sheet, the stored results that stand in for formulas that cannot be calculated.
        self.calculator, self.pinned = calculator, pinned
        self.reads: dict[Cell, None] = {}
        # Cells beside or above a conditional total that give its criterion, with "row" or "column".
        self.labels: dict[Cell, str] = {}
        self.formulas: dict[Cell, None] = {}
        self.lookups: dict[Any, Lookup] = {}
        # Cells that give a criterion, with the cells that it is tried on.
        self.criteria: dict[Cell, tuple[Cell, ...]] = {}
        # The conditions that a formula puts together.
        self.conditions: dict[Any, list[Condition]] = {}
        # Comparisons of two single values, gathered by their relative form.
        self.comparisons: dict[str, list[tuple[str, Site, Site]]] = {}
        self.divisors: dict[Cell, None] = {}
        self.ranked: dict[tuple[Cell, ...], None] = {}
        self.is_volatile = False
        self._contents: dict[Any, tuple[tuple[Cell, ...], tuple[Cell, ...]]] = {}
        self._followed: set[Any] = set()
        self._waiting: list[Site] = []

    def follow(self, sites: list[Site]) -> None:
        self._waiting = list(sites)
        for site in self._waiting:
            found: dict[Any, Condition] = {}
            self._visit(site, found)
            if found:
                self.conditions.setdefault(tuple(found), list(found.values()))

    def formula_site(self, cell: Cell) -> Site | None:
        sheet = self.calculator.sheet(cell[0])
        place = sheet.anchors.get(cell[1], cell[1])
        try:
            return Site(sheet, place >> 15, place & 32767, self.calculator.book.tree(sheet.formulas[place]["formula"]))
        except Uncalculable:
            return None

    def contents(self, reference: Reference) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
        """The constants and the formulas in a range."""
        sheet, (top, left, _, _) = reference.sheet, reference.box
        if (sheet, reference.box) not in self._contents:
            reference.spend(5 * reference.height * reference.width)
            rows, columns = range(top, top + reference.height), range(left, left + reference.width)
            places = [cell_place(row, column) for row in rows for column in columns]
            self._contents[sheet, reference.box] = (
                tuple((sheet.name, place) for place in places if place in sheet.constants),
                tuple((sheet.name, place) for place in places if place in sheet.formulas or place in sheet.anchors),
            )
        return self._contents[sheet, reference.box]

    def references(self, site: Site) -> list[Reference]:
        """The ranges that a part of a formula names."""
        return [reference for node in formula_nodes(site.node) for reference in self._named(site.at(node))]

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

    def _named(self, site: Site) -> list[Reference]:
        node = site.node
        if node.kind == "range" and ":" in (node.value[0] or ""):
            frame = FormulaFrame(self.calculator, site.sheet, site.row, site.column)
            sheets = _settled(self.calculator, lambda: frame.spanned_sheets(node.value[0]))
            return [self.calculator.reference(sheet, node.value[2]) for sheet in sheets or ()]
        is_reference = (
            node.kind in ("range", "name", "table")
            or (node.kind == "call" and node.value in _GIVE_REFERENCES)
            or (node.kind in ("operation", "postfix") and node.value[0] in ":#")
        )
        found = site.evaluate(self.calculator) if is_reference else None
        return [found] if isinstance(found, Reference) else []

    def _read(self, reference: Reference) -> None:
        if (reference.sheet, reference.box) in self._followed:
            return
        self._followed.add((reference.sheet, reference.box))
        constants, formulas = self.contents(reference)
        self.reads.update(dict.fromkeys(constants))
        for cell in formulas:
            if cell not in self.formulas and cell[1] not in self.pinned.get(cell[0], ()):
                self.formulas[cell] = None
                self._waiting += filter(None, [self.formula_site(cell)])

    def _visit(self, site: Site, conditions: dict[Any, Condition], in_criterion: bool = False) -> None:
        node = site.node
        if node.kind == "call" and node.value in _READ_ONLY_PLACES:
            return
        for reference in self._named(site):
            if not (in_criterion and self._take_as_label(site, reference)):
                self._read(reference)
        criteria: list[FormulaNode] = []
        if node.kind == "name":
            self._follow_name(site)
        elif node.kind == "call":
            criteria = self._note_call(site, conditions)
        elif node.kind == "operation":
            criteria = self._note_operation(site, conditions)
        for child in node.children:
            self._visit(site.at(child), conditions, in_criterion or child in criteria)

    def _follow_name(self, site: Site) -> None:
        frame = FormulaFrame(self.calculator, site.sheet, site.row, site.column)
        sheet, name = site.node.value
        tree = _settled(self.calculator, lambda: frame.named_tree(sheet, name.lower()))
        if tree and tree.kind != "range" and (site.sheet, tree) not in self._followed:
            self._followed.add((site.sheet, tree))
            self._waiting.append(site.at(tree))

    def _take_as_label(self, site: Site, reference: Reference) -> bool:
        row, column = reference.box[:2]
        is_beside, is_above = row == site.row and column < site.column, column == site.column and row < site.row
        if reference.sheet is not site.sheet or reference.extent() != (1, 1) or not (is_beside or is_above):
            return False
        constants, _ = self.contents(reference)
        self.labels.update(dict.fromkeys(constants, "row" if is_beside else "column"))
        return bool(constants)

    def _own_cell(self, site: Site) -> list[Cell]:
        """The constant that a part of a formula is, if it is just that."""
        return [cell for each in self._named(site) if each.extent() == (1, 1) for cell in self.contents(each)[0]]

    def _note_call(self, site: Site, conditions: dict[Any, Condition]) -> list[FormulaNode]:
        name, arguments = site.node.value, site.node.children
        self.is_volatile |= name in _VOLATILE
        if name in _LOOKUPS and len(arguments) > 1:
            self._note_lookup(site)
        if name in _PICK_EXTREMES:
            for reference in self.references(site):
                self.ranked[self.contents(reference)[0]] = None
        if name in ("MAX", "MIN") and len(arguments) == 2:
            self._note_comparison(site, "<", *arguments)
        if name == "ABS" and arguments:
            self._note_comparison(site, "<", arguments[0], FormulaNode("constant", 0.0))
        if name not in _CRITERIA:
            return []
        first, has_more = _CRITERIA[name]
        pairs = list(zip(arguments[first::2], arguments[first + 1 :: 2], strict=False))[: None if has_more else 1]
        for tested, criterion in pairs:
            for reference in self._named(site.at(tested)):
                self._note_condition(reference, None, site.at(criterion), conditions)
        return [criterion for _, criterion in pairs]

    def _note_operation(self, site: Site, conditions: dict[Any, Condition]) -> list[FormulaNode]:
        operators, operands = site.node.value, site.node.children
        for operator, operand in zip(operators, operands[1:], strict=True):
            if operator == "/":
                self.divisors.update(dict.fromkeys(self._own_cell(site.at(operand))))
        if len(operators) > 1 or operators[0] not in COMPARISONS:
            return []
        operator, (left, right) = operators[0], operands
        for tested, criterion, test in ((left, right, operator), (right, left, _MIRRORED.get(operator, operator))):
            for reference in self._named(site.at(tested)):
                if reference.extent() != (1, 1):
                    self._note_condition(reference, test, site.at(criterion), conditions)
                    return [criterion]
        self._note_comparison(site, operator, left, right)
        return []

    def _note_comparison(self, site: Site, operator: str, left: FormulaNode, right: FormulaNode) -> None:
        form = relative_formula(print_formula(site.node), site.row, site.column)
        alike = self.comparisons.setdefault(f"{site.sheet.name}!{form}", [])
        if len(alike) < _ROWS_AT_BOUNDARIES:
            alike.append((operator, site.at(left), site.at(right)))

    def _note_condition(
        self, reference: Reference, operator: str | None, criterion: Site, conditions: dict[Any, Condition]
    ) -> None:
        """`operator` is None where the criterion is written as COUNTIF takes it."""
        value, cells = criterion.value(self.calculator), self.contents(reference)[0]
        if value is None or isinstance(value, CellError):
            return
        test, bound = (operator, value) if operator else split_criterion(value)
        if test in ("", "=", "<>"):
            self.criteria.update(dict.fromkeys(self._own_cell(criterion), cells))

        def find_meeting() -> Any:
            if operator is None:
                positions = criterion_positions(reference, value)
                return reference.cells()[max(positions)] if positions else None
            usable = [each for each in reference.cells() if type(each) is type(bound)]
            return next((each for each in reversed(usable) if CELL_OPERATORS[operator](each, bound)), None)

        meeting = _settled(self.calculator, lambda: reference.remembered(("meeting", operator, value), find_meeting))
        conditions[reference.sheet.name, reference.box, test, bound] = Condition(cells, test or "=", bound, meeting)

    def _note_lookup(self, site: Site) -> None:
        name, arguments = site.node.value, site.node.children
        position, default = _LOOKUPS[name]
        mode = site.at(arguments[position]).value(self.calculator) if position < len(arguments) else default
        is_nearest = bool(mode) and not (name[0] == "X" and mode == 2)
        for table in self.references(site.at(arguments[1])):
            height, width = table.extent()
            is_across = name == "HLOOKUP" or (name != "VLOOKUP" and width > height)
            line = table.part(0, 0, 1, width) if is_across else table.part(0, 0, height, 1)
            if isinstance(line, Reference) and height * width > 1:
                key = line.sheet.name, line.box, is_nearest
                lookup = self.lookups.setdefault(key, Lookup(self.contents(line)[0], is_nearest))
                lookup.sought.update(dict.fromkeys(self._own_cell(site.at(arguments[0]))))
