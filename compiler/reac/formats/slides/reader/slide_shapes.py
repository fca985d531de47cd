"""Shapes and slides as the `slides` view shows them, whichever format they came from."""

from __future__ import annotations

from typing import Any

from reac.formats.office.reader.budget import ViewAllowance
from reac.formats.office.reader.markup import rounded_to
from reac.formats.office.reader.paragraphs import SLIDE_PARAGRAPH_KEYS, ParagraphDraft, is_blank_story, joined_text

SLIDE_FOOTERS = ("footer", "slide_number", "date")


class SlideParagraphDraft(ParagraphDraft):
    def write(self, text: str, look: dict[str, Any]) -> None:
        """A link takes its colour and underline from the theme, and a slide that it leads to has no lasting name."""
        if look.get("link"):
            look = {**look, "color": None, "underline": None, "link": "#" if look["link"][0] == "#" else look["link"]}
        super().write(text, look)


def slide_paragraph(draft: ParagraphDraft, layout: dict[str, Any]) -> dict[str, Any]:
    """An empty paragraph shows no bullet or alignment, and programs store different ones."""
    return draft.finished({} if draft.is_empty() else layout, SLIDE_PARAGRAPH_KEYS)


def slide_text(allowance: ViewAllowance, paragraphs: list[dict[str, Any]]) -> dict[str, Any]:
    shown = [] if is_blank_story(paragraphs) else paragraphs
    return {"text": joined_text(allowance, shown), "paragraphs": shown}


def drawn_shape(
    allowance: ViewAllowance, is_title: bool, geometry: str, text: dict[str, Any], **paint: Any
) -> dict[str, Any] | None:
    """A title, text or shape, or None if nothing of it shows, as with an empty placeholder."""
    painted = allowance.kept(paint)
    if not painted and not text["paragraphs"]:
        return None
    if len(painted.get("fill", "")) == 64 and not text["paragraphs"]:
        # This is how LibreOffice stores a picture that is cut to a shape.
        return {"kind": "picture", "sha256": painted["fill"]}
    if is_title or not painted:
        return {"kind": "title" if is_title else "text", **text, **painted}
    return {"kind": "shape", **allowance.kept({"geometry": geometry}), **text, **painted}


def slide_view(allowance: ViewAllowance, shapes: list[dict[str, Any]], **members: Any) -> dict[str, Any]:
    """A table keeps its place among the shapes, and its cells go to the slide's `tables`."""
    allowance.spend(20)
    title = next((shape["text"] for shape in shapes if shape["kind"] == "title"), "")
    tables = [{"rows": shape.pop("rows")} for shape in shapes if "rows" in shape]
    if members["background"] == "#ffffff":
        del members["background"]
    return {**allowance.kept({"title": title}), "shapes": shapes, **allowance.kept({"tables": tables, **members})}


def slide_footers(texts: dict[str, str]) -> dict[str, Any]:
    """From the text of the "footer", "slide_number" and "date" placeholders. LibreOffice keeps no more of them."""
    return {key: texts.get(key) if key == "footer" else bool(texts.get(key)) for key in SLIDE_FOOTERS}


def backdrop_of(shapes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The words and pictures among the shapes that a master puts behind a slide."""
    found = [{key: shape[key] for key in ("text", "sha256") if shape.get(key)} for shape in shapes]
    return [item for item in found if item]


def shape_place(shape: dict[str, Any], box: list[float], degrees: float, fit: dict[str, Any]) -> dict[str, Any]:
    """`box` is left, top, width and height in points, before the shape is turned clockwise about its centre.

    Each program sizes a box that `grows` with its text by the fonts it has. Only the point it grows from is kept.
    """
    left, top, width, height = (min(max(side, -1e9), 1e9) for side in box)
    across, down = {"left": left, "width": width}, {"top": top, "height": height}
    if shape["kind"] == "table":
        down = {"top": top}
    elif fit.get("grows") and "paragraphs" in shape:
        anchors = {"middle": {"middle": top + height / 2}, "bottom": {"bottom": top + height}}
        down = anchors.get(fit.get("anchor", ""), {"top": top})
        across = across if fit.get("wraps", True) else {"center": left + width / 2}
    place: dict[str, Any] = {key: rounded_to(side) for key, side in {**across, **down}.items()}
    if shape.get("paragraphs") and fit.get("anchor") in ("middle", "bottom"):
        place["vertical_alignment"] = fit["anchor"]
    rotation = rounded_to(degrees % 360) % 360
    return {**place, "rotation": rotation} if rotation else place
