"""What comparisons see of a document, in each version of the language, and its aspects."""

from __future__ import annotations

from typing import Any

from reac.formats.office.reader.released_charts import chart_without_details
from reac.formats.office.reader.visibility import look_of, members_named, visible_paragraph, visible_story

DOCUMENT_LATER_TOP = ("form_fields", "indexes", "protected", "page_numbering", "page_border", "line_numbers")
DOCUMENT_LATER_KEYS = {
    *("number", "bullet", "bookmarks", "cross_references", "notation", "description"),
    *("border_color", "border_width", "header_rows", "vertical_alignment"),
}
DOCUMENT_CONTENT_KEYS = {
    *("text", "number", "link", "field", "bookmarks", "cross_references", "description", "sha256", "source"),
    *("formulas", "comments", "charts", "diagrams", "form_fields", "indexes", "tracked_changes", "protected"),
}


def document_meaning(view: Any) -> Any:
    meaning = dict(view)
    if "tables" in view:
        meaning["tables"] = [trimmed_table(table) for table in view["tables"]]
    if "form_fields" in view:
        meaning["form_fields"] = [form_field_meaning(field) for field in view["form_fields"]]
    return meaning


def trimmed_table(table: Any) -> Any:
    return {**table, "rows": [list(map(trimmed_cell, row)) for row in table["rows"]]}


def trimmed_cell(cell: Any) -> Any:
    """Without the spaces that end it, which LibreOffice may drop when it saves."""
    if not cell["text"].endswith(" "):
        return cell
    *before, last = cell["paragraphs"]
    runs = list(last["runs"])
    while runs and "holds" not in runs[-1] and not runs[-1]["text"].strip(" "):
        runs.pop()
    if runs:
        runs[-1] = {**runs[-1], "text": runs[-1]["text"].rstrip(" ")}
    paragraphs = [*before, {**last, "text": "".join(run["text"] for run in runs), "runs": runs}]
    return {**cell, "text": "\n".join(paragraph["text"] for paragraph in paragraphs), "paragraphs": paragraphs}


def form_field_meaning(field: Any) -> Any:
    """A value that the paragraph shows is compared there. Nobody sees a name, and LibreOffice loses it."""
    unseen = ("name", "in_text", "value") if "in_text" in field else ("name",)
    return {key: value for key, value in field.items() if key not in unseen}


def is_same_style(found: Any, wanted: Any) -> bool:
    """LibreOffice saves the first of these under the second's name. Their indents are compared by themselves."""
    return all(name in ("Body Text First Indent", "Body Text Indent") for name in (found, wanted))


def released_document_meaning(view: Any) -> Any:
    return released_document_part({key: value for key, value in view.items() if key not in DOCUMENT_LATER_TOP})


def released_document_part(part: Any) -> Any:
    if isinstance(part, list):
        return [released_document_part(member) for member in part]
    if not isinstance(part, dict):
        return part
    if "series" in part:
        return chart_without_details(part)
    # Only paragraphs had borders.
    later = DOCUMENT_LATER_KEYS if "runs" in part else {*DOCUMENT_LATER_KEYS, "borders"}
    return {key: released_document_part(value) for key, value in part.items() if key not in later}


def document_text_aspect(view: Any) -> Any:
    view = document_meaning(view)
    page = view.get("background", "#ffffff")
    shown = visible_story(view, page)
    for key in ("headers", "footers"):
        shown[key] = [visible_paragraph(paragraph, page) for paragraph in view.get(key, ())]
    for key in ("footnotes", "endnotes"):
        shown[key] = [visible_story(note, page) for note in view.get(key, ())]
    # A box's fill is not known.
    shown["text_boxes"] = [visible_story(box, None) for box in view.get("text_boxes", ())]
    for key in ("comments", "diagrams", "formulas"):
        shown[key] = [members_named(item, ("text", "notation")) for item in view.get(key, ())]
    fields = view.get("form_fields", ())
    shown["form_fields"] = [members_named(field, ("checked", "value")) for field in fields]
    return {key: value for key, value in shown.items() if value or key == "paragraphs"}


def document_look_aspect(view: Any) -> Any:
    return look_of(document_meaning(view), DOCUMENT_CONTENT_KEYS)
