import io
import os
import tarfile

from reac.states.served import ServedState
from reac.states.state import State
from reac.targets.shipping import Entry, archive, state_entries
from tests.targets.folders import snapshot, write_files


def test_an_archive_holds_the_whole_state_and_nothing_of_this_machine(tmp_path):
    files = {"a.db": "a", "a.db-wal": "w", "a/run": "r", "Empty": None, ".cache/é" + "x" * 150: "", "caf\udce9": "l"}
    home = write_files(tmp_path / "home", files)
    (home / "a/run").chmod(0o700)
    (home / "a/link").symlink_to(home / "a.db")
    expected = {**snapshot(home), "a/link": "../a.db"}
    os.mkfifo(home / "fifo")
    data = archive(state_entries(State(home)))
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        assert {(member.mtime, member.uid, member.uname) for member in tar} == {(0, 0, "")}
        tar.extractall(tmp_path / "copy", filter="tar")
    assert snapshot(tmp_path / "copy") == expected


def test_a_capture_ships_only_the_files_whose_bytes_it_has():
    state = ServedState({"a/b": b"1"}, {"c/d": {"format": None, "view": None}})
    assert state_entries(state) == [Entry("a", "folder"), Entry("a/b", "file", b"1")]
