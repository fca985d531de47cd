import codecs
import json
import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from reac import audit
from reac.cli import main
from reac.errors import ReacError, Refusal
from reac.reference.evaluate import evaluate
from reac.states.state import State
from reac.task.writing import replace_task, with_checks
from reac.validate.loading import load
from tests.auditing.homes import MILK, TODO, add_milk, weak_task, write_state, write_task

DOCS = Path(__file__).parents[2] / "docs" / "audit.md"


def run(*arguments):
    return CliRunner().invoke(main, ["audit", *map(str, arguments)])


def passes(folder, lines):
    write_state(folder / "home", {TODO: "".join(f"{line}\n" for line in lines)})
    return evaluate(load(folder).task, State(folder / "home"))


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_add_milk_is_weak_and_then_clean(tmp_path):
    found = json.loads((result := run(add_milk(tmp_path), "--json")).stdout)
    assert (result.exit_code, found["false_fails"]) == (1, [])
    assert found["mutants"] > len(found["survivors"])
    assert {f"wipe/only-new:{TODO}", f"duplicate:{TODO}:/lines/3"} <= {s["id"] for s in found["survivors"]}
    assert run(tmp_path, "--fix").exit_code == 0
    assert run(tmp_path).exit_code == 0
    assert not passes(tmp_path, ["buy milk"])["passed"]
    assert not passes(tmp_path, ["call Ann", "pay rent", "water plants", "buy milk", "buy milk"])["passed"]
    assert passes(tmp_path, ["buy milk", "call Ann", "pay rent", "water plants"])["passed"]


def test_the_manual_shows_what_is_printed(tmp_path):
    shown = re.search(r"```text\n\$ reac audit add-milk\n(.*?)```", DOCS.read_text(), re.DOTALL)[1].splitlines()
    printed = run(add_milk(tmp_path, name="add-milk")).stdout.splitlines()
    assert [line for line in shown if line.strip() != "..." and line not in printed] == []


def test_an_audit_repeats_itself_and_changes_nothing(tmp_path):
    before = snapshot(weak_task(tmp_path, "sqlite-row-added"))
    assert audit(tmp_path) == audit(tmp_path)
    assert snapshot(tmp_path) == before


def test_states_may_lie_elsewhere(tmp_path):
    add_milk(tmp_path / "states")
    write_task(tmp_path, [MILK])
    assert "give --seed and --end" in (result := run(tmp_path)).stderr
    assert result.exit_code == 2
    assert run(tmp_path, "--seed", tmp_path / "states/seed", "--end", tmp_path / "states/end", "--fix").exit_code == 0


def test_a_task_that_compile_refuses_is_refused(tmp_path):
    with pytest.raises(Refusal, match="fails on the end state"):
        audit(add_milk(tmp_path, [{**MILK, "lines": ["buy eggs"]}]))


@pytest.mark.parametrize(("prompt", "is_weak"), [("Delete old.txt.", False), ("Put old.txt in the Trash.", True)])
def test_a_file_in_the_trash_is_deleted(prompt, is_weak, tmp_path):
    write_state(tmp_path / "seed", {"a.txt": "kept\n", "old.txt": "a draft\n"})
    write_state(tmp_path / "end", {"a.txt": "kept\n", ".local/share/Trash/files/old.txt": "a draft\n"})
    checks = [
        {"kind": "file_absent", "file": "old.txt", "no_copies": True},
        {"kind": "unchanged", "except": ["old.txt"]},
    ]
    (tmp_path / "task.json").write_text(json.dumps({"version": 2, "name": "t", "prompt": prompt, "checks": checks}))
    assert bool(audit(tmp_path).survivors) == is_weak


def test_a_count_of_files_is_tripped_by_one_more(tmp_path):
    count = {"id": "no-autostart", "kind": "file_count", "glob": ".config/autostart/**", "at_most": 0}
    assert audit(add_milk(tmp_path, [MILK, count])).untripped == ()


def test_a_check_that_nothing_trips_is_named(tmp_path):
    idle = {"id": "idle", "kind": "lines_absent", "file": "never.txt", "lines": ["x"]}
    assert audit(add_milk(tmp_path, [MILK, idle])).untripped == ("idle",)
    assert audit(add_milk(tmp_path, [{"kind": "all_of", "checks": [MILK, idle]}])).untripped == ("idle",)


