"""The words of a .pptx file where their look is not read: notes, comments, and boxes stored as pictures."""

from __future__ import annotations

from typing import Any, Iterator
from xml.etree.ElementTree import Element

from reac.formats.office.reader.equations import equation_notation
from reac.formats.office.reader.markup import child_at
from reac.formats.slides.reader.pptx_placeholders import placeholder_of


def drawing_plain_text(body: Element) -> str:
    return "\n".join(
        "".join("\n" if item.tag == "a:br" else item.findtext("a:t", "") for item in paragraph)
        for paragraph in body.findall("a:p")
    )


def slide_notes(notes_slide: Element) -> str:
    shapes = child_at(notes_slide, "p:cSld", "p:spTree")
    bodies = (child_at(shape, "p:txBody") for shape in shapes if placeholder_of(shape).get("type") == "body")
    return "\n".join(map(drawing_plain_text, bodies)).strip("\n")


def slide_comments(root: Element, authors: dict[str | None, str | None]) -> Iterator[dict[str, Any]]:
    for item in root.iter():
        if item.tag in ("p:cm", "p:reply"):
            text = item.findtext("p:text") or drawing_plain_text(child_at(item, "p:txBody"))
            yield {"text": text, "author": authors.get(item.get("authorId"))}


def pictured_texts(tree: Element) -> dict[Element, str]:
    """A box that holds an equation is also stored as a picture. By that picture's shape, what the box says."""
    texts = {}
    for alternatives in tree.findall("mc:AlternateContent"):
        lines = []
        for paragraph in child_at(alternatives, "mc:Choice").iter("a:p"):
            parts = (equation_notation(item) or item.findtext("a:t", "") for item in paragraph if item.tag != "a:pPr")
            lines.append("".join(parts))
        texts.update(dict.fromkeys(child_at(alternatives, "mc:Fallback")[:1], "\n".join(lines).strip()))
    return texts
