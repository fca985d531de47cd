"""The net change of each file, in the shape of REA's description."""

import itertools
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from reac.drafting.edits import Edit, FileChange
from reac.drafting.file_draft import Json
from reac.drafting.reading import is_app_state, view_as
from reac.runtime.values import ABSENT
from reac.states.capture import Capture
from reac.states.state import State
from reac.task.model import is_under
from reac.task.writing import one_line

_KINDS = {"text": "lines", "keyfile": "keys", "sqlite": "rows", "csv": "rows"}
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
    return "state" if in_own_folder or is_app_state(path) else "document"


def describe(change: FileChange, states: Mapping[str, State], capture: Capture | None, *, with_views: bool) -> Json:
    """`states` holds the `baseline` and the `final` one."""
    versions = {name: _version(change, state, with_views) for name, state in states.items()}
    return {"file": change.path, "role": role(change.path, capture), **versions, "change": _change(change)}


def _version(change: FileChange, state: State, with_view: bool) -> Json:
    if change.kind == "unreadable":
        return {"present": (state.folder / change.path).exists(), "format": None, "view_error": "it cannot be read"}
    if state.kind(change.path) != "file":
        return {"present": False, "format": None, "view_error": None}
    format = change.format or next(iter(state.formats(change.path, 1)), None)
    view = view_as(state, change.path, format)
    if view is ABSENT:
        return {"present": True, "format": None, "view_error": "it is binary, or cannot be read"}
    cuts: list[bool] = []
    shown = {"view": _cut(view, cuts), "view_cut": bool(cuts)} if with_view else {}
    return {"present": True, "format": format, **shown, "view_error": None}


def _cut(value: Any, cuts: list[bool]) -> Any:
    most = _LONGEST_STRING if isinstance(value, str) else _MOST_ITEMS
    if isinstance(value, str | list | dict) and len(value) > most:
        cuts.append(True)
    if isinstance(value, dict):
        return {key: _cut(member, cuts) for key, member in itertools.islice(value.items(), most)}
    if isinstance(value, list):
        return [_cut(member, cuts) for member in value[:most]]
    return value[:most] if isinstance(value, str) else value


def _change(change: FileChange) -> Json:
    if change.kind != "edited":
        return {"kind": change.kind, **({"from": change.origin} if change.origin else {})}
    if change.format == "text":
        return _lines(change)
    groups = {
        kind: [e for e in change.edits if e.kind == kind] for kind in ("added", "removed", "changed", "reordered")
    }
    groups["changed"] += groups.pop("reordered")
    listed = {kind: [told(edit) for edit in edits[:_MOST_LISTED]] for kind, edits in groups.items()}
    return _counted(_KINDS.get(change.format or "", "values"), listed, {k: len(edits) for k, edits in groups.items()})


def _lines(change: FileChange) -> Json:
    old, new = Counter(change.before["lines"]), Counter(change.after["lines"])
    found = {
        "added": [line for line in new if line not in old],
        "removed": [line for line in old if line not in new],
        "changed": [told(edit) for edit in change.edits if edit.kind == "reordered"],
    }
    counts = [{"line": line, "baseline": n, "final": new[line]} for line, n in old.items() if new[line] not in (0, n)]
    listed = {kind: [line[:_LONGEST_STRING] for line in lines[:_MOST_LISTED]] for kind, lines in found.items()}
    described = _counted("lines", listed, {kind: len(lines) for kind, lines in found.items()})
    is_complete = described["complete"] and len(counts) <= _MOST_LISTED
    return {**described, "complete": is_complete, "line_counts": counts[:_MOST_LISTED]}


def _counted(kind: str, listed: Mapping[str, list[str]], counts: Mapping[str, int]) -> Json:
    totals = {f"{name}_count": count for name, count in counts.items()}
    return {"kind": kind, **listed, **totals, "complete": max(counts.values()) <= _MOST_LISTED}


def _brief(value: Any) -> str:
    text = one_line(_cut(value, []))
    return text if len(text) <= 100 else text[:99] + "…"


def told(edit: Edit) -> str:
    """An edit in one line."""
    place = edit.pointer or "/"
    if edit.kind == "reordered":
        return f"{place}: {len(edit.moved)} of {len(edit.after)} moved"
    if edit.kind == "changed":
        return f"{place}: {_brief(edit.before)} -> {_brief(edit.after)}"
    return f"{place}: {_brief(edit.value)}"
