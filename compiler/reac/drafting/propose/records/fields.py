"""The values of a record or an element, as a `where` names them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import Selectors
from reac.drafting.example import Work
from reac.drafting.nodes import Node
from reac.drafting.propose.generated import is_generated
from reac.drafting.propose.links import link_to_new_record, new_records
from reac.drafting.propose.values import equal
from reac.formats.shape import Keys, Role
from reac.reference.places import is_element, value_at
from reac.task.pointers import escape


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
    others = new_records(work, edit) if edit.kind == "added" else []
    fields = []
    for pointer, node in _values(member, "", Selectors()):
        is_free = is_generated(node) or work.is_noise(edit, node.path) or node.site.is_derived
        link = None if is_free else link_to_new_record(work, node, edit.path, others)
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
