"""Other ways in which SQLite may hold the same rows."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.sqlite.reader.schema import quoted
from reac.formats.sqlite.writer import rewritten

NO_LOGS: dict[str, bytes | None] = {"-wal": None, "-shm": None, "-journal": None}


def _reverse_rows(database: sqlite3.Connection) -> None:
    """Only where the row id is no column, and so is not the app's to see."""
    listed = database.execute("SELECT name FROM pragma_table_list WHERE type = 'table' AND NOT wr").fetchall()
    watched = {name for (name,) in database.execute("SELECT tbl_name FROM sqlite_master WHERE type = 'trigger'")}
    for (name,) in listed:
        keys = database.execute("SELECT upper(type) FROM pragma_table_info(?) WHERE pk", [name]).fetchall()
        if not name.startswith("sqlite_") and name not in watched and keys != [("INTEGER",)]:
            database.execute(f"UPDATE {quoted(name)} SET _rowid_ = -_rowid_")


def _all_in_the_log(data: bytes) -> tuple[bytes, bytes]:
    """An empty database, and a write-ahead log that holds all of `data`."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "source"), Path(folder, "db")
        source.write_bytes(data)
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            page_size = old.execute("PRAGMA page_size").fetchone()[0]
            for pragma in (
                f"page_size = {page_size}",
                "synchronous = OFF",
                "journal_mode = WAL",
                "wal_autocheckpoint = 0",
            ):
                new.execute(f"PRAGMA {pragma}")
            old.backup(new)
            return target.read_bytes(), Path(folder, "db-wal").read_bytes()


def _after(work: Callable[[sqlite3.Connection], object], data: bytes, name: str, description: str) -> Iterator[Rewrite]:
    """A generator of its own, so that its copy of a large database is let go before the next is made."""
    if (changed := rewritten(data, {}, work)) is not None:
        yield Rewrite(name, description, changed, NO_LOGS)


def database_layouts(data: bytes, view: Any) -> Iterator[Rewrite]:
    """`data` is the database with its logs merged."""
    yield from _after(lambda database: database.execute("VACUUM"), data, "vacuumed", "was vacuumed")
    yield from _after(_reverse_rows, data, "row-order", "stores its rows in another order")
    yield Rewrite("wal/checkpointed", "has no write-ahead log left", data, NO_LOGS)
    empty, log = _all_in_the_log(data)
    description = "has its committed rows still in the write-ahead log"
    yield Rewrite("wal/pending", description, empty, NO_LOGS | {"-wal": log})
