"""Homes as people have them: a small edit, and much that lies around it. Each has a seed, an end and a correct `run`.

A real run never has the end state's bytes, so `run` is always saved in another way.
"""

import random
import shutil
import sqlite3
from contextlib import closing

import xlsxwriter

from tests.support import ROOT, write_files

STATES = ("seed", "end", "run")
TODO = {"seed": "eggs\nbread\n", "end": "eggs\nbread\nbuy milk\n", "run": "eggs\r\nbread\r\nbuy milk"}
DOCUMENTS = (".xlsx", ".ods", ".docx", ".odt", ".pptx", ".svg", ".csv", ".json")


def _with_todo(folder):
    for state in STATES[1:]:
        shutil.copytree(folder / "seed", folder / state)
    for state, text in TODO.items():
        write_files(folder / state, {"Documents/todo.txt": text})
    return "Add buy milk to my to-do list."


def many_files(folder, count):
    """Source files of 8 KB each."""
    rng = random.Random(count)
    for number in range(count):
        lines = "".join(
            f"const v{line} = require('./m{rng.randrange(10**6):06}').f({line:03});\n" for line in range(200)
        )
        write_files(folder / "seed", {f"project/d{number // 100}/m{number}.js": lines})
    return _with_todo(folder)


def eight_documents(folder):
    for suffix in DOCUMENTS:
        saved = min(
            sorted((ROOT / "tests/corpus").glob(f"*/*/seed/**/*{suffix}")), key=lambda path: path.stat().st_size
        )
        write_files(folder / "seed", {f"Documents/other{suffix}": saved.read_bytes()})
    return _with_todo(folder)


def workbook(folder, count):
    row = count // 2
    for state in STATES:
        (folder / state).mkdir(parents=True)
        with xlsxwriter.Workbook(folder / state / "orders.xlsx") as book:
            book.set_properties({"author": state})
            sheet = book.add_worksheet("Orders")
            if state == "run":
                sheet.set_selection(row, 1, row, 1)
            sheet.write_row(0, 0, ["Item", "Qty", "Total"])
            for number in range(1, count + 1):
                quantity = 777 if number == row and state != "seed" else number % 50
                sheet.write_row(number, 0, [f"item {number}", quantity])
                sheet.write_formula(number, 2, f"=B{number + 1}*3", None, quantity * 3)
    return f"In orders.xlsx, set the quantity of item {row} to 777."


def table(folder, count):
    row = count // 2
    for state in STATES:
        (folder / state).mkdir(parents=True)
        with closing(sqlite3.connect(folder / state / "chores.db")) as database, database:
            database.execute(f"PRAGMA page_size = {8192 if state == 'run' else 4096}")
            database.execute("CREATE TABLE chores (id INTEGER PRIMARY KEY, title TEXT, room TEXT, minutes REAL, done)")
            chores = ((n, f"chore {n}", f"room {n % 9}", n % 90 / 2, 0) for n in range(1, count + 1))
            database.executemany("INSERT INTO chores VALUES (?, ?, ?, ?, ?)", chores)
            database.execute("UPDATE chores SET done = ? WHERE id = ?", (int(state != "seed"), row))
    return f"Mark chore {row} as done."
