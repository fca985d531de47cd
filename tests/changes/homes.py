"""Two states from their files, and small workbooks."""

import io
import sqlite3
from contextlib import closing

import openpyxl

from reac.changes.files import diff_states
from reac.states.state import State
from tests.support import write_files


def diffs(folder, seed, end, **options):
    return diff_states(State(write_files(folder / "seed", seed)), State(write_files(folder / "end", end)), **options)


def workbook(rows, *others):
    book = openpyxl.Workbook()
    for index, table in enumerate((rows, *others)):
        sheet = book.create_sheet(f"Other{index}") if index else book.active
        for row in table:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def database(script):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script)
        return connection.serialize()
