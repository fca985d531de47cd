"""SQLite databases: every affinity and collation, cells that JSON cannot hold, and logs that change what is there."""

import re
import sqlite3
import tempfile
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tests.differential.dice import Dice
from tests.differential.writers import columns_of

_TYPES = (
    "",
    "",
    "TEXT",
    "INTEGER",
    "REAL",
    "NUMERIC",
    "TEXT COLLATE NOCASE",
    "TEXT COLLATE RTRIM",
    "int /* n */ DEFAULT 1",
)

_SHAPES = (
    *["({})"] * 12,
    "({}, PRIMARY KEY ({}))",
    "({}, PRIMARY KEY ({})) WITHOUT ROWID",
    "({}, twice AS ({} * 2))",
    "({}, own AS (app()))",
    "({0}, UNIQUE ({1}), CHECK (1 > 0), FOREIGN KEY ({1}) REFERENCES log ON DELETE CASCADE)",
)


def _stable_choice(name: str, choices: tuple[str, ...]) -> str:
    """The same each time that a database is written."""
    return choices[zlib.crc32(name.encode()) % len(choices)]


def new_database(dice: Dice) -> Any:
    tables = {name: dice.records() for name in dice.some(["items", "log", dice.awkward()], 2)}
    for rows in tables.values():
        row = dice.choice(rows)
        row[dice.choice(list(row))] = dice.pick(b"\0\xff", b"milk", float("inf"), -0.0, "caf\udce9", 2**62 + 1, None)
    return tables


def _name(text: str) -> str:
    return '"' + text.replace("\0", "").encode(errors="replace").decode().replace('"', '""') + '"'


def _bound(value: Any) -> tuple[str, Any]:
    if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
        return "CAST(? AS TEXT)", value.encode(errors="surrogatepass")
    return "?", float(value) if isinstance(value, int) and abs(value) >= 2**63 else value


def _fill(dice: Dice, database: sqlite3.Connection, tables: Any) -> None:
    for table, rows in {_name(table): rows for table, rows in tables.items()}.items():
        columns = {_name(column): column for column in columns_of(rows) or ["id"]}
        declared = ", ".join(f"{name} {_stable_choice(name, _TYPES)}" for name in columns)
        database.execute(
            f"CREATE TABLE {table} " + _stable_choice(table + declared, _SHAPES).format(declared, *columns)
        )
        for row in rows[::-1] if dice.chance(0.2) else rows:
            marks, values = zip(*(_bound(row.get(column)) for column in columns.values()), strict=True)
            # An INTEGER PRIMARY KEY takes nothing else.
            with suppress(sqlite3.IntegrityError):
                database.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join(marks)})", values)
        if dice.chance(0.2):
            # A collation in Python is given only valid text.
            collation = "NOCASE" if "\\ud" in ascii(rows) else "APP"
            database.execute(
                f"CREATE INDEX IF NOT EXISTS by_first ON {table} ({next(iter(columns))} COLLATE {collation})"
            )
    if dice.chance(0.2):
        database.execute(
            dice.pick("CREATE VIEW recent AS SELECT 1 AS id", "CREATE VIRTUAL TABLE recent USING fts5(id)")
        )


def write_database(dice: Dice, tables: Any) -> dict[str, bytes]:
    """The bytes of the database and of its log, by suffix, as they are while its application still runs."""
    log = dice.pick(None, None, None, "-wal", "-wal", "-journal")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "db")
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute(f"PRAGMA encoding='{'UTF-16le' if dice.chance(0.1) else 'UTF-8'}'")
            # These two are the application's own, and no reader has them.
            database.create_collation("APP", lambda a, b: (a > b) - (a < b))
            database.create_function("app", 0, lambda: 1, deterministic=True)
            mode = "WAL" if log == "-wal" else "DELETE"
            database.executescript(f"PRAGMA page_size=512; PRAGMA synchronous=OFF; PRAGMA journal_mode={mode}; BEGIN")
            _fill(dice, database, tables)
            database.execute("COMMIT")
            if log == "-journal":
                _spill_unfinished_work(database, tables)
            return {file.name[2:]: file.read_bytes() for file in sorted(path.parent.iterdir()) if file.name != "db-shm"}


def _spill_unfinished_work(database: sqlite3.Connection, tables: Any) -> None:
    database.executescript("PRAGMA cache_size=1; BEGIN")
    for table in tables:
        database.execute(f"DELETE FROM {_name(table)}")
    database.execute("CREATE TABLE unfinished AS SELECT zeroblob(12000)")
