"""SQLite in REA's shape and with its schema, read from a private copy of the database and its logs."""

import math
import sqlite3
import tempfile
import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from reac.formats.sqlite.reader.database import COSTLY_FUNCTIONS, SHADOW_SUFFIXES, SQLITE_MAGIC
from reac.formats.sqlite.reader.schema import database_schema, quoted
from reac.runtime.failure import Fail
from reac.runtime.limits import VALUE_LIMIT
from reac.runtime.reading.tables import Row

LOG_SUFFIXES = ("-wal", "-journal")


class _Text(bytes):
    """Tells text from a blob."""


def _cell(value: Any) -> Any:
    if isinstance(value, _Text):
        text = value.decode(errors="replace")
        return {"text": text, "bytes_hex": value.hex()} if "\ufffd" in text else text
    if isinstance(value, bytes):
        return {"blob_hex": value.hex()}
    if isinstance(value, float) and math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return "-0" if isinstance(value, float) and value == 0 and math.copysign(1, value) < 0 else value


def _table_names(database: sqlite3.Connection) -> list[str]:
    listed = database.execute("SELECT name, rootpage, sql FROM sqlite_master WHERE type = 'table'").fetchall()
    virtual = [name for name, page, _ in listed if not page]
    names = []
    for name, page, sql in listed:
        owner, _, suffix = str(name).rpartition("_")
        if not (name and page and sql) or str(name).startswith("sqlite_"):
            continue
        if owner in virtual and suffix in SHADOW_SUFFIXES.split():
            continue
        computed = "".join(str(sql).lower().split()).partition("as(")[2]
        if any(function in computed for function in COSTLY_FUNCTIONS.split()):
            raise Fail("limit", "is over the limit on what a computed column may do")
        names.append(str(name))
    return names


def _require_sound(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA ignore_check_constraints = ON")
    try:
        if database.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError
    except sqlite3.OperationalError as error:
        if not str(error).startswith(("no such", "unknown function")):
            raise


def _table(database: sqlite3.Connection, name: str, most: int | None) -> dict[str, Any]:
    described = [(row[1], row[5]) for row in database.execute(f"PRAGMA table_xinfo({quoted(name)})")]
    columns = [column for column, _ in described]
    places = {column: place for place, column in enumerate(columns)}
    decode, database.text_factory = database.text_factory, _Text
    cursor = database.execute(f"SELECT * FROM {quoted(name)} NOT INDEXED")
    rows = [Row(map(_cell, row), places) for row in (cursor if most is None else cursor.fetchmany(most + 1))]
    database.text_factory = decode
    if most is not None and len(rows) > most:
        raise Fail("limit", "is over the limit of 2,000,000 rows for a database that is held whole")
    key = [column for _, column in sorted((rank, column) for column, rank in described if rank)]
    return {"columns": columns, "primary_key": key, "rows": rows, "truncated": False}


def sqlite_view(data: bytes, logs: Mapping[str, bytes], only_table: str | None = None) -> dict[str, Any]:
    """`logs` holds the bytes of the `-wal` and `-journal` files that exist."""
    if not data.startswith(SQLITE_MAGIC):
        raise Fail("unreadable", "is not a SQLite database")
    if logs.get("-journal", b"").endswith(bytes.fromhex("d9d505f920a163d7")):
        raise Fail("unreadable", "is in the middle of a transaction over several databases")
    deadline = time.monotonic() + 60
    with tempfile.TemporaryDirectory() as folder:
        for suffix, content in {"": data, **logs}.items():
            Path(folder, "db" + suffix).write_bytes(content)
        with closing(sqlite3.connect(Path(folder, "db"))) as database:
            database.text_factory = lambda raw: raw.decode(errors="surrogateescape")
            database.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
            try:
                names = _table_names(database)
                _require_sound(database)
                tables: dict[str, Any] = {}
                for name in names if only_table is None else set(names) & {only_table}:
                    room = VALUE_LIMIT - sum(len(table["rows"]) for table in tables.values())
                    tables[name] = _table(database, name, room if only_table is None else None)
                schema = database_schema(database.execute, tables) if only_table is None else {}
            except (sqlite3.Error, UnicodeError):
                if time.monotonic() > deadline:
                    raise Fail("limit", "is over the limit of 60 seconds for a query") from None
                raise Fail("unreadable", "is a damaged database") from None
    return {"tables": tables, "tables_truncated": False, "schema": schema}
