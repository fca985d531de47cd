"""What kind of file a path is, and the view in which its change is best seen."""

import re
from collections.abc import Sequence
from typing import Any

from reac.formats.detection import format_by_name
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.states.state import State
from reac.task.model import Source

_SETTINGS_NAME = re.compile(
    r"(\.(ini|conf|cfg|cnf|xcu|plist|properties|prefs)|(^|[./_-])[a-z0-9]+rc)$"
    r"|(^|[/._-])(settings|prefs|preferences|config|options)\.(json|xml|toml|ya?ml|js|db|sqlite)$",
    re.I,
)
_SCRIPT_NAME = re.compile(
    r"\.(sh|bash|zsh|ksh|csh|fish|py|rb|pl|lua)$|(^|/)\.?(bash|zsh|ksh|mksh|csh|tcsh|xinit|xsession)rc([._]local)?$"
    r"|(^|/)\.(bash_(profile|login|logout|aliases|functions)|[xz]?profile|zshenv|z?log(in|out)|xsession|aliases|envrc)$"
)
_PROSE = (".txt", ".md", ".rst", ".org", ".csv", ".tsv")
OFFICE_FORMATS = ("sheets", "document", "slides")


def meaning(format: str, view: Any) -> Any:
    return Source("", format, version=1).meaning_of(view)


def is_app_state(path: str) -> bool:
    """Whether the file lies where applications keep their own."""
    return path.startswith((".", "snap/"))


def is_settings(path: str) -> bool:
    return not path.endswith(_PROSE) and (is_app_state(path) or bool(_SETTINGS_NAME.search(path)))


def is_script(path: str) -> bool:
    """Whether the name is that of a file whose lines are run in turn."""
    return bool(_SCRIPT_NAME.search(path))


def view_as(state: State, path: str, format: str | None) -> Any:
    """The file's view in that format, or ABSENT."""
    if format is None:
        return ABSENT
    try:
        source = Source(path, format, gzip=format not in (*OFFICE_FORMATS, "sqlite"), version=1)
        document = state.formats(path, 1).get(format) or state.document(source)
    except Fail:
        return ABSENT
    return document.view if document else ABSENT


def chosen_format(path: str, states: Sequence[State]) -> str | None:
    """The view that says most, and that the file has in each of these states."""
    named = format_by_name(path, 1)
    if named in OFFICE_FORMATS and all(view_as(state, path, named) is not ABSENT for state in states):
        return named
    offered = [format for state in reversed(states) for format in state.formats(path, 1)]
    if offered and set(offered) <= {"text", "keyfile"}:
        may_be_keyed = is_settings(path) or ("keyfile" in offered and not path.endswith(_PROSE))
        may_be_keyed = may_be_keyed and not is_script(path)
        return "keyfile" if may_be_keyed and all(_is_keyed(state, path) for state in states) else "text"
    return next((f for f in offered if all(view_as(state, path, f) is not ABSENT for state in states)), None)


def _is_keyed(state: State, path: str) -> bool:
    """A key file's view keeps only the last of a repeated key, which would hide the others."""
    view, text = view_as(state, path, "keyfile"), view_as(state, path, "text")
    if view is ABSENT or text is ABSENT:
        return False
    keys = [key for group in view["groups"].values() for key in group]
    written = [line for line in map(str.strip, text["lines"]) if "=" in line and line[0] not in "#;["]
    has_commands = list(view["groups"]) == [""] and any(" " in key for key in keys)
    return len(written) <= len(keys) and not has_commands
