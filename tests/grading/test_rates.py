from itertools import combinations, pairwise
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.grading.findings import percent
from reac.grading.rates import Tally, curve, rates, wilson

PROMPTS = st.lists(st.lists(st.booleans(), max_size=8), min_size=1, max_size=4)


@given(st.integers(1, 10**6), st.floats(0, 1))
def test_the_intervals_ends_are_where_the_score_test_rejects(graded, share):
    passed = round(graded * share)
    low, high = wilson(passed, graded)
    assert 0 <= low <= passed / graded <= high <= 1 and low < high
    for end in {low, high} - {0, 1}:
        assert abs(passed / graded - end) / (end * (1 - end) / graded) ** 0.5 == pytest.approx(1.959964, rel=1e-5)


@given(PROMPTS, st.integers(1, 5))
def test_pass_at_k_is_the_mean_over_every_draw(prompts, k):
    tallies = [Tally(len(runs), sum(runs)) for runs in prompts]
    found = rates(tallies, k)
    enough = [runs for runs in prompts if len(runs) >= k]
    assert found.prompts_with_k == len(enough)
    for value, holds in ((found.pass_at_k, any), (found.pass_all_k, all)):
        draws = [fmean(map(holds, combinations(runs, k))) for runs in enough]
        assert value == (pytest.approx(fmean(draws)) if draws else None)
    for before, after in pairwise(curve(tallies, k)):
        assert before.k < after.k
        assert before.pass_at_k <= after.pass_at_k
        assert before.pass_all_k >= after.pass_all_k


def test_rounding_hides_no_miss():
    shown = [percent(share) for share in (None, 0, 1e-6, 0.5, 1 - 1e-6, 1)]
    assert shown == ["-", "0%", "<0.1%", "50.0%", ">99.9%", "100%"]
