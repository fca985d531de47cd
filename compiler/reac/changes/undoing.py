"""The new meaning with some of its edits taken back."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from reac.changes.edits import Edit
from reac.reference.places import child
from reac.runtime.values import ABSENT
from reac.task.pointers import Key


def undone(before: Any, after: Any, edits: Iterable[Edit]) -> Any:
    """`edits` are any of those between the two meanings. The result shares with `after` all that they leave alone."""
    edits = list(edits)
    if any(edit.kind == "changed" and not edit.new_path for edit in edits):
        return before
    return _undone(before, after, edits, 0) if edits else after


def _undone(old: Any, new: Any, edits: list[Edit], depth: int) -> Any:
    own: list[Edit] = []
    deeper: dict[tuple[Key, Key], list[Edit]] = defaultdict(list)
    for edit in edits:
        if len(edit.holder_path) == depth:
            own.append(edit)
        else:
            deeper[edit.old_path[depth], edit.new_path[depth]].append(edit)
    node = type(old)() if new is ABSENT else new.copy()
    for (old_key, new_key), inner in deeper.items():
        node[new_key] = _undone(child(old, old_key), child(node, new_key), inner, depth + 1)
    if isinstance(node, list):
        node = _restored_array(node, own)
    else:
        node.update({edit.path[-1]: edit.before for edit in own})
        node = {key: member for key, member in node.items() if member is not ABSENT}
    return ABSENT if old is ABSENT and not node else node


def _restored_array(array: list[Any], edits: list[Edit]) -> list[Any]:
    """`array` is a copy, and may be changed."""
    if all(edit.kind == "changed" for edit in edits):
        for edit in edits:
            array[int(edit.path[-1])] = edit.before
        return array
    staying = dict(enumerate(array))
    returning: dict[int, Any] = {}
    for edit in sorted(edits, key=lambda edit: edit.kind == "reordered"):
        if edit.kind == "reordered":
            returning |= {old: staying.pop(new) for old, new in edit.moved}
        elif edit.kind == "removed":
            returning[int(edit.path[-1])] = edit.before
        elif edit.kind == "added":
            del staying[int(edit.path[-1])]
        else:
            staying[int(edit.path[-1])] = edit.before
    waiting = list(staying.values())[::-1]
    restored: list[Any] = []
    for index in sorted(returning):
        while waiting and len(restored) < index:
            restored.append(waiting.pop())
        restored.append(returning[index])
    return restored + waiting[::-1]
