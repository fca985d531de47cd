"""A new page may be a property of its first paragraph, or a break typed in an empty paragraph before it."""

from collections.abc import Sequence

from reac.drafting.edits import Edit
from reac.drafting.file_draft import FileDraft

HOLDER = "an empty paragraph that only holds a page break, and may be absent"

_EMPTY = {"text": "", "/runs/0": {"empty": True}, "page_break": {"empty": True}, "anchors": {"empty": True}}


def new_break(edits: Sequence[Edit]) -> int | None:
    """The index of the last paragraph of the body that now starts a page."""
    added = [edit for edit in edits if edit.kind == "added" and edit.path[0] == "paragraphs"]
    found = [e for e in added if e.path[2:] == ("page_break",) or (len(e.path) == 2 and "page_break" in e.after)]
    return max((int(edit.path[1]) for edit in found), default=None)


def is_holder(edit: Edit, index: int) -> bool:
    """Whether it adds an empty paragraph just before the one at `index`."""
    is_before = edit.kind == "added" and edit.path == ("paragraphs", index - 1)
    return is_before and not any(map(edit.after.get, ("runs", "page_break", "anchors")))


def without_holder(draft: FileDraft, edits: Sequence[Edit], index: int) -> list[Edit]:
    draft.left_out += [(edit.pointer, HOLDER) for edit in edits if is_holder(edit, index)]
    return [edit for edit in edits if not is_holder(edit, index)]


def allow_holder(draft: FileDraft, index: int) -> None:
    """It shifts what follows, so those places are counted from the end."""
    size = len(draft.change.after["paragraphs"])
    for entry in draft.excepts:
        if isinstance(entry, dict) and entry["pointer"] == "/paragraphs" and "added" in entry:
            entry["at"] -= size if entry["at"] >= index else 0
    draft.excepts.append({"pointer": "/paragraphs", "added": {"at_most": 1}, "at": index - size - 1, "where": _EMPTY})
