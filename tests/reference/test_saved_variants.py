"""Tables and settings as people really save them: the same verdict as the clean file, or a failure that says why."""

import pytest

from reac.validate.loading import load
from tests.reference.test_rules import check, workbook
from tests.support import graded, reason, write_files, write_task

HEADER = ["id", "name", "city", "amount"]
ROWS = [[1, "Müller", "Köln", 1234.5], [2, "Al", "Leeds", -7.75], [3, "Bo", "Oslo", 20]]


def csv(*rows, separator=","):
    return "".join(separator.join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows)


def table(name, *rows):
    """The fields that name a table of these rows, and its file."""
    if name.endswith(".csv"):
        return {"file": name}, {name: csv(*rows)}
    return {"file": name, "table": "Sheet"}, {name: workbook(*rows)}


def reasons(folder, place, files):
    checks = [
        check("row_count", equals=3, **place),
        check("row_present", where={"name": "Müller", "amount": 1234.5}, **place),
        check("row_count", where={"amount": {"below": 0}}, equals=1, **place),
    ]
    result = graded(load(write_task(folder / "task", checks)), write_files(folder / "home", files))
    return [row["reason"] for row in result["checks"]]


CLEAN = csv(HEADER, *ROWS)
SAVED = {
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-16 with tabs": csv(HEADER, *ROWS, separator="\t").encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decimal comma": csv(HEADER, *ROWS, separator=";").replace("1234.5", "1.234,50").replace("7.75", "7,75"),
    "separator line": "sep=|\n" + csv(HEADER, *ROWS, separator="|"),
    "spaces after separators": csv(HEADER, *ROWS, separator=", "),
    "aligned": csv(*([f"{cell!s:8}" for cell in row] for row in [HEADER, *ROWS])),
    "space before a quote": CLEAN.replace(",Leeds", ', "Leeds, UK"'),
    "ragged, with lists in cells": CLEAN.replace("amount", "amount,a,b")
    .replace("ln,", "ln|x,")
    .replace("ds,", "ds|x,")
    .replace("lo,20", "lo|x,20,1"),
    "minus sign": CLEAN.replace("-", "\u2212"),
    "empty rows": CLEAN.replace("\n2", "\n,,,\n \t\n\n2"),
}
LAYOUTS = {
    "title": [["Sales"], [], HEADER, *ROWS],
    "title with a date at the right": [["Sales", None, None, "2024-03-01"], HEADER, *ROWS],
    "headings of groups": [["Who", None, None, "What"], HEADER, *ROWS],
    "last column without a heading": [HEADER, *([*row, "note"] for row in ROWS)],
    "ragged": [[*HEADER, "note"], *ROWS[:2], [*ROWS[2], "late"]],
    "row of spaces": [HEADER, ROWS[0], [" ", " "], *ROWS[1:]],
    "labels over two columns": [["Exported:", "today"], ["name", "amount"], *([row[1], row[3]] for row in ROWS)],
    "years as headings": [
        ["Sales", "Q1", "final"],
        ["name", "amount", 2023, 2024],
        *([r[1], r[3], 1, 2] for r in ROWS),
    ],
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_csv_file_however_it_is_saved(content, tmp_path):
    assert reasons(tmp_path, {"file": "a.csv"}, {"a.csv": content}) == ["ok"] * 3


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
def test_the_header_is_found(name, rows, tmp_path):
    assert reasons(tmp_path, *table(name, *rows)) == ["ok"] * 3


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_deleting_the_header_is_not_deleting_a_row(name, tmp_path):
    place, seed = table(name, HEADER, *ROWS)
    states = {"seed": seed, "end": table(name, HEADER, *ROWS[1:])[1]}
    assert reason(tmp_path, check("row_count", equals=2, **place), table(name, *ROWS)[1], states) == "missing"


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize(
    ("cell", "wanted", "expected"),
    [
        (" Müller ", "Müller", "ambiguous"),
        ("Mu\u0308ller", "Müller", "ambiguous"),
        ("Müller\u00a0", {"one_of": ["Al", "Müller"]}, "ambiguous"),
        ("$20.50", 20.5, "ambiguous"),
        ("(7.75)", {"below": 0}, "ambiguous"),
        ("2.4.2024", "2024-04-02", "ambiguous"),
        ("2024-02-04", "2024-04-02", "ok"),
        ("Mueller", "Müller", "ok"),
        ("Müller", "Müller ", "ok"),
        ("$21", 20, "ok"),
        ("007", 7, "ok"),
        ("A7", 7, "ok"),
        ("n/a", {"below": 0}, "ok"),
    ],
)
def test_a_row_typed_in_another_way_is_not_absent(name, cell, wanted, expected, tmp_path):
    place, files = table(name, ["id", "x", "y"], [1, cell, "a"], [2, "other", "b"])
    assert reason(tmp_path, check("row_absent", where={"x": wanted}, **place), files) == expected


def test_a_number_stored_as_text_is_named(tmp_path):
    place, files = table("a.xlsx", ["id"], ["20"])
    loaded = load(write_task(tmp_path / "task", [check("row_absent", where={"id": 20}, **place)]))
    (found,) = graded(loaded, write_files(tmp_path / "home", files))["checks"]
    assert found["description"].startswith('a.xlsx has a row with {"id": "20"}, which may be one of those counted')


def test_a_near_miss_that_correct_work_holds_is_another_value(tmp_path):
    place, files = table("a.xlsx", ["id"], [20])
    assert reason(tmp_path, check("row_absent", where={"id": "20"}, **place), files, {"end": files}) == "ok"


def test_a_stray_space_is_part_of_its_cell(tmp_path):
    files = {"a.csv": CLEAN.replace(",Al", ", Al")}
    assert reason(tmp_path, check("unchanged", file="a.csv"), files, {"seed": {"a.csv": CLEAN}}) == "changed"


SETTINGS = {
    "a.json": ('{\n"n": "é"\n}\n', check("value_equals", pointer="/n", value="é")),
    "a.ini": ("[g]\nn = é\n", check("value_equals", pointer="/groups/g/n", value="é")),
    "a.xml": ("<r>\n<n>é</n>\n</r>\n", check("text_equals", pointer="/root/children/0", value="é")),
    "a.jsonl": ('{"n": "é"}\n{"n": 2}\n', check("row_present", where={"n": "é"})),
    "a.txt": ("é\nb\n", check("lines_present", lines=["é"])),
}


@pytest.mark.parametrize("name", SETTINGS)
@pytest.mark.parametrize(("encoding", "expected"), [("utf-8-sig", "ok"), ("utf-16", "ok"), ("cp1252", "unreadable")])
def test_other_text_saved_on_windows(name, encoding, expected, tmp_path):
    text, written = SETTINGS[name]
    both = check("all_of", checks=[{**written, "file": name}, check("unchanged", file=name)])
    home = {name: text.replace("\n", "\r\n").encode(encoding)}
    assert reason(tmp_path, both, home, {"seed": {name: text}}) == expected


def test_a_selector_for_a_number_ignores_an_ambiguous_numeral_in_another_column(tmp_path):
    check = {"kind": "value_equals", "file": "a.csv", "pointer": "/rows/[id:=1200]/name", "value": "b"}
    assert reason(tmp_path, check, {"a.csv": "id;name;price\n7;a;1,200\n1200;b;3\n"}) == "ok"


def test_a_selector_for_true_is_not_compared_with_an_ambiguous_numeral(tmp_path):
    check = {"kind": "value_absent", "file": "a.csv", "pointer": "/rows/[price:=true]"}
    assert reason(tmp_path, check, {"a.csv": "name;price\na;1,000\nb;x\n"}) == "ok"


@pytest.mark.parametrize(("price", "expected"), [("1.50", "ok"), ("1.6", "differs")])
def test_a_row_is_as_in_the_seed_however_its_numbers_are_spelled(price, expected, tmp_path):
    check = {"kind": "value_matches", "file": "a.csv", "pointer": "/rows/0", "match": {"as_in": "seed"}}
    seed = {"seed": {"a.csv": "a,b,c\nx,1.5,\n"}}
    assert reason(tmp_path, check, {"a.csv": f"a,b,c\nx,{price},\n"}, seed) == expected
