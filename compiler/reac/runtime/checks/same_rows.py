"""`same_rows`: a table holds the reference's rows, in any order or sorted as they are."""

from __future__ import annotations

import collections
import json
import unicodedata
from typing import Any, Sequence

from reac.runtime.added import ADDED
from reac.runtime.checks.each import Findings
from reac.runtime.checks.rows import require_columns
from reac.runtime.comparing.cell_ranges import CellRange
from reac.runtime.comparing.pairing import unmatched
from reac.runtime.failure import Fail
from reac.runtime.matching.normalising import Judge, Steps, alike, normalised
from reac.runtime.pointer import step_into
from reac.runtime.reading.cell_address import column_letters, split_address
from reac.runtime.reading.tables import Table
from reac.runtime.values import ABSENT, shown

# Past this many rows with no identical twin, they are not tried against each other under a tolerance.
MOST_ROWS_PAIRED = 2000


def sheet_cells(view: Any, name: str) -> dict[str, Any]:
    for sheet in view["sheets"]:
        if sheet["name"] == name:
            return dict(sheet.get("cells", {}))
    raise Fail("missing", f"has no sheet {shown(name)}")


def range_table(view: Any, sheet: str, text: str) -> Table:
    """The rows of a range that hold something. Its columns are named by their letters."""
    cells, area = sheet_cells(view, sheet), CellRange(text)
    rows: dict[int, dict[str, Any]] = {}
    for address in area.keys_in(cells):
        row, column = split_address(address)
        if cells[address].get("value", "") != "":
            rows.setdefault(row, {})[column_letters(column)] = cells[address]["value"]
    return [column_letters(column) for column in range(area.left, area.right + 1)], [rows[row] for row in sorted(rows)]


def plain_cell(value: Any) -> Any:
    """A CSV file's numeral is its number, and a blank cell is null."""
    if hasattr(value, "number") and value.number() is not None:
        return value.number()
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value) or None
    return None if value is ABSENT else value


def plain_rows(table: Table, columns: Sequence[str] | None, known: Sequence[str]) -> list[list[Any]]:
    """The cells of each row in these columns, or with None each row whole. `known` are the seed's columns."""
    if columns is None:
        return [[plain_cell(row)] for row in table[1]]
    if ADDED in columns:
        added = [column for column in table[0] or () if column not in known and column not in columns]
        if len(added) != 1:
            raise Fail("ambiguous" if added else "missing", f"has {len(added)} new columns; wanted 1")
        columns = [added[0] if column == ADDED else column for column in columns]
    require_columns(table, "its table", columns if table[0] else ())
    return [[plain_cell(step_into(row, column)) for column in columns] for row in table[1]]


def row_identity(row: Sequence[Any], steps: Steps) -> str:
    cells = [normalised(cell, steps) for cell in row]
    cells = [int(cell) if type(cell) is float and cell.is_integer() else cell for cell in cells]
    return json.dumps(cells, sort_keys=True)


def without_twins(rows: Sequence[Any], others: Sequence[Any], steps: Steps) -> list[Any]:
    twins = collections.Counter(row_identity(row, steps) for row in others)
    left = []
    for row in rows:
        identity = row_identity(row, steps)
        twins[identity] -= 1
        if twins[identity] < 0:
            left.append(row)
    return left


def is_tie(found: Any, wanted: Any, steps: Steps, judge: Judge | None) -> bool:
    """Programs sort text whatever its case."""
    if isinstance(found, str) and isinstance(wanted, str) and found.casefold() == wanted.casefold():
        return True
    return alike(found, wanted, steps, judge)


def wrong_rows(table: Table, wanted: Any, steps: Steps, judge: Judge | None) -> Findings:
    """`wanted` holds the reference's `columns` and `rows`, the indexes of those it is `sorted_by`, and more."""
    require_columns(table, "its table", ())
    extra = [column for column in table[0] or () if wanted["is_whole"] and column not in wanted["columns"]]
    if extra:
        raise Fail("present", f"has the column {shown(extra[0])}, which the reference lacks")
    found, rows = plain_rows(table, wanted["columns"], wanted["known"]), wanted["rows"]
    gone, come = without_twins(rows, found, steps), without_twins(found, rows, steps)
    if max(len(gone), len(come)) <= MOST_ROWS_PAIRED:
        gone, come = (
            unmatched(gone, come, lambda old, new: alike(new, old, steps, judge), None),
            unmatched(come, gone, lambda new, old: alike(new, old, steps, judge), None),
        )
    wrong = [f"{shown(row)} is missing" for row in gone] + [f"{shown(row)} is extra" for row in come[len(gone) :]]
    for number, (new, old) in enumerate([] if wrong else zip(found, rows), 1):
        if not all(is_tie(new[index], old[index], steps, judge) for index in wanted["sorted_by"]):
            wrong.append(f"row {number}, {shown(new)}, is out of order")
    return len(rows), wrong
