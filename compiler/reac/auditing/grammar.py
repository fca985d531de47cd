"""Which places of a meaning a person can change or delete. The others are the skeleton of its format."""

from typing import Any

from reac.auditing.following import is_derived
from reac.auditing.subject import Subject
from reac.auditing.trees import PROSE_FORMATS
from reac.reference.places import Path, value_at

# Those in which 1, "1" and true are three values.
TYPED_FORMATS = ("json", "jsonc", "jsonl", "toml", "sheets")
_PROSE_MEMBERS = (
    *("paragraphs", "tables", "rows", "slides", "shapes", "pictures", "charts", "comments"),
    *("headers", "footers", "footnotes", "endnotes", "text_boxes"),
)


def innermost(subject: Subject, path: Path) -> tuple[str, Path]:
    """The format that holds the place, and the path within it: they differ from the file's inside an archive."""
    if subject.format == "zip" and path[2:3] == ("view",):
        return value_at(subject.tree, (*path[:2], "format")), path[3:]
    return subject.format, path


def is_removable(subject: Subject, path: Path) -> bool:
    format, inner = innermost(subject, path)
    match format, inner:
        case _, ():
            return False
        case "json" | "jsonc" | "jsonl" | "toml", _:
            return True
        case "xml", _:
            return len(inner) > 2 and len(inner) % 2 == 1
        case "sqlite", ("schema", group, _):
            return group != "tables"
        case "sheets", ("sheets", _):
            return len(subject.tree["sheets"]) > 1
        case "document" | "slides", (*_, str(name), int()):
            is_table_on_slide = format == "slides" and (name == "tables" or _kind(subject, path) == "table")
            return name in _PROSE_MEMBERS and not is_table_on_slide
    match inner:
        case ("lines" | "rows" | "entries" | "groups" | "tables", _) | ("groups", _, _) | ("tables", _, "rows", _):
            return format not in PROSE_FORMATS
        case ("sheets", _, "cells" | "charts" | "pictures", _):
            return True
    return False


def _kind(subject: Subject, path: Path) -> Any:
    return value_at(subject.tree, (*path, "kind"))


def is_content(subject: Subject, path: Path) -> bool:
    """Whether the place holds one value that somebody typed, as against formatting or structure."""
    if isinstance(value_at(subject.tree, path), dict | list):
        return False
    format, inner = innermost(subject, path)
    match format, inner:
        case ("json" | "jsonc" | "jsonl" | "toml", _) | ("text", ("lines", _)) | ("keyfile", ("groups", _, _)):
            return True
        case "xml", _:
            return len(inner) > 2 and len(inner) % 2 == 1
        case ("csv", ("rows", _, _)) | ("sqlite", ("tables", _, "rows", _, _)):
            return True
        case "sheets", ("sheets", _, "name") | ("sheets", _, "cells", _, "value" | "formula" | "comment"):
            return True
        case "document" | "slides", (*_, "runs", _, "text"):
            return not {"field", "holds"} & value_at(subject.tree, path[:-1]).keys()
        case "slides", ("slides", _, "notes" | "footer"):
            return True
    return False


def is_echo(format: str | None, tree: Any, path: Path) -> bool:
    """Whether the place only repeats text that lies deeper, as a paragraph's `text` does."""
    parent = value_at(tree, path[:-1])
    if format not in PROSE_FORMATS or not path or not isinstance(parent, dict):
        return False
    return is_derived(parent, path[-1]) or (path[-1] == "text" and "runs" in parent)


def noun(subject: Subject, path: Path) -> str:
    """What to call a member."""
    format, inner = innermost(subject, path)
    holder = inner[-2] if len(inner) > 1 else ""
    if format == "xml":
        is_text = isinstance(value_at(subject.tree, path), str)
        return "attribute" if holder == "attributes" else "text" if is_text else "element"
    if (
        format in ("json", "jsonc", "jsonl", "toml")
        or not isinstance(holder, str)
        or (format, len(inner)) == ("keyfile", 3)
    ):
        return "item" if isinstance(inner[-1], int) else "key"
    return {"entries": "entry", "indexes": "index", "text_boxes": "text box"}.get(holder, holder.removesuffix("s"))
