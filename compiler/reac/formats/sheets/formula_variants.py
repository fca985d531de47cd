"""Other formulas than a given one: the same in other words, plausibly wrong, or the same wherever it is copied."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from reac.formats.sheets.reader.formulas.tokens import FORMULA_TOKEN, formula_tokens
from reac.formats.sheets.reader.formulas.tree import (
    FormulaNode,
    FormulaSyntaxError,
    parse_formula,
    print_formula,
)
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, column_letters, column_number, range_name

# A name for the kind of change, and the node that takes another's place.
_Rewrites = Iterator[tuple[str, FormulaNode]]

_MIRRORED = {"*": "*", "+": "+", "=": "=", "<>": "<>", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_WRONG_OPERATORS = {
    "+": "-",
    "-": "+",
    "*": "+",
    "/": "*",
    "^": "*",
    "=": "<>",
    "<>": "=",
    "<": ">=",
    "<=": ">",
    ">": "<=",
    ">=": "<",
}
_WRONG_BOUNDS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_WRONG_FUNCTIONS = {
    "AND": "OR",
    "AVERAGE": "SUM",
    "AVERAGEIF": "SUMIF",
    "AVERAGEIFS": "SUMIFS",
    "COUNT": "SUM",
    "LARGE": "SMALL",
    "LEFT": "RIGHT",
    "LOWER": "UPPER",
    "MAX": "MIN",
    "MAXIFS": "MINIFS",
    "MEDIAN": "AVERAGE",
    "MIN": "MAX",
    "MINIFS": "MAXIFS",
    "MONTH": "DAY",
    "OR": "AND",
    "RIGHT": "LEFT",
    "SMALL": "LARGE",
    "SUM": "AVERAGE",
    "SUMIF": "AVERAGEIF",
    "SUMIFS": "AVERAGEIFS",
    "UPPER": "LOWER",
    "YEAR": "MONTH",
}


def relative_formula(formula: str, row: int, column: int) -> str:
    """The R1C1 form of a formula at this cell. Formulas that were filled from one another have the same."""

    def part(letter: str, number: int, is_anchored: bool, own: int) -> str:
        if is_anchored:
            return f"{letter}{number}"
        return letter if number == own else f"{letter}[{number - own}]"

    def end(text: str) -> str:
        letters, digits = re.sub("[^A-Za-z]", "", text), re.sub("[^0-9]", "", text)
        row_part = part("R", int(digits), "$" + digits in text, row) if digits else ""
        column_part = part("C", column_number(letters), text.startswith("$"), column) if letters else ""
        return row_part + column_part

    def rewrite(match: re.Match[str]) -> str:
        return ":".join(map(end, match[0].split(":"))) if match.lastgroup == "range" else match[0]

    return re.sub(FORMULA_TOKEN, rewrite, formula)


def equivalent_formulas(formula: str) -> list[tuple[str, str]]:
    """Formulas that give the same result in the same cell, one of each kind, with the kind's name."""
    anchored = "".join(_anchored(token) if kind == "range" else token for kind, token in formula_tokens(formula))
    variants = {**_variants(formula, _equivalents), "anchored": anchored}
    return [(name, variant) for name, variant in variants.items() if variant != formula]


def wrong_formulas(formula: str) -> list[tuple[str, str]]:
    """Mistakes that a person might make, one of each kind. On some data, one may give the same results."""
    return [(name, variant) for name, variant in _variants(formula, _mistakes).items() if variant != formula]


def formula_variants(formula: str) -> tuple[list[str], list[str]]:
    """The equivalent formulas and the wrong ones, without their names."""
    return [text for _, text in equivalent_formulas(formula)], [text for _, text in wrong_formulas(formula)]


def _anchored(reference: str) -> str:
    return re.sub(r"[A-Za-z]+|[0-9]+", r"$\g<0>", reference.replace("$", ""))


def _variants(formula: str, rewrite: Callable[[FormulaNode], _Rewrites]) -> dict[str, str]:
    """The first rewriting of each kind, from the outside in."""
    variants: dict[str, str] = {}
    try:
        for name, tree in _anywhere(parse_formula(formula), rewrite):
            if name not in variants:
                variants[name] = "=" + print_formula(tree)
    except FormulaSyntaxError:
        pass
    return variants


def _anywhere(node: FormulaNode, rewrite: Callable[[FormulaNode], _Rewrites]) -> _Rewrites:
    yield from rewrite(node)
    if node.kind == "array":
        return
    named = set()
    for position, child in enumerate(node.children):
        for name, other in _anywhere(child, rewrite):
            if name not in named:
                named.add(name)
                yield name, _with_child(node, position, other)


def _with_child(node: FormulaNode, position: int, child: FormulaNode) -> FormulaNode:
    children = list(node.children)
    children[position] = child
    return FormulaNode(node.kind, node.value, children)


def _call(name: str, *arguments: FormulaNode) -> FormulaNode:
    return FormulaNode("call", name, arguments)


def _number(number: float) -> FormulaNode:
    return FormulaNode("constant", float(number))


