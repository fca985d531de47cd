"""Other ways to store the same presentation, and wrong ones that no edit of the view gives."""

import re
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.office.rewriting import SHARED_RESPELLINGS, SHARED_SABOTAGE, Parts, rewrites


def _renamed_parts(parts: Parts) -> Parts:
    """The first slide need not be in slide1.xml."""

    def renamed(text: str) -> str:
        return re.sub(r"\bslide(\d{1,3})\.xml", lambda match: f"slide{2000 - int(match[1])}.xml", text)

    lists = (".rels", "[Content_Types].xml")
    return {renamed(name): renamed(part) if name.endswith(lists) else part for name, part in parts.items()}


def _all_shapes_hidden(parts: Parts) -> Parts:
    shape = r"(<p:nvSpPr>\s*<p:cNvPr)(?![^>]*\bhidden=)"
    slides = {name: part for name, part in parts.items() if re.fullmatch(r"ppt/slides/[^/]*\.xml", name)}
    return parts | {name: re.sub(shape, r'\1 hidden="1"', part) for name, part in slides.items()}


_RESPELLINGS = (*SHARED_RESPELLINGS, ("renumbered/parts", "keeps its slides in parts with other names", _renamed_parts))
_HIDING = ("hidden-shapes", "has the text boxes on its slides marked as hidden", _all_shapes_hidden)


def slides_respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    return rewrites(data, _RESPELLINGS)


def slides_sabotage(data: bytes, view: Any) -> Iterator[Rewrite]:
    has_text = any(shape.get("text") for slide in view["slides"] for shape in slide["shapes"])
    return rewrites(data, (*SHARED_SABOTAGE, _HIDING) if has_text else SHARED_SABOTAGE)
