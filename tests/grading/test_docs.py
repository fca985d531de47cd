import re
import shlex
from pathlib import Path

import pytest

from tests.cli.running import reac
from tests.grading.stores import read_rows, verdicts_in, write_rollouts, write_task
from tests.support import ROOT

PAGE = (ROOT / "docs/grading.md").read_text(encoding="utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def wanted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_task(tmp_path / "add-milk")
    return write_rollouts(tmp_path / "rollouts", 4)


def test_the_commands_run_and_each_field_is_described(wanted):
    for line in example("sh").splitlines():
        assert reac(*shlex.split(line)[1:]).exit_code == 0
    assert verdicts_in(Path("results.jsonl")) == wanted and Path("report.html").exists()
    assert all(f"`{field}`" in PAGE for field in read_rows(Path("results.jsonl"))[0])


def test_the_python_runs(wanted):
    exec(example("python"), {})
    assert verdicts_in(Path("results.jsonl")) == wanted
