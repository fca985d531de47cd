"""What a real file cannot hold, though a view can."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from reac.auditing.harmless.database import rewritten
from reac.auditing.scene import Scene
from reac.auditing.subject import Edited
from reac.drafting.alignment import frozen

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

    def allow(self, name: str, table: Any) -> bool:
        if any(row.get(column) is None for column in self.required[name] for row in table["rows"]):
            return False
        for columns in filter(None, [table["primary_key"], *self.unique[name]]):
            keys = [[row.get(column) for column in columns] for row in table["rows"]]
            if not _are_distinct([key for key in keys if None not in key]):
                return False
        return True


def constraints(scene: Scene, path: str) -> Constraints:
    found = Constraints()
    rewritten(scene.bytes_of(path) or b"", scene.end.logs(path), found.read)
    return found


def is_possible(scene: Scene, edited: Edited) -> bool:
    if edited.subject.format == "sheets":
        return _are_distinct([sheet["name"].lower() for sheet in edited.tree["sheets"]])
    if edited.subject.format == "sqlite":
        old, new = (tree["schema"].get("indexes", {}) for tree in (edited.subject.tree, edited.tree))
        # An index's definition holds its name.
        if any(sql != old.get(name) and name.lower() not in str(sql) for name, sql in new.items()):
            return False
        rules, before = constraints(scene, edited.subject.path), edited.subject.tree["tables"]
        return all(table is before[name] or rules.allow(name, table) for name, table in edited.tree["tables"].items())
    return True


def _are_distinct(values: list[Any]) -> bool:
    return len(set(map(frozen, values))) == len(values)
