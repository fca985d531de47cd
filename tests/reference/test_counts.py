import pytest

from reac.reference import counts
from reac.runtime.checks.counts import expect_count
from reac.runtime.failure import Fail
from reac.task.model import Bounds


@pytest.mark.parametrize(
    ("count", "description"), [(1, "has 1 row; wanted at least 2"), (5, "has 5 rows; wanted at most 4")]
)
def test_both_evaluators_name_the_bound_that_was_missed(count, description):
    with pytest.raises(Fail) as in_verifier:
        expect_count(count, "rows", 2, 4)
    with pytest.raises(Fail) as in_reference:
        counts.expect_count(count, Bounds(2, 4), "rows")
    assert in_verifier.value.description == in_reference.value.description == description
