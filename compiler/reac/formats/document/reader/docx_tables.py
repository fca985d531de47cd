"""The tables of a .docx file."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import Any, Callable
from xml.etree.ElementTree import Element

from reac.formats.document.reader.docx_properties import word_flag, word_lines, word_shading, word_value
from reac.formats.document.reader.docx_styles import WordStyles
from reac.formats.document.reader.story import Story
from reac.formats.office.reader.budget import ViewAllowance
from reac.formats.office.reader.markup import NO_ELEMENT, child_at, markup_integer, unwrapped
from reac.formats.office.reader.ooxml_parts import OOXML_FALSE
from reac.formats.office.reader.paragraphs import merged_cell, table_of_rows
from reac.formats.office.reader.table_borders import lines_of_cell, outer_sides, with_table_borders
from reac.formats.office.reader.table_regions import table_regions

WORD_WRAPPERS = {"w:sdt", "w:sdtContent", "w:customXml", "w:smartTag", "w:ins", "w:moveTo", "w:dir", "w:bdo"}
WORD_TABLE_OPTIONS = (
    ("w:firstRow", 0x20, "firstRow"),
    ("w:lastRow", 0x40, "lastRow"),
    ("w:firstColumn", 0x80, "firstCol"),
    ("w:lastColumn", 0x100, "lastCol"),
    ("w:noHBand", 0x200, "bandRow"),
    ("w:noVBand", 0x400, "bandCol"),
)


class WordTable:
    """`read_story` is given a cell and the format that the table's style gives it."""

    def __init__(
        self,
        table: Element,
        styles: WordStyles,
        allowance: ViewAllowance,
        read_story: Callable[[Element, dict[str, Any]], Story],
    ) -> None:
        self.styles, self.allowance, self.read_story = styles, allowance, read_story
        properties = child_at(table, "w:tblPr")
        self.style = word_value(properties, "w:tblStyle") or styles.usual.get("table", "")
        self.options = word_table_options(child_at(properties, "w:tblLook"))
        self.lines = word_lines(child_at(properties, "w:tblBorders"), "table_line_")
        self.rows = [row for row in word_members(table, "w:tr") if child_at(row, "w:trPr", "w:del") is NO_ELEMENT]

    def starts_page(self) -> bool:
        return bool(self.rows) and word_flag(self.rows[0], "w:tc", "w:p", "w:pPr", "w:pageBreakBefore")

    def read(self) -> dict[str, Any]:
        grid = []
        # By column, the lines of the cell that a vertical merge continues.
        lines_above: dict[int, dict[str, Any]] = {}
        for number, row in enumerate(self.rows):
            cells = word_members(row, "w:tc")
            row_lines = {**self.lines, **word_lines(child_at(row, "w:tblPrEx", "w:tblBorders"), "table_line_")}
            shown: list[dict[str, Any]] = []
            for column, cell in enumerate(cells):
                regions = table_regions(self.options, number, len(self.rows), column, len(cells))
                cell_format = self.styles.cell_format(self.style, regions)
                outer = outer_sides(number, len(self.rows), column, len(cells))
                own_lines = word_lines(child_at(cell, "w:tcPr", "w:tcBorders"), "cell_line_")
                lines = lines_of_cell({**cell_format, **row_lines, **own_lines}, outer)
                content = self.read_cell(cell, cell_format, number)
                if content.get("merged") == "up":
                    lines_above.get(len(shown), {})["bottom"] = lines["bottom"]
                else:
                    content["lines"] = lines_above[len(shown)] = lines
                shown.append(content)
                span = markup_integer(word_value(cell, "w:tcPr", "w:gridSpan"))
                shown += [merged_cell(self.allowance, "left") for _ in range(span - 1)]
            grid.append(shown)
        headings = list(takewhile(lambda row: word_flag(row, "w:trPr", "w:tblHeader"), self.rows))
        # If all rows are to be repeated, none is.
        repeated = len(headings) if len(headings) < len(self.rows) else 0
        return {**with_table_borders(table_of_rows(grid)), **self.allowance.kept({"header_rows": repeated})}

    def read_cell(self, cell: Element, cell_format: dict[str, Any], row: int) -> dict[str, Any]:
        properties = child_at(cell, "w:tcPr")
        for tag, towards in (("w:hMerge", "left"), ("w:vMerge", "up" if row else "")):
            merge = child_at(properties, tag)
            if towards and merge is not NO_ELEMENT and merge.get("w:val") != "restart":
                return merged_cell(self.allowance, towards)
        shading = child_at(properties, "w:shd")
        fill = cell_format.get("cell_fill") if shading is NO_ELEMENT else word_shading(shading)
        anchor = word_value(properties, "w:vAlign") or cell_format.get("cell_anchor", "")
        alignment = {"center": "middle", "bottom": "bottom"}.get(anchor)
        return self.read_story(cell, cell_format).boxed(fill=fill != "#ffffff" and fill, vertical_alignment=alignment)


def word_members(holder: Element, tag: str) -> list[Element]:
    return [member for member in unwrapped(holder, WORD_WRAPPERS) if member.tag == tag]


def word_table_options(look: Element) -> set[str]:
    digits = look.get("w:val", "04A0")
    bits = int(digits, 16) if re.match(r"[0-9a-fA-F]{1,4}\Z", digits) else 0
    options = set()
    for name, bit, option in WORD_TABLE_OPTIONS:
        is_set = look.get(name, "1" if bits & bit else "0") not in OOXML_FALSE
        switches_off = name.startswith("w:no")
        if is_set != switches_off:
            options.add(option)
    return options
