"""The quick ways through a long array give the verdict that verify.py does."""

import pytest

from tests.support import reason

ROWS = [f"{number},{number}" for number in range(2, 1200)]


def csv_of(rows):
    return {"a.csv": "\n".join(["id,a", *rows]) + "\n"}


def test_of_twins_the_later_one_is_left_for_an_allowance(tmp_path):
    seed = [*ROWS[:600], "7000,1", *ROWS[600:]]
    allowance = {"pointer": "/rows", "added": 1, "where": {"a": "1.0"}}
    check = {"kind": "unchanged", "file": "a.csv", "unordered": ["/rows"], "except": [allowance]}
    assert reason(tmp_path / "a", check, csv_of(["7000,1.0", *seed]), {"seed": csv_of(seed)}) == "changed"
    assert reason(tmp_path / "b", check, csv_of([*seed, "7000,1.0"]), {"seed": csv_of(seed)}) == "ok"


@pytest.mark.parametrize(("rows", "expected"), [(ROWS[::-1], "ok"), (ROWS[:5], "changed")])
def test_many_rows_that_moved_or_went(rows, expected, tmp_path):
    check = {"kind": "unchanged", "file": "a.csv", "unordered": ["/rows"]}
    assert reason(tmp_path, check, csv_of(rows), {"seed": csv_of(ROWS)}) == expected
