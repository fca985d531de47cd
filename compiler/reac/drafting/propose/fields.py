"""The values of a record or an element, and which of them a program made up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from reac.changes.edits import Edit
from reac.changes.selectors import Selectors, as_pattern
from reac.drafting.example import Work
from reac.drafting.nodes import Node
from reac.drafting.propose.values import equal
from reac.drafting.shapes import holds_data
from reac.formats.shape import Keys, Role
from reac.knowledge.names import bookkeeping
from reac.knowledge.words import stems
from reac.reference.places import is_element, value_at
from reac.task.pointers import escape

_OWN_IDS = ("id", "_id", "rowid", "pk", "z_pk", "uid", "uuid", "guid")


@dataclass(frozen=True)
class Field:
    """`key` is how a `where` names it. With a `link`, it holds the id of another new record, at that pointer."""

    key: str
    path: Keys
    node: Node
    is_free: bool
    link: str | None = None

    def matcher(self, options: Mapping[str, Any]) -> Any:
        if self.link:
            return {"value_at": self.link}
        if self.node.site.role is Role.RECORDS:
            return {"equals": self.node.value, "as_set": True}
        return equal(self.node.value, self.node.site.place.options or options)

    def is_in(self, member: Any) -> bool:
        return bool(value_at(member, self.path) == self.node.value)


def is_generated(node: Node) -> bool:
    """Whether a value of a new record differs from run to run."""
    if node.site.role is Role.ID:
        return True
    if not holds_data(node.site.format) or isinstance(node.value, dict | list):
        return False
    is_in_record = len(node.path) > 1 and (isinstance(node.path[-2], int) or node.path[-2] == "attributes")
    if is_in_record and node.name.lower() in _OWN_IDS:
        # An id of letters alone is a name that somebody chose.
        return any(map(str.isdigit, str(node.value))) or node.name.lower().endswith("uid")
    return bookkeeping(node.names, node.value, "new") is not None


def generated_patterns(member: Node, pattern: str) -> list[str]:
    """Those of the generated values below a place, which `pattern` names."""
    patterns: dict[str, None] = {}
    for count, leaf in enumerate(member.leaves()):
        if is_generated(leaf) and leaf.site.format is member.site.format:
            patterns[pattern + _below(member, leaf)] = None
        if count > 2000:
            break
    return list(patterns)


def _below(member: Node, leaf: Node) -> str:
    """Where an element's text is generated, its tag tells it from its neighbours."""
    nodes = member.along(leaf.path[len(member.path) :])[1:]
    tags = [f"[name={node.value['name']}]" if is_element(node.value) else "*" for node in nodes]
    keys = [node.path[-1] for node in nodes]
    return "".join(
        "/" + (escape(tag) if isinstance(key, int) else as_pattern(escape(key)))
        for key, tag in zip(keys, tags, strict=True)
    )


def fields_of(work: Work, edit: Edit, member: Node) -> list[Field]:
    others = _other_new_records(work, edit) if edit.kind == "added" else []
    fields = []
    for key, node in _values(member, "", Selectors()):
        is_free = is_generated(node) or work.is_noise(edit, node.path) or node.site.is_derived
        path = node.path[len(member.path) :]
        is_plain = len(path) == 1 and not str(path[0]).startswith("/")
        link = None if is_free else next((f"{o.pointer}/id" for o in others if _refers(node, edit, o)), None)
        fields.append(Field(str(path[0]) if is_plain else key, path, node, is_free, link))
    return fields


def _values(node: Node, pointer: str, selectors: Selectors) -> Iterator[tuple[str, Node]]:
    """A list of plain values is one value, but for the texts of an element."""
    is_text = node.path[-1] == "children" and bool(node.value)
    is_plain = isinstance(node.value, list) and not any(isinstance(each, dict | list) for each in node.value)
    if not isinstance(node.value, dict | list) or (is_plain and not is_text) or not node.value:
        if node.value != {}:
            yield pointer, node
        return
    for inner in node.children():
        key = inner.path[-1]
        if key == "name" and pointer.endswith(f"[name={inner.value}]"):
            continue
        own = selectors.segment(node.site, node.value, key)
        by_tag = f"[name={inner.value['name']}]" if is_element(inner.value) else ""
        if isinstance(node.value, list) and selectors.matches(by_tag, node.value) == 1:
            own = escape(by_tag)
        yield from _values(inner, f"{pointer}/{own}", selectors)


def _other_new_records(work: Work, edit: Edit) -> list[Edit]:
    """Those that have an id, and a name besides."""
    new = (other for other in work.diff.edits[:200] if other is not edit and other.kind == "added" and other.is_member)
    named = (other for other in new if other.pointer.endswith("]") and "[id" not in other.pointer)
    return [other for other in named if isinstance(other.value, dict) and "id" in other.value]


def _refers(field: Node, edit: Edit, other: Edit) -> bool:
    """Whether a field of a new record holds the id of another: `tag_id` one of `tags`, and `parent` one of its own."""
    if field.value != other.value["id"]:
        return False
    own = set(stems(field.name))
    if "parent" in own:
        return other.holder_path == edit.holder_path
    table = {word for key in other.holder_path for word in stems(str(key))}
    return own == {"fk"} or (bool(own & {"id", "fk", "ref"}) and bool(own & table))
