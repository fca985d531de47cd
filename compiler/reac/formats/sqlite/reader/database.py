"""SQLite, with what its log holds. Opening a database in place could change it, or miss its log."""

from __future__ import annotations

import os
import sqlite3
import time
from typing import Any, Callable, Iterator, Sequence

from reac.formats.sqlite.reader.computed_columns import refuse_costly_columns
from reac.formats.sqlite.reader.schema import database_schema, quoted
from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.limits import VALUE_LIMIT
from reac.runtime.reading.tables import Row, Table, column_places
from reac.runtime.values import ABSENT

SQLITE_MAGIC = b"SQLite format 3\0"
# The tables that full-text and R-tree indexes keep for themselves.
SHADOW_SUFFIXES = "config content data docsize idx node parent rowid segdir segments stat"


def database_stamp(real: bytes) -> list[Any]:
    """What changes when the database or a log of it is written."""
    paths = [real + suffix for suffix in (b"", b"-wal", b"-journal")]
    try:
        return [(found.st_size, found.st_mtime_ns) for found in map(os.stat, filter(os.path.exists, paths))]
    except OSError:
        return [object()]


class Database(sqlite3.Connection):
    # For one that is read in place, without locks: its path, and its stamp from before it was opened.
    watched: Any = None
    # Those of quick_check; none if that needs the application.
    findings: Any = None


def copy_database(home: Home, path: str, real: bytes) -> bytes:
    """Copy the database and its logs to a private folder, until a copy is made while none of them changes."""
    import shutil
    import tempfile

    folder = tempfile.TemporaryDirectory()
    home.closers.append(folder.cleanup)
    copy = os.path.join(os.fsencode(folder.name), b"db")
    for attempt in range(8):
        time.sleep(attempt / 50)
        before = database_stamp(real)
        for suffix in ("", "-wal", "-journal"):
            file = home.open(path + suffix)
            with open(copy + suffix.encode(), "w+b") as target:
                if file:
                    shutil.copyfileobj(file, target)
                # Rolling back a journal that ends so deletes the file that it names.
                target.seek(max(0, target.tell() - 8))
                if suffix == "-journal" and target.read() == b"\xd9\xd5\x05\xf9\x20\xa1\x63\xd7":
                    raise Fail("unreadable", "is in the middle of a transaction over several databases")
        if database_stamp(real) == before:
            return copy
    raise Fail("unreadable", "is still being written")


def open_database(home: Home, path: str) -> Database | None:
    file = home.open(path)
    if file is None:
        return None
    if file.read(16) != SQLITE_MAGIC:
        raise Fail("unreadable", "is not a SQLite database")
    real = home.locate(path)[0]
    path = real[len(home.root) :].decode(errors="surrogateescape")
    stamp = database_stamp(real)
    logs = [home.open(path + suffix) for suffix in ("-wal", "-journal")]
    has_log = any(log and log.read(1) for log in logs)
    address = "".join(f"%{byte:02x}" for byte in (copy_database(home, path, real) if has_log else real))
    database = sqlite3.connect("file:" + address + ("" if has_log else "?immutable=1"), uri=True, factory=Database)
    database.watched = None if has_log else (real, stamp)
    home.closers.append(database.close)
    database.text_factory = lambda raw: raw.decode(errors="surrogateescape")
    for _, _, sql in database_tables(database):
        refuse_costly_columns(sql)
    list(query(database, "PRAGMA ignore_check_constraints = ON"))
    database.findings = list(query(database, "PRAGMA quick_check(1)", needs_app_ok=True))
    if database.findings not in ([], [("ok",)]):
        raise Fail("unreadable", "is a damaged database")
    return database


def query(database: Database, sql: str, values: Sequence[Any] = (), needs_app_ok: bool = False) -> Iterator[Any]:
    deadline = time.monotonic() + 60
    database.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
    try:
        yield from database.execute(sql, values)
    except (sqlite3.Error, UnicodeError) as error:
        if time.monotonic() > deadline:
            raise Fail("limit", "is over the limit of 60 seconds for a query") from None
        # An index may need a collation or function that only its application has; the rows do not.
        if not (needs_app_ok and str(error).startswith(("no such", "unknown function"))):
            raise Fail("unreadable", "is a damaged database") from None
    if database.watched and database_stamp(database.watched[0]) != database.watched[1]:
        raise Fail("unreadable", "is still being written")


def database_tables(database: Database) -> list[tuple[str, str, str]]:
    """Each ordinary table's name, quoted name and definition."""
    rows = list(query(database, "SELECT name || '', rootpage, sql || '' FROM sqlite_master WHERE type = 'table'"))
    shadows = {f"{name}_{suffix}" for name, page, _ in rows if not page for suffix in SHADOW_SUFFIXES.split()}
    ordinary = [row for row in rows if all(row) and row[0] not in shadows and not row[0].startswith("sqlite_")]
    return [(name, quoted(name), sql) for name, _, sql in ordinary]


