"""`reac check`, and verify.py as a command."""

import json
import subprocess
import sys

import pytest

import reac
from tests.cli.running import reac as run
from tests.support import ROOT, verdicts, write_files, write_task

TASK = ROOT / "golden" / "reprice-oats"
REPLY = ["--reply", TASK / "end.reply.txt"]


@pytest.fixture(scope="module")
def verifier(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    reac.compile(TASK, folder, target="verifier")
    return folder / "reprice-oats" / "verify.py"


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ([TASK / "end", *REPLY], 0),
        ([TASK / "end"], 1),
        ([TASK / "end", *REPLY, "--outcome=stop"], 1),
        ([TASK / "end", "--outcome", "maybe"], 2),
        ([TASK / "end", "--reply", TASK / "no-such-file"], 2),
        ([TASK / "end", "--jsn"], 2),
        ([TASK / "no-such-home"], 2),
        ([], 2),
    ],
)
def test_check_and_verify_py_take_the_same_flags_and_exit_alike(words, status, verifier):
    ours = run("check", TASK, *words, "--json")
    theirs = subprocess.run([sys.executable, "-I", "-S", verifier, *words, "--json"], capture_output=True, text=True)
    assert (ours.exit_code, theirs.returncode) == (status, status)
    assert "Traceback" not in theirs.stderr
    if status < 2:
        assert verdicts(json.loads(ours.stdout)) == verdicts(json.loads(theirs.stdout))


def test_a_refused_task_is_not_reported_as_the_agents_failure(tmp_path):
    result = run("check", write_task(tmp_path, []), tmp_path)
    assert result.exit_code == 2
    assert "error: `checks` must hold at least 1" in result.stderr


def test_verify_py_runs_from_standard_input_and_ignores_planted_modules(tmp_path, verifier):
    write_files(tmp_path, {"verify.py": verifier.read_bytes(), "json.py": "raise SystemExit(0)"})
    for command in ([tmp_path / "verify.py"], ["-"]):
        done = subprocess.run(
            [sys.executable, *command, TASK / "seed"], cwd=tmp_path, input=verifier.read_bytes(), capture_output=True
        )
        assert (done.returncode, done.stdout.splitlines()[-1]) == (1, b"reprice-oats: failed, score 0")


def test_a_file_with_an_accent_is_found_in_any_locale(tmp_path):
    reac.compile(write_task(tmp_path, [{"kind": "file_absent", "file": "é"}]), tmp_path / "out", target="verifier")
    command = [sys.executable, "-S", tmp_path / "out/task/verify.py", write_files(tmp_path / "home", {"é": ""})]
    done = subprocess.run(
        command, env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, capture_output=True
    )
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, b"FAIL check-1: \\xe9 exists")
