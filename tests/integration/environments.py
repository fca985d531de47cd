"""Harnesses that pin their own libraries, each in a Python environment of its own."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def python_of(variable):
    assert variable in os.environ, f"name the harness's Python in {variable}; .ci/run shows how to install it"
    return Path(os.environ[variable])


def run_in(scratch, *command, path=(), stdin=None, **variables):
    """The output of a program that has the scratch folder for its home, and can import the tests and `path`."""
    environment = {
        "UV_CACHE_DIR": str(Path.home() / ".cache/uv"),
        **os.environ,
        "HOME": str(scratch),
        "PYTHONPATH": os.pathsep.join(map(str, (ROOT, *path))),
        **variables,
    }
    done = subprocess.run(
        command, input=stdin, cwd=scratch, env=environment, capture_output=True, text=True, timeout=600, check=False
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout
