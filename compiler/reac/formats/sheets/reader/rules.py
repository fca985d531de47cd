"""Conditional rules, validation rules and filter criteria, in one form whichever program wrote them."""

from __future__ import annotations

import re
from typing import Any, Tuple

from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.cell_values import SheetBudget, cell_number
from reac.formats.sheets.reader.formulas.spelling import spell_formula
from reac.formats.sheets.reader.sheet_builder import cell_look, covered_ranges
from reac.runtime.reading.cell_address import split_range

CellBox = Tuple[int, int, int, int]

# The conditions that programs store by name, as formulas: {0} is the cell, and {1} the text looked for.
NAMED_CONDITIONS = {
    "containsText": "NOT(ISERROR(SEARCH({1},{0})))",
    "notContainsText": "ISERROR(SEARCH({1},{0}))",
    "beginsWith": "LEFT({0},LEN({1}))={1}",
    "endsWith": "RIGHT({0},LEN({1}))={1}",
    "containsBlanks": "LEN(TRIM({0}))=0",
    "notContainsBlanks": "LEN(TRIM({0}))>0",
    "containsErrors": "ISERROR({0})",
    "notContainsErrors": "NOT(ISERROR({0}))",
    "today": "INT({0})=TODAY()",
    "yesterday": "INT({0})=TODAY()-1",
    "tomorrow": "INT({0})=TODAY()+1",
    "last7Days": "AND(TODAY()-INT({0})<=6,INT({0})<=TODAY())",
    "lastWeek": "INT({0})-WEEKDAY({0})=TODAY()-WEEKDAY(TODAY())-7",
    "thisWeek": "INT({0})-WEEKDAY({0})=TODAY()-WEEKDAY(TODAY())",
    "nextWeek": "INT({0})-WEEKDAY({0})=TODAY()-WEEKDAY(TODAY())+7",
    "lastMonth": "EOMONTH({0},0)=EOMONTH(TODAY(),-1)",
    "thisMonth": "EOMONTH({0},0)=EOMONTH(TODAY(),0)",
    "nextMonth": "EOMONTH({0},0)=EOMONTH(TODAY(),1)",
    "lastYear": "YEAR({0})=YEAR(TODAY())-1",
    "thisYear": "YEAR({0})=YEAR(TODAY())",
    "nextYear": "YEAR({0})=YEAR(TODAY())+1",
}
RULE_LOOK_KEYS = ("number_format", "bold", "italic", "underline", "strike", "color", "fill", "border")


class StoredRule:
    """A rule as a file has it: where it applies, and the row and column that its formulas are written for."""

    def __init__(self, boxes: list[CellBox], origin: tuple[int, int], rule: dict[str, Any]) -> None:
        self.boxes, self.origin, self.rule = boxes, origin, rule

    def written_for(self, row: int, column: int) -> dict[str, Any]:
        first_row, first_column = self.origin
        rows, columns = row - first_row, column - first_column
        moved = dict(self.rule)
        if "formula" in moved:
            moved["formula"] = "=" + spell_formula(moved["formula"], rows, columns)
        if "values" in moved:
            moved["values"] = ["=" + spell_formula(value, rows, columns) for value in moved["values"]]
        return moved

    def signature(self) -> str:
        """What it shares with its copies in other cells."""
        return ascii(self.written_for(1, 1))

    def view(self, budget: SheetBudget) -> dict[str, Any]:
        """With its `range`, and with its formulas written for the first cell there."""
        ranges = covered_ranges(self.boxes, budget)
        top, left, _, _ = split_range(ranges[0])
        return {"range": " ".join(ranges), **self.written_for(top, left)}


def rule_look(**look: Any) -> dict[str, Any]:
    """What a rule lays over a cell's own look. There, black text and a white fill are choices too."""
    shown = {**cell_look(**look), **stated_members(color=look.get("color"), fill=look.get("fill"))}
    return {key: shown[key] for key in RULE_LOOK_KEYS if key in shown}


def bracketed_if_comparison(operand: str) -> str:
    return f"({operand})" if re.match('[^"]*[<>=]', operand) else operand


