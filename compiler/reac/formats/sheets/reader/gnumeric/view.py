"""The `sheets` view of a .gnumeric file, gzipped or not."""

from __future__ import annotations

import binascii
import bisect
import hashlib
import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.cell_values import (
    DAMAGED_CELL,
    SHEET_LIMIT,
    SheetBudget,
    blank_look,
    cell_content,
    cell_number,
    cell_text,
    date_kind,
    looks_typed,
    serial_value,
)
from reac.formats.sheets.reader.chart_data import resolve_charts
from reac.formats.sheets.reader.element_stream import stream_elements
from reac.formats.sheets.reader.formulas.spelling import spell_gnumeric_formula
from reac.formats.sheets.reader.gnumeric.charts import gnumeric_chart
from reac.formats.sheets.reader.gnumeric.details import GnumericDetails, gnumeric_names
from reac.formats.sheets.reader.gnumeric.styles import gnumeric_look
from reac.formats.sheets.reader.places import addressed_cells
from reac.formats.sheets.reader.sheet_builder import SheetBuilder, cell_look
from reac.runtime.failure import Fail
from reac.runtime.reading.archive import gunzip_chunks
from reac.runtime.reading.cell_address import (
    LAST_COLUMN,
    LAST_ROW,
    cell_place,
    column_letters,
    range_name,
    split_range,
    whole_number,
)

# A cell's `ValueType`.
GNUMERIC_EMPTY = "10"
GNUMERIC_BOOLEAN = "20"
GNUMERIC_NUMBERS = ("30", "40")
GNUMERIC_TEXT = "60"


def gnumeric_picture_digest(text: str) -> str:
    try:
        return hashlib.sha256(binascii.a2b_base64(re.sub("[^A-Za-z0-9+/]", "", text) + "==")).hexdigest()
    except ValueError:
        raise Fail("unreadable", "holds a mangled picture") from None


