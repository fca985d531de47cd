"""The quick ways past what two views share give what the slow ways do."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.formats import sharing

# Python takes several of these for one another.
VALUES = st.sampled_from([0, 1, 1.0, True, "1", None, [1], [True], {"a": 1}, {"a": 1.0}, {"a": [0]}, {"a": [False]}])
ARRAYS = st.lists(VALUES, max_size=12)
OBJECTS = st.dictionaries(st.sampled_from("abcdefgh"), VALUES)


@pytest.fixture(autouse=True, scope="module")
def short_runs():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sharing, "_RUN", 2)
        patch.setattr(sharing, "_REACH", 3)
        yield


@given(ARRAYS, ARRAYS, ARRAYS)
def test_a_copy_is_written_the_same(shared, a, b):
    assert sharing.is_copy({"rows": shared + a}, {"rows": shared + b}) == (repr(a) == repr(b))


@given(OBJECTS, OBJECTS)
def test_the_differing_keys_are_all_that_differ(a, changes):
    b = a | changes
    for one, other in ((a, b), (b, a)):
        slowly = [key for key in one | other if repr(one.get(key, ...)) != repr(other.get(key, ...))]
        assert sharing.differing_keys(one, other) == slowly


@given(ARRAYS, ARRAYS, ARRAYS, ARRAYS, ARRAYS)
def test_what_is_paired_off_is_the_same_on_both_sides(start, old, middle, new, end):
    a, b = start + old + middle + end, start + middle + new + end
    left_of_a, left_of_b = sharing.uncopied(a, b)
    paired_of_a = [member for index, member in enumerate(a) if index not in left_of_a]
    paired_of_b = [member for index, member in enumerate(b) if index not in left_of_b]
    assert repr(paired_of_a) == repr(paired_of_b)
    head, tail = sharing.copied_ends(a, b)
    assert head >= len(start)
    assert repr(a[:head] + a[len(a) - tail :]) == repr(b[:head] + b[len(b) - tail :])


def test_edits_that_lie_far_apart_leave_out_what_is_between_them():
    old = list(range(100))
    new = ["changed", *old[1:40], *old[41:90], "added", *old[90:]]
    assert sharing.uncopied(old, new) == ([0, 40], [0, 89])
