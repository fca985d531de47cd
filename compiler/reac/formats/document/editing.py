"""From an edited meaning to the view of a document that has it."""

from typing import Any

from reac.formats.document.reader.meaning import document_meaning, form_field_meaning
from reac.formats.office.editing import in_step


def document_view_of(meaning: Any, like: Any) -> Any:
    before = document_meaning(like)
    view = in_step(meaning, before)
    if "tables" in view and view["tables"] == before.get("tables"):
        view = {**view, "tables": like["tables"]}
    if "form_fields" not in view:
        return view
    # A field gets back what the meaning lacks, from the one that stood in its place.
    known = like.get("form_fields", ())
    if len(known) != len(view["form_fields"]):
        return view
    pairs = zip(view["form_fields"], known, strict=True)
    return {**view, "form_fields": [{**_beyond_meaning(whole), **field} for field, whole in pairs]}


def _beyond_meaning(field: Any) -> dict[str, Any]:
    return {key: value for key, value in field.items() if key not in form_field_meaning(field)}
