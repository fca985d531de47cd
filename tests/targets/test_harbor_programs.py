"""The programs that carry the agent's files and reply to Harbor's verifier."""

import io
import json
import os
import runpy
import sqlite3
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from reac.resources import TEMPLATES
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from tests.targets import folders

snapshot = SimpleNamespace(**runpy.run_path(str(TEMPLATES / "harbor/snapshot.py")))
last_reply = runpy.run_path(str(TEMPLATES / "harbor/trajectory.py"))["last_reply"]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return (tmp_path / "home").resolve()


def carried(home, paths):
    archive, root = home.parent / "files.tar.gz", home.parent / "root"
    snapshot.pack(str(home), paths, str(archive))
    snapshot.unpack(archive, root, str(home))
    return Path(f"{root}{home}")


def seen(home, path):
    """What a verifier finds there: bytes, nothing, or a reason to fail."""
    try:
        real = Home(home).find(path)
    except Fail as failure:
        return failure.reason
    return real and Path(os.fsdecode(real)).read_bytes()


@pytest.mark.parametrize("whole", [False, True])
def test_a_verifier_finds_in_the_copy_what_it_finds_in_the_home(home, whole):
    (home / "real/deep").mkdir(parents=True)
    for path in (home / "real/file", home / os.fsdecode(b"\xff\n"), home.parent / "outside"):
        path.write_bytes(b"text")
    os.mkfifo(home / "fifo")
    os.link(home / "real/file", home / "hard")
    links = {"near": "real/file", "far": home / "near", "folder": "real/deep", "round": "../home/folder/../file"}
    links |= {"out": "../outside", "far-out": home.parent / "outside", "broken": "nothing", "loop": "loop"}
    for name, target in links.items():
        (home / name).symlink_to(target)
    paths = [*links, "fifo", "hard", "real/deep", "folder/none", "broken/none", "none", "hard/none", "\udcff\n"]
    wanted = {path: seen(home, path) for path in paths}
    assert set(wanted.values()) == {b"text", None, "unreadable"}
    for path in paths:
        root = home.parent / "root"
        if root.exists():
            root.rename(home.parent / f"root-{paths.index(path)}")
        assert seen(carried(home, [""] if whole else [path]), path) == wanted[path], path


def test_the_copy_keeps_executable_bits_and_what_links_say(home):
    for name, mode in {"run": 0o700, "plain": 0o600}.items():
        (home / name).touch(mode)
    (home / "near").symlink_to("run")
    (home / "out").symlink_to("/opt/none")
    copy = carried(home, [""])
    assert folders.snapshot(copy) == {"run": (b"", True), "plain": (b"", False), "near": "run", "out": "/opt/none"}


def test_only_the_graded_paths_are_carried_with_a_databases_log(home):
    (home / "other").write_text("")
    with sqlite3.connect(home / "a.db") as database:
        database.executescript("pragma journal_mode = wal; create table t(x); insert into t values (7)")
        copy = carried(home, ["a.db"])
    assert sorted(os.listdir(copy)) == ["a.db", "a.db-shm", "a.db-wal"]
    assert sqlite3.connect(copy / "a.db").execute("select x from t").fetchall() == [(7,)]


def test_a_file_over_the_limit_keeps_its_size_alone(home):
    with open(home / "huge", "wb") as file:
        file.truncate(3 << 30)
    assert (carried(home, ["huge"]) / "huge").stat().st_size == 3 << 30
    assert (home.parent / "files.tar.gz").stat().st_size < 1000


@pytest.mark.parametrize("name", ["../escaped", "link/escaped"])
def test_an_archive_cannot_write_outside_its_root(tmp_path, name):
    (tmp_path / "root").mkdir()
    link = tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, ".."
    with tarfile.open(tmp_path / "files.tar", "w") as archive:
        archive.addfile(link)
        archive.addfile(tarfile.TarInfo(name), io.BytesIO())
    with pytest.raises(tarfile.TarError):
        snapshot.unpack(tmp_path / "files.tar", tmp_path / "root", "/")
    assert not (tmp_path / "escaped").exists()


def test_the_reply_is_the_main_agents_last_words_in_the_last_file(tmp_path):
    parts = [{"type": "text", "text": "a"}, {"type": "image", "source": {}}, {"type": "text", "text": "b"}]
    steps = [
        {"source": "agent", "message": parts},
        {"source": "agent", "message": ""},
        {"source": "agent", "message": "a subagent's", "extra": {"is_sidechain": True}},
        {"source": "user", "message": "STOP: the prompt's"},
    ]
    for name, held in {"trajectory.json": [{"source": "agent", "message": "early"}], "more.json": steps}.items():
        (tmp_path / name).write_text(json.dumps({"steps": held, "continued_trajectory_ref": "more.json"}))
    assert last_reply(tmp_path) == "a\nb"


@pytest.mark.parametrize(
    "text", ["", "[]", '{"steps": [1]}', '{"steps": [{"source": "agent"}]}', pytest.param("[" * 100_000, id="deep")]
)
def test_a_mangled_trajectory_is_no_reply(tmp_path, text):
    (tmp_path / "trajectory.json").write_text(text)
    assert last_reply(tmp_path) is None


def test_a_fifo_or_no_trajectory_is_no_reply(tmp_path):
    assert last_reply(tmp_path) is None
    os.mkfifo(tmp_path / "trajectory.json")
    assert last_reply(tmp_path) is None


def test_a_final_answer_goes_before_the_trajectory(tmp_path):
    (tmp_path / "trajectory.json").write_text(json.dumps({"steps": [{"source": "agent", "message": "Plan: stop"}]}))
    (tmp_path / "final_answer.txt").write_text("STOP: no such café", encoding="utf-8")
    assert last_reply(tmp_path) == "STOP: no such café"
    (tmp_path / "final_answer.txt").write_text("")
    assert last_reply(tmp_path) is None
