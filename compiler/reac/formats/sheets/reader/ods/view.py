"""The `sheets` view of an .ods file."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.charts import odf_chart
from reac.formats.office.reader.package import check_package, open_package, part_digest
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
from reac.formats.sheets.reader.ods.layout import ods_window
from reac.formats.sheets.reader.ods.references import ODS_RANGE, ods_chart_range, ods_sheet_and_box
from reac.formats.sheets.reader.ods.styles import OdsStyles
from reac.formats.sheets.reader.places import addressed_cells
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
        self.drafts: list[SheetBuilder] = []
        self.digests: dict[str, str] = {}
        self.details = OdsDetails(package, self.styles)
        self.epoch = 1899
        self.begin_table()

    def parse(self, part: str, takers: dict[str, Any]) -> Element:
        if part not in self.package.sizes:
            return Element("")
        takers.update(dict.fromkeys(ODS_STYLE_GROUPS, self.styles.add))
        return stream_elements(map(self.budget.meter, self.package.chunks(part)), ODS_KEPT_NAMESPACES, takers)

    def begin_table(self) -> None:
        self.draft, self.row = SheetBuilder(self.budget), 1
        self.cells: dict[int, dict[str, Any]] = {}
        self.details.begin_table()
        # Runs of columns, as (first, last, the style of a cell that names none).
        self.columns: list[tuple[int, int, str]] = []

    def in_sheet(self, ancestors: list[Element]) -> bool:
        """Whether a row, column or table is a sheet's own, and not part of a drawing or of a link's cache."""
        return len(ancestors) > 2 and all(
            each.tag.startswith("table") and "cell" not in each.tag for each in ancestors[3:]
        )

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
                self.draft.hidden_columns.append((first, last))

    def take_row(self, row: Element, ancestors: list[Element]) -> None:
        if not self.in_sheet(ancestors):
            return
        top, left, run = self.row, 1, 0
        bottom = ods_span(top, row.get("number-rows-repeated"), LAST_ROW)
        if top <= bottom:
            self.details.rows.add(row, top, bottom, ancestors, self.styles)
        if row.get("visibility", "visible") != "visible":
            self.draft.hidden_rows.append((top, bottom))
        for cell in row:
            repeats = cell.get("number-columns-repeated")
            right = ods_span(left, repeats, LAST_COLUMN) if repeats or left > LAST_COLUMN else left
            style = cell.get("style-name") or row.get("default-cell-style-name")
            while left <= right and top <= bottom:
                while run < len(self.columns) and self.columns[run][1] < left:
                    run += 1
                _, last, inherited = self.columns[run] if run < len(self.columns) and not style else (0, right, style)
                self.read_cell(cell, (top, left, bottom, min(last, right)), inherited or "")
                left = min(last, right) + 1
        self.row = bottom + 1

    def read_cell(self, cell: Element, box: tuple[int, int, int, int], style: str) -> None:
        top, left, bottom, right = box
        look, blank, kind = self.styles[style]
        shown = self.content(cell, kind) if len(cell) or "value-type" in cell.attrib or "formula" in cell.attrib else {}
        if blank:
            self.budget.spend(0, 24)
            self.draft.painted.append((*box, blank))
        if cell.get("content-validation-name") in self.details.validations:
            self.budget.spend(0, 24)
            self.draft.validated.append(box)
            self.details.validated.setdefault(cell.attrib["content-validation-name"], []).append(box)
        if style in self.styles.noted:
            self.budget.spend(0, 24)
            self.details.styled.setdefault(style, []).append(box)
        if shown:
            self.budget.spend((bottom - top + 1) * (right - left + 1))
            shown.update(look)
            for row in range(top << 15, bottom + 1 << 15, 1 << 15):
                for column in range(left, right + 1):
                    self.cells[row | column] = shown
        else:
            self.budget.step(1)
        if "number-columns-spanned" in cell.attrib or "number-rows-spanned" in cell.attrib:
            self.draft.merges.append(self.spanned(cell, "number-", top, left))
        if "number-matrix-rows-spanned" in cell.attrib and "formula" in shown:
            filled = range_name(self.spanned(cell, "number-matrix-", top, left))
            self.cells[cell_place(top, left)] = {**shown, "array": filled}
        for child in cell:
            if child.tag != "p" or len(child):
                self.read_inset(child, cell_place(top, left))

    def spanned(self, cell: Element, prefix: str, top: int, left: int) -> tuple[int, int, int, int]:
        bottom = ods_span(top, cell.get(prefix + "rows-spanned"), LAST_ROW)
        return top, left, bottom, ods_span(left, cell.get(prefix + "columns-spanned"), LAST_COLUMN)

    def content(self, cell: Element, kind: str) -> dict[str, Any]:
        value_type, formula = cell.get("value-type"), cell.get("formula", "")
        value: Any = None
        is_text = False
        if cell.get("calcext-value-type") == "error" or "gnm-error-value" in cell.attrib:
            value = cell.get("gnm-error-value") or self.text(cell)
        elif value_type in ("float", "percentage", "currency"):
            value = serial_value(cell_number(cell.get("value", "")), kind, self.epoch)
        elif value_type in ("date", "time"):
            serial = iso_serial(cell.get(value_type + "-value", ""))
            # A time is counted from the workbook's epoch; a date says its own year.
            usual, epoch = ("date", 1899) if value_type == "date" else ("duration", self.epoch)
            value = serial_value(serial, kind or usual, epoch)
        elif value_type == "boolean":
            value = cell.get("boolean-value", "").lower() in ("true", "1")
        elif value_type == "string" or cell.find("p") is not None:
            value = cell_text(cell.get("string-value") or self.text(cell))
            is_text = looks_typed(value) and not (formula and value[0] == "#")
        self.budget.spend(0, len(formula))
        shown = cell_content(value, formula and spell_odf_formula(formula))
        return {**shown, "is_text": True} if is_text else shown

    def text(self, owner: Element) -> str:
        return "\n".join([self.line(child) if len(child) else child.text or "" for child in owner if child.tag == "p"])

    def line(self, element: Element) -> str:
        pieces = [element.text or ""]
        for child in element:
            if child.tag == "s":
                spaces = whole_number(child.get("c"), 1)
                self.budget.spend(0, spaces)
                pieces.append(" " * spaces)
            elif child.tag not in ("annotation", "ruby-text"):
                pieces.append({"tab": "\t", "line-break": "\n"}.get(child.tag) or self.line(child))
            pieces.append(child.tail or "")
        return "".join(pieces)

    def read_inset(self, element: Element, place: int) -> None:
        """A comment, a link or a drawing."""
        if element.tag == "annotation":
            self.draft.comments[place] = self.text(element)
        elif element.tag == "p":
            for link in element.iter("a"):
                self.draft.links[place] = link.get("href", "")
        elif element.tag in ("shapes", "g", "a"):
            for child in element:
                self.read_inset(child, place)
        elif element.tag != "frame":
            self.draft.text_boxes.append(self.text(element))
        elif len(element):
            self.read_frame(element[0])

    def read_frame(self, content: Element) -> None:
        """The first thing in a frame; the others stand in for it."""
        target = content.get("href", "")
        target = target[2:] if target.startswith("./") else target
        if content.tag == "object":
            part = target.strip("/") + "/content.xml"
            for chunk in self.package.chunks(part) if part in self.package.sizes else ():
                self.budget.meter(chunk)
            chart = odf_chart(self.package, target, ods_chart_range)
            if chart:
                self.draft.charts.append(self.details.chart(chart, part))
        elif content.tag == "image" and target in self.package.sizes:
            self.digests[target] = self.digests.get(target) or part_digest(self.package, target)
            self.draft.pictures.append(self.digests[target])
        elif content.tag == "text-box":
            self.draft.text_boxes.append(self.text(content))

    def reach_edges(self) -> None:
        """Carry on what reaches the edge of an older, smaller grid to the edge of ours, and columns below the rows."""
        draft, width = self.draft, self.columns[-1][1] if self.columns else 0
        rows = {65536: LAST_ROW} if self.row == 65537 else {}
        columns = {width: LAST_COLUMN} if width in (256, 1024) else {}
        for first, last, style in self.columns:
            if self.styles[style][1] and self.row <= LAST_ROW and not rows:
                draft.painted.append((self.row, first, LAST_ROW, last, self.styles[style][1]))
        draft.painted = [
            (top, left, rows.get(foot, foot), columns.get(edge, edge), look)
            for top, left, foot, edge, look in draft.painted
        ]
        draft.hidden_rows = [(first, rows.get(last, last)) for first, last in draft.hidden_rows]
        draft.hidden_columns = [(first, columns.get(last, last)) for first, last in draft.hidden_columns]

    def take_table(self, table: Element, ancestors: list[Element]) -> None:
        if len(ancestors) != 3:
            return
        draft = self.draft
        draft.cells = addressed_cells(self.cells)
        self.reach_edges()
        for rule in table.iterfind("calcext-conditional-formats/*"):
            ranges = re.findall(ODS_RANGE, rule.get("calcext-target-range-address", ""))
            self.budget.spend(0, 96 * len(ranges))
            draft.conditional += [split_range(odf_reference(each).rpartition("!")[2]) for each in ranges]
        for shapes in table.findall("shapes"):
            self.read_inset(shapes, 0)
        draft.add_details(lambda: self.details.of_table(table))
        draft.name = table.get("name", "")
        draft.hidden = self.styles.properties("table", table.get("style-name", "")).get("display") == "false"
        # The cache of another file that formulas refer to is stored as a table too.
        if not (draft.name.startswith("'") and table.find("table-source") is not None):
            self.drafts.append(draft)
        if len(self.drafts) > SHEET_LIMIT:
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
    if body is None or not book.drafts:
        raise Fail("unreadable", "is not an OpenDocument spreadsheet")
    check_package(book.package)
    settings, filters = ods_sheet_settings(book.parse("settings.xml", {})), {}
    for element in body.iterfind("database-ranges/*[@display-filter-buttons='true']"):
        sheet, box = ods_sheet_and_box(element.get("target-range-address", ""))
        if element.get("name", "").startswith("__Anonymous") or not element.get("name"):
            filters[sheet] = range_name(box)
    for draft in book.drafts:
        draft.frozen, draft.filter = ods_frozen_panes(settings.get(draft.name, {})), filters.get(draft.name, "")
        draft.details.update(ods_window(settings.get(draft.name, {})))
    book.details.place_ranges(body, {draft.name: draft for draft in book.drafts})
    views = [draft.view() for draft in book.drafts]
    resolve_charts(views)
    return {"sheets": views, **book.details.of_workbook(body, book.epoch)}
