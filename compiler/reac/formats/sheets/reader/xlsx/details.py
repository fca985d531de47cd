"""What an .xlsx workbook holds beyond its cells and drawings: names, tables, pivots, rules and settings."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.chart_details import CHART_DRAWING_PREFIXES, detailed_chart, ooxml_chart_details
from reac.formats.office.reader.drawingml import DrawingTheme
from reac.formats.office.reader.markup import NO_ELEMENT, child_at
from reac.formats.office.reader.package import parse_elements, part_digest, part_relations, stated_members
from reac.formats.sheets.reader.cell_values import SheetBudget, is_own_name
from reac.formats.sheets.reader.formulas.spelling import spell_chart_range, spell_formula
from reac.formats.sheets.reader.rules import conditional_rules_view, validation_rules_view
from reac.formats.sheets.reader.xlsx.book import XLSX_PREFIXES, XlsxBook, xlsx_text
from reac.formats.sheets.reader.xlsx.layout import xlsx_print_setup, xlsx_window
from reac.formats.sheets.reader.xlsx.outline import xlsx_flag
from reac.formats.sheets.reader.xlsx.pivots import XlsxPivotCache, xlsx_pivot
from reac.formats.sheets.reader.xlsx.rules import xlsx_conditional_rules, xlsx_filter_criteria, xlsx_validation_rules
from reac.formats.sheets.reader.xlsx.styles import XlsxLooks
from reac.runtime.reading.cell_address import range_name, split_range


def xlsx_table(root: Element) -> dict[str, Any]:
    table = stated_members(
        name=xlsx_text(root.get("displayName") or root.get("name", "")),
        range=range_name(split_range(root.get("ref", ""))),
        columns=[xlsx_text(column.get("name", "")) for column in root.findall("tableColumns/tableColumn")],
        totals=root.get("totalsRowCount", "0") != "0",
        style=child_at(root, "tableStyleInfo").get("name"),
    )
    return {**table, "header": False} if root.get("headerRowCount") == "0" else table


def xlsx_sparklines(sheet: Element) -> dict[str, Any]:
    sparklines = {}
    for group in sheet.iterfind("extLst/ext/sparklineGroups/sparklineGroup"):
        for line in group.iterfind("sparklines/sparkline"):
            box = split_range(line.findtext("sqref", ""))
            if box[0]:
                data = spell_chart_range(line.findtext("f", ""))
                sparklines[range_name(box)] = {"type": group.get("type", "line"), "data": data}
    return sparklines


class XlsxDetails:
    """It has a budget of its own, so that it takes nothing from the limits on cells and drawings."""

    def __init__(self, book: XlsxBook, looks: XlsxLooks) -> None:
        self.book, self.looks, self.budget = book, looks, SheetBudget()
        self.caches: dict[str, XlsxPivotCache] = {}
        self.theme: DrawingTheme | None = None
        self.sheet_ids = {entry: str(number) for number, entry in enumerate(book.root.findall("sheets/sheet"))}
        self.defined: dict[str | None, list[Element]] = {}
        for name in book.root.iterfind("definedNames/definedName"):
            self.defined.setdefault(name.get("localSheetId"), []).append(name)

    def tree(self, part: str, prefixes: dict[str, str] = XLSX_PREFIXES) -> Element:
        return parse_elements(map(self.budget.meter, self.book.package.chunks(part)), prefixes)

    def names(self, sheet_id: str | None) -> dict[str, str]:
        names = {}
        for element in self.defined.get(sheet_id, ()):
            name = xlsx_text(element.get("name", ""))
            if is_own_name(name):
                names[name] = "=" + spell_formula(xlsx_text(element.text or ""))
        return dict(sorted(names.items()))

    def chart(self, chart: dict[str, Any], part: str) -> dict[str, Any]:
        if self.theme is None:
            theme = self.book.parts.get("theme")
            self.theme = DrawingTheme(self.tree(theme, CHART_DRAWING_PREFIXES) if theme else NO_ELEMENT)
        # Only in a file of Excel 2007 is a line straight unless it says otherwise.
        is_smooth = child_at(self.book.root, "fileVersion").get("lastEdited") != "4"
        root = self.tree(part, CHART_DRAWING_PREFIXES)
        return detailed_chart(chart, ooxml_chart_details(root, self.theme, is_smooth))

    def pivot(self, part: str) -> dict[str, Any]:
        related = dict(part_relations(self.book.package, part).values())
        cache = related.get("pivotCacheDefinition", "a pivot table's cache")
        if cache not in self.caches:
            self.caches[cache] = XlsxPivotCache(self.tree(cache))
        # Each pivot table walks through the items of its cache.
        self.budget.step(self.book.package.sizes[cache] // 64)
        return xlsx_pivot(self.tree(part), self.caches[cache], self.looks)

    def of_sheet(self, entry: Element, part: str, sheet: Element) -> dict[str, Any]:
        """`entry` is the sheet's in the workbook, and `sheet` its outline."""
        related = part_relations(self.book.package, part).values()
        tables = [self.tree(target) for kind, target in related if kind == "table"]
        pivots = [self.pivot(target) for kind, target in related if kind == "pivotTable"]
        criteria = {}
        for owner in [sheet, *tables]:
            criteria.update(xlsx_filter_criteria(owner, self.looks))
        sheet_id, protection = self.sheet_ids[entry], child_at(sheet, "sheetProtection").attrib
        built_in = {name.get("name", "").lower(): name.text or "" for name in self.defined.get(sheet_id, ())}
        is_protected = xlsx_flag(protection, "sheet")
        return stated_members(
            names=self.names(sheet_id),
            tables=sorted(map(xlsx_table, tables), key=lambda table: split_range(table.get("range", ""))),
            pivots=sorted(pivots, key=lambda pivot: split_range(pivot.get("range", ""))),
            conditional_rules=conditional_rules_view(xlsx_conditional_rules(sheet, self.looks), self.budget),
            validation_rules=validation_rules_view(xlsx_validation_rules(sheet), self.budget),
            filter_criteria=criteria,
            sparklines=xlsx_sparklines(sheet),
            protected=is_protected,
            password=is_protected and bool(protection.get("password") or protection.get("hashValue")),
            tab_color=self.looks.color(sheet.find("sheetPr/tabColor")),
            **xlsx_window(sheet),
            print=xlsx_print_setup(sheet, built_in),
        )

    def of_workbook(self) -> dict[str, Any]:
        macros = self.book.parts.get("vbaProject")
        return stated_members(
            names=self.names(None),
            epoch=1904 if self.book.epoch == 1904 else None,
            default_valign=self.looks["0"].get("valign"),
            protected=xlsx_flag(child_at(self.book.root, "workbookProtection").attrib, "lockStructure"),
            macros=macros and part_digest(self.book.package, macros),
        )