def comparison_formula(cell: str, operator: str, operands: list[str]) -> str:
    """A rule on the cell's value as the formula that says the same. The operands have no `=`."""
    first, second, *_ = [bracketed_if_comparison(each) for each in (*operands, "0", "0")]
    if "between" not in operator:
        return "=" + cell + operator + first
    low, high = cell_number(first), cell_number(second)
    if not isinstance(low, str) and not isinstance(high, str) and low > high:
        first, second = second, first
    if operator == "between":
        return f"=AND({cell}>={first},{cell}<={second})"
    return f"=OR({cell}<{first},{cell}>{second})"


def scale_point(kind: str, value: str, color: str = "") -> dict[str, Any]:
    """A threshold of a colour scale, data bar or icon set. `value` is a number, or a formula without its `=`."""
    if kind in ("min", "max"):
        return stated_members(type=kind, color=color)
    number = cell_number(value)
    threshold = "=" + value if isinstance(number, str) else number
    return stated_members(type="number" if kind == "formula" else kind, value=threshold, color=color)


def validation_rule(kind: str, operator: str, operands: list[str], **settings: Any) -> dict[str, Any]:
    """`settings` are its choices, its alert and its messages."""
    if kind in ("list", "custom"):
        operator = ""
    values = ["=" + operand for operand in operands[: 2 if "between" in operator else 1]]
    return stated_members(type=kind, operator=operator, values=values, **settings)


def filter_criterion(conditions: list[tuple[str, str]], needs_all: bool) -> dict[str, Any]:
    """One column's conditions, each an operator and its text, in which `*` and `?` are wildcards."""
    are_plain = all(operator == "=" and not re.search("[*?]", text) for operator, text in conditions)
    if are_plain and (len(conditions) == 1 or not needs_all):
        return {"values": sorted({text for _, text in conditions})}
    shown = []
    for operator, text in sorted(conditions):
        number = cell_number(text)
        shown.append({"operator": operator, "value": text if isinstance(number, str) else number})
    return stated_members(conditions=shown, any=len(shown) > 1 and not needs_all)


def boxes_meet(some: list[CellBox], others: list[CellBox], budget: SheetBudget) -> bool:
    budget.step(len(some) * len(others))
    for top, left, bottom, right in some:
        for other_top, other_left, other_bottom, other_right in others:
            if top <= other_bottom and other_top <= bottom and left <= other_right and other_left <= right:
                return True
    return False


def join_rule(joined: dict[str, StoredRule], signature: str, stored: StoredRule) -> None:
    """Copies of a rule are one rule."""
    if signature not in joined:
        joined[signature] = StoredRule([], stored.origin, stored.rule)
    joined[signature].boxes += stored.boxes


def joined_rules_view(joined: dict[str, StoredRule], budget: SheetBudget) -> list[dict[str, Any]]:
    rules = [stored.view(budget) for stored in joined.values()]
    return sorted(rules, key=lambda rule: split_range(rule["range"].partition(" ")[0]))


def validation_rules_view(rules: list[StoredRule], budget: SheetBudget) -> list[dict[str, Any]]:
    joined: dict[str, StoredRule] = {}
    for stored in rules:
        if stored.boxes:
            join_rule(joined, stored.signature(), stored)
    return joined_rules_view(joined, budget)


def conditional_rules_view(rules: list[StoredRule], budget: SheetBudget) -> list[dict[str, Any]]:
    """`rules` come in order of priority, which is kept only among those that share a cell."""
    # A rule lies one layer below the lowest of the earlier rules that it meets.
    layers: list[dict[str, StoredRule]] = []
    for number, stored in enumerate(rules):
        if not stored.boxes:
            continue
        depth = len(layers)
        while depth and not any(boxes_meet(stored.boxes, other.boxes, budget) for other in layers[depth - 1].values()):
            depth -= 1
        if depth == len(layers):
            layers.append({})
        # A rule that ranks its cells is not the same rule over more of them.
        join_rule(layers[depth], stored.signature() if "formula" in stored.rule else str(number), stored)
    return [rule for layer in layers for rule in joined_rules_view(layer, budget)]
