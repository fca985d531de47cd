"""Evaluating a formula's tree at one cell."""

from __future__ import annotations

from typing import Any, Callable, Sequence

from reac.formats.sheets.reader.calculation.book import FormulaSheet
from reac.formats.sheets.reader.calculation.functions.catalogue import (
    LAZY_CELL_FUNCTIONS,
    CellFunction,
    cell_function,
)
from reac.formats.sheets.reader.calculation.functions.lambdas import xl_call_lambda
from reac.formats.sheets.reader.calculation.grids import (
    Grid,
    Reference,
    as_grid,
    as_reference,
    check_grid_size,
    stretched_cells,
)
from reac.formats.sheets.reader.calculation.operators import CELL_OPERATORS
from reac.formats.sheets.reader.calculation.tables import find_sheet_table, table_box, table_name_at
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable, checked_cell_value
from reac.formats.sheets.reader.formulas.spelling import spell_formula
from reac.formats.sheets.reader.formulas.tree import FORMULA_DEPTH_LIMIT, FormulaNode
from reac.formats.sheets.reader.places import box_size

# What one operator or function costs, against reading one cell of a range.
OPERATION_STEPS = 15


def text_steps(operator: str, values: list[Any], other_count: int) -> int:
    """Long texts are slow to compare, and any text is slow to read as a number."""
    reading = 150 if operator in "+-*/^" else 0
    steps = sum(reading + len(value) // 16 for value in values if type(value) is str)
    return steps * max(other_count // len(values), 1)


class FormulaFrame:
    """Where a formula stands. `arrays` says whether a range counts whole where one value is wanted."""

    def __init__(self, calculator: Any, sheet: FormulaSheet, row: int, column: int) -> None:
        self.calculator, self.book, self.spend = calculator, calculator.book, calculator.budget.spend
        self.sheet, self.row, self.column = sheet, row, column
        self.variables: dict[str, Any] = {}
        self.depth = self.draws = 0
        self.is_volatile = False

    def moment(self) -> float:
        self.is_volatile = True
        return float(self.calculator.now)

    def evaluate(self, node: FormulaNode, arrays: bool) -> Any:
        """A value, an array or a reference. An error is returned, not raised."""
        self.spend(OPERATION_STEPS)
        if node.kind in ("constant", "omitted"):
            return node.value
        # Names may refer to names without end.
        if self.depth > FORMULA_DEPTH_LIMIT:
            raise Uncalculable("is nested too deeply")
        self.depth += 1
        try:
            return NODE_EVALUATORS[node.kind](self, node, arrays)
        except CellError as error:
            return CellError(error.code)
        finally:
            self.depth -= 1

    def operand(self, node: FormulaNode, arrays: bool) -> Any:
        """What a node gives where one value is wanted: that value, or an array to work through."""
        if node.kind == "constant":
            self.spend(OPERATION_STEPS)
            return node.value
        if node.kind in ("range", "moving") and node.value[0] is None:
            top, left, bottom, right = node.value[2] if node.kind == "range" else self.moved_box(node)
            if top == bottom and left == right:
                self.spend(OPERATION_STEPS)
                return self.calculator.cell(self.sheet, top, left)
        return self.narrowed(self.evaluate(node, arrays), arrays)

    def narrowed(self, value: Any, arrays: bool) -> Any:
        if not isinstance(value, Grid):
            return value
        if value.height == value.width == 1:
            return value.at(0, 0)
        if arrays or not isinstance(value, Reference):
            return value
        # Implicit intersection: the cell of the range in the formula's own row or column.
        top, left, bottom, right = value.box
        row = top if top == bottom else self.row
        column = left if left == right else self.column
        if top <= row <= bottom and left <= column <= right:
            return value.at(row - top, column - left)
        return CellError()

    def apply(self, code: Callable[..., Any], *arguments: Any) -> Any:
        try:
            result = checked_cell_value(code(*arguments))
        except CellError as error:
            return CellError(error.code)
        except ZeroDivisionError:
            return CellError("#DIV/0!")
        except (OverflowError, ValueError):
            return CellError("#NUM!")
        if type(result) is str:
            self.spend(len(result))
        elif type(result) is Grid:
            self.spend(OPERATION_STEPS * len(result.values))
        return result

    def apply_to_each(self, code: Callable[..., Any], operands: list[Any]) -> Any:
        """Apply a function of single values, to each member in turn if some of them are arrays."""
        grids = [operand for operand in operands if isinstance(operand, Grid)]
        if not grids:
            return self.apply(code, *operands)
        height, width = max(grid.height for grid in grids), max(grid.width for grid in grids)
        check_grid_size(height, width)
        self.spend(height * width * (OPERATION_STEPS + len(operands)))
        members = zip(*[stretched_cells(operand, height, width) for operand in operands])
        results = [self.apply(code, *each) for each in members]
        return Grid([result.at(0, 0) if isinstance(result, Grid) else result for result in results], width)

    def named_sheet(self, name: str | None) -> FormulaSheet:
        sheet: FormulaSheet | None = self.sheet if name is None else self.book.sheets.get(name.lower())
        if sheet is None and "[" in (name or ""):
            raise Uncalculable("refers to another file")
        if sheet is None:
            raise CellError("#REF!")
        return sheet

    def on_error(self, node: FormulaNode, arrays: bool) -> Any:
        return CellError(node.value)

    def on_array(self, node: FormulaNode, arrays: bool) -> Any:
        return Grid([self.evaluate(member, arrays) for member in node.children], node.value)

    def on_range(self, node: FormulaNode, arrays: bool) -> Any:
        name, _, box = node.value
        # Every row of a column of lookups names the same table.
        known = self.calculator.named_ranges
        if node in known:
            return known[node]
        reference = self.range_on(name, box)
        if name and isinstance(reference, Reference):
            known[node] = reference
        return reference

    def on_moving(self, node: FormulaNode, arrays: bool) -> Any:
        return self.range_on(node.value[0], self.moved_box(node))

    def moved_box(self, node: FormulaNode) -> tuple[int, int, int, int]:
        _, (first, left, last, right), first_moves, last_moves = node.value
        first += self.row * first_moves
        last += self.row * last_moves
        return (first, left, last, right) if first <= last else (last, left, first, right)

    def range_on(self, name: str | None, box: tuple[int, int, int, int]) -> Any:
        if name is None or ":" not in name:
            return self.calculator.reference(self.named_sheet(name), box)
        return self.joined([self.calculator.reference(sheet, box) for sheet in self.spanned_sheets(name)])

    def spanned_sheets(self, span: str) -> list[FormulaSheet]:
        """The sheets of `Jan:Mar!B2`."""
        sheets = list(self.book.sheets.values())
        ends = [sheets.index(self.named_sheet(end)) for end in span.split(":")]
        return sheets[min(ends) : max(ends) + 1]

    def on_union(self, node: FormulaNode, arrays: bool) -> Any:
        return self.joined([as_reference(self.evaluate(member, arrays)) for member in node.children])

    def joined(self, references: list[Reference]) -> Grid:
        check_grid_size(sum(each.height * each.width for each in references), 1)
        return Grid([value for each in references for value in each.cells()])

    def on_name(self, node: FormulaNode, arrays: bool) -> Any:
        sheet, written = node.value
        name = written.lower()
        if name in self.variables:
            return self.variables[name]
        tree = self.named_tree(sheet, name)
        # What is no defined name may be a table's.
        return self.evaluate(tree or FormulaNode("table", (name, "[]")), True)

    def named_tree(self, sheet: str | None, name: str) -> FormulaNode | None:
        formula = self.named_sheet(sheet).names.get(name) or self.book.names.get(name)
        if formula is None:
            return None
        # A name's relative references are written as from A1.
        self.spend(10 * len(formula))
        tree: FormulaNode = self.book.tree(spell_formula(formula, self.row - 1, self.column - 1))
        return tree

    def on_table(self, node: FormulaNode, arrays: bool) -> Any:
        name, brackets = node.value
        found = find_sheet_table(self.book, name or table_name_at(self.sheet, self.row, self.column))
        if found is None:
            return CellError("#NAME?")
        sheet, table = found
        self.spend(100 + 5 * len(table.get("columns", ())))
        return self.calculator.reference(sheet, table_box(table, brackets, self.row))

    def on_prefix(self, node: FormulaNode, arrays: bool) -> Any:
        if node.value == "+":
            return self.evaluate(node.children[0], arrays)
        if node.value == "@":
            return as_grid(self.operand(node.children[0], False)).at(0, 0)
        return self.operate("-", 0.0, self.operand(node.children[0], arrays))

    def on_postfix(self, node: FormulaNode, arrays: bool) -> Any:
        if node.value == "#":
            return self.calculator.spilled(as_reference(self.evaluate(node.children[0], arrays)))
        return self.operate("/", self.operand(node.children[0], arrays), 100.0)

    def on_operation(self, node: FormulaNode, arrays: bool) -> Any:
        if node.value[0] in (":", " "):
            return self.combined_ranges(node, arrays)
        result = self.operand(node.children[0], arrays)
        for operator, child in zip(node.value, node.children[1:]):
            result = self.operate(operator, result, self.operand(child, arrays))
        return result

    def operate(self, operator: str, left: Any, right: Any) -> Any:
        code = CELL_OPERATORS[operator]
        grid = left if isinstance(left, Grid) else right
        if not isinstance(grid, Grid):
            return self.apply(code, left, right)

        def work_out() -> Any:
            lefts, rights = as_grid(left).cells(), as_grid(right).cells()
            self.spend(text_steps(operator, lefts, len(rights)) + text_steps(operator, rights, len(lefts)))
            return self.apply_to_each(code, [left, right])

        # A column of SUMPRODUCTs compares the same range with a few values, over and over.
        other = right if grid is left else left
        key = operator, grid is left, type(other), other
        return grid.remembered(key, work_out)

    def combined_ranges(self, node: FormulaNode, arrays: bool) -> Any:
        """The range that spans some references, for `:`, or that they share, for a space."""
        references = [as_reference(self.evaluate(child, arrays)) for child in node.children]
        if any(each.sheet is not references[0].sheet for each in references):
            return CellError()
        tops, lefts, bottoms, rights = zip(*[each.box for each in references])
        if node.value[0] == ":":
            box = min(tops), min(lefts), max(bottoms), max(rights)
        else:
            box = max(tops), max(lefts), min(bottoms), min(rights)
        if not box_size(box):
            return CellError("#NULL!")
        return self.calculator.reference(references[0].sheet, box)

    def on_call(self, node: FormulaNode, arrays: bool) -> Any:
        if node.value in LAZY_CELL_FUNCTIONS:
            least, most, lazy_code = LAZY_CELL_FUNCTIONS[node.value]
            if not least <= len(node.children) <= most:
                raise Uncalculable(f"gives {node.value} the wrong number of arguments")
            return lazy_code(self, node.children, arrays)
        if self.book.names and node.value.lower() in self.book.names:
            tree = self.named_tree(None, node.value.lower())
            if tree and tree.kind == "call" and tree.value == "LAMBDA":
                return xl_call_lambda(self, tree, [self.evaluate(child, True) for child in node.children])
        return self.call_function(cell_function(node.value, len(node.children)), node.children, arrays)

    def call_function(self, function: CellFunction, nodes: Sequence[FormulaNode], arrays: bool) -> Any:
        arguments: list[Any] = []
        # Text and arrays are paid for here. A reference counts the work that is done on it.
        steps, has_arrays = function.steps, False
        for letter, node in zip(function.letters, nodes):
            if letter in "ra":
                argument = as_grid(self.evaluate(node, arrays or letter == "a"))
                steps += 0 if argument.is_reference else 4 * len(argument.values)
            else:
                argument = self.operand(node, arrays)
                has_arrays = has_arrays or isinstance(argument, Grid)
            arguments.append(argument)
        if not has_arrays:
            return self.apply(self.call_once, function, arguments, steps)

        def call_with(*values: Any) -> Any:
            given = list(arguments)
            for (position, _), value in zip(function.singles, values):
                given[position] = value
            return self.call_once(function, given, steps)

        return self.apply_to_each(call_with, [arguments[position] for position, _ in function.singles])

    def call_once(self, function: CellFunction, arguments: list[Any], steps: int) -> Any:
        for position, _ in function.singles:
            if type(arguments[position]) is str:
                steps += 30 + len(arguments[position])
        self.spend(steps)
        for position, convert in function.singles:
            arguments[position] = convert(arguments[position])
        return function.code(self, *arguments) if function.takes_frame else function.code(*arguments)


NODE_EVALUATORS = {name[3:]: method for name, method in vars(FormulaFrame).items() if name.startswith("on_")}
