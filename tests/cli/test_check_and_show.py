import json
import subprocess
import sys

import pytest

import reac
from reac.reference.places import resolve
from reac.task.pointers import parse_pointer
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
    assert (result.exit_code, "error: `checks` must hold at least 1" in result.stderr) == (2, True)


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


def test_every_pointer_that_show_prints_names_its_value():
    files = [path for path in ROOT.glob("tests/corpus/cases/*/end/**/*") if path.is_file()]
    viewed = [reac.show(path) for path in files if not path.name.endswith((".pdf", "-wal", "-shm"))]
    assert {"sheets", "document", "slides", "csv", "xml", "sqlite", "keyfile", "json"} <= {
        shown["format"] for shown in viewed
    }
    for shown in viewed:
        assert all(resolve(shown["view"], parse_pointer(at).steps) == value for at, value in shown["values"].items())


def test_show_prints_a_database_with_its_log():
    result = run("show", ROOT / "golden/finish-chore/end/.local/share/chores/chores.db")
    assert "/tables/chores/rows/[title=Descale the kettle]/done = 1\n" in result.stdout


def test_show_says_why_a_file_has_no_view(tmp_path):
    result = run("show", write_files(tmp_path, {"a.xlsx": "a,b\n"}) / "a.xlsx")
    assert (result.exit_code, "is not an office document" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["check", TASK, TASK / "task.json"], "task.json: not a folder"),
        (["check", TASK, TASK / "end", "--reply", "All done. " * 40], "--reply takes a file"),
        (["show", TASK], "not a regular file"),
        (["chek", TASK], "Did you mean 'check'?"),
        (["check", TASK, "--bogus"], "--bogus"),
        (["compile", TASK, "--target", "agentenv"], "is not one of"),
        (["import", "scenario"], "Missing argument"),
    ],
)
def test_wrong_use_is_named_on_stderr_and_in_json(words, message):
    result = run(*words, "--json")
    assert result.exit_code == 2
    assert message in result.stderr
    assert message in json.loads(result.stdout)["error"]
