"""Logic, and what kind of value something is. IF and its like are given trees, and evaluate only what they need."""

from __future__ import annotations

from typing import Any, Sequence

from reac.formats.sheets.reader.calculation.grids import Grid, SingleValue, as_grid, as_reference
from reac.formats.sheets.reader.calculation.values import (
    CellError,
    compare_cell_values,
    to_cell_integer,
    to_cell_number,
    to_cell_truth,
    without_error,
)
from reac.formats.sheets.reader.cell_values import CELL_ERRORS
from reac.formats.sheets.reader.formulas.tree import FormulaNode
from reac.runtime.reading.cell_address import cell_place


def xl_chosen(frame: Any, selector: Any, choose: Any, options: Sequence[FormulaNode], arrays: bool) -> Any:
    """The option at the position that `choose` gives for a value, or for each member of an array."""
    if not isinstance(selector, Grid):
        option = options[choose(selector)]
        return 0.0 if option.kind == "omitted" else frame.evaluate(option, arrays)
    values = [0.0 if option.kind == "omitted" else frame.operand(option, True) for option in options]
    return frame.apply_to_each(lambda member, *each: each[choose(member)], [selector, *values])


def xl_if(frame: Any, nodes: Sequence[FormulaNode], arrays: bool) -> Any:
    options = [*nodes[1:], FormulaNode("constant", False)][:2]
    return xl_chosen(frame, frame.operand(nodes[0], arrays), lambda test: not to_cell_truth(test), options, arrays)


def xl_choose(frame: Any, nodes: Sequence[FormulaNode], arrays: bool) -> Any:
    def position(number: Any) -> int:
        if not 0 < to_cell_integer(number) < len(nodes):
            raise CellError
        return to_cell_integer(number) - 1

    return xl_chosen(frame, frame.operand(nodes[0], arrays), position, nodes[1:], arrays)


def xl_iferror(frame: Any, nodes: Sequence[FormulaNode], arrays: bool, code: str = "") -> Any:
    def is_caught(value: Any) -> bool:
        return type(value) is CellError and code in ("", value.code)

    tried = frame.operand(nodes[0], arrays)
    if not any(map(is_caught, as_grid(tried).cells())):
        return tried
    fallback = frame.operand(nodes[1], arrays)
    return frame.apply_to_each(lambda value, other: other if is_caught(value) else value, [tried, fallback])


def xl_ifs(*pairs: Any) -> Any:
    for test, result in zip(pairs[::2], pairs[1::2]):
        if to_cell_truth(test):
            return result
    raise CellError("#N/A")


def xl_switch(value: Any, *cases: Any) -> Any:
    for case, result in zip(cases[::2], cases[1::2]):
        if compare_cell_values(value, case) == 0:
            return result
    return cases[-1] if len(cases) % 2 else CellError("#N/A")


def xl_truths(grids: Sequence[Grid]) -> list[bool]:
    truths = []
    for grid in grids:
        if type(grid) is SingleValue:
            truths.append(to_cell_truth(grid.at(0, 0)))
        else:
            truths += [bool(value) for value in grid.cells() if type(without_error(value)) in (bool, float)]
    if not truths:
        raise CellError
    return truths


def xl_is_formula(grid: Grid) -> bool:
    reference = as_reference(grid)
    return reference.sheet.formula_at(cell_place(*reference.box[:2])) is not None


def xl_error_type(value: Any) -> Any:
    is_classic = type(value) is CellError and value.code in CELL_ERRORS
    return CELL_ERRORS.index(value.code) + 1 if is_classic else CellError("#N/A")


def xl_type(grid: Grid) -> int:
    if grid.height * grid.width > 1:
        return 64
    return {str: 2, bool: 4, CellError: 16}.get(type(grid.at(0, 0)), 1)


# The least and the most arguments, and the code.
LAZY_LOGIC_FUNCTIONS: dict[str, tuple[int, int, Any]] = {
    "CHOOSE": (2, 255, xl_choose),
    "IF": (2, 3, xl_if),
    "IFERROR": (2, 2, xl_iferror),
    "IFNA": (2, 2, lambda frame, nodes, arrays: xl_iferror(frame, nodes, arrays, "#N/A")),
}
LOGIC_FUNCTIONS: dict[str, tuple[str, Any]] = {
    "AND": ("r*r", lambda *grids: all(xl_truths(grids))),
    "ERROR.TYPE": ("e", xl_error_type),
    "IFS": ("ee*ee", xl_ifs),
    "ISBLANK": ("e", lambda value: value is None),
    "ISERR": ("e", lambda value: type(value) is CellError and value.code != "#N/A"),
    "ISERROR": ("e", lambda value: type(value) is CellError),
    "ISEVEN": ("i", lambda number: number % 2 == 0),
    "ISFORMULA": ("r", xl_is_formula),
    "ISLOGICAL": ("e", lambda value: type(value) is bool),
    "ISNA": ("e", lambda value: value == CellError("#N/A")),
    "ISNONTEXT": ("e", lambda value: type(value) is not str),
    "ISNUMBER": ("e", lambda value: type(value) is float),
    "ISODD": ("i", lambda number: number % 2 == 1),
    "ISREF": ("r", lambda grid: grid.is_reference),
    "ISTEXT": ("e", lambda value: type(value) is str),
    "N": ("v", lambda value: 0.0 if type(value) is str else to_cell_number(value)),
    "NA": ("", lambda: CellError("#N/A")),
    "NOT": ("b", lambda truth: not truth),
    "OR": ("r*r", lambda *grids: any(xl_truths(grids))),
    "SWITCH": ("vee*e", xl_switch),
    "TYPE": ("r", xl_type),
    "XOR": ("r*r", lambda *grids: sum(xl_truths(grids)) % 2 == 1),
}
