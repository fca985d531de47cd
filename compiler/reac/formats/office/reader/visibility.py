"""Which text a person can see, and the `text` and `look` aspects of a document or a presentation."""

from __future__ import annotations

from typing import Any, Container

SMALLEST_LEGIBLE_SIZE = 4
# Out of 255, the least difference in some channel at which text stands out from what is behind it.
SMALLEST_CONTRAST = 16


def is_faint_on(color: Any, behind: Any) -> bool:
    """Text with no colour of its own adapts to its background, and a picture or a gradient may be any colour."""
    if not all(isinstance(each, str) and len(each) == 7 and each[0] == "#" for each in (color, behind)):
        return False
    return all(abs(a - b) < SMALLEST_CONTRAST for a, b in zip(bytes.fromhex(color[1:]), bytes.fromhex(behind[1:])))


def is_legible_run(run: Any, behind: Any) -> bool:
    is_tiny = run.get("size", 12) < SMALLEST_LEGIBLE_SIZE
    return not (is_tiny or is_faint_on(run.get("color"), run.get("highlight", behind)))


def visible_paragraph(paragraph: Any, behind: Any) -> dict[str, Any]:
    # What a paragraph anchors may lie behind it.
    behind = paragraph.get("fill", None if "anchors" in paragraph else behind)
    legible = [run["text"] for run in paragraph["runs"] if run["text"].isspace() or is_legible_run(run, behind)]
    return {"text": "".join(legible), **members_named(paragraph, ("number", "pages", "tables_after"))}


def visible_story(story: Any, behind: Any) -> dict[str, Any]:
    """A body, cell, note, box or shape: its paragraphs and tables, and its `text` if it has one."""
    behind = story.get("fill", behind)
    shown: dict[str, Any] = members_named(story, ("kind", "merged", "text"))
    if "paragraphs" in story:
        shown["paragraphs"] = [visible_paragraph(paragraph, behind) for paragraph in story["paragraphs"]]
        if "text" in story:
            shown["text"] = "\n".join(paragraph["text"] for paragraph in shown["paragraphs"])
    if "tables" in story:
        shown["tables"] = [visible_table(table, behind) for table in story["tables"]]
    return shown


def visible_table(table: Any, behind: Any) -> dict[str, Any]:
    return {"rows": [[visible_story(cell, behind) for cell in row] for row in table["rows"]]}


def members_named(holder: Any, keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: holder[key] for key in keys if key in holder}


def without_keys(value: Any, keys: Container[str]) -> Any:
    """A copy without these keys, at any depth."""
    if isinstance(value, list):
        return [without_keys(member, keys) for member in value]
    if isinstance(value, dict):
        return {key: without_keys(member, keys) for key, member in value.items() if key not in keys}
    return value


def look_of(value: Any, content_keys: Container[str]) -> Any:
    """A copy without its words. A paragraph keeps one run for each stretch that looks alike."""
    if isinstance(value, list):
        return [look_of(member, content_keys) for member in value]
    if not isinstance(value, dict):
        return value
    look = {key: look_of(member, content_keys) for key, member in value.items() if key not in content_keys}
    if "runs" in look:
        runs = look["runs"]
        look["runs"] = [run for at, run in enumerate(runs) if not at or run != runs[at - 1]]
    return look