class GnumericBook:
    """Takes style regions, cells and sheets as they are parsed."""

    def __init__(self) -> None:
        self.budget, self.details_budget = SheetBudget(), SheetBudget()
        self.builders: list[SheetBuilder] = []
        # The rows and columns of each sheet's grid.
        self.grids: list[tuple[int, int]] = []
        self.expressions: dict[str, tuple[str, int, int]] = {}
        self.epoch = 1900
        self.begin_sheet()

    def begin_sheet(self) -> None:
        self.builder = SheetBuilder(self.budget)
        self.cells: dict[int, dict[str, Any]] = {}
        self.details = GnumericDetails(self.details_budget)
        self.regions: list[tuple[int, int, int, int, dict[str, Any], str]] = []

    def grid(self) -> tuple[int, int]:
        return self.grids[len(self.builders)] if len(self.builders) < len(self.grids) else (65536, 256)

    def last_row(self, row: int) -> int:
        """What ends at the edge of the sheet's own grid ends at the edge of ours."""
        rows, _ = self.grid()
        return LAST_ROW if row >= min(rows, LAST_ROW) else row

    def last_column(self, column: int) -> int:
        _, columns = self.grid()
        return LAST_COLUMN if column >= min(columns, LAST_COLUMN) else column

    def take_grid(self, name: Element, ancestors: list[Element]) -> None:
        self.grids.append((whole_number(name.get("Rows"), 65536), whole_number(name.get("Cols"), 256)))

    def take_epoch(self, element: Element, ancestors: list[Element]) -> None:
        if "1904" in element.get("DateConvention", element.text or ""):
            self.epoch = 1904

    def take_region(self, region: Element, ancestors: list[Element]) -> None:
        corners = [whole_number(region.get(key)) + 1 for key in ("startRow", "startCol", "endRow", "endCol")]
        top, left, bottom, right = corners
        bottom, right = self.last_row(bottom), self.last_column(right)
        box, style = (top, left, bottom, right), region.find("Style")
        if style is None or top > bottom or left > right:
            return
        look = cell_look(**gnumeric_look(style))
        self.details.add_region(box, style)
        links = [link.get("target", "") for link in style.findall("HyperLink") if link.get("type") != "GnmHLinkCurWB"]
        if look or links:
            self.budget.spend(0, 96)
            self.regions.append((*box, look, "".join(links)))
        validations = {each.get("Type", "0") for each in style.findall("Validation")}
        if validations - {"0", "GNM_VALIDATION_TYPE_ANY"}:
            self.builder.validated.append(box)
        if style.find("Condition") is not None:
            self.builder.conditional.append(box)
        if blank_look(look):
            self.builder.painted.append((*box, blank_look(look)))

    def take_line(self, line: Element, ancestors: list[Element]) -> None:
        first, is_column = whole_number(line.get("No")) + 1, line.tag == "ColInfo"
        last = first + whole_number(line.get("Count"), 1) - 1
        last = self.last_column(last) if is_column else self.last_row(last)
        self.details.add_line(line, first, last)
        if line.get("Hidden", "0") != "0":
            hidden = self.builder.hidden_columns if is_column else self.builder.hidden_rows
            hidden.append((first, last))

    def formula(self, cell: Element, text: str, row: int, column: int) -> str:
        key, rows, columns = cell.get("ExprID"), 0, 0
        if key and text:
            self.expressions[key] = text, row, column
        elif key:
            text, top, left = self.expressions.get(key, (DAMAGED_CELL, row, column))
            rows, columns = row - top, column - left
        self.budget.spend(0, len(text))
        formula = spell_gnumeric_formula(text, rows, columns)
        if ":" in formula and self.grid() != (LAST_ROW, LAST_COLUMN):
            # Whole columns and rows are written out to the edges of the sheet's own grid.
            foot, edge = self.grid()[0], column_letters(self.grid()[1])
            whole = rf'("[^"]*")|\b([A-Z]+)\$1:(\$?[A-Z]+)\${foot}\b|\$A(\$?[0-9]+):\${edge}(\$?[0-9]+)'
            formula = re.sub(whole, lambda match: ":".join(filter(None, match.groups())), formula)
        return formula

    def take_cell(self, cell: Element, ancestors: list[Element]) -> None:
        row, column = whole_number(cell.get("Row")) + 1, whole_number(cell.get("Col")) + 1
        if row > LAST_ROW or column > LAST_COLUMN:
            raise Fail("limit", "is over the limit of 1,048,576 rows or 16,384 columns")
        kind, formula = cell.get("ValueType"), ""
        text: Any = cell.findtext("Content", "") if len(cell) else cell.text or ""
        if "ExprID" in cell.attrib or (text[:1] == "=" and (kind is None or "Value" in cell.attrib)):
            formula, text = self.formula(cell, text, row, column), cell.get("Value")
        if text is None or kind == GNUMERIC_EMPTY:
            value = None
        elif kind in GNUMERIC_NUMBERS or (kind is None and not isinstance(cell_number(text), str)):
            value = cell_number(text)
        else:
            value = text.upper() == "TRUE" if kind == GNUMERIC_BOOLEAN else cell_text(text)
        shown = cell_content(value, formula)
        if kind == GNUMERIC_TEXT and isinstance(value, str) and looks_typed(value):
            shown["is_text"] = True
        if "formula" in shown and "Rows" in cell.attrib:
            rows, columns = (max(whole_number(cell.get(key)), 1) - 1 for key in ("Rows", "Cols"))
            shown["array"] = range_name((row, column, min(row + rows, LAST_ROW), min(column + columns, LAST_COLUMN)))
        if shown:
            self.budget.spend(1)
            self.cells[cell_place(row, column)] = shown
            # A value typed as a date or a percentage keeps that format of its own, unless the style gives one.
            code = cell.get("ValueFormat", "")[:1000]
            if code and not formula and kind in GNUMERIC_NUMBERS:
                shown.update(cell_look(number_format=code))

    def apply_regions(self) -> None:
        rows: dict[int, list[int]] = {}
        for place in sorted(self.cells):
            rows.setdefault(place & 32767, []).append(place >> 15)
        columns = sorted(rows)
        for top, left, bottom, right, look, link in self.regions:
            for column in columns[bisect.bisect_left(columns, left) : bisect.bisect_right(columns, right)]:
                inside = rows[column][bisect.bisect_left(rows[column], top) : bisect.bisect_right(rows[column], bottom)]
                self.budget.step(1 + len(inside))
                for row in inside:
                    self.cells[cell_place(row, column)].update(look)
                    if link:
                        self.builder.links[cell_place(row, column)] = link
        kinds = {code: date_kind(code) for code in {cell.get("number_format", "") for cell in self.cells.values()}}
        for cell in self.cells.values():
            if "number_format" in cell and "value" in cell:
                cell["value"] = serial_value(cell["value"], kinds[cell["number_format"]], self.epoch)

    def read_object(self, element: Element) -> None:
        top, left, _, _ = split_range(element.get("ObjectBound", ""))
        if element.tag == "CellComment" and top:
            self.builder.comments[cell_place(top, left)] = element.get("Text", "")
        elif element.tag == "SheetObjectGraph":
            self.builder.charts.append(gnumeric_chart(element))
        elif element.tag == "SheetObjectImage":
            # A name stands for a picture that is stored after the sheets.
            for content in element.findall("Content"):
                self.builder.pictures.append(content.get("name") or gnumeric_picture_digest(content.text or ""))
        elif element.tag == "SheetObjectFilled":
            self.builder.text_boxes.append(element.get("Label", ""))

    def take_sheet(self, sheet: Element, ancestors: list[Element]) -> None:
        builder = self.builder
        self.apply_regions()
        builder.cells = addressed_cells(self.cells)
        builder.name, builder.hidden = sheet.findtext("Name", ""), "HIDDEN" in sheet.get("Visibility", "")
        builder.merges = [split_range(merge.text or "") for merge in sheet.iterfind("MergedRegions/Merge")]
        for element in sheet.iterfind("Objects/*"):
            self.read_object(element)
        for panes in sheet.iterfind("SheetLayout/FreezePanes"):
            top, left, _, _ = split_range(panes.get("FrozenTopLeft", ""))
            free_row, free_column, _, _ = split_range(panes.get("UnfrozenTopLeft", ""))
            builder.frozen = free_row - top, free_column - left
        for element in sheet.findall("Filters/Filter")[:1]:
            builder.filter = range_name(split_range(element.get("Area", "")))
        builder.add_details(lambda: self.details.of_sheet(sheet))
        self.builders.append(builder)
        if len(self.builders) > SHEET_LIMIT:
            raise Fail("limit", "is over the limit of 10,000 sheets")
        self.begin_sheet()


def gnumeric_view(data: bytes) -> dict[str, Any]:
    if data[:2] == b"PK":
        raise Fail("unreadable", "is not a Gnumeric workbook")
    book = GnumericBook()
    takers = {
        "SheetName": book.take_grid,
        "Calculation": book.take_epoch,
        "DateConvention": book.take_epoch,
        "StyleRegion": book.take_region,
        "RowInfo": book.take_line,
        "ColInfo": book.take_line,
        "Cell": book.take_cell,
        "Sheet": book.take_sheet,
    }
    root = stream_elements(map(book.budget.meter, gunzip_chunks(data)), {}, takers)
    if root.tag != "Workbook" or not book.builders:
        raise Fail("unreadable", "is not a Gnumeric workbook")
    digests = {image.get("name"): gnumeric_picture_digest(image.text or "") for image in root.iterfind("GODoc/GOImage")}
    for builder in book.builders:
        builder.pictures = [digests.get(name, name) for name in builder.pictures]
    views = [builder.view() for builder in book.builders]
    resolve_charts(views)
    return {"sheets": views, **stated_members(names=gnumeric_names(root), epoch=1904 if book.epoch == 1904 else None)}
