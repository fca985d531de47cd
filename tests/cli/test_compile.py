import json

import pytest

from tests.cli.running import reac
from tests.support import write_files
from tests.targets.folders import END, SEED, snapshot, write_task


@pytest.fixture
def reac_compile(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_task(tmp_path)
    return lambda *words: reac("compile", *words)


def test_it_ends_by_naming_each_task(reac_compile, tmp_path):
    write_task(tmp_path, "bare", seed=None, end=None)
    done = reac_compile(".")
    assert done.exit_code == 0
    assert done.stdout.splitlines()[-2:] == ["add-milk: 1 check; failing on the seed: milk", "bare: 1 check; no seed"]
    assert "bare/task.json: warning: the task was not validated" in done.stderr
    assert (tmp_path / "build/tasks/bare.json").is_file()


def test_check_exits_1_while_the_folder_is_stale(reac_compile):
    stale = reac_compile("add-milk", "--check")
    assert stale.exit_code == 1
    assert "would write tasks/add-milk.json" in stale.stdout
    reac_compile("add-milk")
    fresh = reac_compile("add-milk", "--check", "--json")
    assert fresh.exit_code == 0
    assert json.loads(fresh.stdout) == {
        "target": "agent-env",
        "out": "build",
        "tasks": [{"name": "add-milk", "checks": 1, "failing_on_seed": ["milk"]}],
        "written": [],
        "removed": [],
        "kept": [],
        "warnings": [],
        "stale": False,
    }


def test_printing_writes_nothing(reac_compile, tmp_path):
    before = snapshot(tmp_path)
    printed = reac_compile("add-milk", "--target", "verifier", "-o", "-").stdout_bytes
    assert "buy milk" in reac_compile("add-milk", "--emit", "ir").stdout
    assert len(json.loads(reac_compile("add-milk", "--emit", "ir", "--json").stdout)["ir"]) == 1
    assert snapshot(tmp_path) == before
    reac_compile("add-milk", "--target", "verifier")
    assert printed == (tmp_path / "build/add-milk/verify.py").read_bytes()


def test_states_given_replace_those_beside_the_task(reac_compile, tmp_path):
    write_files(tmp_path / "before", END)
    write_files(tmp_path / "after", SEED)
    done = reac_compile("add-milk", "--seed", "before", "--end", "after", "--json")
    assert (done.exit_code, json.loads(done.stdout)["error"]) == (1, "refused")
    assert not (tmp_path / "build").exists()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("absent", "no such file"),
        ("add-milk -o -", "--target verifier"),
        (". -o - --target verifier", "2 tasks"),
        (". --seed add-milk/seed", "for one task"),
        ("add-milk --emit ir --check", "need a folder"),
        ("add-milk --app ../x", "cannot name an app"),
        ("add-milk -o add-milk/task.json", "not a folder"),
        ("add-milk -o add-milk/task.json/x", "Not a directory"),
        ("add-milk --functions absent", "no such folder"),
    ],
)
def test_wrong_use_exits_2(reac_compile, tmp_path, words, complaint):
    write_task(tmp_path, "other")
    done = reac_compile(*words.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert complaint in done.stderr
