"""What a program does by itself, as part of the work, is not taken for more work."""

import json
import shutil

import pytest

import reac
from tests.support import ROOT


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("odt-bullet-list", id="a list indents its items"),
        pytest.param("ods-rename-sheet", id="formulas follow a renamed sheet"),
    ],
)
def test_the_draft_audits_clean(name, tmp_path):
    case = ROOT / "tests/corpus/fresh" / name
    seed, end = (shutil.copytree(case / state, tmp_path / state) for state in ("seed", "end"))
    prompt = json.loads((case / "case.json").read_text())["prompt"]
    reac.draft(seed, end, prompt=prompt).write(tmp_path / "task.json")
    report = reac.audit(tmp_path)
    assert (report.survivors, report.false_fails) == ((), ())
