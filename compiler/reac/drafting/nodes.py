"""A place in a file, with the names that a person would know it by."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reac.changes.edits import Edit
from reac.changes.files import FileDiff
from reac.changes.sites import Site
from reac.formats.format import Format
from reac.formats.shape import Keys, Role
from reac.reference.places import child, is_element, members
from reac.task.pointers import Key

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
            own = _label(value)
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
        return (self.inside(key) for key, _ in members(self.value))

    def leaves(self) -> Iterator["Node"]:
        """An empty array or object is one too."""
        if not members(self.value):
            yield self
        for node in self.children():
            yield from node.leaves()


def way_to(diff: FileDiff, edit: Edit) -> list[Node]:
    """From the top of the file to an edit, on the side that has it."""
    assert diff.format is not None
    return Node.top(diff.format, diff.before if edit.kind == "removed" else diff.after).along(edit.path)


def _label(member: Any) -> tuple[str, ...]:
    if is_element(member):
        named = [value for key, value in member["attributes"].items() if key.rpartition(":")[2] in _NAME_FIELDS]
        return tuple(name for name in [*named, member["name"]][:1] if name != _VALUE)
    if isinstance(member, dict) and _VALUE in member:
        return tuple(member[key] for key in _NAME_FIELDS if isinstance(member.get(key), str))[:1]
    return ()
