"""A file's view with the pointer of each value, for `reac show`."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reac.errors import Diagnostic, ReacError, Refusal
from reac.formats.detection import fixed_source, format_by_name
from reac.formats.documents import Document
from reac.formats.format import LATEST_VERSION
from reac.formats.registry import FORMATS
from reac.formats.source import AUTO
from reac.reference.places import is_element, selects
from reac.runtime.failure import Fail
from reac.runtime.reading.tables import Row
from reac.states.state import State
from reac.task.model import Source
from reac.task.pointers import escape, parse_selector

# Fields that tend to name a member, the best first.
_NAMING_FIELDS = ("name", "title", "id", "key", "text")
_NAMING_ATTRIBUTES = ("id", "xml:id", "name", "xid", "key")


def read_view(file: str | os.PathLike[str], format: str | None, version: int) -> Document:
    path = Path(file)
    if format not in (None, *FORMATS):
        raise ReacError(f"unknown format {format}; use one of {', '.join(FORMATS)}")
    if version not in range(1, LATEST_VERSION + 1):
        raise ReacError(f"unknown task version {version}; use 1 or {LATEST_VERSION}")
    if not path.is_file():
        cause = "not a regular file" if path.exists() else "no such file"
        raise ReacError(f"{path}: {cause}; give the file whose view you want")
    real = path.resolve()
    state, name = State(Path(real.anchor)), real.relative_to(real.anchor).as_posix()
    named = format_by_name(name, version)
    views = {} if format else state.formats(name, version)
    # A file that is not what its name says shows why, and not the plain text or zip that is left.
    if views and (named in (None, *views) or "json" in views):
        return next(iter(views.values()))
    source = Source(name, format or named or AUTO, version=version)
    try:
        document = state.document(fixed_source(source, [state.data(name) or b""]))
    except Fail as failure:
        fix = "--format reads it in another way; file_hash and same_as take any file"
        raise Refusal([Diagnostic(f"the file {failure.description}", str(path), fix=fix)]) from None
    assert document is not None
    return document


def show(file: str | os.PathLike[str], format: str | None = None, *, task_version: int = 1) -> dict[str, Any]:
    """A file's `format`, its `view`, and `values`: each value in it by its pointer. Refused if it has no view.

    Unless `format` names one, the format is the one in which a task of `task_version` reads the file.
    """
    document = read_view(file, format, task_version)
    return {"format": document.format, "view": document.view, "values": dict(_values(document.view, ""))}


def _values(node: Any, pointer: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(node, dict | list) or not node:
        yield pointer, node
        return
    if isinstance(node, dict):
        segments = list(node)
    else:
        segments = [*node.places, *range(len(node.places), len(node))] if isinstance(node, Row) else _segments(node)
    for segment, member in zip(segments, node.values() if isinstance(node, dict) else node, strict=False):
        yield from _values(member, f"{pointer}/{escape(segment)}")


def _selectors(member: Any) -> list[str]:
    if is_element(member):
        named = [f"[@{key}={member['attributes'][key]}]" for key in _NAMING_ATTRIBUTES if key in member["attributes"]]
        return [f"[name={member['name']}]{condition}" for condition in ["", *named]]
    fields = [(key, member.get(key)) for key in _NAMING_FIELDS] if hasattr(member, "get") else []
    return [f"[{key}={value}]" for key, value in fields if isinstance(value, str) and 0 < len(value) <= 60]


def _segments(array: list[Any]) -> list[str | int]:
    """For each member a selector that names it alone, or else its index."""
    candidates = [_selectors(member) for member in array]
    uses = Counter(selector for selectors in candidates for selector in selectors)

    def names(text: str, member: Any) -> bool:
        selector = parse_selector(text) if uses[text] == 1 and text.isprintable() else None
        return selector is not None and selects(selector, member)

    return [
        next((text for text in selectors if names(text, member)), index)
        for index, (member, selectors) in enumerate(zip(array, candidates, strict=True))
    ]
