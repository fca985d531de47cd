"""Files and folders that came, went or moved."""

from collections.abc import Iterator

from reac.changes.grouping import Change
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.example import Example


def whole_files(change: Change, example: Example) -> Iterator[Choice]:
    for diff in change.diffs:
        checks: list[Json] = []
        if diff.is_folder:
            checks.append({"kind": "folder_absent" if diff.kind == "deleted" else "folder_present"})
        elif diff.kind == "deleted":
            checks.append({"kind": "file_absent"})
        elif diff.kind in ("created", "moved", "copied", "replaced"):
            checks.append({"kind": "same_as"})
        if diff.kind == "moved":
            checks.append({"kind": "file_absent", "file": diff.origin})
        reading = Reading(name="exact", text="as in the end state", checks=checks)
        yield Choice(file=diff.path, name=diff.path, question="", readings=[reading], whole=[diff])
