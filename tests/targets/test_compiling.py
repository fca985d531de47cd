"""Compiling into a folder that may be someone's bundle."""

import json
import os
import shutil
import tomllib

import pytest

from reac.errors import ReacError, Refusal
from reac.targets.bundle.manifest import digest, read_manifest
from reac.targets.compiling import compile
from tests.support import write_files
from tests.targets.folders import has_line, snapshot, write_task

VARIANT = [{"style": "casual", "prompt": "milk pls"}]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "bundle"


def listed(out, name):
    return tomllib.loads((out / "evals" / f"{name}.toml").read_text("utf-8-sig"))["tasks"]


def test_the_same_tasks_give_the_same_bytes_anywhere(tmp_path):
    for place in ("here", "deep/down/there"):
        write_task(tmp_path / place)
        write_task(tmp_path / place, "other", app="mousepad")
    compile(tmp_path / "here", tmp_path / "one")
    compile(tmp_path / "deep/down/there", tmp_path / "two/three")
    assert snapshot(tmp_path / "one") == snapshot(tmp_path / "two/three")


def test_a_second_task_joins_the_first_until_pruned(tmp_path, out):
    first, second = (write_task(tmp_path, name, app="pad") for name in ("first", "second"))
    compile(first, out)
    assert compile(second, out).kept == ("first",)
    compile([first, second], tmp_path / "together")
    assert snapshot(out) == snapshot(tmp_path / "together")
    compile(second, out, prune=True)
    compile(second, tmp_path / "alone")
    assert snapshot(out) == snapshot(tmp_path / "alone")


def test_a_task_that_left_its_suite_goes_and_another_suites_stays(tmp_path, out):
    for suite, name in (("a", "one"), ("a", "two"), ("a/sub", "three"), ("b", "four")):
        write_task(tmp_path / suite, name)
    compile(tmp_path / "a", out)
    compile(tmp_path / "b", out)
    assert compile(tmp_path / "a/one", out).kept == ("four", "three", "two")
    assert compile(tmp_path / "a/sub", out).kept == ("four", "one", "two")
    shutil.rmtree(tmp_path / "a/one")
    assert compile(tmp_path / "a", out).kept == ("four",)
    assert [path for path in snapshot(out) if "one" in path] == []


def test_a_suite_is_known_after_each_task_was_compiled_alone(tmp_path, out):
    one, two = (write_task(tmp_path / "suite", name) for name in ("one", "two"))
    compile(tmp_path / "suite", out)
    compile(one, out)
    shutil.rmtree(two)
    assert compile(tmp_path / "suite", out).kept == ()


def test_their_files_stay_and_ours_join_their_eval(tmp_path, out):
    theirs = {"README.md": "mine", "tasks/smoke.json": "[]", "tasks/x.json": "[]", "artifacts/empty": os.mkdir}
    evaluation = '\ufeff# Nightly\r\ntasks = [\r\n  "x", # flaky\r\n]\r\nid = "n"\r\n'
    before = snapshot(write_files(out, {**theirs, "evals/pad.toml": evaluation}))
    compile(write_task(tmp_path, app="pad", variants=VARIANT), out)
    assert listed(out, "pad") == ["x", "add-milk", "add-milk--casual"]
    assert b'"x", # flaky\r\n' in (out / "evals/pad.toml").read_bytes()
    compile(write_task(tmp_path, "other"), out, prune=True)
    assert before.items() <= snapshot(out).items()


def test_an_emptied_eval_with_a_comment_stays_with_a_warning(tmp_path, out):
    compile(write_task(tmp_path), out)
    evaluation = out / "evals/add-milk.toml"
    evaluation.write_text("# Nightly\n" + evaluation.read_text())
    done = compile(write_task(tmp_path, "other"), out, prune=True)
    assert evaluation.read_text().startswith("# Nightly")
    (warning,) = done.warnings
    assert "lists no task" in warning.message


@pytest.mark.parametrize(
    ("theirs", "complaint"),
    [
        ({"tasks/add-milk.json": "[]"}, "did not write"),
        ({"tasks/add-milk.json/x": ""}, "regular file"),
        ({"artifacts": ""}, "needs a folder"),
        ({"evals/add-milk.toml": "tasks = ["}, "eval file"),
        ({"evals/add-milk.toml": "tasks = 1"}, "not an array"),
        ({"evals/add-milk.toml": b"\xff"}, "eval file"),
    ],
)
def test_what_is_in_the_way_is_refused(tmp_path, out, theirs, complaint):
    before = snapshot(write_files(out, theirs))
    with pytest.raises(Refusal, match=complaint):
        compile(write_task(tmp_path), out)
    assert snapshot(out) == before


@pytest.mark.parametrize("link", ["tasks", "artifacts/add-milk-check", "tasks/add-milk.json", "evals/add-milk.toml"])
def test_nothing_is_written_or_removed_through_a_link(tmp_path, out, link):
    task = write_task(tmp_path)
    compile(task, out)
    (tmp_path / "outside").mkdir()
    (out / link).rename(tmp_path / "outside/moved")
    (out / link).symlink_to(tmp_path / "outside/moved")
    before = snapshot(tmp_path / "outside")
    with pytest.raises(Refusal, match="follows no link"):
        compile(task, out)
    if link != "tasks":
        compile(write_task(tmp_path, "other"), out, prune=True)
    assert snapshot(tmp_path / "outside") == before


