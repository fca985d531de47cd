"""The values of a new record or file that a program made up, and that differ from run to run."""

import itertools

from reac.changes.selectors import as_pattern
from reac.drafting.nodes import Node
from reac.drafting.shapes import holds_data
from reac.formats.shape import Role
from reac.knowledge.names import bookkeeping
from reac.reference.places import is_element
from reac.task.pointers import escape

GENERATED = "generated ids and times"

_OWN_IDS = ("id", "_id", "rowid", "pk", "z_pk", "uid", "uuid", "guid")
# In a larger value the records are alike, so the first ones stand for all.
_MOST_READ = 2000


def is_generated(node: Node) -> bool:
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
    """The patterns of the generated values within `member`, which `pattern` names."""
    leaves = itertools.islice(member.leaves(), _MOST_READ)
    generated = (leaf for leaf in leaves if is_generated(leaf) and leaf.site.format is member.site.format)
    return list(dict.fromkeys(pattern + _pattern_within(member, leaf) for leaf in generated))


def _pattern_within(member: Node, leaf: Node) -> str:
    """Any index becomes a star, but an element goes by its tag: its neighbours' texts may not be generated."""
    pattern = ""
    for node in member.along(leaf.path[len(member.path) :])[1:]:
        key = node.path[-1]
        if not isinstance(key, int):
            pattern += "/" + as_pattern(escape(key))
        elif is_element(node.value):
            pattern += "/" + escape(f"[name={node.value['name']}]")
        else:
            pattern += "/*"
    return pattern
