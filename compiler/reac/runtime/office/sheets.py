"""The `sheets` view of .xlsx, .ods and .gnumeric files, and what checks ask of it. docs/sheets.md is its reference."""

from __future__ import annotations

import copy
import re
from typing import Any, Callable

from reac.runtime.failure import Fail
from reac.runtime.office.cell_address import column_letters, split_address
from reac.runtime.office.formulas import spell_formula
from reac.runtime.office.gnumeric import gnumeric_view
from reac.runtime.office.ods import ods_view
from reac.runtime.office.package import open_package
from reac.runtime.office.xlsx import xlsx_view
from reac.runtime.office.xlsx_cells import NeedsWholeScan, XlsxBook, missing_sheet, xlsx_one_cell


def within_memory(read: Callable[..., dict[str, Any]], *arguments: Any) -> dict[str, Any]:
    try:
        return read(*arguments)
    except MemoryError:
        pass
    # Raised out here, once the traceback has let go of what was read.
    raise Fail("limit", "is a workbook too large for the memory at hand")


def read_xlsx(data: bytes) -> dict[str, Any]:
    return within_memory(xlsx_view, data)


def read_ods(data: bytes) -> dict[str, Any]:
    return within_memory(ods_view, data)


def read_gnumeric(data: bytes) -> dict[str, Any]:
    return within_memory(gnumeric_view, data)


def read_sheets(data: bytes) -> dict[str, Any]:
    """The view of a workbook in any of the three formats, told by its content."""
    if data[:2] not in (b"PK", b"\xd0\xcf"):
        return read_gnumeric(data)
    return read_ods(data) if "content.xml" in open_package(data).sizes else read_xlsx(data)


def sheet_cell(view: dict[str, Any], sheet: str, address: str) -> dict[str, Any]:
    """A cell of a view; {} for an empty one."""
    row, column = split_address(address)
    for each in view["sheets"]:
        if each["name"] == sheet:
            return dict(each["cells"].get(column_letters(column) + str(row), {}))
    raise missing_sheet(sheet)


def read_xlsx_cell(data: bytes, sheet: str, address: str) -> dict[str, Any]:
    """The "value" and "formula" of `sheet_cell(read_xlsx(data), sheet, address)`, or its failure, but quickly."""

    def read() -> dict[str, Any]:
        book = XlsxBook(data)
        try:
            return xlsx_one_cell(book, sheet, address, skim=True)
        except NeedsWholeScan:
            return xlsx_one_cell(book, sheet, address, skim=False)

    return within_memory(read)


def canonical_formula(text: str) -> str:
    """A formula as it is compared: without `$`, spaces or the case of names, outside its strings."""

    def fold(match: re.Match[str]) -> str:
        return (
            match[0]
            if match[0][0] == '"'
            else match[0].upper()
            if match[0][0] == "'"
            else match[0].upper().replace("$", "")
        )

    return "=" + re.sub(r""""[^"]*"?|'[^']*'?|[^"']+""", fold, spell_formula(text))


def sheet_cells_meaning(cells: dict[str, Any]) -> dict[str, Any]:
    meaning = {address: dict(cell) for address, cell in cells.items()}
    for address, cell in cells.items():
        if "formula" in cell:
            meaning[address].pop("value", None)
            meaning[address]["formula"] = canonical_formula(cell["formula"])
    return meaning


def sheets_meaning(view: dict[str, Any]) -> dict[str, Any]:
    """What `unchanged` and `same_as` compare: the view without what a program works out from the formulas."""
    return {
        "sheets": [
            {key: sheet_cells_meaning(part) if key == "cells" else copy.deepcopy(part) for key, part in sheet.items()}
            for sheet in view["sheets"]
        ]
    }
