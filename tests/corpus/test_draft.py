"""A task drafted from a case's seed and end alone is right about its other states."""

import json
import shutil
from pathlib import Path

import pytest

from reac.authoring.drafting import draft
from tests.authoring.drafting.scoring import wrong_verdicts

CASES = sorted(path.parent for path in (Path(__file__).parent / "cases").glob("*/case.json"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_no_wrong_verdict(case: Path, tmp_path: Path) -> None:
    described = json.loads((case / "case.json").read_text(encoding="utf-8"))
    seed, end = (shutil.copytree(case / name, tmp_path / name) for name in ("seed", "end"))
    result = draft(seed, end, prompt=described["prompt"])
    others = {name: case / name for name in described["states"] if name != "end"}
    assert wrong_verdicts(result, tmp_path, others) == []
    assert any(check["kind"] not in ("same_as", "unchanged") for check in result.task["checks"])
