import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from reac import ReacError, snapshot
from tests.cli.running import reac
from tests.support import write_files

# Moves money between two accounts for ever, so that a torn copy has another total.
WRITER = """
import sqlite3, sys, time
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript(sys.argv[2] + '''; PRAGMA synchronous = OFF; CREATE TABLE accounts (amount, pad);
    INSERT INTO accounts VALUES (100, randomblob(3000)), (0, randomblob(3000))''')
print(flush=True)
while True:
    database.executescript('''BEGIN; UPDATE accounts SET amount = amount - 1 WHERE rowid = 1;
        UPDATE accounts SET amount = amount + 1 WHERE rowid = 2; COMMIT''')
    time.sleep(float(sys.argv[3]))
"""


@pytest.fixture
def home(tmp_path):
    paths = ["Documents/a.txt", "Documents/Cache/b.txt", ".cache/x", ".config/app/GPUCache/x", ".config/app/rc"]
    return write_files(tmp_path / "home", {path: path for path in paths})


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())


def rows(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def test_modes_and_links_are_kept_and_what_is_left_out_is_named(home, tmp_path, monkeypatch):
    (home / "Documents/a.txt").chmod(0o750)
    (home / ".config").chmod(0o700)
    (home / "Empty").mkdir()
    (home / "docs").symlink_to("Documents")
    (home / "absolute").symlink_to(home / "Documents")
    (home / ".config/app/SingletonLock").symlink_to("host-12")
    (home / "Documents/.~lock.a.txt#").touch()
    os.mkfifo(home / "pipe")
    monkeypatch.chdir(home)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("socket")
        taken = json.loads(reac("snapshot", home, tmp_path / "seed", "--json").stdout)
    seed = tmp_path / "seed"
    assert files_in(seed) == [".config/app/rc", "Documents/Cache/b.txt", "Documents/a.txt", "absolute", "docs"]
    assert [(seed / path).stat().st_mode & 0o777 for path in ("Documents/a.txt", ".config")] == [0o750, 0o700]
    assert os.readlink(seed / "docs") == "Documents" and (seed / "Empty").is_dir()
    assert {each["path"]: each["reason"] for each in taken["left_out"]} == {
        ".cache": "a cache",
        ".config/app/GPUCache": "a cache",
        ".config/app/SingletonLock": "a running application's lock",
        "Documents/.~lock.a.txt#": "a running application's lock",
        "pipe": "a named pipe",
        "socket": "a socket",
    }
    assert [warning["message"].split()[0] for warning in taken["warnings"]] == ["absolute"]


def test_only_and_skip(home, tmp_path):
    only = ["--only", home / "Documents", "--only", ".config/app/GPUCache/", "--only", "Later"]
    done = reac("snapshot", home, tmp_path / "seed", *only, "--skip", "**/b.txt", "--skip", "Typo")
    assert files_in(tmp_path / "seed") == [".config/app/GPUCache/x", "Documents/a.txt"]
    assert "Left out, named by --skip:\n  Documents/Cache/b.txt" in done.stdout
    assert "--only Later names nothing" in done.stderr
    assert "--skip Typo left nothing out" in done.stderr


def test_a_task_inside_the_home_is_not_copied_into_its_own_states(home):
    snapshot(home, home / "task/seed")
    (home / "task/task.json").write_text("{}")
    snapshot(home, home / "task/end")
    assert files_in(home / "task/end") == files_in(home / "task/seed")


@pytest.mark.parametrize("journal", ["wal", "delete", "persist"])
def test_a_locked_database_is_copied_as_of_its_last_commit_and_left_alone(journal, home, tmp_path):
    with closing(sqlite3.connect(home / "db", isolation_level=None)) as live:
        live.executescript(
            f"""PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = {journal}; PRAGMA cache_size = 1;
            CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept');
            BEGIN; UPDATE notes SET text = 'not yet'; INSERT INTO notes VALUES (randomblob(500000))"""
        )
        before = {path: path.read_bytes() for path in home.glob("db*")}
        assert len(before) == 2 and snapshot(home, tmp_path / "seed").databases == ("db",)
        assert {path: path.read_bytes() for path in home.glob("db*")} == before
    assert [path.name for path in (tmp_path / "seed").glob("db*")] == ["db"]
    assert rows(tmp_path / "seed/db", "SELECT * FROM notes") == [("kept",)]


@pytest.mark.parametrize(
    ("setup", "pause"),
    [
        ("PRAGMA journal_mode = wal", 0),
        ("PRAGMA journal_mode = delete", 0.0002),
        ("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = wal", 0),
    ],
)
def test_a_database_that_is_being_written_is_never_torn(setup, pause, home, tmp_path):
    command = [sys.executable, "-c", WRITER, home / "db", setup, str(pause)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
        try:
            writer.stdout.readline()
            for number in range(5):
                snapshot(home, tmp_path / str(number), only=["db"])
        finally:
            writer.kill()
    for number in range(5):
        assert rows(tmp_path / f"{number}/db", "SELECT sum(amount) FROM accounts") == [(100,)]


def test_a_copy_that_fails_leaves_nothing(home, tmp_path, monkeypatch):
    def full(source, target):
        raise OSError(28, "No space left on device", str(target))

    monkeypatch.setattr(shutil, "copyfile", full)
    assert reac("snapshot", home, tmp_path / "seed").exit_code == 2
    assert os.listdir(tmp_path) == ["home"]


def test_wrong_use_is_explained(home, tmp_path):
    (home / "docs").symlink_to("Documents")
    for source, dest, only, message in [
        (tmp_path / "nowhere", "seed", [], "no such folder"),
        (home, "home", [], "exists already"),
        (home, "seed", ["../x"], "is not inside"),
        (home, "seed", ["Music"], "holds no Music"),
        (home, "seed", ["docs/a.txt"], "behind the link docs"),
    ]:
        with pytest.raises(ReacError, match=message):
            snapshot(source, tmp_path / dest, only=only)
