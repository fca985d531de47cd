"""What a verifier costs, beside the usual ways of grading."""

import os
import sys

from tests.benchmarks import inputs
from tests.benchmarks.measure import BARE, at_least, at_most, compiled, cpu, usage
from tests.support import write_files

DONE = {"kind": "row_present", "file": "chores.db", "table": "chores"}
THREE_CHECKS = [
    {"kind": "lines_present", "file": "todo.txt", "format": "text", "lines": ["buy milk"]},
    {"kind": "value_equals", "file": "settings.json", "format": "json", "pointer": "/view/wrap", "value": True},
    {**DONE, "where": {"title": "chore 2", "done": 1}},
]
UNDER_PYTEST = """
import json, sqlite3
from pathlib import Path
HOME = Path({home!r})
def test_line():
    assert "buy milk" in (HOME / "todo.txt").read_text().splitlines()
def test_json():
    assert json.loads((HOME / "settings.json").read_text())["view"]["wrap"] is True
def test_row():
    database = sqlite3.connect(HOME / "chores.db")
    assert database.execute("SELECT 1 FROM chores WHERE title = 'chore 2' AND done = 1").fetchone()
"""
UNDER_REWARDKIT = """
import rewardkit as rk
rk.file_contains("todo.txt", "buy milk")
rk.json_path_equals("settings.json", "view.wrap", True)
rk.sqlite_query_equals("chores.db", "SELECT done FROM chores WHERE title = 'chore 2'", 1)
"""
FETCH_ALL = """
import sqlite3, sys
rows = sqlite3.connect(sys.argv[1]).execute("SELECT * FROM chores").fetchall()
assert any(row[1] == sys.argv[2] and row[2] == 1 for row in rows)
"""
OPENPYXL = """
import openpyxl, sys
assert openpyxl.load_workbook(sys.argv[1], read_only=True)["Data"][sys.argv[2]].value == sys.argv[3]
"""


def three_checks(work, quick):
    home = write_files(work / "home", {"todo.txt": "call mum\nbuy milk\n", "settings.json": {"view": {"wrap": True}}})
    inputs.database(home / "chores.db", 20, done={2})
    ours = compiled(work / "task", THREE_CHECKS, home)
    tests = write_files(work / "pytest", {"test_it.py": UNDER_PYTEST.format(home=str(home)), "pytest.ini": ""})
    pytest = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "-p", "no:cacheprovider", tests]
    empty, verifier, under_pytest = cpu([*BARE, "-c", "pass"], ours, pytest, runs=3 if quick else 31)
    yield at_most("Three checks, times `python -I -S -c pass`", 3.5, verifier / empty)
    yield at_least("The same checks under pytest, times ours", 6, under_pytest / verifier)
    if program := os.environ.get("REAC_REWARDKIT"):
        criteria = write_files(work / "rewardkit", {"checks.py": UNDER_REWARDKIT})
        (theirs,) = cpu([program, criteria, "--workspace", home, "--output", work / "reward.json"], runs=3)
        yield "The same checks under harbor-rewardkit, times ours", "none", theirs / verifier, True


def one_row(work, quick):
    count = 20_000 if quick else 1_000_000
    inputs.database(work / "home" / "chores.db", count, done={count})
    scan = compiled(work / "scan", [{**DONE, "where": {"title": f"chore {count}", "done": 1}}], work / "home")
    by_key = compiled(work / "key", [{**DONE, "where": {"id": count, "done": 1}}], work / "home")
    scanned, keyed, fetched = cpu(scan, by_key, [*BARE, "-c", FETCH_ALL, work / "home" / "chores.db", f"chore {count}"])
    yield at_least("Fetching 1,000,000 rows, times our one row by a text column", 6, fetched / scanned)
    yield at_least("Fetching 1,000,000 rows, times our one row by its key", 6, fetched / keyed)


def last_cell(work, quick):
    count = 2_000 if quick else 100_000
    for strings, limit, what in ((100, 8, "100"), (count, 5, "100,000")):
        home = work / f"home-{strings}"
        inputs.workbook(home / "data.xlsx", count, strings)
        cell, value = f"A{count}", f"item {strings}"
        check = {"kind": "cell_equals", "file": "data.xlsx", "sheet": "Data", "cell": cell, "value": value}
        commands = (
            compiled(work / str(strings), [check], home),
            [sys.executable, "-c", OPENPYXL, home / "data.xlsx", cell, value],
        )
        ours, theirs = cpu(*commands, runs=1 if quick else 7)
        yield at_least(
            f"Last row of a 100,000 by 5 xlsx with {what} shared strings: openpyxl, times ours", limit, theirs / ours
        )


def many_lines(work, quick):
    count = 25_000 if quick else 2_500_000
    text = "".join(f"{n:09} the quick brown fox jumps over\n" for n in range(count))
    home = write_files(work / "home", {"log.txt": text})
    on_log = {"file": "log.txt", "format": "text"}
    lines = [f"{n * (count // 32):09} the quick brown fox jumps over" for n in range(32)]
    exact = [{"kind": "lines_present", **on_log, "lines": [line]} for line in lines]
    holding = [{"kind": "line_count", **on_log, "contains": line[:13], "equals": 1} for line in lines]
    mixed = [*exact[:24], *holding[:8]]
    suites = {"one": exact[:1], "exact": exact, "mixed": mixed, "holding": holding}
    commands = {name: compiled(work / name, checks, home) for name, checks in suites.items()}
    times = dict(zip(commands, cpu(*commands.values(), runs=1 if quick else 7), strict=True))
    yield at_most("32 whole-line checks on 100 MB, times one", 3, times["exact"] / times["one"])
    yield at_most("24 whole-line and 8 `contains` checks on 100 MB, times one", 3, times["mixed"] / times["one"])
    yield at_most("32 `contains` checks on 100 MB, times one whole-line check", 3, times["holding"] / times["one"])
    yield at_most("Peak MB of 32 line checks on 100 MB", 50, usage(commands["mixed"])[1])


def rows(work, quick):
    for group in (three_checks, one_row, last_cell, many_lines):
        yield from group(work / group.__name__, quick)
