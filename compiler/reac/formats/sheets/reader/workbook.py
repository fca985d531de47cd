"""The `sheets` view of .xlsx, .ods and .gnumeric files, which docs/formats/sheets.md describes."""

from __future__ import annotations

import copy
import gc
import re
from typing import Any, Callable

from reac.formats.office.reader.package import open_package
from reac.formats.sheets.reader.derived_cells import forget_array_results, forget_derived_formats
from reac.formats.sheets.reader.formulas.spelling import spell_formula, without_anchors
from reac.formats.sheets.reader.gnumeric.view import gnumeric_view
from reac.formats.sheets.reader.ods.view import ods_view
from reac.formats.sheets.reader.sheet_builder import outline_of_chart
from reac.formats.sheets.reader.xlsx.cells import NeedsWholeScan, XlsxBook, missing_sheet, xlsx_one_cell
from reac.formats.sheets.reader.xlsx.view import xlsx_view
from reac.runtime.failure import Fail
from reac.runtime.reading.cell_address import column_letters, split_address

# Newer names of functions, which Gnumeric saves under the older.
FUNCTION_SYNONYMS = {
    "STDEV.S(": "STDEV(",
    "STDEV.P(": "STDEVP(",
    "VAR.S(": "VAR(",
    "VAR.P(": "VARP(",
    "RANK.EQ(": "RANK(",
    "MODE.SNGL(": "MODE(",
    "PERCENTILE.INC(": "PERCENTILE(",
    "QUARTILE.INC(": "QUARTILE(",
    "COVARIANCE.P(": "COVAR(",
}
# Excel's short date follows the computer's settings, and each program writes it out in its own way.
SHORT_DATE_FORMATS = {"m/d/yy": "m/d/yyyy", "mm-dd-yy": "m/d/yyyy", "m/d/yy h:mm": "m/d/yyyy h:mm"}
RELEASED_SHEET_KEYS = (
    "name",
    "hidden",
    "cells",
    "formats",
    "merges",
    "hidden_rows",
    "hidden_columns",
    "filter",
    "validated",
    "conditional",
    "pictures",
    "charts",
    "text_boxes",
)


def within_memory(read: Callable[..., dict[str, Any]], *arguments: Any) -> dict[str, Any]:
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
    """`sheet_cell(read_xlsx(data), sheet, address)` without its look, or its failure, but quickly."""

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
        token = match[0].upper()
        return match[0] if token[0] == '"' else FUNCTION_SYNONYMS.get(token, token)

    return "=" + re.sub(r""""[^"]*"?|'[^']*'?|[^"'(),+*/&<>=^;: -]+[(]?""", fold, without_anchors(spell_formula(text)))


def sheet_cells_meaning(shown: dict[str, Any]) -> dict[str, Any]:
    cells = {address: dict(cell) for address, cell in shown.items()}
    for cell in cells.values():
        if "formula" in cell:
            cell.pop("value", None)
            cell.pop("is_text", None)
            cell.pop("spills", None)
            cell["formula"] = canonical_formula(cell["formula"])
        if cell.get("number_format") in SHORT_DATE_FORMATS:
            cell["number_format"] = SHORT_DATE_FORMATS[cell["number_format"]]
    forget_array_results(cells)
    return cells


def refuse_partial_sheets(view: dict[str, Any], key: str) -> None:
    """Two sheets that were read in part must not pass for the same. `key` is the one that says why."""
    for sheet in view["sheets"]:
        if key in sheet:
            raise Fail("limit" if "the limit of" in sheet[key] else "unreadable", sheet[key])


def released_sheet_meaning(sheet: dict[str, Any]) -> dict[str, Any]:
    kept = {key: part for key, part in sheet.items() if key in RELEASED_SHEET_KEYS}
    if "charts" in kept:
        kept["charts"] = [outline_of_chart(chart) for chart in kept["charts"]]
    meaning = {key: sheet_cells_meaning(part) if key == "cells" else copy.deepcopy(part) for key, part in kept.items()}
    for cell in meaning["cells"].values():
        cell.pop("is_text", None)
        cell.pop("unprefixed", None)
    return meaning


def released_workbook_meaning(view: dict[str, Any]) -> dict[str, Any]:
    refuse_partial_sheets(view, "damaged")
    sheets = [released_sheet_meaning(sheet) for sheet in view["sheets"]]
    forget_derived_formats(sheets)
    return {"sheets": sheets}


def sheets_meaning(view: dict[str, Any]) -> dict[str, Any]:
    """What `unchanged` and `same_as` compare in a task of version 1."""
    return within_memory(released_workbook_meaning, view)
