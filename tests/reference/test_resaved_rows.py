"""A row that a spreadsheet has spelt anew is still there, and another row is not taken for it."""

import datetime

import pytest

from reac.validate.loading import load
from tests.reference.test_rules import check, workbook
from tests.support import graded, verifier_of, write_files, write_task

# The value wanted, its near misses, and other values.
CSV = [
    (
        "2026-02-20",
        ["2/20/26", "20/02/26", "20-Feb-26", "20-Feb", "Friday, February 20, 2026", "20. Feb 26", "26/02/20", "46073"],
        ["2/21/26", "2/20/25", "2/26/20", "26-Feb-20", "20-Mar-26", "Feb-26", "2/20/1926", "2/20", "46074", "", "x y"],
    ),
    ("2026-02-03", ["2026-02-03 00:00:00", "2/3/2026 0:00", "3/2/26 12:00 AM"], ["2026/03/02", "2/3/26 9:00", "0:00"]),
    ("02/03/2026", ["2/3/26", "2026-02-03", "3-Feb-26"], ["03/02/2026", "3/2/26"]),
    ("2026-02-20T14:30:15", ["2/20/2026 14:30", "2/20/26 2:30:15 PM"], ["2/20/26", "2026-02-20T14:30:16", "14:30"]),
    ("09:30", ["9:30", "9:30:00 AM"], ["9:30 PM", "9:30:01", "9:31"]),
    ("2026-02", ["Feb-26"], ["Mar-26", "2026-02-20", "26-02"]),
    ("1-2", ["2-Jan", "1-Feb"], ["2-1", "1.2", "3-Jan"]),
    ("1.2.10", [], ["2.1.10", "10.2.1", "1.2.1"]),
    ("02134", ["2134"], ["002134", "21340", "2135", "2134.0"]),
    ("2134", [], ["02134"]),
    ("+4930123", ["4930123"], ["-4930123"]),
    ("1.50", ["1.5"], ["1.500", "15", "150", "1", "2"]),
    ("1.1", [], ["1.10"]),
    ("1,50", ["1,5"], ["1.5", "150"]),
    ("12E3", ["1.20E+04", "12000"], ["1.21E+04"]),
    ("12.5%", ["12.50%"], ["12.5", "$12.50", "125%"]),
    ("$1200.5", ["$1,200.50 "], ["€1200.5"]),
    ("4000123412341234", ["4.00012E+15", "4000123412341230"], ["4000123412341235", "4.00013E+15", "4E+15"]),
    (1234567890123, ["1.23457E+12", "1,23457E+12"], ["1234567890120", "1.23456E+12"]),
    (0.123456789012, ["0.123456789"], ["0.123456788", "0.12"]),
    ("true", ["TRUE"], ["FALSE", "1", "yes"]),
    (False, ["FALSE", "false"], ["TRUE", "0", ""]),
    ({"one_of": ["Al", "007"]}, ["7"], ["AL", "70"]),
]
SHEETS = [
    ("02134", [2134], [2135, True, None]),
    ("true", [True], [False, 1]),
    ("7%", [0.07], [7]),
    ("4000123412341234", [4000123412341230], [4000123412341240]),
    ("2/20/26", [datetime.date(2026, 2, 20), 46073], [datetime.date(2026, 2, 21), 46073.5]),
]


def reasons(folder, wanted, cells, content, **place):
    loaded = load(write_task(folder / "task", [check("row_absent", where={"x": wanted}, allow_volatile=True, **place)]))
    verifier = verifier_of(loaded)
    homes = (write_files(folder / f"home-{at}", {place["file"]: content(cell)}) for at, cell in enumerate(cells))
    return [
        (cell, graded(loaded, home, verifier)["checks"][0]["reason"]) for cell, home in zip(cells, homes, strict=True)
    ]


def expected(near, other):
    return [(cell, "ambiguous") for cell in near] + [(cell, "ok") for cell in other]


@pytest.mark.parametrize(("wanted", "near", "other"), CSV, ids=[str(case[0]) for case in CSV])
def test_in_a_csv_file(wanted, near, other, tmp_path):
    assert reasons(tmp_path, wanted, near + other, 'x,y\r\n"{}",a\r\n'.format, file="a.csv") == expected(near, other)


@pytest.mark.parametrize(("wanted", "near", "other"), SHEETS, ids=[case[0] for case in SHEETS])
def test_in_a_sheet(wanted, near, other, tmp_path):
    def content(cell):
        return workbook(["x", "y"], [cell, "a"])

    assert reasons(tmp_path, wanted, near + other, content, file="a.xlsx", table="Sheet") == expected(near, other)
