"""Changing a database, and what a real one cannot hold though a view can."""

import sqlite3
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from reac.formats.sharing import uncopied
from reac.formats.sqlite.shared_rows import rows_of

_UNIQUE = """
    SELECT t.name, group_concat(c.name, char(31))
    FROM sqlite_master AS t, pragma_index_list(t.name) AS i, pragma_index_info(i.name) AS c
    WHERE t.type = 'table' AND t.rootpage AND i."unique" AND NOT i.partial
    GROUP BY i.name HAVING count(c.name) = count(*)
"""
_REQUIRED = """
    SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table' AND t.rootpage AND c."notnull"
"""


@dataclass
class Constraints:
    """By table: the columns of each unique index, and those that are never null."""

    unique: dict[str, list[list[str]]] = field(default_factory=lambda: defaultdict(list))
    required: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def read(self, database: sqlite3.Connection) -> None:
        for table, columns in database.execute(_UNIQUE):
            self.unique[table].append(columns.split("\x1f"))
        for table, column in database.execute(_REQUIRED):
            self.required[table].append(column)

    def allow(self, name: str, table: Any, before: Any) -> bool:
        """`before` is the table that it was edited from, which keeps them, or None."""
        rows = table["rows"]
        has_same_key = before is not None and before["primary_key"] == table["primary_key"]
        old_rows = before["rows"] if has_same_key else []
        gone, come = uncopied(old_rows, rows)
        old, new = [old_rows[index] for index in gone], [rows[index] for index in come]
        if any(row.get(column) is None for column in self.required[name] for row in new):
            return False
        return all(_stays_unique(columns, rows, old, new) for columns in [table["primary_key"], *self.unique[name]])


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


def merge_logs(data: bytes, logs: Mapping[str, bytes]) -> bytes | None:
    return rewritten(data, logs, lambda database: database.execute("PRAGMA wal_checkpoint"))


@lru_cache(maxsize=2)
def constraints(data: bytes) -> Constraints:
    found = Constraints()
    rewritten(data, {}, found.read)
    return found


def can_hold(data: bytes, meaning: Any, edited: Any) -> bool:
    old, new = (each["schema"].get("indexes", {}) for each in (meaning, edited))
    # An index's definition holds its name.
    if any(sql != old.get(name) and name.lower() not in str(sql) for name, sql in new.items()):
        return False
    changed = {name: table for name, table in edited["tables"].items() if table is not meaning["tables"].get(name)}
    return all(constraints(data).allow(name, table, meaning["tables"].get(name)) for name, table in changed.items())


def sqlite_view_of(meaning: Any, like: Any) -> Any:
    tables = {}
    for name, table in meaning["tables"].items():
        rows = rows_of(table["rows"], table["columns"], like["tables"].get(name))
        tables[name] = {**table, "rows": rows, "truncated": False}
    return {**like, **meaning, "tables": tables}


def _stays_unique(columns: list[str], rows: list[Any], old: list[Any], new: list[Any]) -> bool:
    """Whether the `new` rows, which took the place of the `old`, repeat no key. A key with a null repeats none."""

    def keys_of(some: list[Any]) -> Iterator[str]:
        keys = ([row.get(column) for column in columns] for row in some)
        return (repr(key) for key in keys if key and None not in key)

    written = Counter(keys_of(new))
    if any(count > 1 for count in written.values()):
        return False
    # A key that an old row had was unique. Any other must be looked for in the whole table.
    fresh = set(written).difference(keys_of(old))
    return not fresh or sum(key in fresh for key in keys_of(rows)) == len(fresh)
