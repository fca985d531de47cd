import os

import pytest

from reac.changes.files import diff_states
from reac.states.state import State
from tests.changes.homes import diffs
from tests.support import write_files


def script(path):
    path.write_text("echo hi\n")
    path.chmod(0o755)


def link(target):
    return lambda path: path.symlink_to(target)


def test_each_kind_of_difference(tmp_path):
    both = {"same.txt": "same\n", "source.txt": "to be copied\n"}
    seed = {"gone.txt": "x\n", "old.txt": "moving\n", "a.json": '{"a": 1}', "b.json": '{"b": 1}', "c.bin": b"\0\1"}
    end = {"new.txt": "y\n", "sub/moved.txt": "moving\n", "a.json": '{"a": 2}', "b.json": '{"b":1}', "c.bin": b"\0\2"}
    seed |= {"run.sh": "echo hi\n", "current": link("same.txt"), "empty": os.mkdir}
    end |= {"run.sh": script, "current": link("source.txt"), "copy.txt": "to be copied\n", "Archive": os.mkdir}
    found = diffs(tmp_path, both | seed, both | end)
    assert {diff.path: (diff.kind, diff.origin) for diff in found} == {
        "Archive": ("created", None),
        "a.json": ("edited", None),
        "b.json": ("resaved", None),
        "c.bin": ("replaced", None),
        "copy.txt": ("copied", "source.txt"),
        "current": ("relinked", None),
        "empty": ("deleted", None),
        "gone.txt": ("deleted", None),
        "new.txt": ("created", None),
        "run.sh": ("mode", None),
        "sub/moved.txt": ("moved", "old.txt"),
    }
    assert [diff.path for diff in found if diff.is_folder] == ["Archive", "empty"]
    assert [diff.path for diff in found if diff.changes_mode] == ["run.sh"]


def test_a_folder_that_gains_or_loses_its_only_file_stays(tmp_path):
    found = diffs(tmp_path, {"a": os.mkdir, "b/x.txt": "x\n"}, {"a/y.txt": "y\n", "b": os.mkdir})
    assert [(diff.path, diff.kind) for diff in found] == [("a/y.txt", "created"), ("b/x.txt", "deleted")]


def test_only_what_was_edited_is_parsed(tmp_path, monkeypatch):
    parsed = []
    formats = State.formats

    def recording(self, path, *rest):
        parsed.append(path)
        return formats(self, path, *rest)

    monkeypatch.setattr(State, "formats", recording)
    found = diffs(tmp_path, {"a.json": "[1]", "b.json": "[2]", "c.json": "[3]"}, {"a.json": "[1]", "b.json": "[5]"})
    assert set(parsed) == {"b.json"}
    assert found[1].before == [3]


@pytest.mark.parametrize(("after", "format"), [('{"a": 2}', "json"), ('{"a": ', "text")])
def test_a_file_is_read_in_a_format_that_both_sides_have(tmp_path, after, format):
    assert diffs(tmp_path, {"a.json": '{"a": 1}'}, {"a.json": after})[0].format.name == format


def test_roots_and_clutter(tmp_path):
    seed = State(write_files(tmp_path / "seed", {}))
    end = State(write_files(tmp_path / "end", {"a/x.txt": "x", "a/x.txt~": "y", "b/z.txt": "z", "a/pipe": os.mkfifo}))
    assert [(diff.path, diff.kind) for diff in diff_states(seed, end, ["a"])] == [
        ("a/pipe", "unreadable"),
        ("a/x.txt", "created"),
    ]
    assert "a/x.txt~" in [diff.path for diff in diff_states(seed, end, with_clutter=True)]
