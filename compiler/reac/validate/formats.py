"""Fixing how each file is read, from the states, so that what an agent writes cannot change it."""

from collections.abc import Sequence
from dataclasses import replace

from reac.formats.documents import OFFICE_FORMATS, format_by_name, gunzipped
from reac.runtime.failure import Fail
from reac.states.state import State
from reac.task import model
from reac.task.model import Source
from reac.task.pointers import Pointer

# The keys at the top of each view whose shape is fixed.
TOP_KEYS = {
    "text": ("lines",),
    "keyfile": ("groups",),
    "xml": ("root", "doctype", "truncated"),
    "sqlite": ("tables", "tables_truncated", "schema"),
    "zip": ("entries", "entry_count", "truncated"),
    "csv": ("separator", "decimal", "titles", "columns", "rows"),
    "sheets": ("sheets",),
}
_REA_KEYS = {"entries": "zip", "entry_count": "zip", "root": "xml", "doctype": "xml", "groups": "keyfile"}


def first_key(pointer: Pointer | None) -> object:
    return pointer.steps[0] if pointer and pointer.steps else None


def offered_formats(path: str, states: Sequence[State]) -> list[str]:
    """The formats that the file has in some state, the best first."""
    offered = list(dict.fromkeys(format for state in states for format in state.formats(path)))
    # One state with comments shows that the application allows them.
    return [("jsonc" if format == "json" else format) for format in offered] if "jsonc" in offered else offered


def format_for_key(path: str, key: object, states: Sequence[State]) -> str:
    """A pointer says which of a file's views it means: `/entries` is a workbook as a zip, `/sheets` as sheets."""
    offered = offered_formats(path, states)
    of_rea = _REA_KEYS.get(str(key))
    if not offered:
        named = format_by_name(path)
        return named if named and not (of_rea and named not in ("jsonc", "jsonl")) else "auto"
    best = next((format for format in offered if format != "text"), "text")
    views = [state.formats(path)[best].view for state in states if best in state.formats(path)]
    holds_key = any(isinstance(view, dict) and key in view for view in views)
    return of_rea if of_rea in offered and of_rea is not None and not holds_key else best


def _format_for(check: model.ViewCheck, states: Sequence[State]) -> str:
    path = check.source.path
    offered = offered_formats(path, states)
    if isinstance(check, model.Lines | model.LineCount):
        return "text" if "text" in offered else offered[-1] if offered else "auto"
    if isinstance(check, model.Cell):
        return "csv" if format_by_name(path) == "csv" else "sheets"
    if isinstance(check, model.PointerCheck) or (isinstance(check, model.Rows) and check.pointer):
        return format_for_key(path, first_key(check.pointer), states)
    assert isinstance(check, model.Rows)
    best = format_for_key(path, None, states)
    if best == "auto":
        return "sqlite" if check.table is not None else "json"
    documents = [state.formats(path)["json"] for state in states if "json" in state.formats(path)]
    is_one_record = bool(documents) and all(isinstance(document.view, dict) for document in documents)
    return "jsonl" if best == "json" and is_one_record and check.table is None and not path.endswith(".json") else best


def fixed_source(source: Source, format: str, states: Sequence[State]) -> Source:
    """With what else the states fix: whether the file may be gzipped, and its XML prefixes."""
    held: list[bytes] = []
    for state in states:
        try:
            held += filter(None, [state.data(source.path)])
        except Fail:
            continue
    if format in (*OFFICE_FORMATS, "sqlite"):
        return replace(source, format=format)
    unseen = not held and (format == "xml" or source.path.endswith("gz"))
    gzip = format == "auto" or unseen or any(data.startswith(b"\x1f\x8b") for data in held)
    return replace(source, format=format, gzip=gzip, prefixes=_prefixes(held) if format == "xml" else ())


def _prefixes(held: list[bytes]) -> tuple[tuple[str, tuple[str, ...]], ...]:
    from reac.formats.xml_view import used_prefixes  # lxml is slow to import, and most tasks read no XML.

    prefixes: dict[str, dict[str, None]] = {}
    for data in held:
        try:
            for namespace, prefix in used_prefixes(gunzipped(data)):
                prefixes.setdefault(namespace, {})[prefix] = None
        except Fail:
            continue
    return tuple((namespace, tuple(used)) for namespace, used in prefixes.items()) if any(prefixes) else ()


def with_format(check: model.ViewCheck, states: Sequence[State]) -> model.ViewCheck:
    format = check.source.format or _format_for(check, states)
    return replace(check, source=fixed_source(check.source, format, states))
