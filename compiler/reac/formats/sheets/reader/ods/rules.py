"""The conditional rules, validation rules and filter criteria of an .ods sheet."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import child_at
from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.formulas.spelling import spell_odf_formula
from reac.formats.sheets.reader.ods.references import ods_boxes
from reac.formats.sheets.reader.ods.styles import OdsStyles, ods_color
from reac.formats.sheets.reader.rules import (
    NAMED_CONDITIONS,
    CellBox,
    StoredRule,
    comparison_formula,
    filter_criterion,
    scale_point,
    validation_rule,
)
from reac.runtime.reading.cell_address import LAST_COLUMN, column_letters, whole_number

ODS_NAMED_CONDITIONS = {
    "contains-text": "containsText",
    "not-contains-text": "notContainsText",
    "begins-with": "beginsWith",
    "ends-with": "endsWith",
    "is-error": "containsErrors",
    "is-no-error": "notContainsErrors",
}
ODS_POINT_TYPES = {"minimum": "min", "maximum": "max", "auto-minimum": "min", "auto-maximum": "max"}
ODS_VALIDATION_TYPES = {"whole-number": "whole", "decimal-number": "decimal", "date": "date", "time": "time"}
# A filter's operators on text, as Excel writes them.
ODS_FILTER_PATTERNS = {
    "begins": ("=", "{}*"),
    "ends": ("=", "*{}"),
    "contains": ("=", "*{}*"),
    "!begins": ("<>", "{}*"),
    "!ends": ("<>", "*{}"),
    "!contains": ("<>", "*{}*"),
    "!=": ("<>", "{}"),
    "empty": ("=", ""),
    "!empty": ("<>", " "),
}


def ods_operands(text: str) -> list[str]:
    """The arguments of a condition, each a formula without its `=`."""
    operands, start, depth = [], 0, 0
    for match in re.finditer(r"""\"[^"]*"?|\[(?:'[^']*'?|[^\]'])*\]?|[(){},;]""", text):
        if match[0] in ("(", "{"):
            depth += 1
        elif match[0] in (")", "}"):
            depth -= 1
        elif match[0] in (",", ";") and not depth:
            operands.append(text[start : match.start()])
            start = match.end()
    return [spell_odf_formula("of:=" + operand) for operand in [*operands, text[start:]]]


def ods_test(condition: str) -> tuple[str, list[str]]:
    """The operator or the name of a condition such as `>5` or `between(1,9)`, and its operands."""
    compared = re.fullmatch(r"(?s)(?:cell-content[a-z-]*\(\))? *(<=|>=|!=|<>|<|>|=)(.*)", condition)
    if compared:
        return compared[1].replace("!=", "<>"), [spell_odf_formula("of:=" + compared[2])]
    name, _, arguments = condition.partition("(")
    if name.endswith("between"):
        name = "not_between" if name.endswith("not-between") else "between"
    return name, ods_operands(arguments[:-1])


def ods_condition(condition: str, cell: str) -> dict[str, Any]:
    name, operands = ods_test(condition)
    words = name.split("-")
    if name in ("formula-is", "is-true-formula"):
        return {"formula": "=" + operands[0]}
    if name in ODS_NAMED_CONDITIONS:
        return {"formula": "=" + NAMED_CONDITIONS[ODS_NAMED_CONDITIONS[name]].format(cell, operands[0])}
    if words[0] in ("top", "bottom"):
        return stated_members(type=words[0], count=whole_number(operands[0]), percent="percent" in words)
    if words[-1] == "average":
        return stated_members(type=words[0] + "_average", or_equal="equal" in words)
    if name in ("duplicate", "unique"):
        return {"type": "duplicates" if name == "duplicate" else name}
    return {"formula": comparison_formula(cell, name, operands)}


def ods_graded_rule(scale: Element) -> dict[str, Any]:
    """A colour scale, data bar or icon set."""
    points = []
    for entry in scale:
        kind = entry.get("calcext-type", "")
        value = spell_odf_formula("of:=" + entry.get("calcext-value", "0").lstrip("="))
        color = ods_color(entry.get("calcext-color", ""))
        if entry.tag.endswith("entry"):
            points.append(scale_point(ODS_POINT_TYPES.get(kind, kind), value, color))
    return stated_members(
        type=scale.tag[len("calcext-") :].replace("-", "_"),
        color=ods_color(scale.get("calcext-positive-color", "")),
        icons=scale.get("calcext-icon-set-type"),
        points=points,
        no_value=scale.get("calcext-show-value") == "false",
    )


def ods_rule_origin(address: str, boxes: list[CellBox]) -> tuple[int, int]:
    """The cell that a rule names as its base, or else its first."""
    top, left, _, _ = (ods_boxes(address) or boxes or [(1, 1, 1, 1)])[0]
    return top, left


