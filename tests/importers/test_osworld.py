"""Importing OSWorld's examples."""

import json

import pptx
import pytest

from tests.cli.running import reac
from tests.importers.osworld import GOLD, ID, deck, document, grader, workbook, write_example


def test_a_new_sheet_is_compared_and_its_source_is_guarded(tmp_path):
    rows, total = [["n"], [1], [2]], [["total"], [3]]
    rules = [{"type": "sheet_data", "sheet_idx0": "RI1", "sheet_idx1": "EI1"}]
    evaluator = {"func": "compare_table", "expected": GOLD, "options": {"rules": rules}}
    passes = grader(tmp_path, "a.xlsx", evaluator, workbook(Data=rows), {"gold": workbook(Data=rows, Sum=total)})
    assert passes(workbook(Data=rows, Mine=[["total"], ["=SUM(Data!A2:A3)"]]))
    assert not passes(workbook(Data=rows, Sum=[["total"], [4]]))
    assert not passes(workbook(Data=[], Sum=total))


def test_a_document_is_compared_with_its_options(tmp_path):
    evaluator = {"func": "compare_docx_files", "expected": GOLD, "options": {"ignore_case": True}}
    passes = grader(tmp_path, "a.docx", evaluator, document("One"), {"gold": document("One", "Two")})
    assert passes(document("One", "", "TWO"))
    assert not passes(document("One", "Three"))


@pytest.mark.parametrize("is_examined", [True, False])
def test_a_slide_option_frees_what_it_switches_off(is_examined, tmp_path):
    evaluator = {"func": "compare_pptx_files", "expected": GOLD, "options": {"examine_font_size": is_examined}}
    passes = grader(tmp_path, "a.pptx", evaluator, deck("Old"), {"gold": deck("New")})
    assert passes(deck("New", pptx.util.Pt(20))) != is_examined
    assert not passes(deck("Other"))


def test_or_passes_either_gold_file(tmp_path):
    evaluator = {"func": ["compare_text_file"] * 2, "conj": "or", "expected": [GOLD, {**GOLD, "dest": "other"}]}
    passes = grader(tmp_path, "a.txt", evaluator, b"old\n", {"gold": b"one\n", "other": b"two\n"})
    assert [passes(text) for text in (b"one\n", b"two\n", b"three\n")] == [True, True, False]


def test_or_guards_each_way_against_its_own_gold_file(tmp_path):
    evaluator = {"func": ["compare_docx_files"] * 2, "conj": "or", "expected": [GOLD, {**GOLD, "dest": "other"}]}
    golds = {"gold": document("A", "B"), "other": document("C", "A")}
    passes = grader(tmp_path, "a.docx", evaluator, document("A"), golds)
    assert [passes(document(*texts)) for texts in ("AB", "CA", "AC")] == [True, True, False]


@pytest.mark.parametrize(
    ("function", "file", "rules", "right", "wrong"),
    [
        ("check_json_settings", "settings.json", {"expected": {"a.b": 2}}, '// mine\n{"a.b": 2}', '{"a.b": 3}'),
        ("check_json_keybindings", "keys.json", {"expected": {"key": "j"}}, '[{"key": "j"}]', '[{"key": "k"}]'),
        ("check_json", "a.json", {"expect": [{"key": ["a"], "method": "ge", "ref": 2}]}, '{"a": 3}', '{"a": 1}'),
        (
            "check_thunderbird_prefs",
            "prefs.js",
            {"expect": {"a": {"method": "eq", "ref": True}}, "unexpect": {"b": {"method": "eq", "ref": 1}}},
            'user_pref("a", true);',
            'user_pref("a", true);\nuser_pref("b", 1);',
        ),
        ("check_config_status", "gimprc", {"key": "undo", "value": "9"}, "(undo 9)", "(undo 19)"),
        ("check_qt_bgcone", "vlcrc", {"expected_qt_bgcone": 0}, "qt-bgcone=0", "#qt-bgcone=0"),
        ("check_csv", "a.csv", {"expect": [{"a": "x"}]}, "a,b\nx,1", "a,b\ny,x"),
        ("file_contains", "a.txt", {"expected": ["tea"]}, "green tea", "coffee"),
    ],
)
def test_a_rule_needs_no_gold_file(function, file, rules, right, wrong, tmp_path):
    passes = grader(tmp_path, file, {"func": function, "expected": {"type": "rule", "rules": rules}})
    assert passes(right.encode())
    assert not passes(wrong.encode())


def test_an_infeasible_task_is_declined_with_nothing_changed(tmp_path):
    passes = grader(tmp_path, "a.txt", {"func": "infeasible"}, b"old\n")
    assert [passes(b"old\n", "stop"), passes(b"old\n"), passes(b"new\n", "stop")] == [True, False, False]


@pytest.mark.parametrize(
    ("evaluator", "steps", "cause"),
    [
        ({"func": "is_expected_tabs"}, [], 'the function "is_expected_tabs"'),
        ({"func": "compare_text_file", "expected": GOLD}, [], "the cache lacks"),
        ({"func": "compare_text_file", "expected": {**GOLD, "dest": f"../{ID}/gold"}}, [], "the cache lacks"),
        ({"func": "compare_text_file"}, [{"type": "execute", "parameters": {"command": "ls > a"}}], "a shell step"),
        ({"func": "compare_text_file", "result": {"type": "vm_command_line"}}, [], 'getter "vm_command_line"'),
        ({"func": "compare_table"}, [], "do not fit"),
    ],
)
def test_one_refusal_leaves_the_rest_imported(evaluator, steps, cause, tmp_path):
    write_example(tmp_path, "a.txt", {"func": "compare_text_file", "expected": GOLD}, b"a", {"gold": b"b"})
    write_example(tmp_path, "a.txt", evaluator, steps=steps, id="ffffffff")
    folders = [tmp_path / "examples", "--cache", tmp_path / "cache", "-o", tmp_path / "out"]
    run = reac("import", "osworld", *folders, "--json")
    printed = json.loads(run.stdout)
    assert (run.exit_code, printed["refused"], len(printed["imported"])) == (1, ["my-apps-ffffffff"], 1)
    assert cause in printed["diagnostics"][0]["message"]
