"""`reac import`: exit statuses, output, and the examples of its page."""

import json
import re
from pathlib import Path

import pytest

from tests.cli.running import reac
from tests.importers.apps import task, write_inputs, written
from tests.support import ROOT

PAGE = (ROOT / "docs/importing.md").read_text(encoding="utf-8")
TASKS, STATE, CHECK, SCENARIO = re.findall(r"```(?:yaml|json)\n(.*?)```", PAGE, re.DOTALL)
OPENAPPS = "openapps tasks.yaml --initial initial.json -o out"


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def reac_import(arguments):
    return reac("import", *arguments.split())


def test_the_openapps_example_is_true(tmp_path):
    write_inputs(tmp_path, TASKS, json.loads(STATE))
    result = reac_import(OPENAPPS)
    assert (result.exit_code, result.stdout) == (0, "out/add-kale: 2 wordings\n1 imported\n")
    assert written(tmp_path, "add-kale")["checks"][0] == json.loads(CHECK)


def test_the_scenario_example_needs_the_flag():
    Path("save.json").write_text(SCENARIO)
    refused = reac_import("scenario save.json -o out")
    assert refused.exit_code == 1
    assert "--drop-undecidable" in refused.stderr
    result = reac_import("scenario save.json -o out --drop-undecidable")
    assert (result.exit_code, result.stdout) == (0, "out/save\n1 imported, 1 dropped\n")
    assert 'dropped reward "shown"' in result.stderr


def test_a_refused_task_makes_the_status_1(tmp_path):
    write_inputs(tmp_path, {"odd": task("Odd"), "ask": task("Abstention", expected_outcome="clarify")})
    result = reac_import(OPENAPPS + " --json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["refused"], report["dropped"]) == (1, ["odd"], [])
    assert report["imported"] == [{"name": "ask", "folder": "out/ask", "wordings": 1}]
    assert result.stderr.startswith('tasks.yaml:2:3: error: task "odd": unknown class')
    assert report["diagnostics"][0]["line"] == 2


@pytest.mark.parametrize("arguments", [OPENAPPS, "scenario gone.json -o out", "scenario . -o out"])
def test_a_missing_file_makes_the_status_2(arguments):
    result = reac_import(arguments)
    assert result.exit_code == 2
    assert "check the path" in result.stderr
