"""The values of a record or an element, as a `where` names them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import Selectors
from reac.drafting.example import Work
from reac.drafting.nodes import Node
from reac.drafting.propose.generated import is_generated
from reac.drafting.propose.values import equal
from reac.formats.shape import Keys, Role
from reac.knowledge.words import stems
from reac.reference.places import is_element, value_at
from reac.runtime.values import ABSENT
from reac.task.pointers import escape

# A field with one of these in its name holds another record's id.
REFERENCE_WORDS = frozenset({"id", "fk", "ref"})
# How many edits are searched for the record that a field refers to.
_MOST_SEARCHED = 200


@dataclass(frozen=True, eq=False)
class Field:
    """`pointer` and `path` start at the record. With a `link`, it holds the id that another new record has there."""

    pointer: str
    path: Keys
    node: Node
    is_free: bool
    link: str | None = None

    @property
    def key(self) -> str:
        """How a `where` names it."""
        name = str(self.path[0])
        return name if len(self.path) == 1 and not name.startswith("/") else self.pointer

    @property
    def is_literal(self) -> bool:
        """Whether every correct run spells it alike."""
        return not self.is_free and not isinstance(self.matcher({}), dict)

    def matcher(self, options: Mapping[str, Any]) -> Any:
        if self.link:
            return {"value_at": self.link}
        if self.node.site.role is Role.RECORDS:
            return {"equals": self.node.value, "as_set": True}
        return equal(self.node.value, self.node.site.place.options or options)

    def is_in(self, member: Any) -> bool:
        return bool(value_at(member, self.path) == self.node.value)


def fields_of(work: Work, edit: Edit, member: Node) -> list[Field]:
    others = _other_new_records(work, edit) if edit.kind == "added" else []
    fields = []
    for pointer, node in _values(member, "", Selectors()):
        is_free = is_generated(node) or work.is_noise(edit, node.path) or node.site.is_derived
        link = None if is_free else _link(work, node, edit, others)
        fields.append(Field(pointer, node.path[len(member.path) :], node, is_free, link))
    return fields


def _values(node: Node, pointer: str, selectors: Selectors) -> Iterator[tuple[str, Node]]:
    if node.value == {}:
        return
    if _is_one_value(node):
        yield pointer, node
        return
    for inner in node.children():
        key = inner.path[-1]
        is_in_selector = key == "name" and pointer.endswith(f"[name={inner.value}]")
        if not is_in_selector:
            yield from _values(inner, f"{pointer}/{_segment(node, inner, selectors)}", selectors)


def _is_one_value(node: Node) -> bool:
    """A list of plain values is one, but for the texts of an element."""
    if not isinstance(node.value, list):
        return not isinstance(node.value, dict)
    if node.path[-1] == "children":
        return not node.value
    return not any(isinstance(member, dict | list) for member in node.value)


def _segment(holder: Node, inner: Node, selectors: Selectors) -> str:
    """An element goes by its tag if no neighbour shares that, since its attributes may be generated."""
    if isinstance(holder.value, list) and is_element(inner.value):
        by_tag = f"[name={inner.value['name']}]"
        if selectors.matches(by_tag, holder.value) == 1:
            return escape(by_tag)
    return selectors.segment(holder.site, holder.value, inner.path[-1])


def _other_new_records(work: Work, edit: Edit) -> list[Edit]:
    """Those that have an id, and a name besides."""
    records = []
    for other in work.diff.edits[:_MOST_SEARCHED]:
        is_new_record = other is not edit and other.kind == "added" and other.is_member
        is_named = other.pointer.endswith("]") and "[id" not in other.pointer
        if is_new_record and is_named and isinstance(other.value, dict) and "id" in other.value:
            records.append(other)
    return records


def _link(work: Work, field: Node, edit: Edit, others: Sequence[Edit]) -> str | None:
    return next((f"{other.pointer}/id" for other in others if _refers(work, field, edit, other)), None)


def _refers(work: Work, field: Node, edit: Edit, other: Edit) -> bool:
    """Whether a field of a new record holds the id of another: `tag_id` or `tag` one of `tags`, `parent` of its own."""
    if field.value != other.value["id"]:
        return False
    words = set(stems(field.name))
    if "parent" in words:
        return other.holder_path == edit.holder_path
    table_names = [set(stems(str(key))) for key in other.holder_path]
    if words.isdisjoint(REFERENCE_WORDS):
        return words in table_names and _holds_only_ids(work, field, edit, other)
    return words == {"fk"} or any(words & name for name in table_names)


def _holds_only_ids(work: Work, field: Node, edit: Edit, other: Edit) -> bool:
    """A field that is only named after a table may be a count, so its other values must be ids of that table too."""
    ids = {repr(value_at(record, ("id",))) for record in value_at(work.diff.after, other.holder_path)}
    path = field.path[len(edit.path) :]
    values = (value_at(record, path) for record in value_at(work.diff.after, edit.holder_path))
    return all(value in (None, ABSENT) or repr(value) in ids for value in values)
