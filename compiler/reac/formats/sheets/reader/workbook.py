"""The `sheets` view of .xlsx, .ods and .gnumeric files, which docs/formats/sheets.md describes."""

from __future__ import annotations

import gc
from typing import Any, Callable

from reac.formats.office.reader.package import open_package
from reac.formats.sheets.reader.cell_values import missing_sheet
from reac.formats.sheets.reader.gnumeric.view import gnumeric_view
from reac.formats.sheets.reader.ods.view import ods_view
from reac.formats.sheets.reader.xlsx.book import XlsxBook
from reac.formats.sheets.reader.xlsx.one_cell import NeedsWholeScan, xlsx_one_cell
from reac.formats.sheets.reader.xlsx.view import xlsx_view
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import column_letters, split_address


def within_memory(read: Callable[..., Any], *arguments: Any) -> Any:
    # Looking for cycles among a million new cells, again and again, would take longer than reading them.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return read(*arguments)
    except MemoryError:
        pass
    finally:
        if collecting:
            gc.enable()
    # Raised out here, once the traceback has let go of what was read.
    raise Fail("limit", "is a workbook too large for the memory at hand")


def read_xlsx(data: bytes) -> Any:
    return within_memory(xlsx_view, data)


def read_ods(data: bytes) -> Any:
    return within_memory(ods_view, data)


def read_gnumeric(data: bytes) -> Any:
    return within_memory(gnumeric_view, data)


def read_sheets(data: bytes) -> Any:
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


def read_xlsx_cell(data: bytes, sheet: str, address: str) -> Any:
    """`sheet_cell(read_xlsx(data), sheet, address)` without its look, or its failure, but quickly."""

    def read() -> dict[str, Any]:
        book = XlsxBook(data)
        try:
            return xlsx_one_cell(book, sheet, address, skim=True)
        except NeedsWholeScan:
            return xlsx_one_cell(book, sheet, address, skim=False)

    return within_memory(read)


def refuse_partial_sheets(view: dict[str, Any], key: str) -> None:
    """Two sheets that were read in part must not pass for the same. `key` is the one that says why."""
    for sheet in view["sheets"]:
        if key in sheet:
            raise Fail("limit" if "the limit of" in sheet[key] else "unreadable", sheet[key])