def _range(like: FormulaNode, top: int, left: int, bottom: int, right: int) -> FormulaNode:
    text = f"{column_letters(left)}{top}:{column_letters(right)}{bottom}"
    return FormulaNode("range", (like.value[0], _anchored(text), (top, left, bottom, right)))


def _is_single(node: FormulaNode) -> bool:
    return node.kind == "constant" or (node.kind == "range" and ":" not in node.value[1])


def _is_on_one_sheet(node: FormulaNode) -> bool:
    return node.kind == "range" and ":" not in (node.value[0] or "")


def _is_exact_lookup(call: FormulaNode) -> bool:
    return len(call.children) == 4 and call.children[3].value in (0, False)


def _equivalents(node: FormulaNode) -> _Rewrites:
    if node.kind == "operation":
        yield from _equivalent_operations(node.value, node.children)
    elif node.kind == "call":
        yield from _equivalent_calls(node)


def _equivalent_operations(operators: tuple[str, ...], operands: tuple[FormulaNode, ...]) -> _Rewrites:
    first = operators[0]
    commutes = first in "*+" and len(set(operators)) == 1
    if commutes or (len(operators) == 1 and first in _MIRRORED):
        yield "operands-swapped", FormulaNode("operation", (_MIRRORED[first],) * len(operators), operands[::-1])
    if first == "&" and len(operands) < 255:
        yield "other-function", _call("CONCATENATE", *operands)
    if operators == ("^",):
        yield "other-function", _call("POWER", *operands)


def _equivalent_calls(node: FormulaNode) -> _Rewrites:
    name, arguments = node.value, node.children
    if name == "IF" and len(arguments) == 3:
        test, if_true, if_false = arguments
        yield "branches-swapped", _call("IF", _call("NOT", test), if_false, if_true)
    if name == "SUM" and len(arguments) == 1 and _is_on_one_sheet(arguments[0]):
        yield "other-function", _call("SUMPRODUCT", *arguments)
    if name == "AVERAGE":
        yield "other-function", FormulaNode("operation", ("/",), [_call("SUM", *arguments), _call("COUNT", *arguments)])
    if name == "COUNTIF":
        yield "other-function", _call("COUNTIFS", *arguments)
    if name in ("SUMIF", "AVERAGEIF") and len(arguments) == 3 and _size(arguments[0]) == _size(arguments[2]):
        yield "other-function", _call(name + "S", arguments[2], arguments[0], arguments[1])
    if name == "CONCATENATE" and len(arguments) > 1:
        yield "other-function", FormulaNode("operation", ("&",) * (len(arguments) - 1), arguments)
    if name == "VLOOKUP" and _is_exact_lookup(node) and arguments[1].kind == "range":
        sought, table, column, _ = arguments
        _, _, (top, left, bottom, _) = table.value
        row = _call("MATCH", sought, _range(table, top, left, bottom, left), _number(0))
        yield "other-function", _call("INDEX", table, row, column)


def _size(node: FormulaNode) -> Any:
    if node.kind != "range":
        return node
    top, left, bottom, right = node.value[2]
    return bottom - top, right - left


def _mistakes(node: FormulaNode) -> _Rewrites:
    if node.kind == "operation":
        yield from _wrong_operations(node)
    elif node.kind == "call":
        yield from _wrong_calls(node)
    elif node.kind == "range" and _is_single(node):
        sheet, _, (row, column, _, _) = node.value
        if row < LAST_ROW:
            below = row + 1, column, row + 1, column
            yield "wrong-cell", FormulaNode("range", (sheet, range_name(below), below))


def _wrong_operations(node: FormulaNode) -> _Rewrites:
    first, *others = node.value
    for kind, table in (("wrong-operator", _WRONG_OPERATORS), ("wrong-bound", _WRONG_BOUNDS)):
        if first in table:
            yield kind, FormulaNode("operation", (table[first], *others), node.children)
    for position, operand in enumerate(node.children):
        if operand.kind == "constant" and isinstance(operand.value, float):
            other = operand.value + 1 if operand.value.is_integer() else operand.value * 1.1
            yield "wrong-number", _with_child(node, position, _number(other))


def _wrong_calls(node: FormulaNode) -> _Rewrites:
    name, arguments = node.value, node.children
    if name in _WRONG_FUNCTIONS:
        yield "wrong-function", _call(_WRONG_FUNCTIONS[name], *arguments)
    if name in ("VLOOKUP", "HLOOKUP") and _is_exact_lookup(node):
        yield "nearest-match", _call(name, *arguments[:3])
    shortened = [_shortened(argument) for argument in arguments]
    if shortened != list(arguments):
        yield "short-range", _call(name, *shortened)


def _shortened(node: FormulaNode) -> FormulaNode:
    """A range without its last row, or a row without its last cell. Whole rows and columns stay."""
    if node.kind != "range" or _is_single(node):
        return node
    top, left, bottom, right = node.value[2]
    if bottom == LAST_ROW or right == LAST_COLUMN or (top, left) == (bottom, right):
        return node
    return _range(node, top, left, bottom - 1, right) if bottom > top else _range(node, top, left, bottom, right - 1)
