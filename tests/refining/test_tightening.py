"""A wrong state that passes gets a check, after the author's own."""

import pytest

from tests.refining.tasks import Labelled

LIST = "Documents/list.txt"
MILK = {"kind": "lines_present", "file": LIST, "lines": ["milk"]}


def list_task(folder, **fields):
    return Labelled(folder, LIST, [MILK], "eggs\n", "eggs\nmilk\n", prompt="Add milk to my list.", **fields)


@pytest.mark.parametrize("fields", [{"version": 1}, {}, {"scoring": "weighted"}])
@pytest.mark.parametrize(
    ("content", "files"),
    [("milk\n", {}), ("eggs\nmilk\nmilk\n", {}), ("eggs\nmilk\n", {"Documents/other.txt": "spoilt\n"})],
)
def test_one_check_is_added(tmp_path, fields, content, files):
    task = list_task(tmp_path, **fields)
    task.label("fail-1", content, files)
    assert task.refine().mended == ("fail-1",)
    assert task.checks[:-1] == [MILK]
    assert task.written["version"] == fields.get("version", 2)
    assert not task.passes(content, files)


def test_the_new_check_passes_every_correct_state(tmp_path):
    task = list_task(tmp_path)
    task.label("pass-first", "milk\neggs\n")
    task.label("fail-wiped", "milk\n")
    task.refine()
    assert task.passes("milk\neggs\n")
    assert not task.passes("milk\n")


def test_a_task_that_passes_doing_nothing_gets_a_check(tmp_path):
    task = Labelled(tmp_path, LIST, [{"kind": "file_present", "file": LIST}], "eggs\n", "eggs\nmilk\n")
    task.label("idle-1", "eggs\n", {".config/editor/recent": "list.txt\n"})
    assert task.refine().mended == ("seed", "idle-1")
    assert not task.passes("eggs\ntea\n")


def test_a_list_of_guesses_is_caught(tmp_path):
    task = Labelled(tmp_path, LIST, [{"kind": "reply_matches", "match": {"has_number": 12}}], "eggs\n", "eggs\n")
    task.label("end", "eggs\n", reply="There are 12.")
    task.label("fail-guesses", "eggs\n", reply="There are 11, 12 or 13.")
    task.refine()
    assert task.passes("eggs\n", reply="A dozen: 12")
    assert not task.passes("eggs\n", reply="10 or 12")
