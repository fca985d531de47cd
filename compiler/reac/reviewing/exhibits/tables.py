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

# Of a long table in which nothing changed.
_FIRST_ROWS = 3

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


class _Changes:
    """What the edits did to a table: a mark for each row that came or moved, the rows that went, and old values."""

    def __init__(self, part: Part, row_count: int) -> None:
        is_new = not isinstance(part.before, list)
        self.marks: dict[Key, Mark] = dict.fromkeys(range(row_count), "added") if is_new else {}
        self.removed: list[Any] = []
        self.old_values: dict[tuple[Key, Key], Any] = {}
        depth = len(part.path)
        for edit in part.edits:
            if edit.holder_path != part.path:
                old_row, column = child(part.before, edit.old_path[depth]), edit.path[depth + 1]
                self.old_values[edit.new_path[depth], column] = child(old_row, column)
            elif edit.kind == "removed":
                self.removed.append(edit.before)
            elif edit.kind == "reordered":
                self.marks.update((index, "moved") for _, index in edit.moved)
            else:
                self.marks[edit.new_path[-1]] = "added"

    @property
    def changed_rows(self) -> set[int]:
        edited = [index for index, _ in self.old_values]
        return {int(index) for index in (*self.marks, *edited)}


def table_of(part: Part, differences: Container[Keys]) -> Table:
    rows = part.after if isinstance(part.after, list) else []
    changes = _Changes(part, len(rows))
    removed = changes.removed[:ROWS_SHOWN]

    def differs(*keys: Key) -> bool:
        return (*part.path, *keys) in differences

    def field(index: int, column: Key) -> Field:
        was = text_of(changes.old_values[index, column]) if (index, column) in changes.old_values else None
        return Field(text_of(child(rows[index], column)), was, differs(index, column))

    wanted = [*filter(differs, range(len(rows))), *sorted(changes.changed_rows)]
    shown = window(wanted or range(_FIRST_ROWS), range(len(rows)), ROWS_SHOWN)
    telling = [key for index in shown for key, _ in members(rows[index]) if differs(index, key)]
    telling += [column for _, column in changes.old_values]
    columns = _columns(part, [rows[index] for index in shown] + removed, telling)

    records = []
    for index in shown:
        fields = [field(index, column) for column in columns]
        differs_as_a_whole = differs(index) and not any(each.differs for each in fields)
        records.append(Record(index + 1, fields, changes.marks.get(index, "same"), differs_as_a_whole))
    for row in removed:
        records.append(Record(None, [Field(text_of(child(row, column))) for column in columns], "removed"))
    headings = [column if isinstance(column, str) else "" for column in columns]
    hidden = len(changes.changed_rows - set(shown)) + len(changes.removed) - len(removed)
    return Table(headings, records, hidden)


def _columns(part: Part, rows: list[Any], telling: list[Key]) -> list[Key]:
    """The columns to show, in their own order. Of too many, the first and the `telling` ones are kept."""
    roles = {key: part.site.below([row], (0, key)) for row in rows for key, _ in members(row)}
    readable = [key for key, site in roles.items() if site.keys and site.role not in (Role.DIGEST, Role.ID)]
    chosen = list(dict.fromkeys([*readable[:1], *telling, *readable]))[:COLUMNS_SHOWN]
    return [key for key in dict.fromkeys([*roles, *telling]) if key in chosen]
