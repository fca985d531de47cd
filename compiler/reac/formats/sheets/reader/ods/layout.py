"""How an .ods sheet is laid out on the screen and on paper."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import NO_ELEMENT, child_at, length_points
from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.cell_values import SheetBudget
from reac.formats.sheets.reader.layout import (
    PAPER_SIZES,
    column_widths_view,
    outline_groups_view,
    page_margins_view,
    page_text_view,
    row_heights_view,
)
from reac.formats.sheets.reader.ods.references import ods_boxes
from reac.formats.sheets.reader.ods.styles import OdsStyles
from reac.formats.sheets.reader.sheet_builder import BORDER_SIDES, joined_spans
from reac.runtime.reading.cell_address import LAST_ROW, column_letters, range_name, whole_number

# The width of a digit in LibreOffice's usual font, in points.
ODS_CHARACTER_WIDTH = 5.55
ODS_PAGE_FIELDS = {
    "page-number": "&P",
    "page-count": "&N",
    "date": "&D",
    "time": "&T",
    "sheet-name": "&A",
    "title": "&F",
    "file-name": "&F",
    "s": " ",
}


class OdsLines:
    """The sizes, page breaks, print titles and outline groups of a sheet's rows, or of its columns."""

    def __init__(self) -> None:
        self.sizes: list[tuple[int, int, float]] = []
        self.breaks: list[int] = []
        self.titles: list[tuple[int, int]] = []
        self.grouped: list[tuple[int, int]] = []

    def add(self, line: Element, first: int, last: int, ancestors: list[Element], styles: OdsStyles) -> None:
        size, starts_page = styles.of_line(line.tag, line.get("style-name", ""))
        if size and line.get("visibility", "visible") == "visible":
            self.sizes.append((first, last, size))
        if starts_page:
            self.breaks.append(first)
        for ancestor in ancestors[4:]:
            if ancestor.tag.startswith("table-header"):
                self.titles.append((first, last))
            elif ancestor.tag.endswith("-group"):
                self.grouped.append((first, last))


def ods_sizes(rows: OdsLines, columns: OdsLines, budget: SheetBudget) -> dict[str, Any]:
    widths = [(first, last, points / ODS_CHARACTER_WIDTH) for first, last, points in columns.sizes]
    return {
        **column_widths_view(widths, 11.53, budget),
        **row_heights_view(rows.sizes, 12.8, budget),
        **outline_groups_view(rows.grouped, columns.grouped),
    }


def ods_page_words(element: Element) -> str:
    if element.tag in ODS_PAGE_FIELDS:
        return ODS_PAGE_FIELDS[element.tag]
    pieces = [(element.text or "").replace("&", "&&")]
    for child in element:
        pieces += [ods_page_words(child), (child.tail or "").replace("&", "&&")]
    if element.tag == "p":
        pieces.append(" ")
    return "".join(pieces)


def ods_page_text(margin: Element) -> dict[str, str]:
    if margin.get("display") == "false":
        return {}
    sections = {side: ods_page_words(child_at(margin, "region-" + side)) for side in ("left", "center", "right")}
    sections["center"] += "".join(map(ods_page_words, margin.findall("p")))
    return page_text_view(sections)


def ods_paper(page: dict[str, str]) -> str:
    short, long = sorted(length_points(page.get(key)) / 72 * 25.4 for key in ("page-width", "page-height"))
    for name, width, height in PAPER_SIZES.values():
        if abs(short - width) < 2 and abs(long - height) < 2:
            return name
    return f"{short:.0f} x {long:.0f} mm" if short else ""


def ods_print_setup(table: Element, master: Element, styles: OdsStyles, rows: OdsLines, columns: OdsLines) -> Any:
    layout = styles.formats.get(master.get("page-layout-name", ""), NO_ELEMENT)
    page = child_at(layout, "page-layout-properties").attrib
    margins = {side: length_points(page["margin-" + side]) / 72 for side in BORDER_SIDES if "margin-" + side in page}
    # Gnumeric, which signs with an attribute of its own, gives an inch all round to a page that had no margins set.
    if "gnm-style-print" in page and set(margins.values()) == {1}:
        margins = {}
    scale, printed = whole_number(page.get("scale-to", "").rstrip("%")), page.get("print", "").split()
    pages = page.get("scale-to-pages")
    return stated_members(
        area=" ".join(map(range_name, ods_boxes(table.get("print-ranges", "")))),
        title_rows=" ".join(f"{first}:{last}" for first, last in joined_spans(rows.titles)),
        title_columns=" ".join(range_name((1, first, LAST_ROW, last)) for first, last in joined_spans(columns.titles)),
        orientation="landscape" if page.get("print-orientation") == "landscape" else None,
        paper=ods_paper(page),
        pages_wide=whole_number(page.get("scale-to-X", pages)) or None,
        pages_tall=whole_number(page.get("scale-to-Y", pages)) or None,
        scale=None if scale in (0, 100) else scale,
        margins=page_margins_view(margins),
        centered_across=page.get("table-centering") in ("horizontal", "both"),
        centered_down=page.get("table-centering") in ("vertical", "both"),
        gridlines="grid" in printed,
        headings="headers" in printed,
        header=ods_page_text(child_at(master, "header")),
        footer=ods_page_text(child_at(master, "footer")),
        row_breaks=rows.breaks,
        column_breaks=[column_letters(column) for column in columns.breaks],
    )


def ods_window(settings: dict[str, str]) -> dict[str, Any]:
    zoom = whole_number(settings.get("ZoomValue"))
    return stated_members(zoom=None if zoom in (0, 100) else zoom, no_gridlines=settings.get("ShowGrid") == "false")
