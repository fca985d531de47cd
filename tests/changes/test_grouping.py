import pytest

from reac.changes.grouping import changes_of
from reac.changes.sorting import SortKey, orders
from tests.changes.homes import diffs, workbook

HEADER = ["Item", "Count", "Price"]
ROWS = [["tea", 3, 2.5], ["jam", 1, 4.0], ["oats", 3, 1.5], ["figs", 2, 6.0]]


def grouped(folder, seed, end):
    found = diffs(folder, seed, end)
    changes = changes_of(found)
    assert sorted(id(e) for change in changes for e in change.edits) == sorted(id(e) for d in found for e in d.edits)
    return changes


def on_sheet(folder, rows):
    return grouped(folder, {"a.xlsx": workbook([HEADER, *ROWS])}, {"a.xlsx": workbook(rows)})


def test_a_filled_column_and_its_heading(tmp_path):
    rows = [[*HEADER, "Total"], *([*row, f"=B{n}*C{n}"] for n, row in enumerate(ROWS, 2))]
    changes = on_sheet(tmp_path, rows)
    assert [(change.kind, change.pattern.rpartition("/")[2]) for change in changes] == [
        ("filled", "D1"),
        ("filled", "D2:D5"),
    ]


def test_a_sort(tmp_path):
    (change,) = on_sheet(tmp_path, [HEADER, *sorted(ROWS, key=lambda row: -row[1])])
    assert (change.kind, change.box) == ("sorted", (3, 1, 5, 3))
    assert SortKey("B", descending=True) in change.sorted_by


@pytest.mark.parametrize(
    ("rows", "moves"),
    [
        ([HEADER, ROWS[0], ["rice", 9, 9.5], *ROWS[1:]], ("rows", (3,), ())),
        ([HEADER, *ROWS[1:]], ("rows", (), (2,))),
        ([[row[0], "new", *row[1:]] for row in (HEADER, *ROWS)], ("columns", (2,), ())),
        ([[row[0], row[2]] for row in (HEADER, *ROWS)], ("columns", (), (2,))),
    ],
)
def test_lines_that_were_inserted_or_deleted(tmp_path, rows, moves):
    (change,) = on_sheet(tmp_path, rows)
    assert (change.kind, (change.moves.axis, change.moves.inserted, change.moves.deleted)) == ("shifted", moves)


def test_a_column_of_a_csv_file(tmp_path):
    changes = grouped(tmp_path, {"a.csv": "n,v\na,1\nb,2\nc,3\n"}, {"a.csv": "n,v\na,2\nb,4\nc,6\n"})
    assert [(change.kind, change.pattern) for change in changes] == [("filled", "/rows/*/v")]


def test_a_word_replaced_all_over(tmp_path):
    text = "Dear {0},\nno change\nsay hello to {0} now\n{1} more\n"
    changes = grouped(tmp_path, {"a.txt": text.format("Ann", "one")}, {"a.txt": text.format("Bo", "two")})
    assert [(change.kind, len(change.edits)) for change in changes] == [("replaced", 2), ("set", 1)]


def test_settings_are_each_a_change(tmp_path):
    changes = grouped(tmp_path, {"a.json": {"x": False, "y": False}}, {"a.json": {"x": True, "y": True, "z": 1}})
    assert [(change.kind, change.pattern) for change in changes] == [("set", "/x"), ("set", "/y"), ("added", "/z")]


def test_a_moved_folder_and_a_deleted_one(tmp_path):
    seed = {"in/2024/a.txt": "a\n", "in/2024/x/b.txt": "b\n", "old/c.txt": "c\n", "old/d/e.txt": "e\n"}
    changes = grouped(tmp_path, seed, {"out/last/a.txt": "a\n", "out/last/x/b.txt": "b\n"})
    assert list(map(str, changes)) == ["old: deleted (2 files)", "out/last: moved from in/2024 (2 files)"]


def test_a_second_sort_key_shows_within_the_ties_of_the_first():
    rows = [{"a": 1, "b": "z"}, {"a": 1, "b": "Y"}, {"a": 2, "b": "z"}, {"a": 2, "b": "a"}]
    assert orders(rows) == [SortKey("a")]
    assert orders(rows, [SortKey("a")]) == [SortKey("b", descending=True)]
