"""What cannot be read, and what did not change, costs little memory."""

import tracemalloc

import pytest

from reac.reference.diff import differences
from reac.states.state import State
from reac.task.model import Rule
from reac.task.pointers import parse_pointer


def peak_of(run):
    tracemalloc.start()
    try:
        return run(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("name", "version"), [("film.mp4", 1), ("disk.iso", 2)])
def test_a_large_file_that_can_have_no_view_is_not_read(name, version, tmp_path):
    with open(tmp_path / name, "wb") as file:
        file.truncate(100 << 20)
    formats, peak = peak_of(lambda: State(tmp_path).formats(name, version))
    assert formats == {}
    assert peak < 10 << 20


def test_rows_that_pair_are_not_held_again():
    rows, size = peak_of(lambda: [{"id": n, "name": f"item {n}", "qty": n % 20} for n in range(3000)])
    edited = [*rows[:5], *rows[6:]]
    rules = [Rule("unordered", ("unordered", 0), pointer=parse_pointer("/rows"))]
    found, peak = peak_of(lambda: list(differences({"rows": rows}, {"rows": edited}, rules)))
    assert [(each.kind, each.old_path) for each in found] == [("removed", ("rows", 5))]
    assert peak < 3 * size
