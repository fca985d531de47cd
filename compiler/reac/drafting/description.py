"""The net change of each file, in the shape of REA's description."""

import itertools
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from reac.changes.edits import Edit
from reac.changes.files import FileDiff, entry_at
from reac.changes.parsing import ParsedFile, parse_alike
from reac.drafting.choices import Json
from reac.drafting.shapes import has_lines, is_office
from reac.formats.format import Format
from reac.formats.shape import Role
from reac.formats.signature import LATEST_VERSION
from reac.knowledge.applications import is_application_file
from reac.states.capture import Capture
from reac.states.state import State
from reac.task.model import is_under
from reac.task.writing import one_line

_MOST_LISTED = 100
_MOST_ITEMS = 200
_LONGEST_STRING = 2000


def application(capture: Capture) -> dict[str, str | None]:
    """The environment's name, the title and the window class, as far as the capture gives them."""
    app, session = (capture.result.get(key) or {} for key in ("application", "session"))
    entry, windows = app.get("desktop_entry"), session.get("windows") or [None]
    program = str((app.get("argv") or [""])[0]).rpartition("/")[2]
    entry_id = (entry if isinstance(entry, str) else _text([entry], "id", "path")) or program
    name = entry_id.rpartition("/")[2].removesuffix(".desktop").rpartition(".")[2]
    return {
        "environment": re.sub("[^a-z0-9]+", "-", name.lower()).strip("-") or None,
        "title": _text([entry], "name") or name or None,
        "window_class": _text([session.get("window_match"), windows[0]], "window_class", "wm_class", "class", "value"),
    }


def _text(records: Sequence[Any], *keys: str) -> str | None:
    found = (record.get(key) for record in records if isinstance(record, dict) for key in keys)
    return next((value for value in found if isinstance(value, str) and value), None)


def role(path: str, capture: Capture | None) -> str:
    in_own_folder = capture is not None and any(is_under(path, folder) for folder in capture.state_folders)
    return "state" if in_own_folder or is_application_file(path) else "document"


def describe(diff: FileDiff, seed: State, end: State, capture: Capture | None, *, with_views: bool) -> Json:
    baseline = _version(diff, seed, diff.old, with_views)
    final = _version(diff, end, diff.new, with_views)
    change = _change(diff, has_views=bool(baseline["format"] or final["format"]))
    return {"file": diff.path, "role": role(diff.path, capture), "baseline": baseline, "final": final, "change": change}


def _version(diff: FileDiff, state: State, file: ParsedFile | None, with_view: bool) -> Json:
    entry = entry_at(state, diff.path)
    if diff.kind == "unreadable":
        return {"present": entry is not None, "format": None, "view_error": "it cannot be read"}
    if entry is None or entry.kind != "file":
        return {"present": False, "format": None, "view_error": None}
    file = file or next(iter(parse_alike(diff.path, [state], LATEST_VERSION)), None)
    if file is None:
        return {"present": True, "format": None, "view_error": "it is binary, or cannot be read"}
    shown = {"view": _cut(file.view), "view_cut": _is_too_long(file.view)} if with_view else {}
    return {"present": True, "format": file.format.name, **shown, "view_error": None}


def _cut(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _cut(member) for key, member in itertools.islice(value.items(), _MOST_ITEMS)}
    if isinstance(value, list):
        return [_cut(member) for member in value[:_MOST_ITEMS]]
    return value[:_LONGEST_STRING] if isinstance(value, str) else value


def _is_too_long(value: Any) -> bool:
    if isinstance(value, dict | list):
        members = value.values() if isinstance(value, dict) else value
        return len(value) > _MOST_ITEMS or any(map(_is_too_long, members))
    return isinstance(value, str) and len(value) > _LONGEST_STRING


def _change(diff: FileDiff, *, has_views: bool) -> Json:
    if diff.kind == "replaced":
        return {"kind": "format" if has_views else "content"}
    if diff.kind != "edited" or diff.format is None:
        return {"kind": diff.kind, **({"from": diff.origin} if diff.origin else {})}
    if has_lines(diff.format):
        return _lines(diff)
    groups: dict[str, list[Edit]] = {"added": [], "removed": [], "changed": []}
    for edit in diff.edits:
        groups.get(edit.kind, groups["changed"]).append(edit)
    listed = {kind: [_in_one_line(edit) for edit in edits[:_MOST_LISTED]] for kind, edits in groups.items()}
    return _counted(_kind(diff.format), listed, {kind: len(edits) for kind, edits in groups.items()})


def _kind(format: Format) -> str:
    if format.tables and format.tables.rows_key and not is_office(format):
        return "rows"
    return "keys" if format.shape.places[0].role is Role.MAPPING else "values"


def _lines(diff: FileDiff) -> Json:
    old, new = Counter(diff.before["lines"]), Counter(diff.after["lines"])
    found = {
        "added": [line for line in new if line not in old],
        "removed": [line for line in old if line not in new],
        "changed": [_in_one_line(edit) for edit in diff.edits if edit.kind == "reordered"],
    }
    recounted = [line for line in old if new[line] not in (0, old[line])]
    counts = [{"line": line, "baseline": old[line], "final": new[line]} for line in recounted]
    listed = {kind: [line[:_LONGEST_STRING] for line in lines[:_MOST_LISTED]] for kind, lines in found.items()}
    described = _counted("lines", listed, {kind: len(lines) for kind, lines in found.items()})
    is_complete = described["complete"] and len(counts) <= _MOST_LISTED
    return {**described, "complete": is_complete, "line_counts": counts[:_MOST_LISTED]}


def _counted(kind: str, listed: Mapping[str, list[str]], counts: Mapping[str, int]) -> Json:
    totals = {f"{name}_count": count for name, count in counts.items()}
    return {"kind": kind, **listed, **totals, "complete": max(counts.values()) <= _MOST_LISTED}


def _brief(value: Any) -> str:
    text = one_line(_cut(value))
    return text if len(text) <= 100 else text[:99] + "…"


def _in_one_line(edit: Edit) -> str:
    place = edit.pointer or "/"
    if edit.kind == "reordered":
        return f"{place}: {len(edit.moved)} of {len(edit.after)} moved"
    if edit.kind == "changed":
        return f"{place}: {_brief(edit.before)} -> {_brief(edit.after)}"
    return f"{place}: {_brief(edit.value)}"
