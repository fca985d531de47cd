"""Records and rows, as a table."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from reac.formats.shape import Keys, Role
from reac.reference.places import child, members
from reac.reviewing.exhibits.parts import Part, text_of, window
from reac.task.pointers import Key

ROWS_SHOWN = 16
COLUMNS_SHOWN = 8

Mark = Literal["same", "added", "removed", "moved"]


@dataclass(frozen=True)
class Field:
    """`was` is what it held in the seed, if it was changed."""

    text: str
    was: str | None = None
    differs: bool = False


@dataclass(frozen=True)
class Record:
    """A removed one has no `number`."""

    number: int | None
    fields: list[Field]
    mark: Mark
    differs: bool = False


@dataclass(frozen=True)
class Table:
    layout: ClassVar[str] = "table"
    columns: list[str]
    rows: list[Record]
    hidden: int


def table_of(part: Part, differences: Container[Keys]) -> Table:
    rows = part.after if isinstance(part.after, list) else []
    depth = len(part.path)
    marks: dict[Key, Mark] = {} if isinstance(part.before, list) else dict.fromkeys(range(len(rows)), "added")
    removed, was = [], {}
    for edit in part.edits:
        if edit.holder_path != part.path:
            column = edit.path[depth + 1]
            was[edit.new_path[depth], column] = child(child(part.before, edit.old_path[depth]), column)
        elif edit.kind == "removed":
            removed.append(edit.before)
        elif edit.kind == "reordered":
            marks.update((index, "moved") for _, index in edit.moved)
        else:
            marks[edit.new_path[-1]] = "added"

    changed = {int(index) for index in (*marks, *(index for index, _ in was))}
    differing = [index for index in range(len(rows)) if (*part.path, index) in differences]
    shown = window([*differing, *sorted(changed)] or range(3), range(len(rows)), ROWS_SHOWN)
    telling = [key for index in shown for key, _ in members(rows[index]) if (*part.path, index, key) in differences]
    telling += [column for _, column in was]
    columns = _columns(part, [*(rows[index] for index in shown), *removed[:ROWS_SHOWN]], telling)

    def field(index: int, column: Key) -> Field:
        before = text_of(was[index, column]) if (index, column) in was else None
        return Field(text_of(child(rows[index], column)), before, (*part.path, index, column) in differences)

    records = []
    for index in shown:
        fields = [field(index, column) for column in columns]
        differs = (*part.path, index) in differences and not any(each.differs for each in fields)
        records.append(Record(index + 1, fields, marks.get(index, "same"), differs))
    for row in removed[:ROWS_SHOWN]:
        records.append(Record(None, [Field(text_of(child(row, column))) for column in columns], "removed"))
    headings = [column if isinstance(column, str) else "" for column in columns]
    return Table(headings, records, len(changed - set(shown)) + len(removed[ROWS_SHOWN:]))


def _columns(part: Part, rows: list[Any], telling: list[Key]) -> list[Key]:
    """In their own order. Where there are too many, the first, and then those that are `telling`."""
    roles = {key: part.site.below([row], (0, key)) for row in rows for key, _ in members(row)}
    readable = [key for key, site in roles.items() if site.keys and site.role not in (Role.DIGEST, Role.ID)]
    chosen = list(dict.fromkeys([*readable[:1], *telling, *readable]))[:COLUMNS_SHOWN]
    return [key for key in dict.fromkeys([*roles, *telling]) if key in chosen]
