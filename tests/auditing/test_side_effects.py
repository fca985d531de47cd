"""The audit takes no side effect for more work, and no correct outcome for a survivor."""

import json
import shutil

import pytest

import reac
from tests.support import ROOT, write_files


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


def test_to_delete_the_other_of_two_identical_files_is_no_wrong_state(tmp_path):
    kept = {"Pictures/a.txt": "same\n", "Pictures/c.txt": "other\n"}
    seed = write_files(tmp_path / "seed", {**kept, "Pictures/b.txt": "same\n"})
    end = write_files(tmp_path / "end", kept)
    reac.draft(seed, end, prompt="Delete the duplicates in Pictures; keep one of each.").write(tmp_path / "task.json")
    assert reac.audit(tmp_path).survivors == ()
