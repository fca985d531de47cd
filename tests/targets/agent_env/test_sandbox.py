"""The sandbox's script as it runs on a VM, which no integration test can start."""

import hashlib
import json
import runpy
import shutil

import pytest

from reac.targets.compiling import compile
from tests.support import write_files
from tests.targets.folders import END, SEED, TODO, snapshot, write_task


@pytest.fixture
def on_vm(tmp_path):
    """Loads artifacts into a folder of the sandbox, as agent-env does, and gives the script's functions."""

    def load(folder, *artifacts):
        for artifact in ("reac-sandbox", *(f"add-milk-{name}" for name in artifacts)):
            shutil.copytree(tmp_path / "bundle/artifacts" / artifact, tmp_path / "app" / folder, dirs_exist_ok=True)
        names = runpy.run_path(tmp_path / "app" / folder / "sandbox.py")
        names["prepare"].__globals__["IS_LOCAL"] = False
        return names

    return load


def test_the_seed_joins_the_tasks_own_home_which_is_graded_before_the_teardown(tmp_path, on_vm):
    teardown = [{"func": "delete_files", "args": {"paths": [TODO, "Documents"]}}]
    compile(write_task(tmp_path, teardown=teardown), tmp_path / "bundle")
    home = write_files(tmp_path / "user", {".bashrc": "", TODO: "left by the image"})
    assert on_vm("before", "seed")["prepare"](home) is None
    assert snapshot(home) == snapshot(write_files(tmp_path / "expected", {".bashrc": "", **SEED}))
    write_files(tmp_path / "app/home", END)
    assert on_vm("after", "check", "teardown")["grade"]("act", home) is None
    result = json.loads((tmp_path / "app/after/result.json").read_bytes())
    assert (result["passed"], (home / TODO).exists()) == (True, False)
    assert "Documents is a folder" in result["teardown_failure"]


def test_a_captures_first_versions_are_the_seed(tmp_path, on_vm):
    contents = {hashlib.sha256(text.encode()).hexdigest(): text for text in (SEED[TODO], END[TODO])}
    first, last = ({"path": f"/home/ann/{TODO}", "type": "file", "sha256": digest} for digest in contents)
    checkpoints = [{"retained": [first]}, {"changes": [{"path": first["path"], "before": first, "after": last}]}]
    state = {"checkpoints": checkpoints, "omitted_content": [{"path": "/home/ann/Documents/huge.iso"}]}
    envelope = {"normalized_result": {"host": {"home": "/home/ann"}, "state": state}}
    write_files(tmp_path / "capture/content", contents)
    write_files(tmp_path / "capture", {"capture.json": json.dumps(envelope)})
    done = compile(write_task(tmp_path, seed=None, end=None), tmp_path / "bundle", capture=tmp_path / "capture")
    assert "no bytes for Documents/huge.iso" in done.warnings[0].message
    on_vm("before", "seed")["prepare"](tmp_path / "user")
    assert snapshot(tmp_path / "user") == snapshot(write_files(tmp_path / "expected", SEED))
