"""The `sheets` view of a .gnumeric file, gzipped or not."""

from __future__ import annotations

import binascii
import bisect
import hashlib
import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.charts import chart_view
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
from reac.formats.sheets.reader.formulas.spelling import spell_chart_range, spell_gnumeric_formula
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


def gnumeric_chart(graph: Element) -> dict[str, Any]:
    def data(owner: Element | None, dimension: str) -> str:
        text = "" if owner is None else owner.findtext(f"data/dimension[@id='{dimension}']", "")
        return spell_chart_range(spell_gnumeric_formula(text))

    plots = graph.findall(".//GogObject[@role='Plot']") or [Element("")]
    said = {each.get("name"): each.text for each in plots[0].findall("property")}
    sideways = said.get("horizontal") == "TRUE"
    labels = [f"*[@role='{axis}-Axis']/*[@role='Label']" for axis in ("YX" if sideways else "XY")]
    chart = chart_view(
        plots[0].get("type", "")[3:-4].lower().replace("barcol", "bar"),
        sideways,
        {"stacked": "stacked", "as_percentage": "percent"}.get(said.get("type") or "", ""),
        [data(graph.find(".//" + path), "0") for path in ["*[@role='Title']", *labels]],
        [[data(s, key) for key in ("-1", "0", "1")] for plot in plots for s in plot.findall("*[@role='Series']")],
    )
    legend = graph.find(".//*[@role='Legend']")
    if legend is not None:
        side = legend.findtext("property[@name='compass']", "right")
        chart["legend"] = side if side in ("left", "top", "bottom") else "right"
    return chart


def gnumeric_picture_digest(text: str) -> str:
    try:
        return hashlib.sha256(binascii.a2b_base64(re.sub("[^A-Za-z0-9+/]", "", text) + "==")).hexdigest()
    except ValueError:
        raise Fail("unreadable", "holds a mangled picture") from None


