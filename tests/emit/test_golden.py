import ast
import json
import os
import subprocess
import sys

import pytest
from ruff import find_ruff_bin

import reac
from reac.emit.formatting import RUFF_OPTIONS
from reac.resources import SCHEMAS
from reac.task.model import walk
from tests.emit.goldens import OUTPUTS, TASKS, kept_files
from tests.support import ROOT, pythons, snapshot, verdicts

each_output = pytest.mark.parametrize(("task", "target"), OUTPUTS, ids=lambda value: getattr(value, "name", value))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    for task, target in OUTPUTS:
        reac.compile(task, folder / task.name / target, target=target)
    return folder


def verifier(built, task, target="verifier"):
    (path,) = (built / task.name / target).rglob("verify.py")
    return path


@each_output
def test_the_output_is_the_expected_one_byte_for_byte(task, target, built):
    expected = {name: data for name, data in snapshot(task / "expected" / target).items() if data is not None}
    assert kept_files(built / task.name / target, task, target) == expected, "run: python -m tests.emit.goldens"


@each_output
def test_a_verifier_opens_with_its_checks(task, target, built):
    body = ast.parse(verifier(built, task, target).read_bytes()).body
    names = [node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    checks = [name for name in names if name.startswith("check__")]
    assert checks and names[: len(checks)] == checks


@pytest.mark.parametrize("task", TASKS, ids=lambda path: path.name)
def test_every_python_gives_each_state_its_verdict(task, built):
    loaded = reac.load(task)
    for state in [path for path in task.iterdir() if path.is_dir() and path.name != "expected"]:
        reply = task / "end.reply.txt"
        has_reply = reply.exists() and state.name != "seed"
        arguments = ["-I", "-S", verifier(built, task), state, "--json", *(["--reply", reply] if has_reply else [])]
        programs = pythons().values() or [sys.executable]
        runs = [subprocess.run([python, *arguments], capture_output=True, env={"LC_ALL": "C"}) for python in programs]
        is_correct = state.name == "end" or state.name.startswith("pass-")
        assert {(run.returncode, run.stdout, run.stderr) for run in runs} == {
            (int(not is_correct), runs[0].stdout, b"")
        }
        expected = reac.evaluate(loaded, state, reply=reply.read_text() if has_reply else None)
        assert verdicts(json.loads(runs[0].stdout)) == verdicts(expected)


def test_the_tasks_cover_every_kind():
    kinds = json.loads((SCHEMAS / "task.schema.json").read_text())["$defs"]["check"]["properties"]["kind"]["enum"]
    assert {check.kind for task in TASKS for check in walk(reac.load(task).task.checks)} == set(kinds)


def test_generated_code_passes_ruff_check(built):
    verifiers = [verifier(built, task, target) for task, target in OUTPUTS]
    done = subprocess.run([find_ruff_bin(), "check", *RUFF_OPTIONS, *verifiers], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@each_output
def test_generated_code_imports_only_public_modules_of_the_standard_library(task, target, built):
    nodes = list(ast.walk(ast.parse(verifier(built, task, target).read_bytes(), feature_version=(3, 8))))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    tops = {module.partition(".")[0] for module in modules}
    assert tops <= {name for name in sys.stdlib_module_names if not name.startswith("_")} - {"typing", "argparse"}


def test_a_verifier_that_reads_no_office_file_carries_no_office_code(built):
    for task in TASKS:
        text = verifier(built, task).read_text()
        reads_office = any(path.suffix in (".xlsx", ".docx") for path in (task / "seed").rglob("*"))
        assert ("open_package" in text) == reads_office
    assert "sqlite" not in verifier(built, ROOT / "golden" / "add-milk").read_text()


def test_a_verifier_keeps_its_verdict_when_nobody_reads_its_output(built):
    task = ROOT / "golden" / "add-milk"
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-I", "-S", verifier(built, task), task / "end"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
