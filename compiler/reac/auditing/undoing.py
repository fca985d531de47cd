"""The end state's meaning with some edits taken back."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from reac.auditing.subject import Subject
from reac.auditing.trees import updated
from reac.drafting.edits import Edit
from reac.reference.places import Path
from reac.runtime.values import ABSENT


def undone(subject: Subject, edits: Sequence[Edit]) -> Any:
    by_holder: dict[Path, list[Edit]] = defaultdict(list)
    for edit in edits:
        if not edit.new_path and edit.kind == "changed":
            return edit.before
        by_holder[edit.new_path if edit.kind in ("removed", "reordered") else edit.new_path[:-1]].append(edit)
    tree = subject.tree
    # The deepest first, so that no index has shifted by the time it is used.
    for holder in sorted(by_holder, key=len, reverse=True):
        tree = updated(subject.format, tree, holder, partial(_restored, subject.format, by_holder[holder]))
    return tree


def _restored(format: str, edits: list[Edit], holder: Any) -> Any:
    if isinstance(holder, list):
        return _restored_array(edits, holder)
    if holder is ABSENT:
        return holder
    restored = {**holder, **{edit.path[-1]: edit.before for edit in edits}}
    restored = {key: value for key, value in restored.items() if value is not ABSENT}
    # Runs that were changed as one have a text that follows them.
    return updated(format, restored, ("runs",), lambda runs: runs) if "runs" in restored else restored


def _restored_array(edits: list[Edit], array: list[Any]) -> list[Any]:
    members = dict(enumerate(array))
    returning: dict[int, Any] = {}
    for edit in sorted(edits, key=lambda edit: edit.kind == "reordered"):
        if edit.kind == "reordered":
            returning |= {old: members.pop(new) for old, new in edit.moved if new in members}
        elif edit.kind == "removed":
            returning[int(edit.path[-1])] = edit.before
        elif edit.kind == "added":
            members.pop(int(edit.path[-1]), None)
        else:
            members[int(edit.path[-1])] = edit.before
    staying = list(members.values())[::-1]
    restored: list[Any] = []
    for index in sorted(returning):
        while staying and len(restored) < index:
            restored.append(staying.pop())
        restored.append(returning[index])
    return restored + staying[::-1]
