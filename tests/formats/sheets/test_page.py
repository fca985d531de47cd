"""The checks that docs/formats/sheets.md recommends tell the finished workbook from the seed."""

import io
import json
import re

import pytest
import xlsxwriter

import reac
from tests.formats.office.handmade import unzipped, zipped
from tests.formats.sheets.pivoted import pivot_workbook
from tests.support import ROOT, graded, verifier_of

CHECKS = re.findall(r'`(\{"kind".*\})`', (ROOT / "docs/formats/sheets.md").read_text())


def budget(is_finished):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet("Budget")
        sheet.write_column("B1", ["Cost", 900, 120, 45, 610, 80, 33])
        if is_finished:
            sheet.write_column("C1", ["Share", *(f"=B{row}/SUM($B$2:$B$7)" for row in range(2, 8))])
            red = book.add_format({"bg_color": "#FF0000"})
            sheet.conditional_format("B2:B7", {"type": "cell", "criteria": ">", "value": 500, "format": red})
            chart = book.add_chart({"type": "column"})
            chart.add_series({"values": "=Budget!$B$2:$B$7"})
            sheet.insert_chart("E1", chart)
    return out.getvalue()


def without_pivot_sheet():
    parts = unzipped(pivot_workbook())
    return zipped({**parts, "xl/workbook.xml": re.sub(rb'<sheet name="Pivot".*?>', b"", parts["xl/workbook.xml"])})


@pytest.mark.parametrize("check", CHECKS)
def test_a_common_check(check, tmp_path):
    files = (without_pivot_sheet(), pivot_workbook()) if "pivots" in check else (budget(False), budget(True))
    for state, data in zip(("seed", "end"), files, strict=True):
        (tmp_path / state).mkdir()
        (tmp_path / state / "a.xlsx").write_bytes(data)
    task = {"version": 2, "name": "a", "prompt": "b", "checks": [{**json.loads(check), "file": "a.xlsx"}]}
    (tmp_path / "task.json").write_text(json.dumps(task))
    loaded = reac.load(tmp_path)
    verifier = verifier_of(loaded)
    assert [graded(loaded, tmp_path / state, verifier)["passed"] for state in ("seed", "end")] == [False, True]
