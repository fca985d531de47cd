"""An import writes a folder whole, and replaces only what it wrote."""

import shutil
from pathlib import Path

import pytest

from reac.errors import ReacError
from tests.importers.apps import run_import, task, written
from tests.support import snapshot

ANSWER = {"job": task("Answer", must_include=["kale"])}
ADD = {"job": task("AddToDo", todo_name="Sow kale", is_done=False)}


@pytest.fixture
def job(tmp_path):
    return run_import(tmp_path, ANSWER).imported[0].folder


def test_a_second_import_replaces_its_own_files_and_keeps_the_authors(tmp_path, job):
    (job / "notes.md").write_text("mine")
    (job / "seed/state.json").unlink()
    assert not run_import(tmp_path, ADD).refused
    assert written(tmp_path, "job")["checks"][0]["id"] == "todo-added"
    files = sorted(path for path, data in snapshot(tmp_path / "out").items() if data)
    assert files == [
        f"job/{path}" for path in (".reac-import.json", "end/state.json", "notes.md", "seed/state.json", "task.json")
    ]


def link_seed(job):
    (job / "seed").rename(job.parent / "shared")
    (job / "seed").symlink_to(job.parent / "shared")


def link_folder(job):
    job.rename(job.parent / "kept")
    job.symlink_to(job.parent / "kept")


@pytest.mark.parametrize(
    "change",
    [
        lambda job: (job / "task.json").write_text("{}"),
        lambda job: (job / "end.reply.txt").write_text("mine"),
        lambda job: (job / ".reac-import.json").unlink(),
        lambda job: (job / ".reac-import.json").write_text("[]"),
        lambda job: (shutil.rmtree(job), job.write_text("mine")),
        link_seed,
        link_folder,
    ],
)
def test_what_an_import_did_not_write_is_never_replaced(tmp_path, job, change):
    change(job)
    before = snapshot(tmp_path / "out")
    assert run_import(tmp_path, ADD).refused == ("job",)
    assert snapshot(tmp_path / "out") == before


def test_a_failure_while_swapping_leaves_the_old_folder(tmp_path, job, monkeypatch):
    before, rename = snapshot(tmp_path / "out"), Path.rename

    def failing(source, target):
        if source.name == "new":
            raise OSError("no space left")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(OSError, match="no space"):
        run_import(tmp_path, ADD)
    assert snapshot(tmp_path / "out") == before


def test_the_output_must_be_a_folder(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(ReacError, match="not a folder"):
        run_import(tmp_path, ADD)
