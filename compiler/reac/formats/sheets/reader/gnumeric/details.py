"""The names, rules and settings of a .gnumeric sheet."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import child_at, length_points
from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.cell_values import SheetBudget, is_own_name
from reac.formats.sheets.reader.formulas.spelling import spell_gnumeric_formula
from reac.formats.sheets.reader.gnumeric.styles import gnumeric_color, gnumeric_look
from reac.formats.sheets.reader.layout import column_widths_view, ranges_without_sheets, row_heights_view
from reac.formats.sheets.reader.rules import (
    NAMED_CONDITIONS,
    CellBox,
    StoredRule,
    comparison_formula,
    conditional_rules_view,
    rule_look,
    validation_rule,
    validation_rules_view,
)
from reac.formats.sheets.reader.sheet_builder import covered_ranges

GNUMERIC_CHARACTER_WIDTH = 5.25
# Older files number an operator, a type or an alert, and newer ones name it.
GNUMERIC_OPERATORS = {
    "between": ("0", "BETWEEN"),
    "not_between": ("1", "NOT_BETWEEN"),
    "=": ("2", "EQUAL"),
    "<>": ("3", "NOT_EQUAL"),
    ">": ("4", "GT"),
    "<": ("5", "LT"),
    ">=": ("6", "GTE"),
    "<=": ("7", "LTE"),
}
GNUMERIC_VALIDATION_TYPES = {
    "whole": ("1", "AS_INT"),
    "decimal": ("2", "AS_NUMBER"),
    "list": ("3", "IN_LIST"),
    "date": ("4", "AS_DATE"),
    "time": ("5", "AS_TIME"),
    "text_length": ("6", "TEXT_LENGTH"),
    "custom": ("7", "CUSTOM"),
}
GNUMERIC_ALERTS = {"stop": ("1", "STOP"), "warning": ("2", "WARNING"), "information": ("3", "INFO")}
GNUMERIC_CONDITIONS = {
    "8": "{1}",
    "16": NAMED_CONDITIONS["containsText"],
    "17": NAMED_CONDITIONS["notContainsText"],
    "18": NAMED_CONDITIONS["beginsWith"],
    "19": "LEFT({0},LEN({1}))<>{1}",
    "20": NAMED_CONDITIONS["endsWith"],
    "21": "RIGHT({0},LEN({1}))<>{1}",
    "22": NAMED_CONDITIONS["containsErrors"],
    "23": NAMED_CONDITIONS["notContainsErrors"],
    "24": NAMED_CONDITIONS["containsBlanks"],
    "25": NAMED_CONDITIONS["notContainsBlanks"],
}


def gnumeric_word(owner: Element, attribute: str, words: dict[str, tuple[str, str]]) -> str:
    stated = re.sub("^GNM_VALIDATION_[A-Z]+_", "", owner.get(attribute, ""))
    return next((word for word, spellings in words.items() if stated in spellings), "")


def gnumeric_operands(rule: Element) -> list[str]:
    """They are written for the cell A1, wherever the rule applies."""
    return [spell_gnumeric_formula(child.text or "") for child in rule if child.tag.startswith("Expression")]


def gnumeric_condition(condition: Element) -> dict[str, Any]:
    operands = gnumeric_operands(condition)
    template = GNUMERIC_CONDITIONS.get(condition.get("Operator", ""))
    if template:
        formula = "=" + template.format("A1", *operands, '""')
    else:
        formula = comparison_formula("A1", gnumeric_word(condition, "Operator", GNUMERIC_OPERATORS) or "=", operands)
    return stated_members(formula=formula, look=rule_look(**gnumeric_look(child_at(condition, "Style"))))


def gnumeric_validation(validation: Element, prompt: str) -> dict[str, Any]:
    kind, operands = gnumeric_word(validation, "Type", GNUMERIC_VALIDATION_TYPES), gnumeric_operands(validation)
    choices = []
    if kind == "list" and operands and operands[0].startswith("{"):
        items = re.findall(r'((?:"[^"]*")+)|([^,;{}"]+)', operands[0])
        choices, operands = [bare or quoted[1:-1].replace('""', '"') for quoted, bare in items], []
    return validation_rule(
        kind,
        gnumeric_word(validation, "Operator", GNUMERIC_OPERATORS),
        operands,
        choices=choices,
        alert=gnumeric_word(validation, "Style", GNUMERIC_ALERTS) or "none",
        no_dropdown=kind == "list" and validation.get("UseDropdown") in ("0", "false"),
        prompt=prompt,
        message=validation.get("Message"),
    )


def gnumeric_all_names(owner: Element) -> dict[str, str]:
    defined = owner.iterfind("Names/Name")
    return {each.findtext("name", ""): spell_gnumeric_formula(each.findtext("value", "")) for each in defined}


def gnumeric_names(owner: Element) -> dict[str, str]:
    # Gnumeric makes a name that gives #NAME? for each unknown one that a formula uses.
    names = sorted(gnumeric_all_names(owner).items())
    return {name: "=" + formula for name, formula in names if is_own_name(name) and formula != "#NAME?"}


class GnumericDetails:
    """Takes one sheet's style regions, rows and columns as they are parsed."""

    def __init__(self, budget: SheetBudget) -> None:
        self.budget = budget
        self.ruled: list[tuple[CellBox, Element]] = []
        self.unlocked: list[CellBox] = []
        self.sizes: dict[str, list[tuple[int, int, float]]] = {"RowInfo": [], "ColInfo": []}

    def add_region(self, box: CellBox, style: Element) -> None:
        if style.find("Condition") is not None or style.find("Validation") is not None:
            self.budget.spend(0, 64 * sum(1 for _ in style.iter()))
            self.ruled.append((box, style))
        if style.get("Locked") == "0":
            self.unlocked.append(box)

    def add_line(self, line: Element, first: int, last: int) -> None:
        if line.get("HardSize") == "1" and line.get("Hidden", "0") == "0" and first <= last:
            self.sizes[line.tag].append((first, last, length_points(line.get("Unit"))))

    def rules(self) -> dict[str, Any]:
        conditional: list[StoredRule] = []
        validations: list[StoredRule] = []
        for box, style in self.ruled:
            conditional += [StoredRule([box], (1, 1), gnumeric_condition(each)) for each in style.findall("Condition")]
            prompt = child_at(style, "InputMessage").get("Message", "")
            rules = [gnumeric_validation(each, prompt) for each in style.findall("Validation")]
            validations += [StoredRule([box], (1, 1), rule) for rule in rules if "type" in rule]
        return {
            "conditional_rules": conditional_rules_view(conditional, self.budget),
            "validation_rules": validation_rules_view(validations, self.budget),
        }

    def of_sheet(self, sheet: Element) -> dict[str, Any]:
        widths = [(first, last, points / GNUMERIC_CHARACTER_WIDTH) for first, last, points in self.sizes["ColInfo"]]
        default_width = length_points(child_at(sheet, "Cols").get("DefaultSizePts", "48")) / GNUMERIC_CHARACTER_WIDTH
        default_height = length_points(child_at(sheet, "Rows").get("DefaultSizePts", "12.75"))
        zoom = round(100 * length_points(sheet.findtext("Zoom")))
        is_protected = sheet.get("Protected", "0") not in ("0", "false")
        is_landscape = "landscape" in sheet.findtext("PrintInformation/orientation", "")
        return stated_members(
            names=gnumeric_names(sheet),
            **self.rules(),
            protected=is_protected,
            unlocked=is_protected and covered_ranges(self.unlocked, self.budget),
            tab_color=gnumeric_color(sheet.get("TabColor", "")),
            zoom=None if zoom in (0, 100) else zoom,
            no_gridlines=sheet.get("HideGrid") in ("1", "true"),
            print=stated_members(
                area=" ".join(ranges_without_sheets(gnumeric_all_names(sheet).get("Print_Area", ""))),
                orientation="landscape" if is_landscape else None,
            ),
            **column_widths_view(widths, default_width, self.budget),
            **row_heights_view(self.sizes["RowInfo"], default_height, self.budget),
        )
