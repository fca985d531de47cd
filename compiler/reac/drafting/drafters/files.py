"""Whole files: made, removed, moved, copied, or changed where no view shows how."""

from reac.drafting.drafters.new_looks import names_font
from reac.drafting.drafters.values import state_new_part
from reac.drafting.edits import Edit
from reac.drafting.file_draft import FileDraft, file_stem, slug
from reac.runtime.values import ABSENT
from reac.states.state import State

_MOST_LINES = 10


def draft_file(draft: FileDraft, end: State) -> None:
    change, stem = draft.change, file_stem(draft.change.path)
    if change.kind == "deleted":
        draft.check(slug(stem, "deleted"), "folder_present" if end.kind(change.path) else "file_absent")
    elif change.kind == "unreadable" or end.lacks_bytes(change.path):
        draft.check(slug(stem, "is there"), "file_present")
    elif change.origin or change.after is ABSENT:
        verb = change.kind if change.origin else "content"
        draft.check(slug(stem, verb), "file_hash", sha256=end.digest(change.path))
        if change.kind == "moved":
            gone = str(change.origin)
            draft.checks.append({"id": slug(file_stem(gone), "gone"), "kind": "file_absent", "file": gone})
    else:
        _created(draft, stem)


def _created(draft: FileDraft, stem: str) -> None:
    change = draft.change
    if change.format in ("json", "jsonc", "jsonl", "toml", "keyfile", "xml", "sqlite"):
        state_new_part(draft, Edit("added", (), (), ABSENT, change.after, "", ""))
        draft.checks[-1]["id"] = slug(stem, "content")
        if len(draft.checks) == 1:
            draft.checks.insert(0, {"id": slug(stem, "created"), "kind": "file_present", "file": change.path})
        return
    lines = [line for line in change.after["lines"] if line.strip()] if change.format == "text" else []
    names = [entry["name"] for entry in change.after["entries"]] if change.format == "zip" else []
    if 0 < len(lines) <= _MOST_LINES:
        draft.check(slug(stem, "lines"), "lines_present", lines=list(dict.fromkeys(lines)))
    elif 0 < len(names) <= _MOST_LINES:
        where = {"name": {"one_of": names}}
        draft.check(slug(stem, "entries"), "row_count", pointer="/entries", where=where, equals=len(names))
    else:
        draft.check(slug(stem, "created"), "file_present")
    draft.same_as(slug(stem, "content"), "", _defaults(draft))


def _defaults(draft: FileDraft) -> list[str]:
    """A new document has the page and the fonts of whichever program made it."""
    if draft.strict or not draft.prompt.text or draft.prompt.styles_things:
        return []
    looks = {
        "document": [
            "/pages",
            *(f"/**/{key}" for key in ("font", "size", "space_before", "space_after", "line_spacing")),
        ],
        "sheets": [f"/sheets/*/cells/*/{key}" for key in ("font", "size", "number_format")],
    }
    free = looks.get(draft.change.format or "", [])
    is_font_asked = bool(free) and names_font(draft.prompt, draft.change.after)
    return [pointer for pointer in free if not (is_font_asked and pointer.endswith("/font"))]
