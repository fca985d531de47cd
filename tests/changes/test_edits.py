from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reac.changes import alignment
from reac.changes.edits import edits_between
from reac.changes.selectors import Selectors
from reac.changes.sequences import frozen
from reac.changes.undoing import undone
from reac.formats.registry import FORMATS
from reac.formats.shape import Role
from reac.formats.zip.writer import zipped
from reac.reference.places import leaves, resolve, value_at
from reac.task.pointers import parse_pointer
from tests.changes.homes import database, diffs, workbook

JSON = FORMATS["json"]
WORDS = st.sampled_from(["", "a", "name", "id", "b c", "é", "a/b", "[x=1]", "*", "7"])
SCALARS = st.none() | st.booleans() | st.integers(-1, 2) | WORDS
VALUES = st.recursive(SCALARS, lambda v: st.lists(v, max_size=4) | st.dictionaries(WORDS, v, max_size=3), max_leaves=9)


def told(folder, path, before, after):
    (diff,) = diffs(folder, {path: before}, {path: after})
    return list(map(str, diff.edits))


@given(VALUES, VALUES)
def test_undoing_every_edit_gives_the_old_meaning(before, after):
    assert frozen(undone(before, after, edits_between(JSON, before, after))) == frozen(before)


@given(st.dictionaries(WORDS, VALUES), st.dictionaries(WORDS, VALUES), st.data())
def test_undoing_some_edits_leaves_the_other_keys_alone(before, after, data):
    edits = list(edits_between(JSON, before, after))
    keys = data.draw(st.sets(WORDS))
    mixed = undone(before, after, [edit for edit in edits if edit.path[0] in keys])
    wanted = {k: v for k, v in after.items() if k not in keys} | {k: v for k, v in before.items() if k in keys}
    assert frozen(mixed) == frozen(wanted)


@given(VALUES, VALUES)
def test_the_pointers_of_an_edit_name_its_values(before, after):
    for edit in edits_between(JSON, before, after):
        if edit.kind != "added":
            assert resolve(before, parse_pointer(edit.old_pointer).steps) == edit.before
        if edit.kind != "removed":
            assert resolve(after, parse_pointer(edit.pointer).steps) == edit.after


@given(VALUES)
def test_the_pointer_of_a_place_leads_to_it(tree):
    for path, _ in leaves(tree):
        assert resolve(tree, parse_pointer(Selectors().pointer(JSON, tree, path)).steps) is value_at(tree, path)


@pytest.mark.parametrize(
    ("path", "before", "after", "edits"),
    [
        ("a.json", '{"on": 1}', '{"on": true}', ["/on: 1 -> true"]),
        ("a.json", '{"n": 1, "m": []}', '{"n": 1.0}', ["/m: removed []"]),
        ("a.csv", "n;v\na;1,20\nb;2\n", "n;v\na;1,2\nb;3\n", ['/rows/[n=b]/v: "2" -> "3"']),
        ("a.txt", "a\nb\nc\n", "c\na\nb\n", ["/lines: 1 of 3 moved"]),
        (
            "a.xml",
            '<r><p id="x" v="1"/><p id="y" v="1"/></r>',
            '<r><p id="y" v="2"/></r>',
            ['/root/children/[@id=y]/attributes/v: "1" -> "2"', "/root/children/[@id=x]: removed"],
        ),
    ],
)
def test_small_edits(tmp_path, path, before, after, edits):
    found = told(tmp_path, path, before, after)
    assert [line[: len(edit)] for line, edit in zip(found, edits, strict=True)] == edits


def test_rows_pair_by_their_primary_key_in_any_order(tmp_path):
    table = "CREATE TABLE t (code TEXT PRIMARY KEY, town TEXT); INSERT INTO t VALUES "
    before = database(table + "('a', 'Leeds'), ('b', 'York'), ('c', 'Hull')")
    after = database(table + "('b', 'Bath'), ('a', 'Leeds'), ('d', 'Hull')")
    (diff,) = diffs(tmp_path, {"a.db": before}, {"a.db": after})
    assert [(edit.kind, edit.pointer.split("/", 4)[4]) for edit in diff.edits] == [
        ("changed", "[code=b]/town"),
        ("removed", "[code=c]"),
        ("added", "[code=d]"),
    ]


def test_an_embedded_file_is_edited_in_its_own_format(tmp_path):
    before, after = (zipped({"a.csv": b"n,v\nx,%d\ny,5\n" % n, "b.txt": b"hi\n"}) for n in (1, 2))
    (diff,) = diffs(tmp_path, {"a.zip": before}, {"a.zip": after})
    (edit,) = diff.edits
    assert edit.pointer == "/entries/[name=a.csv]/view/rows/[n=x]/v"
    assert (edit.site.format.name, edit.site.keys, edit.place.role) == ("csv", ("rows", 0, "v"), Role.CONTENT)


def test_an_absent_cell_is_an_empty_one(tmp_path):
    (diff,) = diffs(tmp_path, {"a.xlsx": workbook([[1, 2]])}, {"a.xlsx": workbook([[1, None, "=A1"]])})
    assert {(edit.kind, edit.path[-2:], edit.place.role) for edit in diff.edits} == {
        ("removed", ("B1", "value"), Role.CONTENT),
        ("added", ("C1", "formula"), Role.FORMULA),
    }
    assert diff.without(diff.edits) == diff.before


def test_a_long_table_is_aligned_without_comparing_every_pair(monkeypatch):
    monkeypatch.setattr(alignment, "_features", lambda *_: pytest.fail("rows were compared in pairs"))
    before = [{"item": f"item {n}", "count": n % 7} for n in range(6000)]
    after = [{**row, "count": 9} if n % 2 else row for n, row in enumerate(before) if n != 3000][::-1]
    kinds = [edit.kind for edit in edits_between(JSON, before, after)]
    assert Counter(kinds) == {"reordered": 1, "changed": 3000, "removed": 1}


def test_repeated_lines_of_a_long_text_do_not_count_as_moved():
    before = [line for n in range(2000) for line in (f"line {n}", "")]
    after = ["", *before[:2000], "", *before[2000:], "last"]
    assert [edit.kind for edit in edits_between(JSON, before, after)] == ["added"] * 3


@pytest.mark.parametrize(
    ("cells", "kinds"),
    [
        ({"A2": {"value": "Plate"}, "B2": {"value": "Km"}}, {"changed", "added", "removed"}),
        ({"A1": {"value": "Name"}, "B1": {"value": "Licence"}}, {"removed", "added"}),
    ],
    ids=["renamed, with its cells moved", "deleted, and another added"],
)
def test_a_sheet_with_a_new_name_is_the_old_one_only_if_it_keeps_some_values(cells, kinds):
    old = {"name": "Scratch", "cells": {"A1": {"value": "Plate"}, "B1": {"value": "Km"}}}
    edits = list(edits_between(FORMATS["sheets"], {"sheets": [old]}, {"sheets": [{"name": "Vans", "cells": cells}]}))
    assert {edit.kind for edit in edits} == kinds
    assert any(edit.pointer.endswith("/name") for edit in edits) == ("changed" in kinds)