def ods_styled_rule(boxes: list[CellBox], base: str, condition: str, look: dict[str, Any]) -> StoredRule:
    row, column = ods_rule_origin(base, boxes)
    rule = ods_condition(condition, column_letters(column) + str(row))
    return StoredRule(boxes, (row, column), {**rule, **stated_members(look=look)})


def ods_conditional_rules(table: Element, styles: OdsStyles) -> list[StoredRule]:
    rules = []
    for group in table.iterfind("calcext-conditional-formats/*"):
        boxes = ods_boxes(group.get("calcext-target-range-address", ""))
        for rule in group:
            look = styles.of_rule(rule.get("calcext-apply-style-name") or rule.get("calcext-style", ""))
            base = rule.get("calcext-base-cell-address", "")
            if rule.tag == "calcext-condition":
                rules.append(ods_styled_rule(boxes, base, rule.get("calcext-value", ""), look))
            elif rule.tag == "calcext-date-is":
                first, *rest = rule.get("calcext-date", "").split("-")
                template = NAMED_CONDITIONS.get(first + "".join(word.capitalize() for word in rest), "FALSE")
                row, column = ods_rule_origin(base, boxes)
                formula = "=" + template.format(column_letters(column) + str(row), '""')
                rules.append(StoredRule(boxes, (row, column), stated_members(formula=formula, look=look)))
            else:
                rules.append(StoredRule(boxes, ods_rule_origin(base, boxes), ods_graded_rule(rule)))
    return rules


def ods_mapped_rules(boxes: list[CellBox], style: Element, styles: OdsStyles) -> list[StoredRule]:
    """The rules of a cell style, which is where programs other than LibreOffice keep them."""
    rules = []
    for each in style.findall("map"):
        condition = re.sub("^[a-z]+:", "", each.get("condition", ""))
        look = styles.of_rule(each.get("apply-style-name", ""))
        rules.append(ods_styled_rule(boxes, each.get("base-cell-address", ""), condition, look))
    return rules


def ods_shown_message(validation: Element, tag: str) -> str:
    message = child_at(validation, tag)
    lines = ["".join(line.itertext()) for line in message.findall("p")]
    return "\n".join(lines) if message.get("display") == "true" else ""


def ods_validation_rule(validation: Element, boxes: list[CellBox]) -> StoredRule:
    condition = re.sub("^[a-z]+:", "", validation.get("condition", ""))
    typed = re.match(r"cell-content-is-([a-z-]+)\(\) +and +", condition)
    name, operands = ods_test(condition[typed.end() :] if typed else condition)
    choices = []
    if typed:
        kind = ODS_VALIDATION_TYPES.get(typed[1], typed[1])
    elif name == "cell-content-is-in-list":
        kind = "list"
        if len(operands) > 1 or operands[0].startswith('"'):
            choices = [each[1:-1].replace('""', '"') if each.startswith('"') else each for each in operands]
            operands = []
    else:
        kind = "text_length" if condition.startswith("cell-content-text-length") else "custom"
    alert = child_at(validation, "error-message")
    rule = validation_rule(
        kind,
        name,
        operands,
        choices=choices,
        alert=alert.get("message-type", "stop") if alert.get("display") == "true" else "none",
        no_dropdown=kind == "list" and validation.get("display-list") in ("none", "no"),
        prompt=ods_shown_message(validation, "help-message"),
        message=ods_shown_message(validation, "error-message"),
    )
    return StoredRule(boxes, ods_rule_origin(validation.get("base-cell-address", ""), boxes), rule)


def ods_criterion(conditions: list[Element], needs_all: bool) -> dict[str, Any]:
    first = conditions[0]
    end, _, unit = first.get("operator", "").partition(" ")
    if end in ("top", "bottom"):
        return stated_members(type=end, count=whole_number(first.get("value")), percent=unit == "percent")
    color_key = {"background-color": "fill", "text-color": "color"}.get(first.get("data-type", ""))
    if color_key:
        return {color_key: ods_color(first.get("value", ""))}
    if len(first):
        return {"values": sorted({item.get("value", "") for item in first})}
    tests = []
    for condition in conditions:
        operator = condition.get("operator", "=")
        operator, pattern = ODS_FILTER_PATTERNS.get(operator, (operator, "{}"))
        tests.append((operator, pattern.format(condition.get("value", ""))))
    return filter_criterion(tests, needs_all)


def ods_filter_criteria(database_range: Element, left: int) -> dict[str, Any]:
    by_column: dict[int, list[Element]] = {}
    for condition in database_range.iter("filter-condition"):
        by_column.setdefault(left + whole_number(condition.get("field-number")), []).append(condition)
    needs_all = database_range.find(".//filter-or") is None
    return {
        column_letters(column): ods_criterion(conditions, needs_all)
        for column, conditions in sorted(by_column.items())
        if column <= LAST_COLUMN
    }
