"""What a task frees in so many words is listed; what it may never leave free is a survivor."""

import json
import subprocess
import sys

import docx
import pytest

from reac import audit
from reac.formats.zip.writer import unzipped, zipped
from tests.auditing.homes import make, names, value, write_state
from tests.changes.homes import workbook

SETTINGS = ".config/app/settings.json"
WRAP = {**value("/wrap", True), "file": SETTINGS}
ROWS = [["Item", "Count", "Price"], ["tea", 3, 2], ["jam", 1, 4], ["figs", 3, 6]]
CELLS = "/sheets/0/cells"


def settings(**values):
    return {SETTINGS: json.dumps({"wrap": False, "theme": "plain", "width": 800, **values})}


def guard(file, *excepted, **fields):
    return {"kind": "unchanged", "file": file, "except": list(excepted), **fields}


def freed(report, name):
    return {(each.reason, each.shown_by) for each in report.freed if each.id.startswith(name)}


def test_the_audit_imports_neither_knowledge_nor_the_drafter():
    code = "import sys, reac.auditing.auditing; print(*{m.split('.')[1] for m in sys.modules if m[:5] == 'reac.'})"
    imported = set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split())
    assert imported & {"mutants", "drafting", "knowledge"} == {"mutants"}


def test_an_edit_that_can_be_undone_is_a_survivor_unless_it_is_excepted(tmp_path):
    make(tmp_path, settings(), settings(wrap=True, width=912), [WRAP])
    assert f"partial/not-changed:{SETTINGS}:/width" in [each.id for each in audit(tmp_path).survivors]
    report = audit(make(tmp_path, {}, {}, [WRAP, guard(SETTINGS, "/wrap", "/width")]))
    assert (report.clean, freed(report, "partial")) == (True, {("a comparison allows it", None)})
    assert "/width is still 800" in str(report)


@pytest.mark.parametrize(("state", "files"), [("idle-1", settings(width=640)), ("pass-1", settings(wrap=True))])
def test_a_state_in_which_the_place_varies_is_named(tmp_path, state, files):
    make(tmp_path, settings(), settings(wrap=True, width=912), [WRAP, guard(SETTINGS, "/wrap", "/width")])
    write_state(tmp_path / state, files)
    report = audit(tmp_path)
    assert (report.clean, [each.shown_by for each in report.freed]) == (True, [state])
    assert "/width is still 800" not in str(report)


def test_a_default_that_an_idle_run_writes_does_not_make_the_work_noise(tmp_path):
    checks = [WRAP, guard(SETTINGS, "/wrap", "/font")]
    make(tmp_path, settings(), settings(wrap=True, font="Iosevka"), checks, "Wrap lines, in Iosevka.")
    write_state(tmp_path / "idle-1", settings(font="Sans"))
    assert "partial/not-added" in names(audit(tmp_path).survivors)


def test_an_edit_in_a_file_that_no_check_names_is_listed(tmp_path):
    seed, end = settings() | {".config/app/log": "a\n"}, settings(wrap=True) | {".config/app/log": "a\nb\n"}
    report = audit(make(tmp_path, seed, end, [WRAP, guard(SETTINGS, "/wrap")]))
    assert (report.clean, [each.reason for each in report.freed]) == (True, ["no check names the file"])


@pytest.mark.parametrize(("prompt", "is_clean"), [("Wrap, and use the Solar theme.", False), ("Wrap.", True)])
def test_a_value_that_the_prompt_spells_may_not_be_free(tmp_path, prompt, is_clean):
    checks = [WRAP, guard(SETTINGS, "/wrap", "/theme")]
    assert audit(make(tmp_path, settings(), settings(wrap=True, theme="Solar"), checks, prompt)).clean == is_clean


def test_a_mutant_inside_a_matcher_is_listed(tmp_path):
    check = {"kind": "value_matches", "file": SETTINGS, "pointer": "/width", "match": {"above": 850, "below": 2000}}
    report = audit(make(tmp_path, settings(), settings(width=912), [check, guard(SETTINGS, "/width")]))
    assert (report.clean, freed(report, "wrong-value/digit")) == (True, {("a matcher accepts it", None)})


def totals(folder, checks):
    seed, end = ({"a.xlsx": workbook([*ROWS, row])} for row in ([], [None, "=SUM(B2:B4)", 12]))
    return audit(make(folder, seed, end, checks, "Total both columns.", version=2))


def cell(address, wanted):
    return {"kind": "cell_equals", "file": "a.xlsx", "sheet": "Sheet", "cell": address, "value": wanted}


def test_a_cell_that_the_example_worked_out_may_not_be_free(tmp_path):
    rest = guard("a.xlsx", f"{CELLS}/B5:C5")
    assert totals(tmp_path, [cell("B5", 7), cell("C5", 12), rest]).clean
    for kept, lost in ((cell("B5", 7), "C5"), (cell("C5", 12), "B5")):
        junk = [each.id for each in totals(tmp_path, [kept, rest]).survivors if each.id.startswith("wrong-value/junk")]
        assert [name.split("/")[-2] for name in junk] == [lost]


def test_a_persons_data_may_not_be_free(tmp_path):
    report = totals(tmp_path, [cell("B5", 7), cell("C5", 12), guard("a.xlsx", f"{CELLS}/B5:C5", f"{CELLS}/A:A")])
    assert "collateral/changed" in names(report.survivors)


