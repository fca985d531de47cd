import ast
import json
import subprocess
import sys

import pytest
from ruff import find_ruff_bin

import reac
from reac.emit.formatting import RUFF_OPTIONS
from reac.resources import SCHEMAS
from reac.task.model import walk
from tests.emit.goldens import OUTPUTS, TASKS
from tests.support import ROOT, pythons, snapshot, verdicts

VERIFIERS = sorted(ROOT.glob("golden/*/expected/**/verify.py"))


def verifier(task):
    return task / "expected" / "verifier" / task.name / "verify.py"


@pytest.mark.parametrize(("task", "target"), OUTPUTS, ids=lambda value: getattr(value, "name", value))
def test_the_output_is_the_expected_one_byte_for_byte(task, target, tmp_path):
    reac.compile(task, tmp_path, target=target)
    assert snapshot(tmp_path) == snapshot(task / "expected" / target), "run: python -m tests.emit.goldens"


@pytest.mark.parametrize("task", TASKS, ids=lambda path: path.name)
def test_every_python_gives_each_state_its_verdict(task):
    loaded = reac.load(task)
    for state in [path for path in task.iterdir() if path.is_dir() and path.name != "expected"]:
        reply = task / "end.reply.txt"
        has_reply = reply.exists() and state.name != "seed"
        arguments = ["-I", "-S", verifier(task), state, "--json", *(["--reply", reply] if has_reply else [])]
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


def test_generated_code_passes_ruff_check():
    done = subprocess.run([find_ruff_bin(), "check", *RUFF_OPTIONS, *VERIFIERS], capture_output=True, text=True)
    assert VERIFIERS and done.returncode == 0, done.stdout


@pytest.mark.parametrize("path", VERIFIERS, ids=lambda path: "/".join(path.parts[-5:-1]))
def test_generated_code_imports_only_public_modules_of_the_standard_library(path):
    nodes = list(ast.walk(ast.parse(path.read_bytes(), feature_version=(3, 8))))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    tops = {module.partition(".")[0] for module in modules}
    assert tops <= {name for name in sys.stdlib_module_names if not name.startswith("_")} - {"typing", "argparse"}


def test_a_verifier_that_reads_no_office_file_carries_no_office_code():
    for task in TASKS:
        text = verifier(task).read_text()
        reads_office = any(path.suffix in (".xlsx", ".docx") for path in (task / "seed").rglob("*"))
        assert ("open_package" in text) == reads_office
    assert "sqlite" not in verifier(ROOT / "golden" / "add-milk").read_text()
