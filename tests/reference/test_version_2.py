"""Each word of version 2, on a home that it must pass and on those that it must fail, in both evaluators."""

import io
import os

import openpyxl
import pytest
from openpyxl.styles import Font, PatternFill

import reac
from tests.support import graded, write_files, write_task


def book(bold=(), filled=(), white=(), **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for address in bold:
        workbook.worksheets[0][address].font = Font(bold=True)
    for address in white:
        workbook.worksheets[0][address].font = Font(color="FFFFFF")
    for address in filled:
        workbook.worksheets[0][address].fill = PatternFill("solid", fgColor="FF0000")
    out = io.BytesIO()
    workbook.save(out)
    return {"a.xlsx": out.getvalue()}


def link(target):
    return lambda path: os.symlink(target, path)


def data(value):
    return {"a.json": value}


def table(*lines):
    return {"a.csv": "".join(f"{line}\n" for line in lines)}


GRID = [["a", 1], ["b", 2], ["c", 3]]
CELLS = "/sheets/[name=S]/cells"
LEAGUE = ["team,points", "Owls,9", "Hares,7", "Voles,7"]
TOTALS = [[], [None, "Region", "Sum"], [None, "North", 0.3], [None, "South", 5]]

# The check, the seed, the end state, and homes with their reasons.
CASES = {
    "only a range": (
        {"kind": "same_as", "file": "a.xlsx", "only": [f"{CELLS}/A1:A2/bold"]},
        book(S=GRID),
        book(["A1", "A2"], S=GRID),
        [
            (book(["A1", "A2", "B3"], S=[["x"], ["y"]], T=[[1]]), "ok"),
            (book(["A1"], S=GRID), "changed"),
            (book(["A1", "A2"], T=GRID), "changed"),
        ],
    ),
    "an excepted fill may make an empty cell": (
        {"kind": "unchanged", "file": "a.xlsx", "except": [f"{CELLS}/D:D/fill"]},
        book(S=GRID),
        book(S=GRID),
        [(book(filled=["D9"], S=GRID), "ok"), (book(filled=["E9"], S=GRID), "changed")],
    ),
    "either": (
        {"kind": "unchanged", "file": "a.json", "either": ["/side"], "except": ["/side/list/*/at"]},
        data({"kept": 1, "side": {"a": 1, "b": 1, "gone": 1, "list": [{"v": 1, "at": 1}]}}),
        data({"kept": 1, "side": {"a": 2, "b": 2, "new": 1, "list": [{"v": 1, "at": 2}, {"v": 2, "at": 2}]}}),
        [
            (data({"kept": 1, "side": {"a": 2, "b": 1, "list": [{"v": 1, "at": 7}, {"v": 2, "at": 7}]}}), "ok"),
            (data({"kept": 1, "side": {"a": 1, "b": 2, "new": 1, "gone": 1, "list": [{"v": 1}]}}), "ok"),
            (data({"kept": 1, "side": {"a": 3, "b": 1, "list": [{"v": 1}]}}), "changed"),
            (data({"kept": 2, "side": {"a": 1, "b": 1, "list": [{"v": 1}]}}), "changed"),
            (data({"kept": 1, "side": {"a": 1, "list": [{"v": 1}]}}), "changed"),
        ],
    ),
    "options further up, beside the format's own": (
        {"kind": "same_as", "file": "a.xlsx", "compare": [{"pointer": CELLS, "match": {"tolerance": 0.5}}]},
        book(S=[[1]]),
        book(S=[[2, 1e12]]),
        [(book(S=[[2.4, 1e12 + 1]]), "ok"), (book(S=[[2.6, 1e12]]), "changed")],
    ),
    "the added sheet, where formulas refer to it": (
        {"kind": "same_as", "file": "a.xlsx", "only": ["/sheets/[added]/cells", f"{CELLS}/A1"]},
        book(S=[[1]]),
        book(S=[["=New!A1"]], New=[[5]]),
        [(book(S=[["=Rates!A1"]], Rates=[[5]]), "ok"), (book(S=[["=S!B1"]], Rates=[[5]]), "changed")],
    ),
    "either, in an object that holds nothing else": (
        {"kind": "unchanged", "file": "a.json", "except": ["/ui/theme"], "either": ["/ui/grid"]},
        data({"ui": {"theme": 1}}),
        data({"ui": {"theme": 2, "grid": 1}}),
        [(data({"ui": {"theme": 2}}), "ok"), (data({"ui": {"theme": 2, "grid": 2}}), "changed")],
    ),
    "either, in an object that the seed lacks": (
        {"kind": "unchanged", "file": "a.json", "except": ["/ui/theme"], "either": ["/ui/grid"]},
        data({"n": 1}),
        data({"n": 1, "ui": {"theme": 2, "grid": 1}}),
        [
            (data({"n": 1, "ui": {"theme": 3}}), "ok"),
            (data({"n": 1, "ui": {"grid": 2}}), "changed"),
            (data({"n": 1, "ui": {"grid": 1, "zoom": 1}}), "changed"),
        ],
    ),
    "labelled values that cannot be seen": (
        {"kind": "labelled_values", "file": "a.xlsx", "values": {"North": 5}},
        book(S=[[1]]),
        book(S=[["North", 5]]),
        [(book(white=["B1"], S=[["North", 5]]), "differs")],
    ),
    "the text of a sheet": (
        {"kind": "text_absent", "file": "a.xlsx", "pointer": "/sheets/0", "value": "Draft"},
        book(S=[["Draft"]]),
        book(S=[["Final"]]),
        [(book(S=[["Final", "Draft 2"]]), "differs")],
    ),
    "bytes": (
        {"kind": "unchanged", "file": "a.json", "aspect": "bytes"},
        data('{"a": 1}'),
        data('{"a": 1}'),
        [(data('{"a":1}'), "changed")],
    ),
    "every cell of a range": (
        {"kind": "values_match", "file": "a.xlsx", "pointer": f"{CELLS}/B1:B3/value", "match": {"above": "seed"}},
        book(S=GRID),
        book(S=[["a", 2], ["b", 3], ["c", 4]]),
        [
            (book(S=[["a", 1.5], ["b", 2.5], ["c", 9]]), "ok"),
            (book(S=[["a", 9], ["b", 2], ["c", 9]]), "differs"),
            (book(S=[["a", 9], ["b", 9]]), "differs"),
            (book(T=GRID), "missing"),
        ],
    ),
    "no place at all": (
        {"kind": "values_match", "file": "a.json", "pointer": "/items/*/done", "match": True},
        data({"items": [{"done": False}]}),
        data({"items": [{"done": True}]}),
        [(data({"items": []}), "missing"), (data({"items": [{"done": True}, {}]}), "differs")],
    ),
    "about the reference's, or more": (
        {
            "kind": "value_matches",
            "file": "a.json",
            "pointer": "/width",
            "match": {"at_least": "reference", "relative_tolerance": 0.1},
        },
        data({"width": 10}),
        data({"width": 50}),
        [(data({"width": 46}), "ok"), (data({"width": 44}), "differs")],
    ),
    "as in either state, in an entry": (
        {
            "kind": "unchanged",
            "file": "a.json",
            "compare": [{"pointer": "/*/n", "match": {"any_of": [{"as_in": "seed"}, {"as_in": "reference"}]}}],
        },
        data({"a": {"n": 1}, "b": {"n": 5}}),
        data({"a": {"n": 2}, "b": {"n": 6}}),
        [(data({"a": {"n": 2}, "b": {"n": 5}}), "ok"), (data({"a": {"n": 5}, "b": {"n": 5}}), "changed")],
    ),
    "sorted, with ties": (
        {"kind": "same_rows", "file": "a.csv", "sorted_by": ["points"]},
        table("team,points", "Hares,7", "Owls,9", "Voles,7"),
        table(*LEAGUE),
        [
            (table("team,points", "Owls,9.0", "Voles,7", "Hares,7"), "ok"),
            (table("team,points", "Hares,9", "Owls,7", "Voles,7"), "differs"),
            (table("team,points", "Hares,7", "Voles,7", "Owls,9"), "differs"),
            (table(*LEAGUE, "Voles,7"), "differs"),
            (table("team,points,x", "Owls,9,1", "Hares,7,1", "Voles,7,1"), "present"),
        ],
    ),
    "the added column": (
        {"kind": "same_rows", "file": "a.csv", "columns": ["team", "[added]"]},
        table(*LEAGUE),
        table("team,points,half", "Owls,9,4.5", "Hares,7,3.5", "Voles,7,3.5"),
        [
            (table("team,50%,points", "Owls,4.5,9", "Hares,3.5000000000001,7", "Voles,3.5,7"), "ok"),
            (table("team,points,half", "Owls,9,4.5", "Hares,7,3.5", "Voles,7,3"), "differs"),
            (table(*LEAGUE), "missing"),
        ],
    ),
    "rows of a range": (
        {"kind": "same_rows", "file": "a.xlsx", "table": "S", "range": "A1:B3"},
        book(S=GRID[:2]),
        book(S=GRID),
        [(book(S=GRID[::-1]), "ok"), (book(S=[["a", 2], ["b", 1], ["c", 3]]), "differs")],
    ),
    "labelled values": (
        {"kind": "labelled_values", "file": "a.xlsx", "values": {"North": 0.3, "South": 5}},
        book(S=[["North", 0.1], ["North", 0.2], ["South", 5]]),
        book(S=GRID, T=TOTALS),
        [
            (book(S=[["south:", "north"], [5, 0.1 + 0.2]]), "ok"),
            (book(S=[["North", 5], ["South", 0.3]]), "differs"),
            (book(S=[["North", 0.3, 0], ["South", 0, 5]]), "differs"),
            (book(S=[["North", 0.3], ["North", 9], ["South", 5]]), "differs"),
        ],
    ),
    "the added member": (
        {"kind": "value_equals", "file": "a.json", "pointer": "/notes/[added]/pinned", "value": True},
        data({"notes": [{"text": "old", "pinned": True}]}),
        data({"notes": [{"text": "old", "pinned": True}, {"text": "new", "pinned": True}]}),
        [
            (data({"notes": [{"text": "any", "pinned": True}, {"text": "old", "pinned": False}]}), "ok"),
            (data({"notes": [{"text": "old", "pinned": True}]}), "missing"),
            (data({"notes": [{"text": "a", "pinned": True}, {"text": "b", "pinned": True}]}), "ambiguous"),
        ],
    ),
    "the added file": (
        {"kind": "same_as", "file": "Backups/[added].txt"},
        {"Backups/old.txt": "notes"},
        {"Backups/old.txt": "notes", "Backups/1.txt": "notes"},
        [
            ({"Backups/old.txt": "notes", "Backups/monday.txt": "notes\n"}, "ok"),
            ({"Backups/old.txt": "notes", "Backups/monday.txt": ""}, "changed"),
            ({"Backups/old.txt": "notes"}, "missing"),
            ({"Backups/a.txt": "notes", "Backups/b.txt": "notes"}, "ambiguous"),
        ],
    ),
    "any formula": (
        {"kind": "cell_equals", "file": "a.xlsx", "sheet": "S", "cell": "A1", "formula": True},
        book(S=[[2]]),
        book(S=[["=1+1"]]),
        [(book(S=[["=2"]]), "ok"), (book(S=[[2]]), "differs")],
    ),
    "bystanders": (
        {"kind": "unchanged", "resaved": ["b.json"], "except": ["c\\*.txt"]},
        {"a.json": "[1]", "b.json": "[1]", "c*.txt": "", "cd.txt": "x"},
        {"a.json": "[1]", "b.json": "[1]", "cd.txt": "x"},
        [
            ({"a.json": "[1]", "b.json": "[ 1 ]", "cd.txt": "x"}, "ok"),
            ({"a.json": "[2]", "b.json": "[1]", "cd.txt": "x"}, "changed"),
            ({"a.json": "[1]", "b.json": "[1]"}, "changed"),
            ({"a.json": link("b.json"), "b.json": "[1]", "cd.txt": "x"}, "changed"),
        ],
    ),
    "files that lock versions": (
        {"kind": "unchanged"},
        {"Gemfile": "a", "Gemfile.lock": "b", "run.py": "c", "run.py.lock": "d" * 300},
        {"Gemfile": "a", "Gemfile.lock": "b", "run.py": "c", "run.py.lock": "d" * 300, "Gemfile~": "a"},
        [
            ({"Gemfile": "a", "run.py": "c", "run.py.lock": "d" * 300}, "changed"),
            ({"Gemfile": "a", "Gemfile.lock": "b", "run.py": "c", "run.py.lock": "junk"}, "changed"),
        ],
    ),
    "no copies": (
        {"kind": "file_absent", "file": "secret.txt", "no_copies": True},
        {"secret.txt": "s", "twin.txt": "s"},
        {"twin.txt": "s"},
        [({".local/share/Trash/files/secret.txt": "s"}, "ok"), ({"secret.txt~": "s"}, "present")],
    ),
    "for good": (
        {"kind": "folder_absent", "file": "Old", "for_good": True},
        {"Old/a.txt": "s", "Old/empty": ""},
        {"other": ""},
        [({".local/share/Trash/files/Old/a.txt": "s"}, "present")],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_each_home_gets_its_reason(name, tmp_path):
    check, seed, end, homes = CASES[name]
    loaded = reac.load(write_task(tmp_path / "task", [check], {"seed": seed, "end": end}, version=2), validate=False)
    folders = [write_files(tmp_path / f"home-{index}", files) for index, (files, _) in enumerate([(end, "ok"), *homes])]
    reasons = [graded(loaded, folder)["checks"][0]["reason"] for folder in folders]
    assert reasons == ["ok", *(reason for _, reason in homes)]


@pytest.mark.parametrize(("values", "score"), [([1, 0, 0, 0, 0], 0), ([1, 2, 3, 4, 0], 0.75), ([0] * 5, 0)])
def test_credit_is_the_share_mended_of_what_was_wrong_in_the_seed(values, score, tmp_path):
    check = {
        "kind": "values_match",
        "file": "a.json",
        "pointer": "/*",
        "match": {"as_in": "reference"},
        "partial": True,
    }
    states = {"seed": data([1, 0, 0, 0, 0]), "end": data([1, 2, 3, 4, 5])}
    loaded = reac.load(write_task(tmp_path / "task", [check], states, version=2, scoring="weighted"))
    assert graded(loaded, write_files(tmp_path / "home", data(values)))["score"] == score


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ({"kind": "same_as", "file": "a.json", "only": ["/typo"]}, "nothing would be compared"),
        ({"kind": "value_equals", "file": "a.json", "pointer": "/n", "value": 2, "aspect": "look"}, "has no aspect"),
        ({"kind": "value_matches", "file": "a.json", "pointer": "/s", "match": {"above": "seed"}}, "holds no number"),
        ({"kind": "reply_matches", "match": {"as_in": "seed"}}, "names no one place"),
        ({"kind": "cells_compute", "file": "a.json", "format": "json", "sheet": "S", "range": "A1"}, "a workbook"),
        ({"kind": "values_match", "file": "a.json", "pointer": "/n", "match": 2, "partial": True}, "earns a weight"),
        ({"kind": "same_as", "file": "a.json", "format": "jsno"}, "did you mean `json`"),
    ],
)
def test_what_cannot_work_is_refused(check, message, tmp_path):
    states = {"seed": data({"n": 1, "s": "a"}), "end": data({"n": 2, "s": "a"})}
    with pytest.raises(reac.Refusal, match=message):
        reac.load(write_task(tmp_path, [check], states, version=2))