def sqlite_cell(value: Any) -> Any:
    if type(value) is int or (type(value) is str and value.isascii()):
        return value
    if isinstance(value, bytes):
        return {"blob_hex": value.hex()}
    if isinstance(value, str):
        raw = value.encode(errors="surrogateescape")
        text = raw.decode(errors="replace")
        return {"text": text, "bytes_hex": raw.hex()} if "\ufffd" in text else value
    if isinstance(value, float) and (not value or abs(value) > 1e308):
        return {"inf": "Infinity", "-inf": "-Infinity", "-0.0": "-0"}.get(str(value), value)
    return value


def select_rows(database: Database | None, table: str, read: Sequence[str] | None, narrow: dict[str, Any]) -> Table:
    """The columns `read` (None: all) of the rows that may hold `narrow`. SQL's equality is the looser: test again."""
    if database is None or all(name != table for name, _, _ in database_tables(database)):
        return None, ()
    columns = [row[1] for row in query(database, f"PRAGMA table_xinfo({quoted(table)})")]
    # A table with a column that only its application can compute has no view. An unchecked one is read to its end.
    for _ in query(database, f"SELECT * FROM {quoted(table)} NOT INDEXED LIMIT {0 if database.findings else -1}"):
        pass
    read = columns if read is None else [column for column in read if column in columns]
    narrow = {column: value for column, value in narrow.items() if column in columns}
    listed = ", ".join(f"t.{quoted(column)}" for column in read) or "1"
    conditions = "".join(f" AND t.{quoted(column)} IS ? COLLATE BINARY" for column in narrow)
    # No check vouches for an index, so none is used.
    rows = query(
        database, f"SELECT {listed} FROM {quoted(table)} t NOT INDEXED WHERE 1{conditions}", [*narrow.values()]
    )
    places = column_places(read)
    return columns, (Row(map(sqlite_cell, row), places) for row in rows)


def sqlite_view(home: Home, path: str, read_rows: Callable[[Database, str, list[str]], Any] | None = None) -> Any:
    """`read_rows` may give some of a table's rows in place of all, with the count of all."""
    database = open_database(home, path)
    if database is None:
        return ABSENT
    tables = {}
    room = VALUE_LIMIT
    for name, _, _ in database_tables(database):
        table = tables[name] = sqlite_table(database, name, 0)
        some = read_rows(database, name, table["columns"]) if read_rows else None
        table["rows"] = some[0] if some else sqlite_table(database, name, room + 1)["rows"]
        room -= some[1] if some else len(table["rows"])
        if room < 0:
            raise Fail("limit", "is over the limit of 2,000,000 rows for a database that is held whole")
    schema = database_schema(lambda sql: query(database, sql), tables)
    return {"tables": tables, "tables_truncated": False, "schema": schema}


def narrowed_sqlite_view(home: Home, path: str, table: str, column: str, value: Any) -> Any:
    """The view, with only those rows of `table` whose `column` may hold `value`."""

    def read_rows(database: Database, name: str, columns: list[str]) -> Any:
        if name != table or column not in columns:
            return None
        [(count,)] = query(database, f"SELECT count(*) FROM {quoted(name)} NOT INDEXED")
        if count > VALUE_LIMIT:
            return [], count
        return list(select_rows(database, name, None, {column: value})[1]), count

    return sqlite_view(home, path, read_rows)


def sqlite_table(database: Database, name: str, most_rows: int = -1) -> dict[str, Any]:
    described = list(query(database, f"PRAGMA table_xinfo({quoted(name)})"))
    columns = [column[1] for column in described]
    places = column_places(columns)
    selected = query(database, f"SELECT * FROM {quoted(name)} NOT INDEXED LIMIT {most_rows}")
    rows = [Row(map(sqlite_cell, row), places) for row in selected]
    key = [column[1] for column in sorted(described, key=lambda column: column[5]) if column[5]]
    return {"columns": columns, "primary_key": key, "rows": rows, "truncated": False}


def view_table(view: Any, name: str) -> Table:
    table = None if view is ABSENT else view["tables"].get(name)
    return (None, ()) if table is None else (table.get("columns", []), table.get("rows", []))


def sqlite_meaning(view: Any) -> Any:
    tables = {}
    for name, table in view["tables"].items():
        rows = [dict(zip(table["columns"], row)) for row in table["rows"]]
        tables[name] = {"columns": table["columns"], "primary_key": table["primary_key"], "rows": rows}
    # An app may serve a view that has no schema.
    return {"tables": tables, "schema": dict(view).get("schema", {})}
