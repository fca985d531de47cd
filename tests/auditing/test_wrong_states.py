import pytest

from reac.auditing import wrong
from reac.auditing.auditing import audit
from reac.auditing.subject import Edited
from reac.drafting.edits import view_edits
from reac.drafting.reading import meaning
from reac.formats.documents import read_document
from reac.reference.places import members
from reac.task.model import Source
from tests.auditing.homes import (
    SMALL,
    WEAK_ON_CORPUS,
    corpus_task,
    database,
    make,
    scene_of,
    text,
    value,
    weak_task,
    write_state,
)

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
    "xml": {"superstring/suffix", "collateral/rest-lost", "shotgun/joined"},
    "sqlite-row-added": {"duplicate", "wrong-value/letter", "hollow/value"},
    "sqlite-row-removed": {"over-delete", "wipe/emptied"},
    "zip": {"collateral/deleted", "collateral/changed"},
    "abw-change-word": {"wrong-target/neighbour", "collateral/rest-lost"},
    "gnumeric-update-cell": {"shotgun/siblings", "collateral/stray"},
    "odt-heading-and-bold": {"partial/not-changed", "shotgun/whole-paragraph"},
    "docx-replace-name": {"partial/not-changed", "partial/only"},
    "pptx-retitle-slide": {"wrong-target/neighbour", "inactive/hidden"},
    "xlsx-new-sheet": {"duplicate", "hollow/value", "inactive/hidden"},
    "xlsx-total-formula": {"wrong-type/typed-result"},
    "files-move-rename-delete": {"partial/copied", "partial/undone", "wrong-target/file", "over-delete"},
}


def names(findings):
    return {finding.id.partition(":")[0] for finding in findings}


def trials(folder):
    scene = scene_of(folder)
    return [trial for operator in wrong.OPERATORS for trial in operator(scene)]


def edited_files(folder):
    return [each for trial in trials(folder) for each in trial.files.values() if isinstance(each, Edited)]


@pytest.mark.parametrize("name", [*SMALL, *WEAK_ON_CORPUS])
def test_a_weak_task_is_caught_and_mended(tmp_path, name):
    report = audit(weak_task(tmp_path, name), fix=True)
    assert SURVIVING[name] <= names(report.fixed)
    assert (report.survivors, report.false_fails) == ((), ())


def test_every_operator_builds_something(tmp_path):
    found = {trial.operator for name in SMALL for trial in trials(weak_task(tmp_path / name, name))}
    assert found == {
        *("do-nothing", "partial", "wrong-value", "superstring", "wrong-type", "wrong-target", "duplicate", "shotgun"),
        *("inactive", "collateral", "over-delete", "wipe", "hollow", "corrupt", "wrong-order", "unsaved"),
        *("past-the-limit", "tamper"),
    }


@pytest.mark.parametrize("name", ["line-changed", "json", "jsonl", "toml", "keyfile", "xml"])
def test_a_real_file_gives_each_edited_view(tmp_path, name):
    for edited in edited_files(weak_task(tmp_path, name)):
        format = edited.subject.format
        read = read_document(edited.data(), Source("a", format)).view
        assert view_edits(format, meaning(format, read), meaning(format, edited.view())) == []


def parts(node):
    yield from [node] if isinstance(node, dict) else []
    for _, member in members(node):
        yield from parts(member)


@pytest.mark.parametrize("name", ["docx-replace-name", "odt-heading-and-bold", "pptx-retitle-slide"])
def test_text_follows_runs_and_paragraphs(tmp_path, name):
    for part in (part for edited in edited_files(weak_task(tmp_path, name)) for part in parts(edited.view())):
        if "runs" in part:
            assert part.get("text", "") == "".join(run["text"] for run in part["runs"])
        elif "paragraphs" in part and "text" in part:
            assert part["text"] == "\n".join(each.get("text", "") for each in part["paragraphs"])
        elif "shapes" in part:
            assert part.get("title") == next((s["text"] for s in part["shapes"] if s["kind"] == "title"), None)


def test_a_total_does_not_outlive_a_change_to_what_it_adds(tmp_path):
    survivors = audit(weak_task(tmp_path, "xlsx-total-formula")).survivors
    touched = " ".join(each.id for each in survivors if each.id.startswith(("collateral/ch", "collateral/del")))
    assert "/cells/A" in touched
    assert not any(f"/cells/B{row}" in touched for row in range(2, 8))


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


def test_a_wrong_value_steps_outside_the_tolerance(tmp_path):
    check = {**value("/x", 50.0), "file": "a.json", "tolerance": 3}
    folder = make(tmp_path, {"a.json": '{"x": 1.5}'}, {"a.json": '{"x": 50.0}'}, [check])
    assert "wrong-value/tolerance:a.json:/x" in [trial.id for trial in trials(folder)]
    assert "wrong-value" not in {each.operator for each in audit(folder).survivors}


def test_an_exception_wider_than_the_work_is_found(tmp_path):
    groups = {f"g{number}": {"a": "one", "b": "two"} for number in range(200)}
    before = str(groups).replace("'", '"')
    checks = [{**value("/g0/a", "new"), "file": "a.json"}]
    checks.append({"kind": "unchanged", "file": "a.json", "except": ["/g0/a", "/g77"]})
    report = audit(make(tmp_path, {"a.json": before}, {"a.json": before.replace("one", "new", 1)}, checks))
    assert [each.id for each in report.survivors] == [f"collateral/changed:a.json:/g77/{key}" for key in "ab"]


def test_save_noise_is_no_wrong_state(tmp_path):
    path = ".config/app/app.conf"
    conf = "[view]\nwrap=%s\ntabs=true\n[window]\nwidth=%d\nlast_saved=2024-05-0%dT10:11:12\n"
    guard = {"kind": "unchanged", "file": path, "except": ["/groups/view/wrap", "/groups/window/*"]}
    checks = [{**value("/groups/view/wrap", "true"), "file": path}, guard]
    seed, end = {path: conf % ("false", 800, 1)}, {path: conf % ("true", 912, 2)}
    assert audit(make(tmp_path, seed, end, checks, "Turn on wrap.")).clean


def test_what_a_pass_state_shows_is_no_wrong_state(tmp_path):
    check = {"kind": "value_matches", "file": "a.json", "pointer": "/n", "match": {"one_of": [4, 5]}}
    make(tmp_path, {"a.json": '{"n": 1}'}, {"a.json": '{"n": 4}'}, [check])
    assert "wrong-value/digit" in names(audit(tmp_path).survivors)
    write_state(tmp_path / "pass-1", {"a.json": '{"n": 5}'})
    assert "wrong-value/digit" not in names(audit(tmp_path).survivors)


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
    assert "collateral/stored" in names(report.survivors)
    assert "document view" in report.warnings[0].message


def test_a_large_file_gets_few_trials(tmp_path):
    def counted(rows):
        before = "n,v\n" + "".join(f"item {n},{n}\n" for n in range(rows))
        check = {"kind": "row_present", "file": "a.csv", "where": {"n": "item 3", "v": 77}}
        seed, end = {"a.csv": before}, {"a.csv": before.replace("item 3,3\n", "item 3,77\n")}
        report = audit(make(tmp_path / str(rows), seed, end, [check], waivers=[{"finding": "*", "reason": "Weak."}]))
        assert "collateral/deleted" in names(report.waived)
        return report.mutants

    assert counted(9000) < counted(20)
