"""LET and LAMBDA, and the functions that apply a LAMBDA to an array."""

from __future__ import annotations

from typing import Any, Sequence

from reac.formats.sheets.reader.calculation.grids import Grid, as_grid
from reac.formats.sheets.reader.calculation.values import CellError, Uncalculable
from reac.formats.sheets.reader.formulas.tree import FormulaNode


def xl_variable_names(nodes: Sequence[FormulaNode]) -> list[str]:
    if any(node.kind != "name" for node in nodes):
        raise Uncalculable("gives LET or LAMBDA something other than a name")
    return [node.value[1].lower() for node in nodes]


def xl_let(frame: Any, nodes: Sequence[FormulaNode], arrays: bool) -> Any:
    if len(nodes) % 2 == 0:
        raise Uncalculable("gives LET the wrong number of arguments")
    outer = frame.variables
    frame.variables = dict(outer)
    for name, node in zip(xl_variable_names(nodes[:-1:2]), nodes[1::2]):
        frame.variables[name] = frame.evaluate(node, True)
    result = frame.evaluate(nodes[-1], True)
    frame.variables = outer
    return result


def xl_call_lambda(frame: Any, function: FormulaNode | None, values: Sequence[Any]) -> Any:
    """Call a LAMBDA that is written out, or that a defined name stands for."""
    if function is not None and function.kind == "name":
        function = frame.named_tree(function.value[0], function.value[1].lower())
    if function is None or function.value != "LAMBDA" or function.kind != "call":
        raise Uncalculable("passes a function in a way that reac cannot calculate")
    if len(function.children) != len(values) + 1:
        raise CellError
    frame.spend(50 + len(frame.variables))
    outer = frame.variables
    frame.variables = {**outer, **dict(zip(xl_variable_names(function.children[:-1]), values))}
    # A call through MAP takes as much of Python's stack as two functions.
    frame.depth += 1
    result = frame.evaluate(function.children[-1], True)
    frame.depth -= 1
    frame.variables = outer
    return result


def xl_one_value(result: Any) -> Any:
    grid = as_grid(result)
    return grid.at(0, 0) if grid.height == grid.width == 1 else CellError("#CALC!")


def xl_map(frame: Any, nodes: Sequence[FormulaNode], arrays: bool) -> Any:
    operands = [frame.operand(node, True) for node in nodes[:-1]]
    return frame.apply_to_each(lambda *values: xl_one_value(xl_call_lambda(frame, nodes[-1], values)), operands)


def xl_by_line(frame: Any, nodes: Sequence[FormulaNode], by_column: bool) -> Grid:
    grid = as_grid(frame.evaluate(nodes[0], True))
    if by_column:
        lines = (grid.part(0, column, grid.height, 1) for column in range(grid.width))
    else:
        lines = (grid.part(row, 0, 1, grid.width) for row in range(grid.height))
    results = [xl_one_value(xl_call_lambda(frame, nodes[1], [line])) for line in lines]
    return Grid(results, len(results) if by_column else 1)


def xl_accumulate(frame: Any, nodes: Sequence[FormulaNode], keeps_steps: bool) -> Any:
    total, grid = frame.evaluate(nodes[0], True), as_grid(frame.evaluate(nodes[1], True))
    steps = []
    for value in grid.cells():
        total = xl_call_lambda(frame, nodes[2], [total, value])
        steps.append(xl_one_value(total))
    return Grid(steps, grid.width) if keeps_steps else total


def xl_uncalled_lambda(frame: Any, nodes: Sequence[FormulaNode], arrays: bool) -> Any:
    raise Uncalculable("uses a LAMBDA as a value, which reac cannot calculate")


LAMBDA_FUNCTIONS: dict[str, tuple[int, int, Any]] = {
    "BYCOL": (2, 2, lambda frame, nodes, arrays: xl_by_line(frame, nodes, True)),
    "BYROW": (2, 2, lambda frame, nodes, arrays: xl_by_line(frame, nodes, False)),
    "LAMBDA": (1, 254, xl_uncalled_lambda),
    "LET": (3, 253, xl_let),
    "MAP": (2, 254, xl_map),
    "REDUCE": (3, 3, lambda frame, nodes, arrays: xl_accumulate(frame, nodes, False)),
    "SCAN": (3, 3, lambda frame, nodes, arrays: xl_accumulate(frame, nodes, True)),
}