def test_an_aspect_frees_the_others(tmp_path):
    report = totals(tmp_path, [cell("B5", 7), cell("C5", 12), guard("a.xlsx", f"{CELLS}/B5:C5", aspect="values")])
    assert (report.clean, freed(report, "collateral/formatted")) == (True, {("a comparison allows it", None)})


def test_one_spelling_of_a_formula_is_too_strict(tmp_path):
    exact = {"kind": "cell_equals", "file": "a.xlsx", "sheet": "Sheet", "cell": "B5", "formula": "=SUM(B2:B4)"}
    computed = {"kind": "cells_compute", "file": "a.xlsx", "sheet": "Sheet", "range": "B5"}
    others = [cell("C5", 12), guard("a.xlsx", f"{CELLS}/B5:C5")]
    assert {each.operator for each in totals(tmp_path, [exact, *others]).false_fails} == {"equivalent-formula"}
    assert totals(tmp_path, [computed, *others]).clean


def test_one_order_of_ties_is_too_strict(tmp_path):
    seed, end = {"a.csv": "n,v\nc,2\nb,1\na,2\nd,1\n"}, {"a.csv": "n,v\nb,1\nd,1\nc,2\na,2\n"}
    report = audit(make(tmp_path, seed, end, [{"kind": "same_as", "file": "a.csv"}], version=2))
    assert names(report.false_fails) == {"tie-order"}
    checks = [{"kind": "same_rows", "file": "a.csv", "sorted_by": ["v"]}, guard("a.csv", "/rows")]
    assert audit(make(tmp_path, seed, end, checks, version=2)).clean


def test_a_look_may_not_be_free_where_the_example_only_formats(tmp_path):
    document = docx.Document()
    run = document.add_paragraph().add_run("Notice")
    for state in ("seed", "end"):
        (tmp_path / state).mkdir()
        document.save(tmp_path / state / "a.docx")
        run.bold, run.italic = True, True
    place = "/paragraphs/0/runs/0"
    bold = {**value(f"{place}/bold", True), "file": "a.docx"}
    weak = audit(make(tmp_path, {}, {}, [bold, guard("a.docx", f"{place}/bold", f"{place}/italic")], version=2))
    assert "partial/not-added:a.docx:/paragraphs/[text=Notice]/runs/0/italic" in [each.id for each in weak.survivors]


def test_the_name_of_an_added_file_is_free(tmp_path):
    check = {"kind": "same_as", "file": "Out/[added].txt"}
    seed = {"Out/old.txt": "old\n"}
    checks = [check, {"kind": "unchanged", "except": [{"file": "Out", "added": 1}]}]
    report = audit(make(tmp_path, seed, seed | {"Out/new.txt": "new\n"}, checks, version=2))
    assert (report.survivors, freed(report, "superstring/name")) == ((), {("the checks leave the name free", None)})


def test_a_guard_that_is_removed_shows(tmp_path):
    others = {"Documents/thesis.txt": "mine\n", ".config/app/bookmarks.json": "[1]"}
    checks = [WRAP, guard(SETTINGS, "/wrap"), {"kind": "unchanged", "except": [SETTINGS]}]
    for lost, files in ((None, set()), (1, {SETTINGS}), (2, set(others))):
        kept = [check for index, check in enumerate(checks) if index != lost]
        report = audit(make(tmp_path, settings() | others, settings(wrap=True) | others, kept, version=2))
        assert {each.file for each in report.survivors} == files


def test_a_file_whose_change_no_edit_shows_needs_its_guard_too(tmp_path):
    check = {**value("/line_ends", "crlf"), "file": "a.txt", "format": "file"}
    make(tmp_path, {"a.txt": "one\ntwo\n"}, {"a.txt": "one\r\ntwo\r\n"}, [check], version=2)
    assert "collateral/changed" in names(audit(tmp_path).survivors)
    assert audit(make(tmp_path, {}, {}, [check, guard("a.txt")], version=2)).clean


def test_an_executable_bit_is_part_of_the_work(tmp_path):
    check = {"kind": "same_as", "file": "run.sh"}
    make(tmp_path, {"run.sh": "ls\n"}, {"run.sh": "ls -l\n"}, [check], version=2)
    (tmp_path / "end" / "run.sh").chmod(0o755)
    report = audit(tmp_path, fix=True)
    assert (names(report.fixed), report.clean) == ({"partial/mode"}, True)


def test_a_part_that_no_view_shows_gets_a_warning(tmp_path):
    seed, end = workbook([[1]]), zipped(unzipped(workbook([[2]])) | {"xl/slicers/slicer1.xml": b"<slicers/>"})
    report = audit(
        make(tmp_path, {"a.xlsx": seed}, {"a.xlsx": end}, [{"kind": "same_as", "file": "a.xlsx"}], version=2)
    )
    assert ["slicer" in warning.message for warning in report.warnings] == [True]


def test_resaving_without_libreoffice_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    report = audit(make(tmp_path, settings(), settings(wrap=True), [WRAP, guard(SETTINGS, "/wrap")]), resave=True)
    assert (report.clean, ["LibreOffice was not found" in each.message for each in report.warnings]) == (True, [True])
