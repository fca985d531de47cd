"""A file's view with the pointer of each value, for `reac show`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reac.changes.selectors import Selectors
from reac.changes.sites import Site
from reac.errors import Diagnostic, ReacError, Refusal
from reac.formats.detection import fixed_source, format_by_name
from reac.formats.documents import Document
from reac.formats.registry import FORMATS
from reac.formats.signature import LATEST_VERSION
from reac.formats.source import AUTO
from reac.reference.places import members
from reac.runtime.failure import Fail
from reac.runtime.reading.tables import Row
from reac.states.state import State
from reac.task.model import Source
from reac.task.pointers import escape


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
    top = Site.top(FORMATS[document.format], document.view)
    return {
        "format": document.format,
        "view": document.view,
        "values": dict(_values(top, document.view, "", Selectors())),
    }


def _values(site: Site, node: Any, pointer: str, selectors: Selectors) -> Iterator[tuple[str, Any]]:
    if not isinstance(node, dict | list) or not node:
        yield pointer, node
        return
    columns = list(node.places) if isinstance(node, Row) else []
    for key, member in members(node):
        is_named_cell = isinstance(key, int) and key < len(columns)
        segment = escape(columns[int(key)]) if is_named_cell else selectors.segment(site, node, key)
        yield from _values(site.inside(node, key, member), member, f"{pointer}/{segment}", selectors)
