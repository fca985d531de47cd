"""What some formulas read, through any other formulas, and what they do with it."""

from dataclasses import dataclass, field
from typing import Any

from reac.formats.sheets.formula_variants import relative_formula
from reac.formats.sheets.probes.precedents import Cell, Precedents, Site, settled
from reac.formats.sheets.reader.calculation.calculator import Calculator
from reac.formats.sheets.reader.calculation.criteria import criterion_positions, has_wildcards, split_criterion
from reac.formats.sheets.reader.calculation.frame import FormulaFrame
from reac.formats.sheets.reader.calculation.grids import Reference
from reac.formats.sheets.reader.calculation.operators import CELL_OPERATORS
from reac.formats.sheets.reader.calculation.values import CellError
from reac.formats.sheets.reader.formulas.tree import FormulaNode, print_formula

COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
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
    # What its first formula seeks, and the cells that give what any of them seek.
    first_sought: Any
    sought: dict[Cell, None] = field(default_factory=dict)


class Trace:
    """Dictionaries stand in for sets, to keep the order the same from run to run."""

    def __init__(self, calculator: Calculator, pinned: dict[str, dict[int, Any]]) -> None:
        # `pinned` holds, by sheet, the stored results that stand in for formulas that cannot be calculated.
        self.calculator, self.pinned = calculator, pinned
        self.precedents = Precedents(calculator)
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
        self._rows_read: dict[Any, int] = {}
        self._followed: set[Any] = set()
        self._waiting: list[Site] = []

    def follow(self, sites: list[Site]) -> None:
        self._waiting = list(sites)
        for site in self._waiting:
            found: dict[Any, Condition] = {}
            self._visit(site, found)
            if found:
                self.conditions.setdefault(tuple(found), list(found.values()))

    def _read(self, reference: Reference) -> None:
        # A running total's range has only one row that is new.
        top, left, bottom, right = reference.box
        start = reference.sheet, top, left, right
        last_read = self._rows_read.get(start, top - 1)
        if bottom <= last_read:
            return
        self._rows_read[start] = bottom
        new_rows = self.calculator.reference(reference.sheet, (last_read + 1, left, bottom, right))
        constants, formulas = self.precedents.contents(new_rows)
        self.reads.update(dict.fromkeys(constants))
        for cell in formulas:
            name, place = cell
            if cell not in self.formulas and place not in self.pinned.get(name, ()):
                self.formulas[cell] = None
                self._waiting += filter(None, [self.precedents.formula_site(cell)])

    def _visit(self, site: Site, conditions: dict[Any, Condition], in_criterion: bool = False) -> None:
        node = site.node
        if node.kind == "call" and node.value in _READ_ONLY_PLACES:
            return
        for reference in self.precedents.named(site):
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
        tree = settled(self.calculator, lambda: frame.named_tree(sheet, name.lower()))
        if tree and tree.kind != "range" and (site.sheet, tree) not in self._followed:
            self._followed.add((site.sheet, tree))
            self._waiting.append(site.at(tree))

    def _take_as_label(self, site: Site, reference: Reference) -> bool:
        row, column = reference.box[:2]
        is_beside, is_above = row == site.row and column < site.column, column == site.column and row < site.row
        if reference.sheet is not site.sheet or reference.extent() != (1, 1) or not (is_beside or is_above):
            return False
        constants, _ = self.precedents.contents(reference)
        self.labels.update(dict.fromkeys(constants, "row" if is_beside else "column"))
        return bool(constants)

    def _note_call(self, site: Site, conditions: dict[Any, Condition]) -> list[FormulaNode]:
        name, arguments = site.node.value, site.node.children
        self.is_volatile |= name in _VOLATILE
        if name in _LOOKUPS and len(arguments) > 1:
            self._note_lookup(site)
        if name in _PICK_EXTREMES:
            for reference in self.precedents.references(site):
                self.ranked[self.precedents.contents(reference)[0]] = None
        if name in ("MAX", "MIN") and len(arguments) == 2:
            self._note_comparison(site, "<", *arguments)
        if name == "EXACT" and len(arguments) == 2:
            self._note_comparison(site, "=", *arguments)
        if name == "ABS" and arguments:
            self._note_comparison(site, "<", arguments[0], FormulaNode("constant", 0.0))
        if name not in _CRITERIA:
            return []
        first, has_more = _CRITERIA[name]
        pairs = list(zip(arguments[first::2], arguments[first + 1 :: 2], strict=False))
        if not has_more:
            del pairs[1:]
        for tested, criterion in pairs:
            for reference in self.precedents.named(site.at(tested)):
                self._note_condition(reference, None, site.at(criterion), conditions)
        return [criterion for _, criterion in pairs]

    def _note_operation(self, site: Site, conditions: dict[Any, Condition]) -> list[FormulaNode]:
        operators, operands = site.node.value, site.node.children
        for operator, operand in zip(operators, operands[1:], strict=True):
            if operator == "/":
                self.divisors.update(dict.fromkeys(self.precedents.own_cell(site.at(operand))))
        if len(operators) > 1 or operators[0] not in COMPARISONS:
            return []
        operator, (left, right) = operators[0], operands
        for tested, criterion, test in ((left, right, operator), (right, left, _MIRRORED.get(operator, operator))):
            for reference in self.precedents.named(site.at(tested)):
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
        value, cells = criterion.value(self.calculator), self.precedents.contents(reference)[0]
        if value is None or isinstance(value, CellError):
            return
        test, bound = (operator, value) if operator else split_criterion(value)
        if test in ("", "=", "<>"):
            self.criteria.update(dict.fromkeys(self.precedents.own_cell(criterion), cells))

        def find_meeting() -> Any:
            if operator is None:
                positions = criterion_positions(reference, value)
                return reference.cells()[max(positions)] if positions else None
            usable = [each for each in reference.cells() if type(each) is type(bound)]
            return next((each for each in reversed(usable) if CELL_OPERATORS[operator](each, bound)), None)

        meeting = settled(self.calculator, lambda: reference.remembered(("meeting", operator, value), find_meeting))
        if meeting is None and test in ("", "=") and bound != "" and not has_wildcards(bound):
            meeting = bound
        conditions[reference.sheet.name, reference.box, test, bound] = Condition(cells, test or "=", bound, meeting)

    def _note_lookup(self, site: Site) -> None:
        name, arguments = site.node.value, site.node.children
        position, default = _LOOKUPS[name]
        mode = site.at(arguments[position]).value(self.calculator) if position < len(arguments) else default
        has_wildcard_mode = name in ("XLOOKUP", "XMATCH") and mode == 2
        is_nearest = bool(mode) and not has_wildcard_mode
        for table in self.precedents.references(site.at(arguments[1])):
            height, width = table.extent()
            is_across = name == "HLOOKUP" or (name != "VLOOKUP" and width > height)
            line = table.part(0, 0, 1, width) if is_across else table.part(0, 0, height, 1)
            if isinstance(line, Reference) and height * width > 1:
                key = line.sheet.name, line.box, is_nearest
                if key not in self.lookups:
                    first_sought = site.at(arguments[0]).value(self.calculator)
                    self.lookups[key] = Lookup(self.precedents.contents(line)[0], is_nearest, first_sought)
                lookup = self.lookups[key]
                lookup.sought.update(dict.fromkeys(self.precedents.own_cell(site.at(arguments[0]))))
