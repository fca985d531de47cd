"""How workbooks are read, compared and edited."""

from reac.formats.format import Cells, Format, Formulas, Tables
from reac.formats.sheets import SIGNATURE
from reac.formats.sheets.editing import is_possible_workbook, sheets_view_of
from reac.formats.sheets.formula_variants import formula_variants
from reac.formats.sheets.look_probes import make_look_probes
from reac.formats.sheets.probes import make_probes
from reac.formats.sheets.reader.appearance.looks import sheets_look, sheets_text, sheets_visible_values
from reac.formats.sheets.reader.appearance.probing import mislooking_cells
from reac.formats.sheets.reader.calculation.probing import miscomputed_cells
from reac.formats.sheets.reader.calculation.results import sheets_values, typed_cell
from reac.formats.sheets.reader.formulas.canonical import canonical_formula
from reac.formats.sheets.reader.meaning import workbook_meaning
from reac.formats.sheets.reader.released_meaning import sheets_meaning
from reac.formats.sheets.reader.renaming import rename_sheets
from reac.formats.sheets.reader.sheet_table import sheet_table
from reac.formats.sheets.reader.whole_text import workbook_text
from reac.formats.sheets.reader.workbook import read_gnumeric, read_ods, read_sheets, read_xlsx, sheet_cell
from reac.formats.sheets.respellings import sheets_respellings, sheets_sabotage
from reac.formats.sheets.shape import SHAPE
from reac.formats.sheets.shared_cells import CellSharer
from reac.formats.sheets.unread import sheets_unread

_READERS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xltx"), read_xlsx),
    **dict.fromkeys((".ods", ".ots"), read_ods),
    ".gnumeric": read_gnumeric,
}

FORMAT = Format(
    name="sheets",
    signature=SIGNATURE,
    shape=SHAPE,
    read=read_sheets,
    takes="bytes",
    readers=_READERS,
    meaning=workbook_meaning,
    shared_view=CellSharer(),
    shared_meaning=CellSharer(),
    released_meaning=sheets_meaning,
    aspects={
        "values": sheets_values,
        "look": sheets_look,
        "text": sheets_text,
        "visible_values": sheets_visible_values,
    },
    formulas=Formulas(make_probes, miscomputed_cells, make_look_probes, mislooking_cells, formula_variants),
    view_of=sheets_view_of,
    respellings=sheets_respellings,
    sabotage=sheets_sabotage,
    unread=sheets_unread,
    can_hold=is_possible_workbook,
    rename=rename_sheets,
    tables=Tables(
        sheet_table,
        "sheet",
        lambda view: [sheet["name"] for sheet in view["sheets"]],
        tables_key="sheets",
        has_header=True,
        is_typed_by_hand=True,
    ),
    cells=Cells(find=sheet_cell, typed=typed_cell, canonical_formula=canonical_formula),
    text=workbook_text,
)
