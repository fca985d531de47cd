"""A task drafted from a case's seed and end alone is right about its other states."""

import json
import shutil
from pathlib import Path

import pytest

from reac.drafting.drafting import Draft, draft
from tests.drafting.scoring import wrong_verdicts

CASES = sorted(path.parent for path in (Path(__file__).parent / "cases").glob("*/case.json"))
FRESH = sorted(path.parent for path in (Path(__file__).parent / "fresh").glob("*/case.json"))
# Correct outcomes that a draft fails, since nothing in the seed or the end shows that they are correct.
FALSE_FAILS = {
    "ini-mc-confirm-exit": ["pass-1"],  # "Save setup" also wrote the panels' defaults to another file.
    "ods-delete-row": ["pass-2"],  # Gnumeric wrote print margins of its own.
    "xlsx-percent-format": ["pass-2"],  # Gnumeric wrote a header and a footer of its own.
}


def drafted_and_wrong(case: Path, tmp_path: Path) -> tuple[Draft, list[str]]:
    described = json.loads((case / "case.json").read_text(encoding="utf-8"))
    seed, end = (shutil.copytree(case / name, tmp_path / name) for name in ("seed", "end"))
    result = draft(seed, end, prompt=described["prompt"])
    others = {name: case / name for name in described["states"] if name != "end"}
    return result, wrong_verdicts(result, tmp_path, others)


@pytest.mark.parametrize("case", FRESH, ids=lambda case: case.name)
def test_no_false_pass_and_only_the_known_false_fails(case: Path, tmp_path: Path) -> None:
    _, wrong = drafted_and_wrong(case, tmp_path)
    names = [verdict.partition(":")[0] for verdict in wrong]
    assert set(names) <= set(FALSE_FAILS.get(case.name, [])), wrong


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_no_wrong_verdict(case: Path, tmp_path: Path) -> None:
    result, wrong = drafted_and_wrong(case, tmp_path)
    assert wrong == []
    assert len(result.questions) <= 3
