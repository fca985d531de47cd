import io
import os
import tarfile
import tracemalloc

import pytest

from reac.errors import ReacError
from reac.states.served import ServedState
from reac.states.state import State
from reac.targets.base import TARGETS
from reac.targets.compiling import compile
from reac.targets.shipping import archive, state_entries
from tests.support import write_files
from tests.targets.folders import snapshot, write_task


def test_an_archive_holds_the_whole_state_and_nothing_of_this_machine(tmp_path):
    files = {
        "a.db": "a",
        "a.db-wal": "w",
        "a/run": "r",
        "Empty": os.mkdir,
        ".cache/é" + "x" * 150: "",
        "caf\udce9": "l",
    }
    home = write_files(tmp_path / "home", files)
    (home / "a/run").chmod(0o700)
    (home / "a/link").symlink_to(home / "a.db")
    expected = {**snapshot(home), "a/link": "../a.db"}
    os.mkfifo(home / "fifo")
    data = archive(state_entries(State(home))).read()
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        assert {(member.mtime, member.uid, member.uname) for member in tar} == {(0, 0, "")}
        tar.extractall(tmp_path / "copy", filter="tar")
    assert snapshot(tmp_path / "copy") == expected


def test_a_capture_ships_only_the_files_whose_bytes_it_has():
    state = ServedState({"a/b": b"1"}, {"c/d": {"format": None, "view": None}})
    assert [(entry.path, entry.kind) for entry in state_entries(state)] == [("a", "folder"), ("a/b", "file")]


@pytest.mark.parametrize("target", [name for name in TARGETS if name != "verifier"])
def test_a_large_file_is_not_held(tmp_path, target):
    size = 24 << 20
    task = write_task(tmp_path)
    compile(task, tmp_path / "build", target=target)
    with open(task / "seed/video.mp4", "wb") as file:
        file.truncate(size)
    tracemalloc.start()
    try:
        assert compile(task, tmp_path / "build", target=target).written
        assert not compile(task, tmp_path / "build", target=target).written
        assert tracemalloc.get_traced_memory()[1] < size / 2
    finally:
        tracemalloc.stop()


def test_a_file_that_changes_while_it_is_packed_is_an_error(tmp_path):
    packed = archive(state_entries(State(write_files(tmp_path, {"log": "a"}))))
    (tmp_path / "log").write_text("ab")
    with pytest.raises(ReacError, match="log changed while"):
        packed.read()
