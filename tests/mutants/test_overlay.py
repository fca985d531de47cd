from reac.formats.source import Source
from reac.states.overlay import EditedView, File, Folder, Link, Overlay
from reac.states.state import State
from tests.support import write_files


def test_it_lists_and_reads_as_the_real_folder_would(tmp_path):
    base = State(write_files(tmp_path, {"a/x.txt": "x\n", "a/y.txt": "y\n", "b/z.txt": "z\n"}))
    files = {"a/x.txt": b"new\n", "a/x.txt.bak": b"x\n", "b": None, "c": Folder(), "d/to-y": Link("../a/y.txt")}
    state = Overlay(base, files)
    assert state.files() == ["a/x.txt", "a/y.txt", "d/to-y"]
    assert [state.kind(path) for path in ("b", "b/z.txt", "c", "d")] == [None, None, "folder", "folder"]
    assert (state.data("a/x.txt"), state.size("a/x.txt"), base.data("a/x.txt")) == (b"new\n", 4, b"x\n")
    assert (state.is_link("d/to-y"), state.digest("d/to-y")) == (True, base.digest("a/y.txt"))


def test_a_files_own_properties_are_those_of_the_replacement(tmp_path):
    base = State(write_files(tmp_path, {"a.sh": "ls\n"}))
    for is_executable in (True, False):
        state = Overlay(base, {"a.sh": File(b"ls\n", is_executable)})
        assert state.document(Source("a.sh", "file")).view.get("executable", False) == is_executable


def test_an_edited_view_is_written_for_a_check_that_reads_it_otherwise(tmp_path):
    base = State(write_files(tmp_path, {"a.json": "[1]"}))
    state = Overlay(base, {"a.json": EditedView(Source("a.json", "json"), lambda: 7)})
    assert state.document(Source("a.json", "json")).view == 7
    assert state.document(Source("a.json", "text")).view["lines"] == ["7"]
    assert state.digest("a.json") != base.digest("a.json")
