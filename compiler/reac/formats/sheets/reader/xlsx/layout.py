"""How an .xlsx sheet is laid out on the screen and on paper."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import child_at
from reac.formats.office.reader.package import stated_members
from reac.formats.sheets.reader.cell_values import SheetBudget
from reac.formats.sheets.reader.layout import (
    PAPER_SIZES,
    column_widths_view,
    outline_groups_view,
    page_margins_view,
    page_text_view,
    ranges_without_sheets,
    row_heights_view,
)
from reac.formats.sheets.reader.sheet_builder import BORDER_SIDES
from reac.formats.sheets.reader.xlsx.book import xlsx_text
from reac.formats.sheets.reader.xlsx.outline import xlsx_flag, xlsx_number
from reac.runtime.reading.cell_address import LAST_COLUMN, column_letters, whole_number

# In a header or footer: a font, a size, a colour, another code, or text.
XLSX_PAGE_TOKEN = r'(?s)&"[^"]*"?|&[0-9]+|&K.{6}|&.|[^&]+'
XLSX_PAGE_SECTIONS = {"&L": "left", "&C": "center", "&R": "right"}
XLSX_PAGE_FIELDS = ("&P", "&N", "&D", "&T", "&A", "&F", "&Z", "&G", "&&")
# What Gnumeric leaves of a font and a size as it saves.
XLSX_BROKEN_FONT = r'^[^",]{1,40},[A-Z][A-Za-z ]{2,20}"[0-9]?'


def xlsx_page_text(code: str) -> dict[str, str]:
    sections: dict[str, list[str]] = {side: [] for side in XLSX_PAGE_SECTIONS.values()}
    side = "center"
    for token in re.findall(XLSX_PAGE_TOKEN, xlsx_text(code[:10_000])):
        side = XLSX_PAGE_SECTIONS.get(token, side)
        if token[0] != "&" or token in XLSX_PAGE_FIELDS:
            sections[side].append(re.sub(XLSX_BROKEN_FONT, "", token))
    return page_text_view({side: "".join(tokens) for side, tokens in sections.items()})


def xlsx_page_breaks(sheet: Element, tag: str) -> list[int]:
    """The first row or column of each page that somebody began."""
    manual = [each for each in child_at(sheet, tag) if xlsx_flag(each.attrib, "man")]
    return sorted({whole_number(each.get("id")) + 1 for each in manual})


def xlsx_print_setup(sheet: Element, built_in_names: dict[str, str]) -> dict[str, Any]:
    setup, options = child_at(sheet, "pageSetup"), child_at(sheet, "printOptions").attrib
    margins = child_at(sheet, "pageMargins").attrib
    titles = ranges_without_sheets(built_in_names.get("_xlnm.print_titles", ""))
    is_fitted = xlsx_flag(child_at(sheet, "sheetPr", "pageSetUpPr").attrib, "fitToPage")
    scale, paper = whole_number(setup.get("scale")), whole_number(setup.get("paperSize"))

    def pages(attribute: str) -> int | None:
        """0 means as many as it takes."""
        count = whole_number(setup.get(attribute), 1)
        return count if is_fitted and count else None

    return stated_members(
        area=" ".join(ranges_without_sheets(built_in_names.get("_xlnm.print_area", ""))),
        title_rows=" ".join(each for each in titles if each[0].isdigit()),
        title_columns=" ".join(each for each in titles if not each[0].isdigit()),
        orientation="landscape" if setup.get("orientation") == "landscape" else None,
        paper=PAPER_SIZES[paper][0] if paper in PAPER_SIZES else str(paper or ""),
        pages_wide=pages("fitToWidth"),
        pages_tall=pages("fitToHeight"),
        scale=None if is_fitted or scale in (0, 100) else scale,
        margins=page_margins_view({side: xlsx_number(margins, side) for side in BORDER_SIDES if side in margins}),
        centered_across=xlsx_flag(options, "horizontalCentered"),
        centered_down=xlsx_flag(options, "verticalCentered"),
        gridlines=xlsx_flag(options, "gridLines"),
        headings=xlsx_flag(options, "headings"),
        header=xlsx_page_text(sheet.findtext("headerFooter/oddHeader", "")),
        footer=xlsx_page_text(sheet.findtext("headerFooter/oddFooter", "")),
        row_breaks=xlsx_page_breaks(sheet, "rowBreaks"),
        column_breaks=[column_letters(column) for column in xlsx_page_breaks(sheet, "colBreaks")],
    )


def xlsx_sizes(sheet: Element, rows: list[tuple[int, float, bool]], budget: SheetBudget) -> dict[str, Any]:
    """Widths, heights and outline groups. `rows` are (number, height or 0 if it is fitted, whether it is grouped)."""
    defaults = child_at(sheet, "sheetFormatPr").attrib
    widths, grouped_columns = [], []
    for column in sheet.iterfind("cols/col"):
        first, last = whole_number(column.get("min")), min(whole_number(column.get("max")), LAST_COLUMN)
        width = xlsx_number(column.attrib, "width") if xlsx_flag(column.attrib, "customWidth") else 0
        if 0 < first <= last and width > 0 and not xlsx_flag(column.attrib, "hidden"):
            widths.append((first, last, width))
        if first and whole_number(column.get("outlineLevel")):
            grouped_columns.append((first, last))
    heights = [(row, row, height) for row, height, _ in rows if height]
    return {
        **column_widths_view(widths, xlsx_number(defaults, "defaultColWidth") or 9, budget),
        **row_heights_view(heights, xlsx_number(defaults, "defaultRowHeight") or 15, budget),
        **outline_groups_view([(row, row) for row, _, is_grouped in rows if is_grouped], grouped_columns),
    }


def xlsx_window(sheet: Element) -> dict[str, Any]:
    window = child_at(sheet, "sheetViews", "sheetView")
    zoom = whole_number(window.get("zoomScale"))
    return stated_members(
        zoom=None if zoom in (0, 100) else zoom,
        no_gridlines=window.get("showGridLines") in ("0", "false"),
        right_to_left=xlsx_flag(window.attrib, "rightToLeft"),
    )
