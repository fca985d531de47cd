"""Changes and homes that nobody planned for."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from reac import audit
from tests.auditing.homes import MILK, TODO, add_milk, example_of, make, weak_task, write_state, write_task
from tests.states.test_capture import write_capture

WORDS = st.sampled_from(["", " ", "a", "name", "b c", "true", "-1,5", "é", "{}", "x: 9", "a/b", "2024-01-02", "#"])
SCALARS = st.none() | st.booleans() | st.integers(-2, 2) | st.sampled_from([0.5, 1e300]) | WORDS
VALUES = st.recursive(SCALARS, lambda v: st.lists(v, max_size=4) | st.dictionaries(WORDS, v, max_size=3), max_leaves=9)
FILES = st.one_of(
    st.tuples(st.just("a.json"), *[VALUES.map(json.dumps)] * 2),
    st.tuples(st.just("a.txt"), *[st.lists(WORDS, max_size=5).map(lambda lines: "\n".join(["top", *lines]))] * 2),
    st.tuples(st.just("a.csv"), *[st.lists(st.lists(WORDS, max_size=3).map(";".join), max_size=4).map("\n".join)] * 2),
)


@settings(max_examples=25)
@given(FILES)
def test_a_comparison_with_the_end_state_leaves_no_survivor(files):
    path, before, after = files
    with tempfile.TemporaryDirectory() as folder:
        make(Path(folder), {path: before}, {path: after}, [{"kind": "same_as", "file": path}])
        assume(any(diff.edits for diff in example_of(Path(folder)).diffs))
        report = audit(folder)
    assert (report.survivors, report.freed) == ((), ())


def test_the_report_does_not_depend_on_hash_order(tmp_path):
    weak_task(tmp_path, "sqlite-row-added")
    command = [sys.executable, "-c", "from reac.cli import main; main()", "audit", tmp_path, "--json"]
    first, second = (subprocess.run(command, capture_output=True, env={"PYTHONHASHSEED": n}).stdout for n in "12")
    assert json.loads(first)["survivors"]
    assert first == second


@pytest.mark.parametrize("unkept", [None, b"huge"])
def test_a_capture(tmp_path, unkept):
    others = {"Documents/big.bin": b"huge", "Documents/notes.txt": b"keep me\n"}
    steps = ({TODO: text, **others} for text in (b"tea\n", b"tea\nbuy milk\n"))
    capture = write_capture(tmp_path / "capture", *steps, unkept=unkept)
    report = audit(write_task(tmp_path, [MILK], app="mousepad"), capture=capture, fix=True)
    assert "collateral/deleted:Documents/notes.txt" in [each.id for each in report.fixed]
    assert report.clean


def test_only_owned_files_are_attacked(tmp_path):
    add_milk(tmp_path, owned_paths=["Documents"])
    for state in ("seed", "end"):
        write_state(tmp_path / state, {"Music/list.txt": "song\n"})
    assert {each.file for each in audit(tmp_path).survivors} == {TODO}


def test_links_pipes_and_odd_names_in_the_home(tmp_path):
    add_milk(tmp_path)
    write_state(tmp_path / "outside", {"keep.txt": "mine\n"})
    for home in (tmp_path / "seed", tmp_path / "end"):
        write_state(home, {os.fsdecode(b"caf\xe9\x1b.txt"): "old\n", "end": "a file\n"})
        (home / ".cache").symlink_to(tmp_path / "outside")
        os.mkfifo(home / "Documents" / "pipe")
    report = audit(tmp_path, fix=True)
    assert report.clean
    assert "\x1b" not in str(report)
    assert os.listdir(tmp_path / "outside") == ["keep.txt"]


def test_a_task_that_expects_no_action(tmp_path):
    files = {TODO: "tea\n"}
    make(tmp_path, files, files, [{"kind": "file_present", "file": TODO}], "Delete it.", expect="clarify")
    report = audit(tmp_path, fix=True)
    assert {each.operator for each in report.fixed} == {"collateral"}
    assert report.clean


@pytest.mark.parametrize("name", ["json", "line-changed", "sqlite-row-removed", "files-move-rename-delete"])
def test_a_weighted_task_is_mended_without_paying_for_nothing(tmp_path, name):
    task = json.loads((weak_task(tmp_path, name) / "task.json").read_text())
    report = audit(write_task(tmp_path, task["checks"], task["prompt"], scoring="weighted"), fix=True)
    assert (report.survivors, report.warnings) == ((), ())
