"""The `sheets` view of an .ods file."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.package import check_package, open_package
from reac.formats.sheets.reader.cell_values import (
    SHEET_LIMIT,
    SheetBudget,
    cell_content,
    cell_number,
    cell_text,
    iso_serial,
    looks_typed,
    serial_value,
)
from reac.formats.sheets.reader.chart_data import resolve_charts
from reac.formats.sheets.reader.element_stream import stream_elements
from reac.formats.sheets.reader.formulas.spelling import odf_reference, spell_odf_formula
from reac.formats.sheets.reader.ods.details import OdsDetails
from reac.formats.sheets.reader.ods.insets import OdsInsets
from reac.formats.sheets.reader.ods.layout import ods_window
from reac.formats.sheets.reader.ods.references import ODS_RANGE, ods_sheet_and_box
from reac.formats.sheets.reader.ods.styles import OdsStyles
from reac.formats.sheets.reader.places import addressed_cells, places_in_box
from reac.formats.sheets.reader.sheet_builder import SheetBuilder
from reac.runtime.failure import Fail
from reac.runtime.reading.archive import Archive
from reac.runtime.reading.cell_address import LAST_COLUMN, LAST_ROW, cell_place, range_name, split_range, whole_number

# Extensions whose attributes have the names of standard ones.
ODS_KEPT_NAMESPACES = {
    "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0": "calcext-",
    "http://www.gnumeric.org/odf-extension/1.0": "gnm-",
}
ODS_STYLE_GROUPS = ("font-face-decls", "styles", "automatic-styles")


def ods_span(first: int, repeats: str | None, edge: int) -> int:
    """The last of some repeated rows or columns."""
    return min(first + (whole_number(repeats) or 1) - 1, edge)


class OdsBook:
    """Takes columns, rows and tables as they are parsed."""

    def __init__(self, package: Archive) -> None:
        self.package, self.budget, self.styles = package, SheetBudget(), OdsStyles()
        self.builders: list[SheetBuilder] = []
        self.details = OdsDetails(package, self.styles)
        self.insets = OdsInsets(package, self.budget, self.details)
        self.epoch = 1899
        self.begin_table()

    def parse(self, part: str, takers: dict[str, Any]) -> Element:
        if part not in self.package.sizes:
            return Element("")
        takers.update(dict.fromkeys(ODS_STYLE_GROUPS, self.styles.add))
        return stream_elements(map(self.budget.meter, self.package.chunks(part)), ODS_KEPT_NAMESPACES, takers)

    def begin_table(self) -> None:
        self.builder, self.row = SheetBuilder(self.budget), 1
        self.cells: dict[int, dict[str, Any]] = {}
        self.details.begin_table()
        # Runs of columns, as (first, last, the style of a cell that names none).
        self.columns: list[tuple[int, int, str]] = []

    def in_sheet(self, ancestors: list[Element]) -> bool:
        """Whether a row, column or table is a sheet's own, and not part of a drawing or of a link's cache."""
        within_body = [each.tag for each in ancestors[3:]]
        return len(ancestors) > 2 and all(tag.startswith("table") and "cell" not in tag for tag in within_body)

    def take_epoch(self, element: Element, ancestors: list[Element]) -> None:
        self.epoch = 1904 if element.get("date-value", "").startswith("1904") else 1899

    def take_validation(self, element: Element, ancestors: list[Element]) -> None:
        if element.get("condition"):
            self.details.validations[element.get("name", "")] = element

    def take_column(self, column: Element, ancestors: list[Element]) -> None:
        first = self.columns[-1][1] + 1 if self.columns else 1
        if self.in_sheet(ancestors) and first <= LAST_COLUMN:
            last = ods_span(first, column.get("number-columns-repeated"), LAST_COLUMN)
            self.columns.append((first, last, column.get("default-cell-style-name", "")))
            self.details.columns.add(column, first, last, ancestors, self.styles)
            if column.get("visibility", "visible") != "visible":
                self.builder.hidden_columns.append((first, last))

    def take_row(self, row: Element, ancestors: list[Element]) -> None:
        if not self.in_sheet(ancestors):
            return
        top, bottom = self.row, ods_span(self.row, row.get("number-rows-repeated"), LAST_ROW)
        if row.get("visibility", "visible") != "visible":
            self.builder.hidden_rows.append((top, bottom))
        if top <= bottom:
            self.details.rows.add(row, top, bottom, ancestors, self.styles)
            self.read_row(row, top, bottom)
        self.row = bottom + 1

    def read_row(self, row: Element, top: int, bottom: int) -> None:
        """A repeated cell that names no style is cut where the style of the columns changes."""
        left, run = 1, 0
        for cell in row:
            repeats = cell.get("number-columns-repeated")
            right = ods_span(left, repeats, LAST_COLUMN) if repeats or left > LAST_COLUMN else left
            own_style = cell.get("style-name") or row.get("default-cell-style-name") or ""
            while left <= right:
                while run < len(self.columns) and self.columns[run][1] < left:
                    run += 1
                last, style = right, own_style
                if not own_style and run < len(self.columns):
                    _, run_end, style = self.columns[run]
                    last = min(run_end, right)
                self.read_cell(cell, (top, left, bottom, last), style)
                left = last + 1

    def read_cell(self, cell: Element, box: tuple[int, int, int, int], style: str) -> None:
        top, left, bottom, right = box
        look, blank, kind = self.styles[style]
        is_filled = len(cell) or "value-type" in cell.attrib or "formula" in cell.attrib
        shown = self.content(cell, kind) if is_filled else {}
        self.note_ranges(cell, box, style, blank)
        if shown:
            self.budget.spend((bottom - top + 1) * (right - left + 1))
            shown.update(look)
            self.cells[cell_place(top, left)] = shown
            if top < bottom or left < right:
                self.cells.update(dict.fromkeys(places_in_box(box), shown))
        else:
            self.budget.step(1)
        if "number-columns-spanned" in cell.attrib or "number-rows-spanned" in cell.attrib:
            self.builder.merges.append(self.spanned(cell, "number-", top, left))
        if "number-matrix-rows-spanned" in cell.attrib and "formula" in shown:
            filled = range_name(self.spanned(cell, "number-matrix-", top, left))
            self.cells[cell_place(top, left)] = {**shown, "array": filled}
        for child in cell:
            if child.tag != "p" or len(child):
                self.insets.read_inset(self.builder, child, cell_place(top, left))

    def note_ranges(self, cell: Element, box: tuple[int, int, int, int], style: str, blank: dict[str, Any]) -> None:
        """Add the box to those that are painted, validated, ruled or unlocked. Each costs some of the budget."""
        if blank:
            self.budget.spend(0, 24)
            self.builder.painted.append((*box, blank))
        validation = cell.get("content-validation-name")
        if validation is not None and validation in self.details.validations:
            self.budget.spend(0, 24)
            self.builder.validated.append(box)
            self.details.validated.setdefault(validation, []).append(box)
        if style in self.styles.noted:
            self.budget.spend(0, 24)
            self.details.styled.setdefault(style, []).append(box)

    def spanned(self, cell: Element, prefix: str, top: int, left: int) -> tuple[int, int, int, int]:
        bottom = ods_span(top, cell.get(prefix + "rows-spanned"), LAST_ROW)
        return top, left, bottom, ods_span(left, cell.get(prefix + "columns-spanned"), LAST_COLUMN)

    def content(self, cell: Element, kind: str) -> dict[str, Any]:
        value_type, formula = cell.get("value-type"), cell.get("formula", "")
        value: Any = None
        is_text = False
        if cell.get("calcext-value-type") == "error" or "gnm-error-value" in cell.attrib:
            value = cell.get("gnm-error-value") or self.insets.text(cell)
        elif value_type in ("float", "percentage", "currency"):
            value = serial_value(cell_number(cell.get("value", "")), kind, self.epoch)
        elif value_type in ("date", "time"):
            serial = iso_serial(cell.get(value_type + "-value", ""))
            if value_type == "date":
                # It says its own year, where a time is counted from the workbook's epoch.
                value = serial_value(serial, kind or "date", 1899)
            else:
                value = serial_value(serial, kind or "duration", self.epoch)
        elif value_type == "boolean":
            value = cell.get("boolean-value", "").lower() in ("true", "1")
        elif value_type == "string" or cell.find("p") is not None:
            value = cell_text(cell.get("string-value") or self.insets.text(cell))
            is_text = looks_typed(value) and not (formula and value[0] == "#")
        self.budget.spend(0, len(formula))
        shown = cell_content(value, formula and spell_odf_formula(formula))
        return {**shown, "is_text": True} if is_text else shown

    def reach_edges(self) -> None:
        """Carry on what reaches the edge of an older, smaller grid to the edge of ours, and columns below the rows."""
        builder, width = self.builder, self.columns[-1][1] if self.columns else 0
        rows = {65536: LAST_ROW} if self.row == 65537 else {}
        columns = {width: LAST_COLUMN} if width in (256, 1024) else {}
        for first, last, style in self.columns:
            if self.styles[style][1] and self.row <= LAST_ROW and not rows:
                builder.painted.append((self.row, first, LAST_ROW, last, self.styles[style][1]))
        builder.painted = [
            (top, left, rows.get(foot, foot), columns.get(edge, edge), look)
            for top, left, foot, edge, look in builder.painted
        ]
        builder.hidden_rows = [(first, rows.get(last, last)) for first, last in builder.hidden_rows]
        builder.hidden_columns = [(first, columns.get(last, last)) for first, last in builder.hidden_columns]

    def take_table(self, table: Element, ancestors: list[Element]) -> None:
        if len(ancestors) != 3:
            return
        builder = self.builder
        builder.cells = addressed_cells(self.cells)
        self.reach_edges()
        for rule in table.iterfind("calcext-conditional-formats/*"):
            ranges = re.findall(ODS_RANGE, rule.get("calcext-target-range-address", ""))
            self.budget.spend(0, 96 * len(ranges))
            builder.conditional += [split_range(odf_reference(each).rpartition("!")[2]) for each in ranges]
        for shapes in table.findall("shapes"):
            self.insets.read_inset(self.builder, shapes, 0)
        builder.add_details(lambda: self.details.of_table(table))
        builder.name = table.get("name", "")
        builder.hidden = self.styles.properties("table", table.get("style-name", "")).get("display") == "false"
        # The cache of another file that formulas refer to is stored as a table too.
        if not (builder.name.startswith("'") and table.find("table-source") is not None):
            self.builders.append(builder)
        if len(self.builders) > SHEET_LIMIT:
            raise Fail("limit", "is over the limit of 10,000 sheets")
        self.begin_table()


def ods_sheet_settings(settings: Element) -> dict[str, dict[str, str]]:
    entries = settings.iterfind(".//config-item-map-named[@name='Tables']/*")
    return {entry.get("name", ""): {item.get("name", ""): item.text or "" for item in entry} for entry in entries}


def ods_frozen_panes(said: dict[str, str]) -> tuple[int, int]:
    rows, columns = (
        whole_number(said.get(way + "SplitPosition")) if said.get(way + "SplitMode") == "2" else 0
        for way in ("Vertical", "Horizontal")
    )
    return rows, columns


def ods_view(data: bytes) -> dict[str, Any]:
    book = OdsBook(open_package(data))
    masters = book.parse("styles.xml", {}).iterfind("master-styles/master-page")
    book.details.masters = {master.get("name", ""): master for master in masters}
    takers = {"null-date": book.take_epoch, "table-column": book.take_column, "table-row": book.take_row}
    takers.update({"content-validation": book.take_validation, "table": book.take_table})
    body = book.parse("content.xml", takers).find("body/spreadsheet")
    if body is None or not book.builders:
        raise Fail("unreadable", "is not an OpenDocument spreadsheet")
    check_package(book.package)
    settings, filters = ods_sheet_settings(book.parse("settings.xml", {})), {}
    for element in body.iterfind("database-ranges/*[@display-filter-buttons='true']"):
        sheet, box = ods_sheet_and_box(element.get("target-range-address", ""))
        if element.get("name", "").startswith("__Anonymous") or not element.get("name"):
            filters[sheet] = range_name(box)
    for builder in book.builders:
        builder.frozen, builder.filter = ods_frozen_panes(settings.get(builder.name, {})), filters.get(builder.name, "")
        builder.details.update(ods_window(settings.get(builder.name, {})))
    book.details.place_ranges(body, {builder.name: builder for builder in book.builders})
    views = [builder.view() for builder in book.builders]
    resolve_charts(views)
    return {"sheets": views, **book.details.of_workbook(body, book.epoch)}
