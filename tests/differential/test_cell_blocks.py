"""Leaving out the blocks of cells that are equal changes no verdict, whatever became of the sheets."""

import io

import pytest
import xlsxwriter

import reac
from reac.ir.passes import cell_blocks
from tests.formats.office.handmade import unzipped, zipped
from tests.support import graded, verifier_of, write_files, write_task

CELLS = {f"A{row}": row for row in range(1, 13)}
FEWER = {address: value for address, value in CELLS.items() if value > 4}
ADDED_SHEET = {"except": [{"pointer": "/sheets", "added": 1}]}
FREE_NAMES = {"except": ["/sheets/*/name"]}
ABOVE_FIVE = {"compare": [{"pointer": "/sheets/0/cells/A5/value", "match": {"above": 5}}]}


def workbook(sheets):
    """A sheet called TWIN is renamed S, which no library would write."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for address, value in cells.items():
                sheet.write(address, value)
    parts = unzipped(data.getvalue())
    return zipped({**parts, "xl/workbook.xml": parts["xl/workbook.xml"].replace(b"TWIN", b"S")})


@pytest.mark.parametrize(
    ("rules", "sheets", "passes", "by_blocks"),
    [
        ({}, {"S": CELLS}, True, True),
        ({}, {"S": CELLS | {"A7": 0}}, False, True),
        ({}, {"S": CELLS | {"A1": True}}, False, True),
        ({}, {"S": CELLS | {"B4": 1}}, False, True),
        ({}, {"S": FEWER}, False, True),
        ({}, {"T": CELLS}, False, True),
        ({"except": ["/sheets/*/cells/A1:A4"]}, {"S": FEWER}, True, True),
        (ABOVE_FIVE, {"S": CELLS}, False, True),
        (ABOVE_FIVE, {"S": CELLS | {"A5": 6}}, True, True),
        (ADDED_SHEET, {"T": {}, "S": CELLS}, True, True),
        (ADDED_SHEET, {"T": CELLS, "S": {}}, False, True),
        (ADDED_SHEET, {"S": FEWER, "TWIN": {"A1": 1, "A2": 2, "A3": 3, "A4": 4}}, False, True),
        (FREE_NAMES, {"T": CELLS}, True, False),
        ({"except": FREE_NAMES["except"] + ADDED_SHEET["except"]}, {"T": {}, "S": FEWER}, False, False),
    ],
)
def test_both_evaluators_give_the_verdict(rules, sheets, passes, by_blocks, tmp_path, monkeypatch):
    monkeypatch.setattr(cell_blocks, "BLOCK_SIZE", 2)
    check = {"kind": "unchanged", "file": "a.xlsx", **rules}
    task = write_task(tmp_path / "task", [check], {"seed": {"a.xlsx": workbook({"S": CELLS})}}, version=2)
    loaded = reac.load(task, validate=False)
    verifier = verifier_of(loaded)
    assert ("differing_cells" in verifier) == by_blocks
    home = write_files(tmp_path / "home", {"a.xlsx": workbook(sheets)})
    assert graded(loaded, home, verifier)["passed"] == passes
