"""A file that is checked without a view of it: a link, a folder, a copy, or one that has no view."""

import posixpath

from reac.changes.files import FileDiff
from reac.drafting.choices import Choice, Json, Reading
from reac.drafting.example import Example
from reac.drafting.propose.files.properties import properties_of, property_check


def opaque_file(diff: FileDiff, example: Example) -> Choice:
    checks, warning = _checks(diff, example)
    # What a new folder holds is guarded as ever.
    home: list[str] | None = [] if diff.is_folder and diff.kind == "created" else None
    reading = Reading(name="exact", text="as in the end state", checks=checks, home=home, warning=warning)
    return Choice(file=diff.path, name=posixpath.basename(diff.path), readings=[reading], whole=[diff])


def _checks(diff: FileDiff, example: Example) -> tuple[list[Json], str]:
    """With a warning, if they are weaker or stricter than one would wish."""
    entry = diff.new_entry
    if entry and entry.link is not None:
        target = properties_of(example.end, diff.path).get("leads_to")
        return [property_check("leads_to", target) if target else property_check("link", entry.link)], ""
    if entry and entry.kind == "folder":
        return [{"kind": "folder_present"}], ""
    is_file = entry is not None and entry.kind == "file"
    if diff.kind == "unreadable" or not is_file:
        warning = f"{diff.path} cannot be read, so only that it exists is checked"
        return ([{"kind": "file_present"}] if is_file else []), warning
    if diff.kind == "moved" and diff.origin:
        gone = {"id": f"no {posixpath.basename(diff.origin)}", "kind": "file_absent", "file": diff.origin}
        return [{"kind": "same_as", "aspect": "bytes"}, gone], ""
    if diff.kind == "copied" or example.end.formats(diff.path):
        return [{"kind": "same_as"}], ""
    warning = f"{diff.path} is checked byte for byte, so another correct save of it may fail"
    return [{"kind": "file_hash", "sha256": example.end.digest(diff.path)}], warning
