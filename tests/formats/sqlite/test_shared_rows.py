"""A large table as the compiler holds it reads as it does in verify.py, and is held once for all states."""

import sqlite3
from contextlib import closing

import pytest

from reac.formats.source import Source
from reac.formats.sqlite.format import FORMAT
from reac.formats.sqlite.shared_rows import FEWEST_ROWS
from reac.mutants.trees import inserted, put
from reac.runtime.home import Home
from reac.runtime.values import ABSENT
from reac.states.state import State

SOURCE = Source("a.db", "sqlite")
ROWS = ("tables", "t", "rows")
COUNT = 6 * FEWEST_ROWS


def state_with(folder, values=("x",), then=""):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "a.db")) as database, database:
        database.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, value)")
        rows = [(number, f"row {number}", values[number % len(values)]) for number in range(COUNT)]
        database.executemany("INSERT INTO t VALUES (?, ?, ?)", rows)
        database.executescript(then)
    return State(folder)


def view_and_meaning(state):
    view = state.document(SOURCE).view
    return view, SOURCE.meaning_of(view)


@pytest.mark.parametrize(
    ("values", "then"),
    [
        ([1, 1.0, "1", None], ""),
        ([0.0, -0.0, None], ""),
        ([1.5, float("inf")], ""),
        ([b"\0", b"", None], ""),
        (["\xe9", "\ufffd", ""], ""),
        (["a"], "UPDATE t SET value = CAST(x'ff' AS TEXT) WHERE id = 7"),
    ],
)
def test_it_reads_as_in_a_verifier(values, then, tmp_path):
    view, meaning = view_and_meaning(state_with(tmp_path / "home", values, then))
    with closing(Home(tmp_path / "home")) as home:
        plain = FORMAT.read(home, "a.db")
    is_same = repr(view) == repr(plain) and repr(meaning) == repr(FORMAT.meaning(plain))
    assert is_same


def test_two_states_share_the_rows_that_are_the_same(tmp_path):
    states = state_with(tmp_path / "seed"), state_with(tmp_path / "end", then="DELETE FROM t WHERE id = 0")
    seed, end = (view_and_meaning(state)[1]["tables"]["t"]["rows"] for state in states)
    assert seed[1:] == end
    assert sum(a is b for a, b in zip(seed[1:], end, strict=True)) > COUNT / 2


@pytest.mark.parametrize("index", [0, COUNT // 2, COUNT - 1])
def test_an_edited_meaning_gives_its_view(index, tmp_path):
    view, meaning = view_and_meaning(state_with(tmp_path / "home"))
    row = meaning["tables"]["t"]["rows"][index]
    edits = [
        put(meaning, (*ROWS, index, "value"), 5),
        put(meaning, (*ROWS, index), ABSENT),
        inserted(meaning, (*ROWS, index), [row]),
        put(meaning, ROWS, []),
    ]
    for edited in edits:
        edited_view = FORMAT.view_of(edited, view)
        is_same = FORMAT.meaning(edited_view) == SOURCE.meaning_of(edited_view) == edited
        assert is_same


@pytest.mark.parametrize(
    ("column", "value", "can_hold"),
    [("value", "y", True), ("id", -1, True), ("id", COUNT - 1, False), ("name", "row 9", False), ("name", None, False)],
)
def test_an_edit_keeps_the_constraints(column, value, can_hold, tmp_path):
    state = state_with(tmp_path / "home")
    _, meaning = view_and_meaning(state)
    assert FORMAT.can_hold(state.data("a.db"), meaning, put(meaning, (*ROWS, 3, column), value)) == can_hold
