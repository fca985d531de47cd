"""A task drafted from a case's seed and end alone is right about its other states."""

import json
import shutil
from pathlib import Path

import pytest

from reac.drafting.drafting import Draft, draft
from tests.drafting.scoring import wrong_verdicts

CASES = sorted(
    path.parent for group in ("cases", "fresh") for path in (Path(__file__).parent / group).glob("*/case.json")
)


def drafted_and_wrong(case: Path, tmp_path: Path) -> tuple[Draft, list[str]]:
    described = json.loads((case / "case.json").read_text(encoding="utf-8"))
    seed, end = (shutil.copytree(case / name, tmp_path / name) for name in ("seed", "end"))
    result = draft(seed, end, prompt=described["prompt"])
    others = {name: case / name for name in described["states"] if name != "end"}
    return result, wrong_verdicts(result, tmp_path, others)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_no_wrong_verdict(case: Path, tmp_path: Path) -> None:
    result, wrong = drafted_and_wrong(case, tmp_path)
    assert wrong == []
    assert len(result.questions) <= 3
