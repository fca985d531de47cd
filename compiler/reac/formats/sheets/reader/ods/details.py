"""What an .ods workbook holds beyond its cells and drawings: names, tables, pivots, rules and settings."""

from __future__ import annotations

import hashlib
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.chart_details import OdfChartDetails, detailed_chart
from reac.formats.office.reader.markup import NO_ELEMENT
from reac.formats.office.reader.package import part_digest, stated_members
from reac.formats.sheets.reader.cell_values import SheetBudget, is_own_name
from reac.formats.sheets.reader.element_stream import stream_elements
from reac.formats.sheets.reader.formulas.spelling import odf_reference, spell_formula, spell_odf_formula
from reac.formats.sheets.reader.ods.layout import OdsLines, ods_print_setup, ods_sizes
from reac.formats.sheets.reader.ods.pivots import ods_pivot
from reac.formats.sheets.reader.ods.references import ods_boxes, ods_chart_range, ods_sheet_and_box
from reac.formats.sheets.reader.ods.rules import (
    ods_conditional_rules,
    ods_filter_criteria,
    ods_mapped_rules,
    ods_validation_rule,
)
from reac.formats.sheets.reader.ods.styles import OdsStyles, ods_color
from reac.formats.sheets.reader.rules import CellBox, conditional_rules_view, validation_rules_view
from reac.formats.sheets.reader.sheet_builder import SheetBuilder, covered_ranges
from reac.runtime.reading.archive import Archive
from reac.runtime.reading.cell_address import column_letters, range_name, split_range


def ods_names(owner: Element) -> dict[str, str]:
    names = {}
    for element in owner.iterfind("named-expressions/*"):
        expression = element.get("expression", "")
        if element.tag == "named-range":
            formula = spell_formula(odf_reference(element.get("cell-range-address", "")))
        else:
            formula = spell_odf_formula(expression if expression.startswith(("of:=", "=")) else "=" + expression)
        if is_own_name(element.get("name", "")):
            names[element.get("name", "")] = "=" + formula
    return dict(sorted(names.items()))


def ods_sparklines(table: Element) -> dict[str, Any]:
    sparklines = {}
    for group in table.iterfind("calcext-sparkline-groups/*"):
        for line in group.iterfind("calcext-sparklines/*"):
            for box in ods_boxes(line.get("calcext-cell-address", "")):
                data = ods_chart_range(line.get("calcext-data-range", ""))
                sparklines[range_name(box)] = {"type": group.get("calcext-type", "line"), "data": data}
    return sparklines


def ods_table(database_range: Element, box: CellBox, builder: SheetBuilder) -> dict[str, Any]:
    table = {"name": database_range.get("name", ""), "range": range_name(box)}
    top, left, _, right = box
    columns = range(left, right + 1)
    if database_range.get("contains-header") == "false":
        return {**table, "columns": [f"Column{number + 1}" for number in range(len(columns))], "header": False}
    header = [builder.cells.get(column_letters(column) + str(top), {}) for column in columns]
    return {**table, "columns": [str(cell.get("value", "")) for cell in header]}


def ods_macros(package: Archive) -> str:
    """One digest of all modules. The lists of libraries are there in a file without macros too."""
    modules = [
        name
        for name in sorted(package.sizes)
        if name.startswith(("Basic/", "Scripts/")) and not name.endswith(("script-lb.xml", "script-lc.xml"))
    ]
    digests = "".join(part_digest(package, name) for name in modules)
    return hashlib.sha256(digests.encode()).hexdigest() if modules else ""


class OdsDetails:
    """It has a budget of its own, so that it takes nothing from the limits on cells and drawings."""

    def __init__(self, package: Archive, styles: OdsStyles) -> None:
        self.package, self.styles, self.budget = package, styles, SheetBudget()
        self.validations: dict[str, Element] = {}
        self.masters: dict[str, Element] = {}
        self.begin_table()

    def begin_table(self) -> None:
        self.rows, self.columns = OdsLines(), OdsLines()
        # By the name of a validation, and of a cell style that has rules or unlocks its cells.
        self.validated: dict[str, list[CellBox]] = {}
        self.styled: dict[str, list[CellBox]] = {}

    def chart(self, chart: dict[str, Any], part: str) -> dict[str, Any]:
        root = stream_elements(map(self.budget.meter, self.package.chunks(part)), {}, {})
        return detailed_chart(chart, OdfChartDetails(root).view())

    def of_table(self, table: Element) -> dict[str, Any]:
        styles, budget = self.styles, self.budget
        said = styles.properties("table", table.get("style-name", ""))
        conditional = ods_conditional_rules(table, styles)
        unlocked = []
        for name, boxes in self.styled.items():
            if table.find("calcext-conditional-formats") is None:
                conditional += ods_mapped_rules(boxes, styles.styles.get(("table-cell", name), NO_ELEMENT), styles)
            if styles.is_unlocked(name):
                unlocked += boxes
        validations = [ods_validation_rule(self.validations[name], boxes) for name, boxes in self.validated.items()]
        master = self.masters.get(said.get("master-page-name", "Default"), NO_ELEMENT)
        is_protected = table.get("protected") == "true"
        return stated_members(
            names=ods_names(table),
            conditional_rules=conditional_rules_view(conditional, budget),
            validation_rules=validation_rules_view(validations, budget),
            sparklines=ods_sparklines(table),
            protected=is_protected,
            password=is_protected and bool(table.get("protection-key")),
            unlocked=is_protected and covered_ranges(unlocked, budget),
            tab_color=ods_color(said.get("tab-color", "")),
            right_to_left=said.get("writing-mode") == "rl-tb",
            print=ods_print_setup(table, master, styles, self.rows, self.columns),
            **ods_sizes(self.rows, self.columns, budget),
        )

    def place_ranges(self, body: Element, builders: dict[str, SheetBuilder]) -> None:
        """Give the sheets their tables, filter criteria and pivots, which the file lists after them all."""
        for element in body.findall("database-ranges/*") + body.findall("data-pilot-tables/*"):
            name, box = ods_sheet_and_box(element.get("target-range-address", ""))
            top, left, _, right = box
            if name not in builders or not top:
                continue
            details = builders[name].details
            if element.tag == "data-pilot-table":
                details.setdefault("pivots", []).append(ods_pivot(element))
            elif not element.get("name", "__Anonymous").startswith("__Anonymous"):
                self.budget.spend(right - left + 1)
                details.setdefault("tables", []).append(ods_table(element, box, builders[name]))
            if element.tag == "database-range" and element.find("filter") is not None:
                details.setdefault("filter_criteria", {}).update(ods_filter_criteria(element, left))
        for builder in builders.values():
            for key in ("pivots", "tables"):
                builder.details.get(key, []).sort(key=lambda member: split_range(member["range"]))

    def of_workbook(self, body: Element, epoch: int) -> dict[str, Any]:
        return stated_members(
            names=ods_names(body),
            epoch=1904 if epoch == 1904 else None,
            default_valign=self.styles["Default"][0].get("valign"),
            protected=body.get("structure-protected") == "true",
            macros=ods_macros(self.package),
        )
