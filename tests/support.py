"""Building task folders, and grading with both evaluators at once."""

import json
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import jsonschema

from reac.emit.verifier import emit_verifiers
from reac.resources import SCHEMAS
from reac.validate.evaluating import evaluate
from reac.validate.loading import load

ROOT = Path(__file__).resolve().parents[1]
RESULT = jsonschema.Draft202012Validator(json.loads((SCHEMAS / "result.schema.json").read_text()))


def write_files(folder, files):
    """Content is bytes, text, a JSON value, or a function that makes what is at the path."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if callable(content):
            content(path)
        else:
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def write_task(folder, checks, states=None, **fields):
    task = {"name": "task", "prompt": "Do it.", **fields, "checks": checks}
    write_files(folder, {"task.json": json.dumps(task, indent=1)})
    for name, files in (states or {}).items():
        write_files(folder / name, files)
    return folder / "task.json"


def verifier_of(loaded, **options):
    """The compiled verifier's globals."""
    namespace = {"__name__": "verify"}
    exec(emit_verifiers([loaded.task], formatted=False, **options)[0], namespace)
    return namespace


def verdicts(result):
    return (
        result["passed"],
        result["score"],
        [(row["id"], row["reason"], row.get("credit")) for row in result["checks"]],
    )


def graded(loaded, home, verifier=None, **options):
    """verify.py's result, once the reference evaluator has given the same verdicts."""
    result = (verifier or verifier_of(loaded))["grade"](str(home), **options)
    RESULT.validate(result)
    assert verdicts(result) == verdicts(evaluate(loaded, home, **options))
    return result


def reason(folder, check, files, states=None, **options):
    """The reason that both evaluators give for one check on a home of these files."""
    loaded = load(write_task(folder / "task", [check], states), validate=False)
    return graded(loaded, write_files(folder / "home", files), **options)["checks"][0]["reason"]


def snapshot(folder):
    paths = sorted(folder.rglob("*"))
    return {str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None for path in paths}


@cache
def pythons():
    """Each Python from 3.8 to 3.13 that is found, on PATH or under pyenv. CI must have the oldest and the newest."""
    pyenv = shutil.which("pyenv") and subprocess.run(["pyenv", "root"], capture_output=True, text=True).stdout.strip()
    found = {}
    for version in (f"3.{minor}" for minor in range(8, 14)):
        managed = sorted(Path(pyenv).glob(f"versions/{version}.*/bin/python")) if pyenv else []
        for program in filter(None, [*managed, shutil.which(f"python{version}")]):
            if subprocess.run([program, "-I", "-S", "-c", "import sqlite3"], capture_output=True).returncode == 0:
                found[version] = str(program)
                break
    if os.environ.get("CI"):
        assert {"3.8", "3.13"} <= found.keys(), "CI needs Python 3.8 and 3.13"
    return found
