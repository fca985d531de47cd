"""Comparing large tables by blocks of rows, so that only the blocks that differ are held and compared."""

from __future__ import annotations

import hashlib
import itertools
import marshal
from typing import Any, Callable, Iterable, Iterator

from reac.formats.sqlite.reader.database import Database, query, sqlite_cell, sqlite_view
from reac.formats.sqlite.reader.schema import quoted
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.limits import VALUE_LIMIT
from reac.runtime.values import ABSENT


def row_blocks(rows: Iterable[Any], size: int, is_numbered: bool) -> Iterator[list[Any]]:
    """Where the first column numbers the rows, blocks go by it, so that a deleted row moves no later block."""
    runs = itertools.groupby(rows, lambda row: is_numbered and type(row[0]) is int and row[0] // size)
    for _, run in runs:
        while block := list(itertools.islice(run, size)):  # noqa: B031
            yield block


def block_digest(rows: list[Any]) -> str:
    # Version 2 of marshal writes equal values alike. Were that to change, blocks would only be compared in full.
    return hashlib.sha256(marshal.dumps(rows, 2)).hexdigest()[:32]


def rows_outside(database: Database, table: str, plan: Any, waiting: set[str]) -> tuple[list[Any], int]:
    """The rows of each block that is not `waiting`, and how many rows there are. Blocks that are met stop waiting."""
    rows: list[Any] = []
    count = 0
    lenient, database.text_factory = database.text_factory, str
    try:
        selected = query(database, f"SELECT * FROM {quoted(table)} NOT INDEXED")
        for block in row_blocks(selected, plan["size"], plan["is_numbered"]):
            count += len(block)
            digest = block_digest(block)
            if digest in waiting:
                waiting.remove(digest)
            else:
                rows += ([*map(sqlite_cell, row)] for row in block)
            if count > VALUE_LIMIT:
                break
    finally:
        database.text_factory = lenient
    return rows, count


def differing_blocks(
    home: Home, path: str, reference: Any, plans: Any, unpack: Callable[[str], Any], served: Any = None
) -> tuple[Any, Any]:
    """The reference's view and the file's, without the blocks of rows that are the same in both.

    A table's plan lists its blocks, each with its digest (None if it must be compared) and its packed rows.
    """
    waiting = {name: {digest for digest, _ in plan["blocks"] if digest} for name, plan in plans.items()}

    def read_rows(database: Database, name: str, columns: list[str]) -> tuple[list[Any], int] | None:
        if name not in plans or columns != reference["tables"][name]["columns"]:
            return None
        unmet = set(waiting[name])
        try:
            found = rows_outside(database, name, plans[name], unmet)
        except Fail:
            # Text that is not UTF-8, or damage: the plain reader decides.
            return None
        waiting[name] = unmet
        return found

    view = sqlite_view(home, path, read_rows) if served is None else served
    tables = dict(reference["tables"])
    for name, plan in plans.items() if view is not ABSENT else ():
        packed = [rows for digest, rows in plan["blocks"] if digest is None or digest in waiting[name]]
        tables[name] = {**tables[name], "rows": [row for rows in packed for row in unpack(rows)]}
    return {**reference, "tables": tables}, view