class GnumericBook:
    """Takes style regions, cells and sheets as they are parsed."""

    def __init__(self) -> None:
        self.budget, self.details_budget = SheetBudget(), SheetBudget()
        self.drafts: list[SheetBuilder] = []
        # The rows and columns of each sheet's grid.
        self.grids: list[tuple[int, int]] = []
        self.expressions: dict[str, tuple[str, int, int]] = {}
        self.epoch = 1900
        self.begin_sheet()

    def begin_sheet(self) -> None:
        self.draft = SheetBuilder(self.budget)
        self.cells: dict[int, dict[str, Any]] = {}
        self.details = GnumericDetails(self.details_budget)
        self.regions: list[tuple[int, int, int, int, dict[str, Any], str]] = []

    def grid(self) -> tuple[int, int]:
        return self.grids[len(self.drafts)] if len(self.drafts) < len(self.grids) else (65536, 256)

    def last(self, number: int, axis: int) -> int:
        """A last row (axis 0) or column, moved to the edge of our grid if it is at that of the sheet's."""
        edge = (LAST_ROW, LAST_COLUMN)[axis]
        return edge if number >= min(self.grid()[axis], edge) else number

    def take_grid(self, name: Element, ancestors: list[Element]) -> None:
        self.grids.append((whole_number(name.get("Rows"), 65536), whole_number(name.get("Cols"), 256)))

    def take_epoch(self, element: Element, ancestors: list[Element]) -> None:
        if "1904" in element.get("DateConvention", element.text or ""):
            self.epoch = 1904

    def take_region(self, region: Element, ancestors: list[Element]) -> None:
        top, left, bottom, right = (
            whole_number(region.get(k)) + 1 for k in ("startRow", "startCol", "endRow", "endCol")
        )
        box = top, left, self.last(bottom, 0), self.last(right, 1)
        for style in region.findall("Style")[:1] if top <= box[2] and left <= box[3] else ():
            look = cell_look(**gnumeric_look(style))
            self.details.add_region(box, style)
            links = [e.get("target", "") for e in style.findall("HyperLink") if e.get("type") != "GnmHLinkCurWB"]
            if look or links:
                self.budget.spend(0, 96)
                self.regions.append((*box, look, "".join(links)))
            if any(
                each.get("Type", "0") not in ("0", "GNM_VALIDATION_TYPE_ANY") for each in style.findall("Validation")
            ):
                self.draft.validated.append(box)
            if style.find("Condition") is not None:
                self.draft.conditional.append(box)
            if blank_look(look):
                self.draft.painted.append((*box, blank_look(look)))

    def take_line(self, line: Element, ancestors: list[Element]) -> None:
        first, axis = whole_number(line.get("No")) + 1, int(line.tag == "ColInfo")
        last = self.last(first + whole_number(line.get("Count"), 1) - 1, axis)
        self.details.add_line(line, first, last)
        if line.get("Hidden", "0") != "0":
            (self.draft.hidden_columns if axis else self.draft.hidden_rows).append((first, last))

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
        if text is None or kind == "10":
            value = None
        elif kind in ("30", "40") or (kind is None and not isinstance(cell_number(text), str)):
            value = cell_number(text)
        else:
            value = text.upper() == "TRUE" if kind == "20" else cell_text(text)
        shown = cell_content(value, formula)
        if kind == "60" and isinstance(value, str) and looks_typed(value):
            shown["is_text"] = True
        if "formula" in shown and "Rows" in cell.attrib:
            rows, columns = (max(whole_number(cell.get(key)), 1) - 1 for key in ("Rows", "Cols"))
            shown["array"] = range_name((row, column, min(row + rows, LAST_ROW), min(column + columns, LAST_COLUMN)))
        if shown:
            self.budget.spend(1)
            self.cells[cell_place(row, column)] = shown
            # A value typed as a date or a percentage keeps that format of its own, unless the style gives one.
            code = cell.get("ValueFormat", "")[:1000]
            if code and not formula and kind in ("30", "40"):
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
                        self.draft.links[cell_place(row, column)] = link
        kinds = {code: date_kind(code) for code in {cell.get("number_format", "") for cell in self.cells.values()}}
        for cell in self.cells.values():
            if "number_format" in cell and "value" in cell:
                cell["value"] = serial_value(cell["value"], kinds[cell["number_format"]], self.epoch)

    def read_object(self, element: Element) -> None:
        top, left, _, _ = split_range(element.get("ObjectBound", ""))
        if element.tag == "CellComment" and top:
            self.draft.comments[cell_place(top, left)] = element.get("Text", "")
        elif element.tag == "SheetObjectGraph":
            self.draft.charts.append(gnumeric_chart(element))
        elif element.tag == "SheetObjectImage":
            # A name stands for a picture that is stored after the sheets.
            for content in element.findall("Content"):
                self.draft.pictures.append(content.get("name") or gnumeric_picture_digest(content.text or ""))
        elif element.tag == "SheetObjectFilled":
            self.draft.text_boxes.append(element.get("Label", ""))

    def take_sheet(self, sheet: Element, ancestors: list[Element]) -> None:
        draft = self.draft
        self.apply_regions()
        draft.cells = addressed_cells(self.cells)
        draft.name, draft.hidden = sheet.findtext("Name", ""), "HIDDEN" in sheet.get("Visibility", "")
        draft.merges = [split_range(merge.text or "") for merge in sheet.iterfind("MergedRegions/Merge")]
        for element in sheet.iterfind("Objects/*"):
            self.read_object(element)
        for panes in sheet.iterfind("SheetLayout/FreezePanes"):
            first, free = (split_range(panes.get(key, "")) for key in ("FrozenTopLeft", "UnfrozenTopLeft"))
            draft.frozen = free[0] - first[0], free[1] - first[1]
        for element in sheet.findall("Filters/Filter")[:1]:
            draft.filter = range_name(split_range(element.get("Area", "")))
        draft.add_details(lambda: self.details.of_sheet(sheet))
        self.drafts.append(draft)
        if len(self.drafts) > SHEET_LIMIT:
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
    if root.tag != "Workbook" or not book.drafts:
        raise Fail("unreadable", "is not a Gnumeric workbook")
    digests = {image.get("name"): gnumeric_picture_digest(image.text or "") for image in root.iterfind("GODoc/GOImage")}
    for draft in book.drafts:
        draft.pictures = [digests.get(name, name) for name in draft.pictures]
    views = [draft.view() for draft in book.drafts]
    resolve_charts(views)
    return {"sheets": views, **stated_members(names=gnumeric_names(root), epoch=book.epoch == 1904 and 1904)}
