import io

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName

import reac
from tests.support import graded, write_files, write_task

CHECKS = [
    {"kind": "cell_equals", "file": "a.xlsx", "sheet": "Sheet", "cell": "A1", "value": 2},
    {"kind": "unchanged", "file": "a.xlsx", "except": ["/sheets/0/cells/A1"]},
]


def book(value, rate):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = value
    workbook.defined_names["Rate"] = DefinedName("Rate", attr_text=rate)
    out = io.BytesIO()
    workbook.save(out)
    return {"a.xlsx": out.getvalue()}


@pytest.mark.parametrize(("fields", "passed"), [({}, True), ({"version": 1}, True), ({"version": 2}, False)])
def test_version_1_compares_what_it_did(fields, passed, tmp_path):
    states = {"seed": book(1, "Sheet!$A$1"), "end": book(2, "Sheet!$A$1")}
    loaded = reac.load(write_task(tmp_path / "task", CHECKS, states, **fields))
    assert loaded.warnings == ()
    assert graded(loaded, write_files(tmp_path / "home", book(2, "Sheet!$B$1")))["passed"] == passed


def test_a_change_that_only_version_2_sees_is_warned_of(tmp_path):
    states = {"seed": book(1, "Sheet!$A$1"), "end": book(2, "Sheet!$B$1")}
    (warning,) = reac.load(write_task(tmp_path, CHECKS, states)).warnings
    assert "/names/Rate" in warning.message


def test_version_1_reads_a_file_of_a_later_format_as_lines(tmp_path):
    check = {"kind": "unchanged", "file": "prefs.js"}
    states = {"seed": {"prefs.js": 'user_pref("a", 1);\n'}}
    home = write_files(tmp_path / "home", {"prefs.js": 'user_pref( "a", 1 );\n'})
    for version, passed in ((1, False), (2, True)):
        loaded = reac.load(write_task(tmp_path / str(version), [check], states, version=version), validate=False)
        assert graded(loaded, home)["passed"] == passed
