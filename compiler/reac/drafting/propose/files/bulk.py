"""Many files that came to one folder, or were edited in it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence

from reac.changes.files import FileDiff
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.example import Example
from reac.drafting.propose.files import MOST_NAMED
from reac.drafting.shapes import is_recording
from reac.task.model import is_under
from reac.task.paths import literal_glob

_KINDS = ("created", "moved", "copied", "edited", "replaced")
# With more folders or stray files than this, a task has no room for their checks.
_MOST_SCATTERED = 4 * MOST_NAMED


def in_bulk(example: Example) -> Iterator[Choice]:
    for (_, folder), group in _by_folder(example.diffs).items():
        if folder and len(group) > MOST_NAMED:
            yield _choice(folder, group, example)


def _by_folder(diffs: Sequence[FileDiff]) -> dict[tuple[str, str], list[FileDiff]]:
    """By their fate and folder; or if that leaves them scattered, by their folder at the top of the home."""
    by_own: dict[tuple[str, str], list[FileDiff]] = defaultdict(list)
    by_top: dict[tuple[str, str], list[FileDiff]] = defaultdict(list)
    for diff in diffs:
        if diff.kind in _KINDS and not diff.is_folder:
            folder = posixpath.dirname(diff.path)
            by_own[diff.kind, diff.whole_folder or folder].append(diff)
            by_top["", folder.partition("/")[0]].append(diff)
    strays = sum(len(group) for group in by_own.values() if len(group) <= MOST_NAMED)
    return by_top if max(strays, len(by_own)) > _MOST_SCATTERED else by_own


def _choice(folder: str, group: Sequence[FileDiff], example: Example) -> Choice:
    origins = [diff.origin for diff in group if diff.kind == "moved" and diff.origin]
    source = posixpath.commonpath(list(map(posixpath.dirname, origins))) if origins else ""
    if not source or is_under(source, folder):
        folders = [folder]
    else:
        folders = [source] if is_under(folder, source) else [source, folder]
    checks = [folder_check(each, group, example) for each in folders]
    strays = [origin for origin in origins if not any(is_under(origin, each) for each in folders)]
    if strays:
        gone = [{"kind": "file_absent", "file": path} for path in strays]
        checks.append({"id": "moved", "kind": "all_of", "checks": gone})
    home = [literal_glob(path) for path in (*folders, *strays)]
    reading = Reading(name="exact", text="as in the end state", checks=checks, home=home)
    return Choice(file=group[0].path, name=folder, readings=[reading], whole=group)


def folder_check(folder: str, group: Sequence[FileDiff], example: Example) -> Json:
    """That the folder is as in the end state, but for changed files outside the group, which have their own checks."""
    name = posixpath.basename(folder)
    if not example.end.files(folder):
        return {"id": f"nothing in {name}", "kind": "file_count", "glob": f"{literal_glob(folder)}/**", "equals": 0}
    check: Json = {"id": name, "kind": "same_as", "file": folder}
    if all(diff.origin for diff in group):
        check["aspect"] = "bytes"
    elif all(diff.format and is_recording(diff.format) for diff in group):
        check["aspect"] = "look"
    own = set(group)
    others = [literal_glob(diff.path) for diff in example.diffs if is_under(diff.path, folder) and diff not in own]
    return {**check, "except": others} if others else check
