"""What a view that an app served may leave out."""

from collections.abc import Mapping, Sequence
from typing import Any

from reac.formats.documents import Document
from reac.reference.places import resolve
from reac.runtime.failure import Fail
from reac.task.pointers import Selector, Step


def undecided() -> Fail:
    return Fail("truncated", "was served as a truncated view, which cannot decide this check")


def _is_cut(entry: Mapping[str, Any]) -> bool:
    view = entry["view"]
    match entry["format"]:
        case "sqlite":
            cut = [table.get("truncated") or table.get("error") for table in view["tables"].values()]
            return bool(view.get("tables_truncated") or any(cut))
        case "zip":
            return bool(view.get("truncated"))
        case "text" | "xml":
            return bool(view.get("truncated") or entry.get("truncated"))
    return bool(entry.get("truncated"))


def is_cut(document: Document) -> bool:
    """Whether the view itself leaves something out; of an archive, its listing."""
    return document.served is not None and _is_cut(document.served)


def has_cut_entry(document: Document) -> bool:
    entries = document.served["view"]["entries"] if document.served and document.format == "zip" else []
    return any(entry["view"] is not None and _is_cut(entry) for entry in entries)


def is_table_cut(document: Document, name: str) -> bool:
    if document.served is None or document.format != "sqlite":
        return False
    table = document.view["tables"].get(name)
    if table and table.get("error"):
        raise Fail("unreadable", f"was served without a view of the table {name}")
    return bool(document.view.get("tables_truncated") if table is None else table.get("truncated"))


def decided_value(document: Document, steps: Sequence[Step]) -> Any:
    """What the pointer names, if the view decides that: a scalar that it shows, reached without a selector."""
    if document.served is None:
        return resolve(document.view, steps)
    inner = document.format == "zip" and len(steps) >= 3 and steps[2] == "view"
    cut = is_cut(document)
    for length, step in enumerate(steps):
        node = resolve(document.view, steps[:length])
        if inner and length == 2 and isinstance(node, dict):
            node.get("view")  # An entry with no view fails here.
            cut = _is_cut(node)
        if cut and isinstance(step, Selector) and isinstance(node, list):
            raise undecided()
        # A selector that matches nothing fails here, where the whole pointer is known.
        if isinstance(step, Selector) and length + 1 < len(steps):
            resolve(document.view, [*steps[: length + 1], 0])
    found = resolve(document.view, steps)
    is_scalar = found is None or isinstance(found, str | int | float)
    if cut and not is_scalar:
        raise undecided()
    if isinstance(found, dict | list) and not inner and len(steps) != 1 and has_cut_entry(document):
        raise undecided()
    return found
