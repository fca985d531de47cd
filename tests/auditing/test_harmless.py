import hashlib

from reac import audit
from tests.auditing.homes import MILK, SMALL, TODO, add_milk, make, names, value, write_state

TEXT = {"line-ends", "bom", "final-newline"}


def test_a_hash_of_an_edited_file_is_too_strict(tmp_path):
    digest = hashlib.sha256((add_milk(tmp_path) / "end" / TODO).read_bytes()).hexdigest()
    report = audit(add_milk(tmp_path, [MILK, {"id": "bytes", "kind": "file_hash", "file": TODO, "sha256": digest}]))
    assert names(report.false_fails) == TEXT
    assert all(list(each.checks) == ["bytes"] for each in report.false_fails)
    assert (report.survivors, report.clean) == ((), False)


def test_a_hash_of_a_moved_file_is_not(tmp_path):
    check = {"kind": "file_hash", "file": "b.txt", "sha256": hashlib.sha256(b"hi\n").hexdigest()}
    assert audit(make(tmp_path, {"a.txt": "hi\n"}, {"b.txt": "hi\n"}, [check])).false_fails == ()


def test_a_task_about_line_ends_keeps_them(tmp_path):
    check = {"kind": "file_size", "file": "a.txt", "equals": 6}
    assert audit(make(tmp_path, {"a.txt": "a\nb\n"}, {"a.txt": "a\r\nb\r\n"}, [check])).false_fails == ()


def test_json_that_is_read_as_lines_is_too_strict(tmp_path):
    check = {"kind": "lines_present", "file": "a.json", "format": "text", "lines": ['  "a": 2,']}
    seed, end = ({"a.json": f'{{\n  "a": {n},\n  "b": 1\n}}\n'} for n in (1, 2))
    assert {"key-order", "indentation"} <= names(audit(make(tmp_path, seed, end, [check])).false_fails)


def test_a_check_on_a_generated_id_is_too_strict(tmp_path):
    path, before, after, check = SMALL["sqlite-row-added"]
    check = {**check, "file": path, "where": {"id": 3, "name": "Cy"}}
    assert names(audit(make(tmp_path, {path: before}, {path: after}, [check])).false_fails) == {"generated"}


def test_a_comparison_that_holds_what_an_idle_state_changes_is_too_strict(tmp_path):
    path = ".config/app/settings.json"
    seed, end = ({path: f'{{"wrap": {on}, "windowWidth": {width}}}'} for on, width in (("false", 800), ("true", 912)))
    assert audit(make(tmp_path, seed, end, [{"kind": "same_as", "file": path}], "Turn on wrap.")).clean
    write_state(tmp_path / "idle-1", {path: '{"wrap": false, "windowWidth": 640}'})
    assert names(audit(tmp_path).false_fails) == {"save-noise/absent", "save-noise/other"}


def test_a_comparison_that_undoes_a_tolerance_is_too_strict(tmp_path):
    checks = [{**value("/x", 2.5), "file": "a.json", "tolerance": 0.01}, {"kind": "same_as", "file": "a.json"}]
    report = audit(make(tmp_path, {"a.json": '{"x": 1}'}, {"a.json": '{"x": 2.5}'}, checks))
    assert names(report.false_fails) == {"float-noise"}


def test_a_count_that_sees_backups_is_too_strict(tmp_path):
    report = audit(add_milk(tmp_path, [MILK, {"kind": "file_absent", "file": f"{TODO}~"}]))
    assert names(report.false_fails) == {"clutter/backups"}


def test_composition_gets_no_verdict_where_the_task_spells_an_accent(tmp_path):
    check = {"kind": "lines_present", "file": "a.txt", "lines": ["café"]}
    report = audit(make(tmp_path, {"a.txt": "tea\n"}, {"a.txt": "tea\ncafé\n"}, [check]))
    assert report.false_fails == ()
    assert [each.passed for each in report.observations if each.operator == "composition"] == [False]
