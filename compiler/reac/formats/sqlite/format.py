"""How SQLite databases are read, compared and edited."""

from typing import Any

from reac.formats.format import Format, Tables
from reac.formats.shape import Place, Role, Shape
from reac.formats.sqlite import SIGNATURE
from reac.formats.sqlite.reader.database import (
    database_tables,
    open_database,
    sqlite_meaning,
    sqlite_table,
    sqlite_view,
    view_table,
)
from reac.formats.sqlite.respellings import database_layouts
from reac.formats.sqlite.shared_rows import shared_meaning, shared_view
from reac.formats.sqlite.writer import can_hold, merge_logs, sqlite_view_of
from reac.runtime.home import Home

_SHAPE = Shape(
    (
        Place("/tables", Role.MAPPING, "table"),
        Place("/tables/*/rows", Role.RECORDS, "row"),
        Place("/tables/*/rows/*/*", Role.CONTENT, "cell"),
        Place("/schema/indexes", Role.MAPPING, "index"),
        Place("/schema/views", Role.MAPPING, "view"),
        Place("/schema/triggers", Role.MAPPING, "trigger"),
        Place("/schema/virtual_tables", Role.MAPPING, "virtual table"),
    ),
    top=("tables", "tables_truncated", "schema"),
)


def _scanned(home: Home, path: str, table: str | None) -> Any:
    """Just the one table, where one is named."""
    database = open_database(home, path) if table is not None else None
    if database is None:
        return sqlite_view(home, path)
    tables = {name: sqlite_table(database, name) for name, _, _ in database_tables(database) if name == table}
    return {"tables": tables, "tables_truncated": False, "schema": {}}


FORMAT = Format(
    name="sqlite",
    signature=SIGNATURE,
    shape=_SHAPE,
    read=sqlite_view,
    takes="path",
    read_scanned=_scanned,
    shared_view=shared_view,
    shared_meaning=shared_meaning,
    merge_logs=merge_logs,
    served_as="sqlite",
    unserved_key="schema",
    meaning=sqlite_meaning,
    tables=Tables(view_table, "table", lambda view: view["tables"], tables_key="tables", rows_key="rows"),
    view_of=sqlite_view_of,
    can_hold=can_hold,
    respellings=database_layouts,
)
