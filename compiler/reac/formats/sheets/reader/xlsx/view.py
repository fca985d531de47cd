"""The `sheets` view of an .xlsx or .xlsm file."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.sheets.reader.cell_values import CELL_LIMIT, SheetBudget, blank_look
from reac.formats.sheets.reader.chart_data import resolve_charts
from reac.formats.sheets.reader.sheet_builder import SheetBuilder, covered_ranges
from reac.formats.sheets.reader.xlsx.book import XlsxBook, xlsx_text
from reac.formats.sheets.reader.xlsx.cells import XlsxCells
from reac.formats.sheets.reader.xlsx.layout import xlsx_sizes
from reac.formats.sheets.reader.xlsx.outline import XLSX_UNGATHERED_TAGS, xlsx_flag, xlsx_number
from reac.formats.sheets.reader.xlsx.parts import XlsxParts
from reac.formats.sheets.reader.xlsx.strings import xlsx_strings
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import (
    LAST_COLUMN,
    LAST_ROW,
    cell_place,
    range_name,
    split_range,
    whole_number,
)

XLSX_LAYOUT_TAGS = ("col", "mergeCell", "pane", "autoFilter", "hyperlink", "sheetFormatPr")


class XlsxSheet(XlsxCells):
    """Gathers a sheet: its cells, and what lies between and round them."""

    def __init__(self, parts: XlsxParts, strings: list[str], budget: SheetBudget, entry: Element, part: str) -> None:
        super().__init__(parts.book, strings, parts.looks, budget)
        self.parts, self.entry, self.part = parts, entry, part
        self.builder = SheetBuilder(parts.budget)
        self.builder.name = xlsx_text(entry.get("name", ""))
        self.builder.hidden = entry.get("state", "visible") != "visible"
        self.builder.damaged = parts.damaged
        # In a sheet that hides each row it does not list, the first row after those listed so far.
        self.unlisted_from = 0
        # The rows that have a height of their own or are grouped, as `xlsx_sizes` takes them.
        self.sized_rows: list[tuple[int, float, bool]] = []
        self.unlocked: list[tuple[int, int, int, int]] = []
        self.blank_looks: dict[str, dict[str, Any]] = {}
        self.read(part)
        self.is_whole, self.outline = parts.outline.room >= 0, parts.outline.finish_sheet()
        if self.unlisted_from:
            self.builder.hidden_rows.append((self.unlisted_from, LAST_ROW))

    def paint(self, top: int, left: int, bottom: int, right: int, style: str) -> None:
        if style in self.parts.looks.unlocked and len(self.unlocked) < CELL_LIMIT:
            self.unlocked.append((top, left, bottom, right))
        if style not in self.blank_looks:
            self.blank_looks[style] = blank_look(self.parts.looks[style])
        look, painted = self.blank_looks[style], self.builder.painted
        if not look:
            return
        if painted:
            last_top, last_left, last_bottom, last_right, last_look = painted[-1]
            if (last_top, last_bottom, last_right + 1, last_look) == (top, bottom, left, look):
                painted[-1] = top, last_left, bottom, right, look
                return
        if self.has_room():
            painted.append((top, left, bottom, right, look))

    def has_room(self) -> bool:
        try:
            self.parts.budget.spend(0, 48)
        except Fail:
            self.builder.damaged = "is over the limit of 1,000,000 formatted ranges"
            return False
        return True

    def note(self, name: str, attributes: dict[str, str], place: int) -> Any:
        row, column = place >> 15, place & 32767
        if name == "c":
            self.paint(row, column, row, column, attributes.get("s", "0"))
        elif name == "row":
            self.note_row(row, attributes)
        elif name in XLSX_LAYOUT_TAGS and self.has_room():
            self.note_layout(name, attributes)
        return None if name in XLSX_UNGATHERED_TAGS else self.parts.outline.open(name, attributes)

    def close(self, name: str) -> None:
        self.parts.outline.close(name)

    def is_usual_row(self, attributes: dict[str, str]) -> bool:
        is_flagged = any(xlsx_flag(attributes, name) for name in ("hidden", "customFormat", "customHeight"))
        return not is_flagged and not self.unlisted_from and attributes.get("outlineLevel", "0") == "0"

    def note_row(self, row: int, attributes: dict[str, str]) -> None:
        is_hidden = xlsx_flag(attributes, "hidden")
        if is_hidden and self.has_room():
            self.builder.hidden_rows.append((row, row))
        if self.unlisted_from and self.has_room():
            self.builder.hidden_rows.append((self.unlisted_from, row - 1))
            self.unlisted_from = row + 1
        if "s" in attributes and xlsx_flag(attributes, "customFormat"):
            self.paint(row, 1, row, LAST_COLUMN, attributes["s"])
        height = xlsx_number(attributes, "ht") if xlsx_flag(attributes, "customHeight") else 0
        is_grouped = attributes.get("outlineLevel", "0") != "0"
        if (height or is_grouped) and len(self.sized_rows) < LAST_ROW:
            self.sized_rows.append((row, 0 if is_hidden else height, is_grouped))

    def place_rules(self) -> None:
        if not self.is_whole:
            raise Fail("limit", "is over the limit of 200,000 elements, or 20 levels, of rules and settings")
        for tag, boxes in (
            ("dataValidation", self.builder.validated),
            ("conditionalFormatting", self.builder.conditional),
        ):
            for element in self.outline.iter(tag):
                ranges = element.get("sqref") or element.findtext("sqref", "")
                self.parts.budget.spend(0, 12 * len(ranges))
                if tag == "conditionalFormatting" or element.get("type", "none") != "none":
                    boxes += map(split_range, ranges.split())

    def details(self) -> dict[str, Any]:
        budget = self.parts.details.budget
        details = self.parts.details.of_sheet(self.entry, self.part, self.outline)
        if "protected" in details:
            filled = [divmod(place, 1 << 15) for place in self.unlocked_places]
            details["unlocked"] = covered_ranges(self.unlocked + [(*at, *at) for at in filled], budget)
        return {**details, **xlsx_sizes(self.outline, self.sized_rows, budget)}

    def note_layout(self, name: str, attributes: dict[str, str]) -> None:
        builder, box = self.builder, split_range(attributes.get("ref", ""))
        first, last = whole_number(attributes.get("min")), whole_number(attributes.get("max"))
        if name == "col" and 0 < first <= min(last, LAST_COLUMN):
            # Older programs have grids of 256 or 1,024 columns.
            last = LAST_COLUMN if last in (256, 257, 1024, 1025) else min(last, LAST_COLUMN)
            self.paint(1, first, LAST_ROW, last, attributes.get("style", "0"))
            if xlsx_flag(attributes, "hidden"):
                builder.hidden_columns.append((first, last))
        elif name == "pane" and attributes.get("state", "").startswith("frozen") and builder.frozen == (0, 0):
            rows, columns = (whole_number(attributes.get(key, "").partition(".")[0]) for key in ("ySplit", "xSplit"))
            builder.frozen = rows, columns
        elif name == "sheetFormatPr":
            self.unlisted_from = int(xlsx_flag(attributes, "zeroHeight"))
            self.usual_rows.clear()
        elif name == "mergeCell":
            builder.merges.append(box)
        elif name == "autoFilter" and box[0]:
            builder.filter = builder.filter or range_name(box)
        elif name == "hyperlink":
            relation = next((value for key, value in attributes.items() if key.endswith(":id")), "")
            builder.links[cell_place(*box[:2])] = relation

    def view(self) -> dict[str, Any]:
        builder = self.builder
        builder.add_details(self.details)
        builder.cells = self.finished_cells()
        try:
            self.parts.read_related(builder, self.part)
            self.place_rules()
            return builder.view()
        except Fail as failure:
            builder.damaged, builder.links, builder.budget = failure.description, {}, SheetBudget()
            builder.painted, builder.validated, builder.conditional = [], [], []
            return builder.view()


def xlsx_view(data: bytes) -> dict[str, Any]:
    book, budget = XlsxBook(data), SheetBudget()
    parts = XlsxParts(book)
    strings = xlsx_strings(book, budget)
    sheets = [XlsxSheet(parts, strings, budget, entry, part) for entry, part in book.sheets]
    views = [sheet.view() for sheet in sheets]
    resolve_charts(views)
    return {"sheets": views, **parts.details.of_workbook()}
