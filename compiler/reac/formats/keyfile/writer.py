"""Writing a key file, in the dialect that it was read in."""

import re
from collections.abc import Iterator
from typing import Any

from reac.formats.keyfile.reader import KeyfileView, git_entries, property_entries
from reac.formats.text.writer import write_lines

_GIT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\b": "\\b"})


def keyfile_view_of(meaning: Any, like: Any) -> Any:
    view = KeyfileView(meaning)
    if isinstance(like, KeyfileView):
        view.syntax, view.features = like.syntax, like.features
    return view


def write_keyfile(view: Any) -> bytes:
    syntax: Any = view.syntax if isinstance(view, KeyfileView) else None
    write_group = {git_entries: _git_group, property_entries: _properties}.get(syntax, _ini_group)
    lines: list[str] = []
    # Keys of no group must come before the first heading.
    for name, keys in sorted(view["groups"].items(), key=lambda group: bool(group[0])):
        entries = []
        for key, value in keys.items():
            values = value if isinstance(value, list) else [value]
            entries += [(key, each) for each in values]
        lines += [*write_group(name, entries), ""]
    return write_lines(lines[:-1])


def _ini_group(name: str, entries: list[tuple[str, Any]]) -> Iterator[str]:
    if name:
        yield f"[{name}]"
    for key, value in entries:
        yield key if value is None else f"{key}={value}".replace("\n", "\n\t")


def _git_group(name: str, entries: list[tuple[str, Any]]) -> Iterator[str]:
    section, has_subsection, subsection = name.partition(".")
    if name:
        escaped = re.sub(r'(["\\])', r"\\\1", subsection)
        yield f'[{section} "{escaped}"]' if has_subsection else f"[{section}]"
    for key, value in entries:
        yield f'\t{key} = "{str(value).translate(_GIT_ESCAPES)}"'


def _properties(name: str, entries: list[tuple[str, Any]]) -> Iterator[str]:
    def escaped(text: str) -> str:
        return re.sub(r"[\\=:#!\x00-\x20]", lambda found: f"\\u{ord(found[0]):04x}", text)

    for key, value in entries:
        yield f"{escaped(key)}={escaped(str(value))}"
