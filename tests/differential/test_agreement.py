"""verify.py and the reference evaluator give the same verdicts on random tasks and homes.

REAC_PROFILE=long REAC_EXAMPLES=10000 pytest -n 2 -rP tests/differential/test_agreement.py

runs that many examples on folders and as many on views. A failure prints the call that repeats it.
"""

import os
import random
import tempfile

import pytest
from hypothesis import settings

from reac.formats import sharing
from reac.formats.sheets import shared_cells
from reac.formats.sqlite import shared_rows
from reac.ir.passes import carried_meanings, cell_blocks, table_blocks
from reac.reference import diff
from tests.differential.agreement import run_example
from tests.differential.homes import DAMAGE, STAND_INS
from tests.differential.tally import WORKBOOK_FAST_PATHS, WORKBOOK_FIELDS, Tally
from tests.support import RESULT

REASONS = RESULT.schema["properties"]["checks"]["items"]["properties"]["reason"]["enum"]
# Fewer would not reach every feature.
EXAMPLES = max(settings().max_examples, 500)


@pytest.fixture(autouse=True)
def scratch_in_memory(monkeypatch: pytest.MonkeyPatch) -> None:
    """An example makes and removes dozens of files."""
    if os.access("/dev/shm", os.W_OK):
        monkeypatch.setattr(tempfile, "tempdir", "/dev/shm")


@pytest.fixture(autouse=True)
def small_files_count_as_large(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(diff, "_LONG_ARRAY", 2)
    monkeypatch.setattr(table_blocks, "BLOCK_SIZE", 1)
    monkeypatch.setattr(sharing, "_RUN", 2)
    monkeypatch.setattr(shared_rows, "FEWEST_ROWS", 1)
    monkeypatch.setattr(shared_rows, "_USUAL_BLOCK", 2)
    monkeypatch.setattr(shared_cells, "FEWEST_CELLS", 1)
    monkeypatch.setattr(cell_blocks, "BLOCK_SIZE", 2)
    monkeypatch.setattr(carried_meanings, "MOST_UNNAMED_KEYS", 2)


def explored(examples: int, **how: bool | str) -> Tally:
    """The quick profile always runs the same examples. Hypothesis would draw others whenever the source changes."""
    tally = Tally()
    chance = random.Random(repr(how) if settings().derandomize else None)
    for _ in range(examples):
        seed = chance.getrandbits(64)
        try:
            run_example(seed, tally, **how)
        except Exception as error:
            error.add_note(f"run_example({seed}, Tally(), **{how})")
            raise
    print(tally)
    return tally


def require_balance(tally: Tally) -> None:
    assert 0.38 < tally.pass_rate < 0.62
    assert len(tally.refused) < tally.checks / 8


def test_on_folders() -> None:
    tally = explored(EXAMPLES, served=False)
    require_balance(tally)
    reasons = set(REASONS) - {"truncated", "limit"}
    assert tally.unexercised(*reasons, *DAMAGE, *STAND_INS, "-wal", "-journal") == []


def test_on_served_views() -> None:
    tally = explored(EXAMPLES, served=True)
    require_balance(tally)
    assert tally.unexercised(*set(REASONS) - {"limit"}) == []


def test_on_workbooks() -> None:
    tally = explored(EXAMPLES // 8, served=False, only_format="sheets")
    assert tally.seen.issuperset([*WORKBOOK_FAST_PATHS, *WORKBOOK_FIELDS])


def test_after_formatting() -> None:
    assert explored(EXAMPLES // 50, served=False, formatted=True).examples
