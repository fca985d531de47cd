"""reac as a user gets it: installed outside the checkout."""

import json
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.integration

TASK = {
    "name": "add-milk",
    "prompt": "Add buy milk to my to-do list.",
    "checks": [{"id": "milk", "kind": "lines_present", "file": "Documents/todo.txt", "lines": ["buy milk"]}],
}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_wheel_compiles_a_task_in_another_folder(tmp_path):
    uv = [sys.executable, "-m", "uv"]
    run(*uv, "build", "--wheel", "--out-dir", tmp_path, ROOT, cwd=tmp_path)
    run(*uv, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(*uv, "pip", "install", "--python", "venv", *tmp_path.glob("*.whl"), cwd=tmp_path)
    (tmp_path / "task.json").write_text(json.dumps(TASK))
    run(tmp_path / "venv/bin/reac", "compile", "task.json", cwd=tmp_path)
    verifier = tmp_path / "build/artifacts/add-milk-check/verify.py"
    run(sys.executable, "-I", "-S", verifier, ROOT / "golden/add-milk/end", cwd=tmp_path)
    run(tmp_path / "venv/bin/reac", "compile", ROOT / "golden/add-milk", "-o", "again", cwd=tmp_path)
    expected = ROOT / "golden/add-milk/expected/agent-env/artifacts/add-milk-check/verify.py"
    assert (tmp_path / "again/artifacts/add-milk-check/verify.py").read_bytes() == expected.read_bytes()
