"""Further members for an array, such that the file could really hold them."""

import sqlite3
from functools import lru_cache
from typing import Any

from reac.authoring.audit.harmless.database import rewritten
from reac.authoring.audit.scene import Scene
from reac.authoring.audit.trees import inserted
from reac.authoring.audit.work import Work
from reac.views.places import Path

_UNIQUE = """
    SELECT t.name, c.name FROM sqlite_master AS t, pragma_index_list(t.name) AS i, pragma_index_info(i.name) AS c
    WHERE t.type = 'table' AND i."unique" AND c.seqno = 0
"""


def with_more(scene: Scene, work: Work, path: Path, members: list[Any]) -> Any:
    """The tree with `members` after the one at `path`. What must be unique in them is made so."""
    if work.format == "sqlite":
        table = work.at(path[:2])
        unique = {*table["primary_key"][:1], *(column for name, column in _unique(scene, work.path) if name == path[1])}
        members = _made_unique(members, table["rows"], unique.intersection(table["columns"]))
    elif work.format in ("sheets", "zip") and len(path) == 2:
        members = _made_unique(members, work.at(path[:1]), {"name"})
    return inserted(work.format, work.tree, (*path[:-1], int(path[-1]) + 1), members)


def _made_unique(members: list[Any], siblings: list[Any], fields: set[str]) -> list[Any]:
    members = [dict(member) for member in members]
    for field in fields:
        taken = {each[field] for each in siblings if isinstance(each[field], str | int | float)}
        highest = max((value for value in taken if not isinstance(value, str)), default=0)
        for number, member in enumerate(members, 1):
            value = member[field]
            if isinstance(value, dict) or value in taken:
                member[field] = highest + number if isinstance(value, int | float) else f"{value} ({number + 1})"
            taken.add(member[field])
    return members


@lru_cache(maxsize=1)
def _unique(scene: Scene, path: str) -> list[tuple[str, str]]:
    """Each table with the first column of each unique index."""
    found: list[tuple[str, str]] = []

    def read(database: sqlite3.Connection) -> None:
        found.extend(database.execute(_UNIQUE))

    rewritten(scene.bytes_of(path) or b"", scene.end.logs(path), read)
    return found
