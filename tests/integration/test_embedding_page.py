"""The examples of docs/embedding.md, in order and as written, but for the flags that do without Docker."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.integration.containers.suite import HAS_MILK, TODO, write_task

pytestmark = pytest.mark.integration

ROOT = Path(__file__).parents[2]
SHELL = """
set -e
harbor() {
    if [ "$1" = run ]; then set -- "$@" -y -e tests.integration.containers.harbor_plugins:ChrootEnvironment; fi
    command "${REAC_HARBOR:-harbor}" "$@"
}
inspect() { python -m tests.integration.containers.inspect_plugins "$@" --sandbox local --display none; }
"""


def test_the_examples_run(tmp_path):
    write_task(tmp_path / "add-milk", {"prompt": "Add milk to todo.txt.", "checks": [HAS_MILK]}, TODO)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "PYTHONPATH": str(ROOT), "HOME": str(tmp_path), "INSPECT_LOG_FORMAT": "json"}
    examples = re.findall(r"```(sh|python)\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.DOTALL)
    for language, code in examples:
        command = ["bash", "-c", SHELL + code] if language == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, code + done.stdout + done.stderr
    [reward] = tmp_path.glob("jobs/*/*/verifier/reward.json")
    assert json.loads(reward.read_text()) == {"reward": 1.0}
    for name in ("add-milk", "suite"):
        [log] = tmp_path.glob(f"logs/*_{name}_*.json")
        assert json.loads(log.read_text())["samples"][0]["scores"]["verify"]["value"] == 0.0
