"""The conditional rules, validation rules and filter criteria of an .xlsx sheet."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import child_at
from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.formulas.spelling import spell_formula
from reac.formats.sheets.reader.rules import (
    NAMED_CONDITIONS,
    CellBox,
    StoredRule,
    comparison_formula,
    filter_criterion,
    scale_point,
    validation_rule,
)
from reac.formats.sheets.reader.xlsx.book import xlsx_text
from reac.formats.sheets.reader.xlsx.outline import xlsx_flag
from reac.formats.sheets.reader.xlsx.styles import XlsxLooks
from reac.runtime.reading.cell_address import LAST_COLUMN, column_letters, split_range, whole_number

XLSX_OPERATORS = {
    "equal": "=",
    "notEqual": "<>",
    "lessThan": "<",
    "lessThanOrEqual": "<=",
    "greaterThan": ">",
    "greaterThanOrEqual": ">=",
    "between": "between",
    "notBetween": "not_between",
}
XLSX_POINT_TYPES = {"num": "number", "autoMin": "min", "autoMax": "max"}
XLSX_DATE_PARTS = ("year", "month", "day", "hour", "minute", "second")


def xlsx_ruled_boxes(owner: Element) -> tuple[list[CellBox], tuple[int, int]]:
    """Where a rule applies, and the corner that its formulas are written for."""
    ranges = owner.get("sqref") or owner.findtext("sqref", "")
    boxes = [box for box in map(split_range, ranges.split()) if box[0]]
    tops, lefts, _, _ = zip(*boxes or [(1, 1, 1, 1)])
    return boxes, (min(tops), min(lefts))


def xlsx_operand(element: Element) -> str:
    return spell_formula(xlsx_text("".join(element.itertext())))


def xlsx_scale_points(scale: Element, colors: list[str]) -> list[dict[str, Any]]:
    points = []
    for number, point in enumerate(scale.findall("cfvo")):
        kind = point.get("type", "")
        value = spell_formula(point.get("val") or point.findtext("f", "0"))
        color = colors[number] if number < len(colors) else ""
        points.append(scale_point(XLSX_POINT_TYPES.get(kind, kind), value, color))
    return points


def xlsx_graded_rule(rule: Element, looks: XlsxLooks) -> dict[str, Any]:
    """A colour scale, data bar or icon set."""
    scale = child_at(rule, rule.get("type", ""))
    colors = [looks.color(color) for color in scale if color.tag in ("color", "fillColor")]
    if scale.tag == "colorScale":
        return {"type": "color_scale", "points": xlsx_scale_points(scale, colors)}
    shared = {"points": xlsx_scale_points(scale, []), "no_value": scale.get("showValue") in ("0", "false")}
    if scale.tag == "dataBar":
        return stated_members(type="data_bar", color=colors[0] if colors else "", **shared)
    icons = scale.get("iconSet", "3TrafficLights1")
    return stated_members(type="icon_set", icons=icons, reversed=xlsx_flag(scale.attrib, "reverse"), **shared)


def xlsx_condition(rule: Element, cell: str) -> dict[str, Any]:
    kind, said = rule.get("type", ""), rule.attrib
    operands = [xlsx_operand(child) for child in rule if child.tag in ("formula", "f")]
    if kind == "cellIs":
        return {"formula": comparison_formula(cell, XLSX_OPERATORS.get(rule.get("operator", ""), "="), operands)}
    if kind == "top10":
        end = "bottom" if xlsx_flag(said, "bottom") else "top"
        return stated_members(type=end, count=whole_number(rule.get("rank")), percent=xlsx_flag(said, "percent"))
    if kind == "aboveAverage":
        return stated_members(
            type="below_average" if rule.get("aboveAverage") in ("0", "false") else "above_average",
            or_equal=xlsx_flag(said, "equalAverage"),
            deviations=whole_number(rule.get("stdDev")) or None,
        )
    if kind in ("duplicateValues", "uniqueValues"):
        return {"type": "duplicates" if kind == "duplicateValues" else "unique"}
    template = NAMED_CONDITIONS.get(rule.get("timePeriod", kind), "")
    text = '"' + xlsx_text(rule.get("text", "")).replace('"', '""') + '"'
    # Programs spell these formulas in their own ways. One that looks for another text is taken at its word.
    if template and ("{1}" not in template or not operands or text in operands[0]):
        return {"formula": "=" + template.format(cell, text)}
    return {"formula": "=" + (operands[0] if operands else "FALSE")}


def xlsx_conditional_rules(sheet: Element, looks: XlsxLooks) -> list[StoredRule]:
    # Excel 2010 stores a data bar twice, and the older form names the newer.
    twins = {each.text for each in sheet.iterfind("conditionalFormatting/cfRule/extLst/ext/id")}
    ranked = []
    for group in sheet.iter("conditionalFormatting"):
        boxes, (row, column) = xlsx_ruled_boxes(group)
        for rule in group.findall("cfRule"):
            if rule.get("id", "") in twins:
                continue
            if rule.get("type") in ("colorScale", "dataBar", "iconSet"):
                shown = xlsx_graded_rule(rule, looks)
            else:
                shown = xlsx_condition(rule, column_letters(column) + str(row))
                shown.update(stated_members(look=looks.of_rule(rule), stop=xlsx_flag(rule.attrib, "stopIfTrue")))
            ranked.append((whole_number(rule.get("priority")), StoredRule(boxes, (row, column), shown)))
    return [stored for _, stored in sorted(ranked, key=lambda pair: pair[0])]


def xlsx_validation_rules(sheet: Element) -> list[StoredRule]:
    rules = []
    for element in sheet.iter("dataValidation"):
        kind, said = element.get("type", "none").replace("textLength", "text_length"), element.attrib
        operands = [xlsx_operand(child) for child in element if child.tag in ("formula1", "formula2")]
        prompt = xlsx_text(element.get("prompt", "")) if xlsx_flag(said, "showInputMessage") else ""
        choices = []
        if kind == "none":
            if prompt:
                rules.append(StoredRule(*xlsx_ruled_boxes(element), {"type": "any", "prompt": prompt}))
            continue
        if kind == "list" and operands and operands[0].startswith('"'):
            choices = [choice.strip() for choice in operands[0][1:-1].replace('""', '"').split(",")]
            operands = []
        has_alert = xlsx_flag(said, "showErrorMessage")
        rule = validation_rule(
            kind,
            XLSX_OPERATORS.get(element.get("operator", ""), "between"),
            operands,
            choices=choices,
            alert=element.get("errorStyle", "stop") if has_alert else "none",
            # The attribute means the opposite of its name.
            no_dropdown=kind == "list" and xlsx_flag(said, "showDropDown"),
            prompt=prompt,
            message=xlsx_text(element.get("error", "")) if has_alert else "",
        )
        rules.append(StoredRule(*xlsx_ruled_boxes(element), rule))
    return rules


def xlsx_filter_date(item: Element) -> str:
    """A year, a month or a day that a filter shows: `2024`, `2024-03`, `2024-03-09`."""
    return "-".join(item.attrib[part].zfill(2) for part in XLSX_DATE_PARTS if part in item.attrib)


def xlsx_criterion(criterion: Element, looks: XlsxLooks) -> dict[str, Any]:
    said = criterion.attrib
    if criterion.tag == "filters":
        values = [xlsx_text(each.get("val", "")) for each in criterion.findall("filter")]
        values += [xlsx_filter_date(each) for each in criterion.findall("dateGroupItem")]
        if xlsx_flag(said, "blank"):
            values.append("")
        return {"values": sorted(set(values))}
    if criterion.tag == "customFilters":
        operators = [XLSX_OPERATORS.get(each.get("operator", ""), "=") for each in criterion]
        texts = [xlsx_text(each.get("val", "")) for each in criterion]
        return filter_criterion(list(zip(operators, texts)), xlsx_flag(said, "and"))
    if criterion.tag == "top10":
        end = "bottom" if criterion.get("top") in ("0", "false") else "top"
        count = whole_number(criterion.get("val", "").partition(".")[0])
        return stated_members(type=end, count=count, percent=xlsx_flag(said, "percent"))
    if criterion.tag == "colorFilter":
        key = "color" if criterion.get("cellColor") in ("0", "false") else "fill"
        look = looks.of_rule(criterion)
        return {key: look.get("fill") or look.get("color", "")}
    return {"type": criterion.get("type", criterion.tag)}


def xlsx_filter_criteria(owner: Element, looks: XlsxLooks) -> dict[str, Any]:
    """By column, the criteria of a sheet's or a table's filter."""
    auto_filter, criteria = child_at(owner, "autoFilter"), {}
    left = split_range(auto_filter.get("ref", ""))[1]
    for column in auto_filter.findall("filterColumn"):
        number = left + whole_number(column.get("colId"))
        if len(column) and left and number <= LAST_COLUMN:
            criteria[column_letters(number)] = xlsx_criterion(column[0], looks)
    return criteria
