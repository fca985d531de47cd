"""Workbooks: .xlsx, .ods and .gnumeric."""

from reac.formats.format import Cells, Format, Tables
from reac.formats.office.reader.whole_text import office_text
from reac.formats.shape import Place, Role, Shape
from reac.formats.sheets.reader.sheet_table import sheet_table
from reac.formats.sheets.reader.workbook import (
    canonical_formula,
    read_gnumeric,
    read_ods,
    read_sheets,
    read_xlsx,
    sheet_cell,
    sheets_meaning,
)

_READERS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xltx"), read_xlsx),
    **dict.fromkeys((".ods", ".ots"), read_ods),
    ".gnumeric": read_gnumeric,
}
_SHAPE = Shape(
    (
        Place("/sheets", Role.SEQUENCE, "sheet", key=("name",)),
        Place("/sheets/*/name", Role.CONTENT, "name"),
        Place("/sheets/*/cells", Role.GRID, "cell"),
        Place("/sheets/*/cells/*/value", Role.CONTENT, "value"),
        Place("/sheets/*/cells/*/formula", Role.FORMULA, "formula"),
    ),
    top=("sheets",),
    is_typed=True,
)

FORMAT = Format(
    name="sheets",
    since=1,
    names=tuple(f"*{suffix}" for suffix in _READERS),
    shape=_SHAPE,
    read=read_sheets,
    takes="bytes",
    readers=_READERS,
    meaning=sheets_meaning,
    tables=Tables(
        sheet_table,
        "sheet",
        lambda view: [sheet["name"] for sheet in view["sheets"]],
        tables_key="sheets",
        has_header=True,
        is_typed_by_hand=True,
    ),
    cells=Cells(find=sheet_cell, canonical_formula=canonical_formula),
    text=office_text,
)
