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
    print_formula_constant,
)
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, column_letters, column_number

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
        rows = part("R", int(digits), "$" + digits in text, row) if digits else ""
        return rows + (part("C", column_number(letters), text[0] == "$", column) if letters else "")

    def rewrite(match: re.Match[str]) -> str:
        return ":".join(map(end, match[0].split(":"))) if match.lastgroup == "range" else match[0]

    return re.sub(FORMULA_TOKEN, rewrite, formula)


def equivalent_formulas(formula: str) -> list[tuple[str, str]]:
    """Formulas that give the same result in the same cell, one of each kind, with the kind's name."""
    anchored = "".join(_anchored(token) if kind == "range" else token for kind, token in formula_tokens(formula))
    variants = {**_variants(formula, _equivalents), "anchored": anchored}
    return [(name, variant) for name, variant in variants.items() if variant != formula]


def wrong_formulas(formula: str, value: Any = None) -> list[tuple[str, str]]:
    """Mistakes that a person might make, one of each kind. On some data, one may give the same results.

    With the cell's `value`, one is that value typed after an `=`.
    """
    variants = _variants(formula, _mistakes)
    if value is not None:
        variants["typed-constant"] = "=" + print_formula_constant(value)
    return [(name, variant) for name, variant in variants.items() if variant != formula]


def formula_variants(formula: str) -> tuple[list[str], list[str]]:
    """The equivalent formulas and the wrong ones, without their names."""
    return [text for _, text in equivalent_formulas(formula)], [text for _, text in wrong_formulas(formula)]


def with_lost_anchors(formula: str, rows: int, columns: int) -> str:
    """What stands in this formula's cell if it was filled from so far up and left, by one that had no `$`."""

    def end(text: str) -> str:
        letters, digits = re.sub("[^A-Za-z]", "", text), re.sub("[^0-9]", "", text)
        if letters and text[0] == "$":
            letters = column_letters(min(column_number(letters) + columns, LAST_COLUMN))
        if digits and "$" + digits in text:
            digits = str(min(int(digits) + rows, LAST_ROW))
        return letters + digits

    tokens = formula_tokens(formula)
    return "".join(":".join(map(end, token.split(":"))) if kind == "range" else token for kind, token in tokens)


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
    named = set()
    for position, child in enumerate(() if node.kind == "array" else node.children):
        for name, other in _anywhere(child, rewrite):
            if name not in named:
                named.add(name)
                children = (*node.children[:position], other, *node.children[position + 1 :])
                yield name, FormulaNode(node.kind, node.value, children)


def _call(name: str, *arguments: FormulaNode) -> FormulaNode:
    return FormulaNode("call", name, arguments)


def _number(number: float) -> FormulaNode:
    return FormulaNode("constant", float(number))


def _range(like: FormulaNode, top: int, left: int, bottom: int, right: int) -> FormulaNode:
    text = f"{column_letters(left)}{top}:{column_letters(right)}{bottom}"
    return FormulaNode("range", (like.value[0], _anchored(text), (top, left, bottom, right)))


def _is_single(node: FormulaNode) -> bool:
    return node.kind == "constant" or (node.kind == "range" and ":" not in node.value[1])


def _equivalents(node: FormulaNode) -> _Rewrites:
    name, arguments = node.value, node.children
    if (
        node.kind == "operation"
        and len(set(name)) == 1
        and name[0] in _MIRRORED
        and (name[0] in "*+" or len(name) == 1)
    ):
        yield "operands-swapped", FormulaNode("operation", (_MIRRORED[name[0]],) * len(name), arguments[::-1])
    if node.kind == "operation" and name[0] == "&" and len(arguments) < 255:
        yield "other-function", _call("CONCATENATE", *arguments)
    if node.kind == "operation" and name == ("^",):
        yield "other-function", _call("POWER", *arguments)
    if node.kind != "call":
        return
    if name == "IF" and len(arguments) == 3:
        yield "branches-swapped", _call("IF", _call("NOT", arguments[0]), arguments[2], arguments[1])
    if (
        name == "SUM"
        and len(arguments) == 1
        and arguments[0].kind == "range"
        and ":" not in (arguments[0].value[0] or "")
    ):
        yield "other-function", _call("SUMPRODUCT", *arguments)
    if name == "AVERAGE":
        yield "other-function", FormulaNode("operation", ("/",), [_call("SUM", *arguments), _call("COUNT", *arguments)])
    if name == "COUNTIF":
        yield "other-function", _call("COUNTIFS", *arguments)
    if name in ("SUMIF", "AVERAGEIF") and len(arguments) == 3 and _size(arguments[0]) == _size(arguments[2]):
        yield "other-function", _call(name + "S", arguments[2], arguments[0], arguments[1])
    if name == "CONCATENATE" and len(arguments) > 1:
        yield "other-function", FormulaNode("operation", ("&",) * (len(arguments) - 1), arguments)
    if name == "VLOOKUP" and len(arguments) == 4 and arguments[1].kind == "range" and arguments[3].value in (0, False):
        top, left, bottom, _ = arguments[1].value[2]
        row = _call("MATCH", arguments[0], _range(arguments[1], top, left, bottom, left), _number(0))
        yield "other-function", _call("INDEX", arguments[1], row, arguments[2])


def _size(node: FormulaNode) -> Any:
    if node.kind != "range":
        return node
    top, left, bottom, right = node.value[2]
    return bottom - top, right - left


def _mistakes(node: FormulaNode) -> _Rewrites:
    name, arguments = node.value, node.children
    if node.kind == "operation":
        for kind, table in (("wrong-operator", _WRONG_OPERATORS), ("wrong-bound", _WRONG_BOUNDS)):
            if name[0] in table:
                yield kind, FormulaNode("operation", (table[name[0]], *name[1:]), arguments)
        for position, operand in enumerate(arguments):
            if operand.kind == "constant" and isinstance(operand.value, float):
                other = _number(operand.value + 1 if operand.value % 1 == 0 else operand.value * 1.1)
                yield (
                    "wrong-number",
                    FormulaNode("operation", name, (*arguments[:position], other, *arguments[position + 1 :])),
                )
    if node.kind == "range" and _is_single(node) and name[2][0] < LAST_ROW:
        row, column = name[2][0] + 1, name[2][1]
        yield "wrong-cell", FormulaNode("range", (name[0], f"{column_letters(column)}{row}", (row, column) * 2))
    if node.kind != "call":
        return
    if name in _WRONG_FUNCTIONS:
        yield "wrong-function", _call(_WRONG_FUNCTIONS[name], *arguments)
    if name in ("VLOOKUP", "HLOOKUP") and len(arguments) == 4 and arguments[3].value in (0, False):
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
