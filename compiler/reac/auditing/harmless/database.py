"""Other ways in which SQLite may hold the same rows."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from reac.auditing.harmless.variation import Variation

NO_LOGS: dict[str, bytes | None] = {"-wal": None, "-shm": None, "-journal": None}


def quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def rewritten(data: bytes, logs: Mapping[str, bytes], work: Callable[[sqlite3.Connection], object]) -> bytes | None:
    """The database in one file, after `work`. None if that needs a collation or module that only its app has."""
    with tempfile.TemporaryDirectory() as folder:
        for suffix, content in {"": data, **logs}.items():
            Path(folder, "db" + suffix).write_bytes(content)
        try:
            with closing(sqlite3.connect(Path(folder, "db"), isolation_level=None)) as database:
                database.execute("PRAGMA synchronous = OFF")
                work(database)
        except (sqlite3.Error, UnicodeError):
            return None
        return Path(folder, "db").read_bytes()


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


def database_layouts(data: bytes, logs: Mapping[str, bytes]) -> Iterator[Variation]:
    works: tuple[tuple[str, str, Callable[[sqlite3.Connection], object]], ...] = (
        ("vacuumed", "was vacuumed", lambda database: database.execute("VACUUM")),
        ("row-order", "stores its rows in another order", _reverse_rows),
    )
    for name, description, work in works:
        if (written := rewritten(data, logs, work)) is not None:
            yield Variation(name, description, written, NO_LOGS)
    whole = rewritten(data, logs, lambda database: database.execute("PRAGMA wal_checkpoint"))
    if whole is not None:
        yield Variation("wal/checkpointed", "has no write-ahead log left", whole, NO_LOGS)
        empty, log = _all_in_the_log(whole)
        yield Variation(
            "wal/pending", "has its committed rows still in the write-ahead log", empty, NO_LOGS | {"-wal": log}
        )
