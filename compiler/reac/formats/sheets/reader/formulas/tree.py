"""A formula as a tree, and a tree as a formula."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.sheets.reader.formulas.spelling import formula_sheet_prefix
from reac.formats.sheets.reader.formulas.tokens import FORMULA_LENGTH_LIMIT, formula_tokens, sheet_in_prefix
from reac.runtime.reading.cell_address import split_range

# Excel nests functions 64 deep, and each may have an operator round it.
FORMULA_DEPTH_LIMIT = 140
# How tightly each operator binds. In Excel a sign binds more tightly than a power: -2^2 is 4.
OPERATOR_RANKS = {
    **dict.fromkeys(("=", "<>", "<", "<=", ">", ">="), 1),
    "&": 2,
    **dict.fromkeys("+-", 3),
    **dict.fromkeys("*/", 4),
    "^": 5,
    " ": 8,
    ":": 9,
}
PERCENT_RANK, SIGN_RANK, OPERAND_RANK = 6, 7, 10


class FormulaSyntaxError(Exception):
    """The text is not a formula, or is longer or deeper than Excel allows."""


class FormulaNode:
    """One part of a formula. Brackets leave no node.

    kind       value                     children
    constant   a float, str or bool
    error      its code
    omitted
    range      (sheet or None, text, box)
    moving     (sheet or None, box as from row 0, whether its first and its last row move with the formula)
    name       (sheet or None, name)
    table      (name or "", what follows it in square brackets)
    array      its width                 its constants, row by row
    call       the function's name       the arguments
    operation  operators of one rank     one operand more than there are operators
    prefix     "-", "+" or "@"           the operand
    postfix    "%" or "#"                the operand
    union                                the ranges
    """

    __slots__ = ("children", "depth", "kind", "value")

    def __init__(self, kind: str, value: Any = None, children: Any = ()) -> None:
        self.kind, self.value = kind, value
        self.children: tuple[FormulaNode, ...] = tuple(children)
        self.depth: int = 1 + max([child.depth for child in children]) if children else 0
        if self.depth > FORMULA_DEPTH_LIMIT:
            raise FormulaSyntaxError


def significant_tokens(text: str) -> list[tuple[str, str]]:
    """The tokens without spaces, but for those that stand between two references and intersect them."""
    tokens = formula_tokens(text.strip())
    kept = []
    for index, (kind, token) in enumerate(tokens):
        if kind != "space":
            kept.append((kind, token))
            continue
        kind_before, before = tokens[index - 1]
        ends_reference = before == ")" or (kind_before in ("range", "name") and before[-1] != "(")
        if ends_reference and tokens[index + 1][0] in ("range", "name", "sheet"):
            kept.append(("operator", " "))
    return kept


class FormulaParser:
    def __init__(self, text: str) -> None:
        # Reversed, so that the next token is the last.
        self.tokens = [("end", ""), *reversed(significant_tokens(text))]
        self.depth = 0

    def take(self, token: str) -> bool:
        if self.tokens[-1][1] != token:
            return False
        self.tokens.pop()
        return True

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise FormulaSyntaxError

    def expression(self, lowest_rank: int = 1) -> FormulaNode:
        self.depth += 1
        if self.depth > FORMULA_DEPTH_LIMIT:
            raise FormulaSyntaxError
        node = self.operand()
        while True:
            token = self.tokens[-1][1]
            rank = OPERATOR_RANKS.get(token, 0)
            if token == "#" or (token == "%" and lowest_rank <= PERCENT_RANK):
                node = FormulaNode("postfix", self.tokens.pop()[1], [node])
            elif rank >= lowest_rank:
                node = self.operation(node, rank)
            else:
                self.depth -= 1
                return node

    def operation(self, first: FormulaNode, rank: int) -> FormulaNode:
        operators, operands = [], [first]
        while OPERATOR_RANKS.get(self.tokens[-1][1]) == rank:
            operators.append(self.tokens.pop()[1])
            operands.append(self.expression(rank + 1))
        return FormulaNode("operation", tuple(operators), operands)

    def operand(self) -> FormulaNode:
        kind, token = self.tokens.pop()
        sheet = None
        if kind == "sheet" and token[-1] == "!":
            sheet = sheet_in_prefix(token)
            kind, token = self.tokens.pop()
        if kind == "range":
            box = split_range(token)
            if box[0] and box[1]:
                return FormulaNode("range", (sheet, token, box))
            return FormulaNode("name", (sheet, token))
        if kind == "name" and token[-1] == "(":
            return FormulaNode("call", token[:-1].upper(), self.arguments())
        if kind == "name" and self.tokens[-1][1][:1] == "[":
            return FormulaNode("table", (token, self.brackets(self.tokens.pop()[1])))
        if kind == "name":
            return FormulaNode("name", (sheet, token))
        if token[:1] == "[":
            return FormulaNode("table", ("", self.brackets(token)))
        if token in ("-", "+", "@"):
            return FormulaNode("prefix", token, [self.expression(SIGN_RANK)])
        if token == "(":
            return self.group()
        if token == "{":
            return self.array()
        return self.constant(kind, token)

    def constant(self, kind: str, token: str) -> FormulaNode:
        if kind == "number" and float(token) < 1.8e308:
            return FormulaNode("constant", float(token))
        if kind == "text" and token[0] == '"' and token.count('"') % 2 == 0:
            return FormulaNode("constant", token[1:-1].replace('""', '"'))
        if kind == "constant" and token[0] == "#":
            return FormulaNode("error", token.upper())
        if kind == "constant":
            return FormulaNode("constant", token[0] in "Tt")
        raise FormulaSyntaxError

    def group(self) -> FormulaNode:
        members = [self.expression()]
        while self.take(","):
            members.append(self.expression())
        self.expect(")")
        return members[0] if len(members) == 1 else FormulaNode("union", None, members)

    def arguments(self) -> list[FormulaNode]:
        arguments: list[FormulaNode] = []
        while not self.take(")"):
            if arguments:
                self.expect(",")
            is_omitted = self.tokens[-1][1] in (",", ")")
            arguments.append(FormulaNode("omitted") if is_omitted else self.expression())
        return arguments

    def brackets(self, opening: str) -> str:
        """`[Price]` is one token, and `[[#This Row],[Price]]` several."""
        parts = [opening]
        while not opening.endswith("]") and parts[-1] != "]":
            kind, token = self.tokens.pop()
            if kind == "end":
                raise FormulaSyntaxError
            parts.append(token)
        return "".join(parts)

    def array(self) -> FormulaNode:
        rows = [[self.array_member()]]
        while not self.take("}"):
            if self.take(";"):
                rows.append([])
            else:
                self.expect(",")
            rows[-1].append(self.array_member())
        if any(len(row) != len(rows[0]) for row in rows):
            raise FormulaSyntaxError
        return FormulaNode("array", len(rows[0]), [member for row in rows for member in row])

    def array_member(self) -> FormulaNode:
        is_negative = self.take("-")
        kind, token = self.tokens.pop()
        member = self.constant(kind, token)
        if is_negative and kind != "number":
            raise FormulaSyntaxError
        return FormulaNode("constant", -member.value) if is_negative else member


def parse_formula(text: str) -> FormulaNode:
    """The tree of a formula as a view spells it, with or without its `=`."""
    if len(text) > FORMULA_LENGTH_LIMIT:
        raise FormulaSyntaxError
    parser = FormulaParser(text[1:] if text.startswith("=") else text)
    tree = parser.expression()
    parser.expect("")
    return tree


def movable_tree(node: FormulaNode, row: int) -> FormulaNode:
    """The tree of a formula in this row, as one that serves wherever it is filled down."""
    if node.kind != "range":
        return FormulaNode(node.kind, node.value, [movable_tree(child, row) for child in node.children])
    sheet, text, (_, left, _, right) = node.value
    ends = re.findall(r"(\$?)([0-9]+)", text)
    if all(anchor for anchor, _ in ends):
        return node
    (first_anchor, first_row), (last_anchor, last_row) = ends[0], ends[-1]
    first_moves, last_moves = not first_anchor, not last_anchor
    box = int(first_row) - row * first_moves, left, int(last_row) - row * last_moves, right
    return FormulaNode("moving", (sheet, box, first_moves, last_moves))


def formula_nodes(tree: FormulaNode) -> list[FormulaNode]:
    """Every node of a tree, each after its parent."""
    nodes = [tree]
    for node in nodes:
        nodes.extend(node.children)
    return nodes


def formula_node_rank(node: FormulaNode) -> int:
    if node.kind == "operation":
        return OPERATOR_RANKS[node.value[0]]
    if node.kind == "postfix" and node.value == "%":
        return PERCENT_RANK
    return SIGN_RANK if node.kind == "prefix" else OPERAND_RANK


def print_formula_constant(value: Any) -> str:
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return str(value).upper() if isinstance(value, bool) else f"{value:.15G}"


def print_formula(node: FormulaNode, lowest_rank: int = 0) -> str:
    """A tree as a formula, without `=` and with only the brackets that it needs."""
    kind, value, rank = node.kind, node.value, formula_node_rank(node)
    if kind == "constant":
        text = print_formula_constant(value)
    elif kind in ("range", "name"):
        text = (formula_sheet_prefix(value[0]) if value[0] else "") + value[1]
    elif kind == "table":
        text = "".join(value)
    elif kind == "operation":
        text = print_formula(node.children[0], rank)
        for operator, operand in zip(value, node.children[1:]):
            text += operator + print_formula(operand, rank + 1)
    elif kind == "prefix":
        text = value + print_formula(node.children[0], rank)
    elif kind == "postfix":
        text = print_formula(node.children[0], rank) + value
    elif kind == "array":
        members = [print_formula(child) for child in node.children]
        text = "{" + ";".join(",".join(members[at : at + value]) for at in range(0, len(members), value)) + "}"
    elif kind in ("call", "union"):
        text = (value or "") + "(" + ",".join(map(print_formula, node.children)) + ")"
    else:
        text = value or ""
    return "(" + text + ")" if rank < lowest_rank else text
