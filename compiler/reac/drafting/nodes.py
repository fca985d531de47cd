"""A place in a file, with the names that a person would know it by."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.sites import Site
from reac.formats.format import Format
from reac.formats.shape import Keys, Role
from reac.reference.places import child, is_element
from reac.task.pointers import Key, escape

# A record or an element that is one setting has its name under one of these, and its content under `value`.
_NAME_FIELDS = ("key", "name")
_VALUE = "value"


@dataclass(frozen=True)
class Node:
    """`names` leaves out the format's own words: `/groups/window/width` has ("window", "width")."""

    path: Keys
    site: Site
    value: Any
    names: tuple[str, ...] = ()

    @classmethod
    def top(cls, format: Format, tree: Any) -> "Node":
        return cls((), Site.top(format, tree), tree)

    @property
    def name(self) -> str:
        return self.names[-1] if self.names else ""

    def inside(self, key: Key) -> "Node":
        value = child(self.value, key)
        site = self.site.inside(self.value, key, value)
        if isinstance(key, int):
            own = _member_names(value)
        else:
            is_name = self.site.role is Role.MAPPING or not isinstance(value, dict | list)
            own = (key,) if is_name and (key != _VALUE or not self.names) else ()
        return Node((*self.path, key), site, value, (*self.names, *own))

    def along(self, path: Keys) -> list["Node"]:
        """This one, and each on the way down."""
        nodes = [self]
        for key in path:
            nodes.append(nodes[-1].inside(key))
        return nodes

    def children(self) -> Iterator["Node"]:
        if isinstance(self.value, list):
            return map(self.inside, range(len(self.value)))
        return map(self.inside, self.value if isinstance(self.value, dict) else ())

    def leaves(self) -> Iterator["Node"]:
        """An empty array or object is one too."""
        if not isinstance(self.value, dict | list) or not self.value:
            yield self
        for node in self.children():
            yield from node.leaves()


def way_to(diff: FileDiff, edit: Edit) -> list[Node]:
    """From the top of the file to an edit, on the side that has it."""
    assert diff.format is not None
    return Node.top(diff.format, diff.before if edit.kind == "removed" else diff.after).along(edit.path)


def node_at(diff: FileDiff, edit: Edit) -> Node:
    return way_to(diff, edit)[-1]


def name_field(member: Any) -> str | None:
    """The key of a `where` for the name of a record or an element that is one setting."""
    if is_element(member):
        attribute = _name_attribute(member)
        return attribute and f"/attributes/{escape(attribute)}"
    if isinstance(member, dict) and _VALUE in member:
        return next((key for key in _NAME_FIELDS if isinstance(member.get(key), str)), None)
    return None


def _name_attribute(element: Any) -> str | None:
    return next((key for key in element["attributes"] if key.rpartition(":")[2] in _NAME_FIELDS), None)


def _member_names(member: Any) -> tuple[str, ...]:
    """The name that a member of an array gives itself, if it has one."""
    if is_element(member):
        attribute = _name_attribute(member)
        name = member["attributes"][attribute] if attribute else member["name"]
        return () if name == _VALUE else (name,)
    field = name_field(member)
    return (member[field],) if field else ()
