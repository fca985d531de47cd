"""A key file that repeats a key: its edits are checked by key, and a second guard keeps the lines that keys hide."""

import re
from collections import Counter

from reac.drafting.allowances import allowances
from reac.drafting.edits import FileChange, file_change
from reac.drafting.file_draft import ANY_NUMBER, Json, file_stem, slug
from reac.drafting.noise import Noise
from reac.drafting.reading import is_settings, view_as
from reac.runtime.values import ABSENT
from reac.states.state import State

# A line's group, and its key and value; the line that opens a group has neither.
_Setting = tuple[str, str, str]


def _settings(lines: list[str]) -> list[_Setting]:
    found, group = [], ""
    for line in map(str.strip, lines):
        if line.startswith("[") and line.endswith("]"):
            group = line[1:-1]
            found.append((group, "", ""))
        elif line and line[0] not in "#;":
            key, _, value = line.partition("=")
            found.append((group, key.strip(), value.strip()))
    return found


def by_key(change: FileChange, seed: State, end: State, noise: Noise) -> FileChange | None:
    """The change to a text as one to a key file, if no repeated key is edited and no group repeats."""
    if (change.kind, change.format) != ("edited", "text") or not is_settings(change.path):
        return None
    if noise.prompt.places_lines or noise.prompt.orders_things:
        return None
    sides = [_settings(view["lines"]) for view in (change.before, change.after)]
    repeated = {key for side in sides for (_, key), count in Counter(s[:2] for s in side).items() if count > 1}
    old, new = ([setting for setting in side if setting[1] in repeated] for side in sides)
    if not repeated or "" in repeated or old != new or not all(group for side in sides for group, _, _ in side):
        return None
    keyed = file_change(seed, end, change.path, "keyfile")
    return keyed if keyed and keyed.kind == "edited" else None


def _setting(key: str) -> Json:
    """A matcher for its line."""
    return {"any_of": [{"starts_with": f"{key}{gap}="} for gap in ("", " ")], "normalize_whitespace": True}


def added_once(change: FileChange, checks: list[Json], end: State, noise: Noise) -> list[Json]:
    """Where the prompt asks to add an entry, and not to set one, twice is wrong. The view by key would hide that."""
    if change.format != "keyfile" or not re.search(r"\b(add|append|insert|create)\b", noise.prompt.instruction):
        return []
    text, checked = view_as(end, change.path, "text"), {check.get("pointer") for check in checks}
    if text is ABSENT:
        return []
    counts = Counter(key for _, key, _ in _settings(text["lines"]))
    added = [edit for edit in change.edits if edit.kind == "added" and edit.pointer in checked and len(edit.path) == 3]
    on_lines = {"kind": "line_count", "file": change.path, "format": "text"}
    keys = [key for key in dict.fromkeys(str(edit.path[2]) for edit in added) if counts[key] == 1]
    return [{"id": slug(key, "once"), **on_lines, "match": _setting(key), "equals": 1} for key in keys]


def lines_guard(change: FileChange, noise: Noise) -> Json:
    """For the change as text: only comments, indents, noise and the lines of the edited keys may differ."""
    old, new = (set(_settings(view["lines"])) for view in (change.before, change.after))
    excepts: list[Json] = []
    for kind, settings in (("added", new - old), ("removed", old - new)):
        for key, count in sorted(Counter(key for _, key, _ in settings if key).items()):
            excepts.append({"pointer": "/lines", kind: {"at_most": count}, "match": _setting(key)})
    keyless = {"any_of": [{"equals": ""}, *({"starts_with": mark} for mark in "#;[")], "normalize_whitespace": True}
    excepts.append({"pointer": "/lines", **ANY_NUMBER, "match": keyless})
    excepts += [entry for entry, _ in allowances(change, noise, change.edits, [])]
    return {
        "id": slug("lines of", file_stem(change.path)),
        "kind": "unchanged",
        "file": change.path,
        "format": "text",
        "except": excepts,
        "compare": [{"pointer": "/lines", "match": {"normalize_whitespace": True}}],
    }
