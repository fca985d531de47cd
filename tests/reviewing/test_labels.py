import json
import os
import shutil
import tarfile
from pathlib import Path

import pytest

from reac import ReacError, label, load
from tests.cli.running import reac
from tests.grading.stores import SEED, SOLVED, write_home, write_task


@pytest.fixture
def task(tmp_path):
    return write_task(tmp_path / "task")


def labels_in(task):
    return sorted(set(os.listdir(task)) - {"seed", "end", "task.json", "end.reply.txt"})


def test_a_home_is_kept_with_its_reply_modes_and_links(task, tmp_path):
    home = write_home(tmp_path / "Run 7", "eggs\nBuy milk\n")
    (home / "go.sh").touch(0o755)
    (home / "link").symlink_to("todo.txt")
    (home / "empty").mkdir()
    (tmp_path / "Run 7.json").write_text(json.dumps({"reply": "Done, café\n", "model": "m"}))
    done = reac("label", task, home, "pass")
    assert done.exit_code == 0
    assert "pass-run-7" in done.stdout
    assert "reac refine" in done.stdout
    assert labels_in(task) == ["pass-run-7", "pass-run-7.reply.txt"]
    kept = task / "pass-run-7"
    assert os.access(kept / "go.sh", os.X_OK)
    assert os.readlink(kept / "link") == "todo.txt"
    assert (kept / "empty").is_dir()
    assert load(task, validate=False).states.replies == {"pass-run-7": "Done, café\n"}


def test_the_same_home_again_adds_nothing_and_the_other_way_reverses(task, tmp_path):
    home = write_home(tmp_path / "a", SOLVED + "tea\n")
    steps = [label(task, home, verdict, reply="Hi") for verdict in ("pass", "pass", "fail")]
    assert [(each.state, each.action, each.task_agrees) for each in steps] == [
        ("pass-a", "added", True),
        ("pass-a", "already", True),
        ("fail-a", "reversed", False),
    ]
    assert labels_in(task) == ["fail-a", "fail-a.reply.txt"]
    assert label(task, task / "fail-a", "pass").action == "reversed"
    assert labels_in(task) == ["pass-a", "pass-a.reply.txt"]


def test_another_home_of_the_same_name_never_replaces_a_label(task, tmp_path):
    for number in range(2):
        label(task, write_home(tmp_path / str(number) / "home", f"{number}\n"), "fail")
    assert [(task / name / "todo.txt").read_text() for name in labels_in(task)] == ["0\n", "1\n"]


def test_a_label_that_contradicts_another_state_is_kept_with_a_warning(task, tmp_path):
    label(task, write_home(tmp_path / "a", "x\n"), "pass")
    for name, todo, verdict, twin in [
        ("b", "x\n", "fail", "pass-a"),
        ("c", SOLVED, "fail", "end"),
        ("d", SEED, "pass", "seed"),
    ]:
        kept = label(task, write_home(tmp_path / name, todo), verdict)
        assert [warning.message.split()[0] for warning in kept.warnings] == [twin]
    assert labels_in(task) == ["fail-b", "fail-c", "pass-a", "pass-d"]


def test_a_wrong_home_without_a_reply_does_not_borrow_the_right_one(task, tmp_path):
    (task / "end.reply.txt").write_text("42")
    label(task, write_home(tmp_path / "silent", SOLVED), "fail")
    assert (task / "fail-silent.reply.txt").read_text() == ""


def test_a_tar_file_is_unpacked(task, tmp_path):
    with tarfile.open(tmp_path / "run-1.tar.gz", "w:gz") as archive:
        archive.add(write_home(tmp_path / "packed", "x\n"), "run-1")
    (tmp_path / "run-1.json").write_text('{"reply": "No"}')
    assert json.loads(reac("label", task, tmp_path / "run-1.tar.gz", "fail", "--json").stdout)["state"] == "fail-run-1"
    assert (task / "fail-run-1/todo.txt").read_text() == "x\n"
    assert (task / "fail-run-1.reply.txt").read_text() == "No"


def test_a_copy_that_fails_leaves_nothing(task, tmp_path, monkeypatch):
    def full(source, target):
        Path(target).write_text("half")
        raise OSError(28, "No space left on device", str(target))

    monkeypatch.setattr(shutil, "copyfile", full)
    done = reac("label", task, write_home(tmp_path / "a", "x\n"), "fail", "--reply", "Hi")
    assert done.exit_code == 2
    assert "No space left" in done.stderr
    assert labels_in(task) == []


def test_what_cannot_be_a_label_is_refused(task, tmp_path):
    home = write_home(tmp_path / "a", SOLVED)
    (tmp_path / "a.json").write_text('{"outcome": "stop"}')
    (tmp_path / "b.tar").write_text("junk")
    for given, verdict, message in [
        (home, "maybe", "pass or fail"),
        (home, "fail", "fails by its outcome"),
        (tmp_path / "nowhere", "pass", "no such folder"),
        (tmp_path / "a.json", "pass", "not a folder or a tar file"),
        (tmp_path / "b.tar", "pass", "not a tar file"),
        (tmp_path, "pass", "holds the task's own folder"),
    ]:
        with pytest.raises(ReacError, match=message):
            label(task, given, verdict)
    assert labels_in(task) == []
