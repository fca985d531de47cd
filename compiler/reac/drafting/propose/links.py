"""Fields that hold the id of a new record, which is another in each run."""

from collections.abc import Sequence

from reac.changes.edits import Edit
from reac.drafting.example import Work
from reac.drafting.nodes import Node
from reac.formats.shape import Keys
from reac.knowledge.words import stems
from reac.reference.places import value_at
from reac.runtime.values import ABSENT

# A field with one of these in its name holds another record's id.
REFERENCE_WORDS = frozenset({"id", "fk", "ref"})
# How many edits are searched for the record that a field refers to.
_MOST_SEARCHED = 200


def new_records(work: Work, edit: Edit) -> list[Edit]:
    """Those other than `edit` that have an id, and a name besides."""
    records = []
    for other in work.diff.edits[:_MOST_SEARCHED]:
        is_new_record = other is not edit and other.kind == "added" and other.is_member
        is_named = other.pointer.endswith("]") and "[id" not in other.pointer
        if is_new_record and is_named and isinstance(other.value, dict) and "id" in other.value:
            records.append(other)
    return records


def link_to_new_record(work: Work, field: Node, record: Keys, others: Sequence[Edit]) -> str | None:
    """The pointer of the id that a field of the record at this path holds."""
    return next((f"{other.pointer}/id" for other in others if _refers(work, field, record, other)), None)


def _refers(work: Work, field: Node, record: Keys, other: Edit) -> bool:
    """Whether the field holds the id of the other: `tag_id` or `tag` one of `tags`, `parent` one of its own table."""
    if field.value != other.value["id"]:
        return False
    words = set(stems(field.name))
    if "parent" in words:
        return other.holder_path == record[:-1]
    table_names = [set(stems(str(key))) for key in other.holder_path]
    if words.isdisjoint(REFERENCE_WORDS):
        return words in table_names and _holds_only_ids(work, field, record, other)
    return words == {"fk"} or any(words & name for name in table_names)


def _holds_only_ids(work: Work, field: Node, record: Keys, other: Edit) -> bool:
    """A field that is only named after a table may be a count, so its other values must be ids of that table too."""
    ids = {repr(value_at(each, ("id",))) for each in value_at(work.diff.after, other.holder_path)}
    path = field.path[len(record) :]
    values = (value_at(each, path) for each in value_at(work.diff.after, record[:-1]))
    return all(value in (None, ABSENT) or repr(value) in ids for value in values)
