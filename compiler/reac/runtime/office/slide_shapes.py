"""Shapes and slides as the `slides` view shows them, whichever format they came from."""

from __future__ import annotations

from typing import Any

from reac.runtime.office.allowance import ViewAllowance
from reac.runtime.office.markup import rounded_to
from reac.runtime.office.paragraphs import SLIDE_PARAGRAPH_KEYS, ParagraphDraft, is_blank_story, joined_text


def slide_paragraph(draft: ParagraphDraft, layout: dict[str, Any]) -> dict[str, Any]:
    """An empty paragraph shows no bullet or alignment, and programs store different ones."""
    return draft.finished({} if draft.is_empty() else layout, SLIDE_PARAGRAPH_KEYS)


def slide_text(allowance: ViewAllowance, paragraphs: list[dict[str, Any]]) -> dict[str, Any]:
    shown = [] if is_blank_story(paragraphs) else paragraphs
    return {"text": joined_text(allowance, shown), "paragraphs": shown}


def shape_place(box: list[float], degrees: float) -> dict[str, Any]:
    """`box` is left, top, width and height in points, before the shape is turned clockwise about its centre."""
    place = dict(zip(("left", "top", "width", "height"), (rounded_to(min(max(side, -1e9), 1e9)) for side in box)))
    rotation = rounded_to(degrees % 360) % 360
    return {**place, "rotation": rotation} if rotation else place


def drawn_shape(
    allowance: ViewAllowance, is_title: bool, geometry: str, text: dict[str, Any], **paint: Any
) -> dict[str, Any] | None:
    """A title, text or shape, or None if nothing of it shows, as with an empty placeholder."""
    painted = allowance.kept(paint)
    if not painted and not text["paragraphs"]:
        return None
    if is_title or not painted:
        return {"kind": "title" if is_title else "text", **text, **painted}
    return {"kind": "shape", **allowance.kept({"geometry": geometry}), **text, **painted}


def slide_view(allowance: ViewAllowance, shapes: list[dict[str, Any]], **members: Any) -> dict[str, Any]:
    """A table keeps its place among the shapes, and its cells go to the slide's `tables`."""
    title = next((shape["text"] for shape in shapes if shape["kind"] == "title"), "")
    tables = [{"rows": shape.pop("rows")} for shape in shapes if "rows" in shape]
    if members["background"] == "#ffffff":
        del members["background"]
    return {**allowance.kept({"title": title}), "shapes": shapes, **allowance.kept({"tables": tables, **members})}


def backdrop_of(shapes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The words and pictures among the shapes that a master puts behind a slide."""
    found = [{key: shape[key] for key in ("text", "sha256") if shape.get(key)} for shape in shapes]
    return [item for item in found if item]


def fitted_place(place: dict[str, Any], shape: dict[str, Any], grows: bool, wraps: bool) -> dict[str, Any]:
    """Leave out the sides that each program works out anew from the text and the fonts that it has."""
    fitted = ("height",) if shape["kind"] == "table" or (grows and "paragraphs" in shape) else ()
    return {key: value for key, value in place.items() if key not in fitted}
