import io
import os
import tarfile
from tarfile import DIRTYPE, FIFOTYPE, LNKTYPE, REGTYPE, SYMTYPE

import pytest

from reac import grade
from tests.grading.stores import SEED, SOLVED, read_rows, verdicts_in, write_home, write_task


def pack(path, *members):
    """Each member is a name, a type, and its text or its link's target."""
    path.parent.mkdir(exist_ok=True)
    compression = {".gz": "gz", ".tgz": "gz", ".xz": "xz", ".bz2": "bz2"}.get(path.suffix, "")
    with tarfile.open(path, f"w:{compression}") as archive:
        for name, kind, text in members:
            member = tarfile.TarInfo(name)
            member.type = kind
            if kind == REGTYPE:
                member.size = len(text)
            else:
                member.linkname = text
            archive.addfile(member, io.BytesIO(text.encode()))
    return path


@pytest.fixture
def graded(tmp_path):
    task = write_task(tmp_path / "task")
    return lambda: grade(task, tmp_path / "rollouts", tmp_path / "results.jsonl", jobs=1)


def test_homes_are_graded_however_they_were_packed(graded, tmp_path):
    rollouts = tmp_path / "rollouts"
    pack(rollouts / "plain.tar", ("todo.txt", REGTYPE, SOLVED))
    pack(rollouts / "dot.tar.gz", (".", DIRTYPE, ""), ("./todo.txt", REGTYPE, SOLVED))
    pack(rollouts / "named.tgz", ("named", DIRTYPE, ""), ("named/todo.txt", REGTYPE, SOLVED))
    pack(rollouts / "rooted.tar.xz", ("home", DIRTYPE, ""), ("home/user/todo.txt", REGTYPE, SOLVED))
    pack(rollouts / "hard.tar.bz2", ("a", REGTYPE, SOLVED), ("todo.txt", LNKTYPE, "a"))
    pack(rollouts / "soft.tar", ("todo.txt", SYMTYPE, "a"), ("a", REGTYPE, SOLVED))
    pack(rollouts / "folder.tar", ("todo.txt", REGTYPE, SEED))
    write_home(rollouts / "folder", SOLVED)
    passing = ["plain", "dot", "named", "rooted", "hard", "soft", "folder"]

    pack(rollouts / "appended.tar", ("todo.txt", REGTYPE, SOLVED), ("todo.txt", REGTYPE, SEED))
    pack(rollouts / "moved.tar", (".", DIRTYPE, ""), ("./moved/todo.txt", REGTYPE, SOLVED))
    pack(rollouts / "outside.tar", ("todo.txt", SYMTYPE, str(tmp_path / "task/end/todo.txt")))
    pack(rollouts / "linked.tar", ("linked", SYMTYPE, str(tmp_path / "task/end")))
    pack(rollouts / "pipe.tar", ("todo.txt", FIFOTYPE, ""))
    pack(rollouts / "stopped.tar", ("todo.txt", REGTYPE, SOLVED))
    (rollouts / "stopped.json").write_text('{"outcome": "stop"}')
    failing = ["appended", "moved", "outside", "linked", "pipe", "stopped"]

    assert graded().warnings == ()
    assert verdicts_in(tmp_path / "results.jsonl") == dict.fromkeys(passing, True) | dict.fromkeys(failing, False)
    assert graded().resumed == len(passing + failing)


def test_an_archive_that_cannot_be_a_home_is_an_error_row_and_writes_nothing_outside(graded, tmp_path):
    rollouts, outside = tmp_path / "rollouts", write_home(tmp_path / "outside", "mine")
    pack(rollouts / "up.tar", ("a/../../todo.txt", REGTYPE, SOLVED))
    pack(rollouts / "absolute.tar", (f"{outside}/todo.txt", REGTYPE, SOLVED))
    pack(rollouts / "through.tar", ("a", SYMTYPE, str(outside)), ("a/todo.txt", REGTYPE, SOLVED))
    pack(rollouts / "hard.tar", ("todo.txt", LNKTYPE, f"{outside}/todo.txt"))
    pack(rollouts / "twice.tar")
    pack(rollouts / "twice.tgz")
    (rollouts / "junk.tar.gz").write_text("junk")
    os.truncate(pack(rollouts / "cut.tar", ("todo.txt", REGTYPE, SOLVED), ("b", REGTYPE, "b")), 1024)
    graded()
    errors = {row["rollout"]: row["error"] for row in read_rows(tmp_path / "results.jsonl")}
    wanted = dict.fromkeys(["up", "absolute", "hard"], "would lie outside the home")
    wanted |= {"through": "behind the link a", "twice": "keep one", "junk": "not a tar file", "cut": "cut short"}
    assert errors.keys() == wanted.keys()
    for name, words in wanted.items():
        assert words in errors[name]
    assert os.listdir(outside) == ["todo.txt"] and (outside / "todo.txt").read_text() == "mine"


def test_homes_packed_a_level_too_high_get_a_warning(graded, tmp_path):
    pack(tmp_path / "rollouts/a.tar", ("output/todo.txt", REGTYPE, SOLVED))
    assert 'holds "todo.txt"' in graded().warnings[0].message
