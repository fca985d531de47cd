import io

import openpyxl
import pytest
from openpyxl.worksheet.datavalidation import DataValidation

from reac import audit
from tests.auditing.homes import (
    SMALL,
    WEAK_ON_CORPUS,
    corpus_task,
    database,
    make,
    names,
    text,
    value,
    weak_task,
    write_state,
)
from tests.changes.homes import workbook

SURVIVING = {
    "line-removed": {"wipe/deleted", "wipe/zero-bytes", "over-delete", "collateral/deleted"},
    "line-changed": {"shotgun/old-kept", "inactive/overridden", "wipe/only-new"},
    "utf-16": {"duplicate", "shotgun/rival"},
    "text-created": {"wrong-value/letter", "superstring/cut", "hollow/value", "wipe/zero-bytes", "duplicate"},
    "binary-created": {"corrupt/plain-text", "corrupt/truncated"},
    "json": {"partial/not-changed", "wrong-value/sign", "wrong-type/text", "collateral/stray"},
    "json-sorted": {"wrong-order/swapped"},
    "json-gzip": {"shotgun/neighbour"},
    "jsonc": {"collateral/changed"},
    "jsonl": {"duplicate", "wrong-value/digit"},
    "toml": {"collateral/deleted"},
    "keyfile": {"shotgun/neighbour", "collateral/deleted"},
    "csv-row-removed": {"over-delete", "wipe/emptied"},
    "xml": {"collateral/rest-lost", "shotgun/old-kept"},
    "sqlite-row-added": {"duplicate", "wrong-value/letter", "hollow/value"},
    "sqlite-row-removed": {"over-delete", "wipe/emptied"},
    "zip": {"collateral/deleted", "collateral/changed"},
    "abw-change-word": {"wrong-target/neighbour", "collateral/rest-lost"},
    "gnumeric-update-cell": {"shotgun/siblings", "collateral/stray"},
    "odt-heading-and-bold": {"partial/not-changed", "shotgun/whole-paragraph"},
    "docx-replace-name": {"partial/not-changed"},
    "pptx-retitle-slide": {"wrong-target/neighbour", "inactive/hidden"},
    "xlsx-new-sheet": {"duplicate", "hollow/value", "inactive/hidden"},
    "xlsx-total-formula": {"wrong-type/typed-result"},
    "files-move-rename-delete": {"partial/copied", "partial/undone", "wrong-target/file", "over-delete"},
}


@pytest.mark.parametrize("name", [*SMALL, *WEAK_ON_CORPUS])
def test_a_weak_task_is_caught_and_mended(tmp_path, name):
    report = audit(weak_task(tmp_path, name), fix=True)
    assert SURVIVING[name] <= names(report.fixed)
    assert (report.survivors, report.false_fails) == ((), ())


def test_a_rule_that_version_1_sees_only_by_its_range_is_work(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(workbook([["Status"], ["Open"], ["Done"]])))
    for state in ("seed", "end"):
        (tmp_path / state).mkdir()
        book.save(tmp_path / state / "a.xlsx")
        book.active.add_data_validation(DataValidation("list", '"Open,Done"', sqref="A2:A3"))
    report = audit(make(tmp_path, {}, {}, [{**value("/sheets/0/validated", ["A2:A3"]), "file": "a.xlsx"}]))
    assert report.freed == ()
    assert {"collateral/changed", "collateral/deleted"} <= names(report.survivors)


def test_a_total_does_not_outlive_a_change_to_what_it_adds(tmp_path):
    survivors = audit(weak_task(tmp_path, "xlsx-total-formula")).survivors
    touched = " ".join(each.id for each in survivors if each.id.startswith(("collateral/ch", "collateral/del")))
    assert "/cells/A" in touched
    assert not any(f"/cells/B{row}/value" in touched for row in range(2, 8))


def test_an_edited_file_does_not_keep_its_digest(tmp_path):
    path, before, after, _ = SMALL["json"]
    report = audit(make(tmp_path, {path: before}, {path: after}, [{"kind": "same_as", "file": path}]))
    assert report.mutants > 25
    assert report.clean


def test_a_row_that_the_database_would_refuse_is_no_survivor(tmp_path):
    table = "CREATE TABLE t (name TEXT, code INTEGER NOT NULL UNIQUE); INSERT INTO t VALUES ('a', 1), ('b', %d);"
    check = {"kind": "row_present", "file": "a.db", "table": "t", "where": {"name": "b", "code": {"not": 2}}}
    report = audit(make(tmp_path, {"a.db": database(table % 2)}, {"a.db": database(table % 7)}, [check]))
    assert "wrong-value/digit" in names(report.survivors)
    assert not {"hollow/value", "shotgun/neighbour"} & names(report.survivors)


def test_save_noise_is_no_wrong_state(tmp_path):
    path = ".config/app/app.conf"
    conf = "[view]\nwrap=%s\ntabs=true\n[window]\nwidth=%d\nlast_saved=2024-05-0%dT10:11:12\n"
    guard = {"kind": "unchanged", "file": path, "except": ["/groups/view/wrap", "/groups/window/*"]}
    checks = [{**value("/groups/view/wrap", "true"), "file": path}, guard]
    seed, end = {path: conf % ("false", 800, 1)}, {path: conf % ("true", 912, 2)}
    assert audit(make(tmp_path, seed, end, checks, "Turn on wrap.")).clean


def test_a_fail_state_that_passes_is_a_survivor(tmp_path):
    weak_task(tmp_path, "json")
    write_state(tmp_path / "fail-1", {"a.json": '{"on": true}'})
    assert "example/fail-1" in names(audit(tmp_path, fix=True).fixed)


def test_an_empty_folder_is_part_of_the_work(tmp_path):
    weak_task(tmp_path, "text-created")
    (tmp_path / "end" / "Archive").mkdir()
    report = audit(tmp_path, fix=True)
    assert "partial/undone:Archive" in [each.id for each in report.fixed]
    assert report.clean


def test_a_reply_check_that_the_prompt_satisfies(tmp_path):
    check = {"kind": "reply_matches", "match": {"contains": "chores"}}
    make(tmp_path, {"a.txt": "x\n"}, {"a.txt": "x\n"}, [check], "How many chores are left?")
    (tmp_path / "end.reply.txt").write_text("There are 3 chores.")
    assert {"do-nothing/echo", "superstring/reply"} <= names(audit(tmp_path).survivors)


def test_a_document_that_is_read_as_an_archive(tmp_path):
    pointer = "/entries/[name=word~1document.xml]/view/root"
    check = {**text("Quillon Foods"), "file": "Documents/quote.docx", "format": "zip", "pointer": pointer}
    report = audit(corpus_task(tmp_path, "docx-replace-name", [check]))
    assert any(each.id.startswith("collateral/changed:Documents/quote.docx:/entries/") for each in report.survivors)


def test_a_check_in_another_view_than_the_guard_gets_a_warning(tmp_path):
    file = "Documents/quote.docx"
    check = {**text("Quillon"), "file": file, "pointer": "/entries/[name=word~1document.xml]/view/root"}
    report = audit(corpus_task(tmp_path, "docx-replace-name", [check, {"kind": "same_as", "file": file}]))
    assert "document view" in report.warnings[0].message
