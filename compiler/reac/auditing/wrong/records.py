"""Further members for an array, such that the file could really hold them."""

from typing import Any

from reac.auditing.constraints import constraints
from reac.auditing.scene import Scene
from reac.auditing.trees import inserted
from reac.auditing.work import Work
from reac.reference.places import Path


def with_more(scene: Scene, work: Work, path: Path, members: list[Any]) -> Any:
    """The tree with `members` after the one at `path`. What must be unique in them is made so."""
    if work.format == "sqlite" and path[0] == "tables":
        table = work.at(path[:2])
        keys = [table["primary_key"], *constraints(scene, work.path).unique[str(path[1])]]
        unique = {column for key in keys for column in key[:1]}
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