def test_an_edit_to_our_file_is_never_lost(tmp_path, out):
    task = write_task(tmp_path, variants=VARIANT)
    compile(task, out)
    write_files(out, {"README.md": "mine now", "tasks/add-milk--casual.json": "[]"})
    with pytest.raises(Refusal, match="was edited"):
        compile(task, out)
    done = compile(write_task(tmp_path), out)
    (warning,) = done.warnings
    assert "was edited" in warning.message
    assert [(out / path).read_text() for path in ("README.md", "tasks/add-milk--casual.json")] == ["mine now", "[]"]
    assert listed(out, "add-milk") == ["add-milk"]


def test_line_ends_that_git_changed_are_no_edit(tmp_path, out):
    task = write_task(tmp_path)
    compile(task, out)
    before = snapshot(out)
    (out / "tasks/add-milk.json").write_bytes(before["tasks/add-milk.json"][0].replace(b"\n", b"\r\n"))
    compile(task, out)
    assert snapshot(out) == before


@pytest.mark.parametrize("path", ["../victim", "/victim", "a/../../victim", ".git/config", ""])
def test_a_manifest_cannot_name_a_file_outside(tmp_path, out, path):
    task = write_task(tmp_path)
    compile(task, out)
    manifest = json.loads((out / ".reac.json").read_bytes())
    manifest["targets"]["agent-env"]["files"][path] = "0"
    (out / ".reac.json").write_text(json.dumps(manifest))
    with pytest.raises(ReacError, match="no file of a bundle"):
        compile(task, out)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"format": 2}',
        '{"format": 1, "targets": {"agent-env": {"tasks": {"a": {"files": {"x": 1}}}}}}',
        '{"format": 1, "targets": {"agent-env": {"tasks": {"a": {"suite": [], "place": {}}}}}}',
        '{"format": 1, "targets": {"agent-env": {"tasks": {"a": {"evals": {"e.toml": ["\\""]}}}}}}',
        '{"format": 1, "targets": {"agent-env": {"tasks": {"a": {}}}}}',
        '{"format": 1, "targets": {"agent-env": {"tasks": {"a": {"facts": {"app": "b"}}}}}}',
    ],
)
def test_a_manifest_that_cannot_be_read_is_an_error(tmp_path, out, text):
    before = snapshot(write_files(out, {".reac.json": text}))
    with pytest.raises(ReacError, match=r"\.reac\.json is"):
        compile(write_task(tmp_path), out)
    assert snapshot(out) == before


def test_check_names_what_would_change_and_writes_nothing(tmp_path, out):
    task = write_task(tmp_path, variants=VARIANT)
    assert "tasks/add-milk.json" in compile(task, out, check=True).written
    assert not out.exists()
    compile(task, out)
    fresh = compile(task, out, check=True)
    assert (fresh.written, fresh.removed) == ((), ())
    before = snapshot(out)
    assert compile(write_task(tmp_path), out, check=True).removed == ("tasks/add-milk--casual.json",)
    assert snapshot(out) == before


def test_targets_share_a_folder(tmp_path, out):
    task = write_task(tmp_path)
    compile(task, out)
    assert compile(task, out, target="verifier").removed == ()
    assert compile(task, out, check=True).written == ()


def test_every_tasks_problems_come_at_once_and_nothing_is_written(tmp_path):
    write_task(tmp_path / "suite", "sound")
    write_task(tmp_path / "suite/again", "sound")
    write_task(tmp_path / "suite", "idle", checks=[has_line("call mum")])
    write_task(tmp_path / "suite", "typo", setup=[{"func": "wait"}])
    with pytest.raises(Refusal) as refusal:
        compile(tmp_path / "suite", tmp_path / "new/bundle")
    assert [d.file.split("/")[-2] for d in refusal.value.diagnostics] == ["idle", "sound", "typo"]
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("name", ["add-milk-oracle", "add-milk--casual"])
def test_a_name_that_another_tasks_file_has_is_refused(tmp_path, out, name):
    compile(write_task(tmp_path, variants=VARIANT), out)
    with pytest.raises(Refusal, match="both need this file"):
        compile(write_task(tmp_path, name), out)


def test_a_bundle_may_lie_among_the_tasks_but_not_in_a_state(tmp_path):
    task = write_task(tmp_path)
    compile(tmp_path, tmp_path / "build")
    assert compile(tmp_path, tmp_path / "build").written == ()
    with pytest.raises(ReacError, match="inside a state"):
        compile(task, task / "seed/build")


def test_a_task_that_a_kill_left_half_written_is_remembered_until_it_is_compiled(tmp_path, out):
    task = write_task(tmp_path)
    compile(task, out)
    clean, manifest = snapshot(out), read_manifest(out)
    manifest.unfinished["tasks/add-milk.json"] = [digest(b"newer")]
    write_files(out, {".reac.json": manifest.encode(), "tasks/add-milk.json": b"newer"})
    (warning,) = compile(write_task(tmp_path, "other"), out).warnings
    assert "interrupted" in warning.message
    compile(task, out, prune=True)
    assert snapshot(out) == clean


def test_an_option_that_the_target_does_not_read_is_warned_of(tmp_path, out):
    task = write_task(tmp_path)
    (warning,) = compile(task, out, target="verifier", app="mousepad").warnings
    assert warning.message == "--app has no effect on the verifier target"
    assert compile(task, tmp_path / "other", app="mousepad").warnings == ()
