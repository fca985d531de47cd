"""What comparisons see of a PDF."""

from __future__ import annotations

import re
from typing import Any
from unicodedata import ucd_3_2_0


def pdf_meaning(view: Any) -> Any:
    """Properties, links and the outline are left out: each program that exports a document makes up its own."""
    pages = [{key: value for key, value in page.items() if key != "links"} for page in view["pages"]]
    return {"pages": pages, **{key: view[key] for key in ("fields", "attachments") if key in view}}


def pdf_text_aspect(view: Any) -> Any:
    pages = [{key: page[key] for key in ("text", "unmapped_glyphs") if key in page} for page in view["pages"]]
    return {"pages": pages, "fields": view["fields"]} if "fields" in view else {"pages": pages}


def pdf_look_aspect(view: Any) -> Any:
    keys = ("width", "height", "orientation", "rotation", "pictures")
    return {"pages": [{key: page[key] for key in keys if key in page} for page in view["pages"]]}


def pdf_whole_text(part: Any) -> str:
    """The text of a file, of its pages, or of one page: a line for each."""
    if isinstance(part, dict):
        part = part.get("pages", part.get("text", ""))
    if isinstance(part, list):
        return "\n".join(map(pdf_whole_text, part))
    return part if isinstance(part, str) else ""


def is_same_pdf_text(found: Any, wanted: Any) -> bool:
    if not (isinstance(found, str) and isinstance(wanted, str)):
        return False
    return pdf_letters(found) == pdf_letters(wanted)


def pdf_letters(text: str) -> str:
    """Spaces are only guessed from gaps, so they count only between digits. Leaders are as long as there is room."""
    text = ucd_3_2_0.normalize("NFKC", text)
    text = re.sub("(?<![0-9]) | (?![0-9])", "", re.sub(" +", " ", text))
    # Programs hyphenate in different places.
    text = re.sub(r"(?<=[a-zß-ÿ])-(?=[a-zß-ÿ])", "", text)
    return re.sub(r"\.{4,}", "....", text)