def test_what_only_the_author_can_judge_has_no_verdict(tmp_path):
    report = audit(add_milk(tmp_path), fix=True)
    verdicts = {each.id.partition(":")[0]: each.passed for each in report.observations}
    assert (verdicts["order/landing"], verdicts["spelling/case"], report.clean) == (True, False, True)


def test_waivers_hide_findings_and_stale_ones_are_named(tmp_path):
    findings = [f"wipe/only-new:{TODO}", "collateral/*", "wipe/nothing"]
    report = audit(add_milk(tmp_path, waivers=[{"finding": each, "reason": "Fine."} for each in findings]))
    assert {each.operator for each in report.survivors} == {"duplicate", "shotgun"}
    assert report.stale_waivers == ("wipe/nothing",)
    assert {each.reason for each in report.waived} == {"Fine."}
    assert audit(add_milk(tmp_path, waivers=[{"finding": "*", "reason": "Fine."}]), fix=True).added == ()


@pytest.mark.parametrize(
    ("bom", "encoding", "newline", "indent"),
    [
        (b"", "utf-8", "\n", 2),
        (b"", "utf-8", "\n", None),
        (codecs.BOM_UTF8, "utf-8", "\r\n", "\t"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n", 4),
        (b"", "utf-16-be", "\n", 2),
    ],
)
def test_a_fix_only_inserts_text(tmp_path, bom, encoding, newline, indent):
    task = {"prompt": 'Add "checks": [buy milk], café', "checks": [{**MILK, "note": "] 1.50"}], "name": "milk"}
    old = json.dumps(task, indent=indent, ensure_ascii=False).replace("\n", newline)
    file = add_milk(tmp_path) / "task.json"
    file.write_bytes(bom + old.encode(encoding))
    file.chmod(0o640)
    added = audit(tmp_path, fix=True).added
    new = file.read_bytes().removeprefix(bom).decode(encoding)
    cut = old.rindex("}", 0, old.rindex("]")) + 1
    assert (new[:cut], new[cut - len(old) :]) == (old[:cut], old[cut:])
    assert file.read_bytes().startswith(bom)
    assert "\n" not in new.replace(newline, "")
    assert json.loads(new)["checks"] == [*task["checks"], *added]
    assert file.stat().st_mode & 0o777 == 0o640


def test_a_fix_keeps_partial_credit(tmp_path):
    report = audit(add_milk(tmp_path, [{**MILK, "weight": 3}], scoring="weighted"), fix=True)
    assert (report.clean, report.warnings) == (True, ())
    assert load(tmp_path).task.weights == {"milk": 3}
    assert passes(tmp_path, ["buy milk"])["score"] == 0


def test_a_fix_groups_its_checks_where_there_is_little_room(tmp_path):
    weak_task(tmp_path, "files-move-rename-delete")
    task = json.loads((tmp_path / "task.json").read_text())
    report = audit(write_task(tmp_path, task["checks"] * 31, task["prompt"]), fix=True)
    assert ([check["kind"] for check in report.added], report.clean) == (["all_of"], True)


def test_a_full_task_is_left_alone(tmp_path):
    before = snapshot(add_milk(tmp_path, [{**MILK, "id": f"m{n}"} for n in range(32)]))
    with pytest.raises(Refusal, match="no room"):
        audit(tmp_path, fix=True)
    assert snapshot(tmp_path) == before


def test_a_fix_that_cannot_be_written_leaves_no_trace(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = snapshot(add_milk(tmp_path))
    monkeypatch.setattr(os, "fsync", full)
    assert run(tmp_path, "--fix").exit_code == 2
    assert snapshot(tmp_path) == before


def test_a_task_that_was_edited_meanwhile_is_not_overwritten(tmp_path):
    old = load(add_milk(tmp_path)).task.origin
    old.path.write_text("edited")
    with pytest.raises(ReacError, match="was left alone"):
        replace_task(old, with_checks(old, [MILK]))
    assert old.path.read_text() == "edited"
