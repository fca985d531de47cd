"""Shapes and slides as the `slides` view shows them, whichever format they came from."""

from __future__ import annotations

import math
import re
from typing import Any

from reac.formats.office.reader.budget import ViewAllowance
from reac.formats.office.reader.list_numbers import list_numeral
from reac.formats.office.reader.markup import rounded_to
from reac.formats.office.reader.paragraphs import SLIDE_PARAGRAPH_KEYS, ParagraphDraft, is_blank_story, joined_text
from reac.formats.office.reader.visibility import is_faint_on, members_named

SLIDE_FOOTERS = ("footer", "slide_number", "date")
SLIDE_TABLE_KEYS = ("rows", "borders", "border_color")
FOOTER_LOOK_KEYS = ("bold", "italic", "underline", "font", "size", "color")
# For each axis, the key of a shape's size and those that may give its place.
SLIDE_AXES = {"width": ("left", "center"), "height": ("top", "middle", "bottom")}
SHA256_DIGITS = 64


class SlideParagraphDraft(ParagraphDraft):
    def write(self, text: str, look: dict[str, Any]) -> None:
        """A link takes its colour and underline from the theme, and a slide that it leads to has no lasting name."""
        if look.get("link"):
            look = {**look, "color": None, "underline": None, "link": "#" if look["link"][0] == "#" else look["link"]}
        super().write(text, look)


class SlideParagraphs:
    """The paragraphs of one shape or cell. Numbers run on while like items follow each other at a level."""

    def __init__(self) -> None:
        self.finished: list[dict[str, Any]] = []
        self.counts: dict[int, tuple[Any, int]] = {}

    def add(self, draft: ParagraphDraft, layout: dict[str, Any]) -> None:
        """An empty paragraph shows no bullet or alignment, and programs store different ones."""
        shown = {} if draft.is_empty() else {**layout, "number": self.next_number(layout)}
        self.finished.append(draft.finished(shown, SLIDE_PARAGRAPH_KEYS))

    def next_number(self, layout: dict[str, Any]) -> str:
        level = layout["level"]
        last_kind, count = self.counts.get(level, (None, 0))
        self.counts = {above: counted for above, counted in self.counts.items() if above < level}
        if layout.get("list") != "number":
            return ""
        template, style, start = layout["number_template"], layout["number_style"], layout["number_start"]
        kind = template, style, start
        count = count + 1 if kind == last_kind else start
        self.counts[level] = kind, count
        return re.sub("(%[0-9]+[.]?)*%[0-9]+", list_numeral(count, style), template[:200]).strip()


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
    if len(painted.get("fill", "")) == SHA256_DIGITS and not text["paragraphs"]:
        # This is how LibreOffice stores a picture that is cut to a shape.
        return {"kind": "picture", "sha256": painted["fill"]}
    if is_title or not painted:
        return {"kind": "title" if is_title else "text", **text, **painted}
    return {"kind": "shape", **allowance.kept({"geometry": geometry}), **text, **painted}


def slide_view(
    allowance: ViewAllowance, shapes: list[dict[str, Any]], artwork: list[dict[str, Any]], **members: Any
) -> dict[str, Any]:
    """A table keeps its place among the shapes, and its cells go to the slide's `tables`."""
    allowance.spend(20)
    mark_text_on_artwork(shapes, artwork, members["background"])
    title = next((shape["text"] for shape in shapes if shape["kind"] == "title"), "")
    tables = []
    for shape in shapes:
        if "rows" in shape:
            tables.append({key: shape.pop(key) for key in SLIDE_TABLE_KEYS if key in shape})
        # LibreOffice halves it in an .odp.
        shape.pop("border_width", None)
    if members["background"] == "#ffffff":
        del members["background"]
    return {**allowance.kept({"title": title}), "shapes": shapes, **allowance.kept({"tables": tables, **members})}


def slide_footers(placeholders: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """From the text and paragraphs of the "footer", "slide_number" and "date" placeholders."""
    shown: dict[str, Any] = {}
    for key in SLIDE_FOOTERS:
        text = placeholders.get(key, {}).get("text")
        shown[key] = text if key == "footer" else bool(text)
        runs = [run for paragraph in placeholders[key]["paragraphs"] for run in paragraph["runs"]] if text else []
        shown[key + "_look"] = runs and members_named(runs[0], FOOTER_LOOK_KEYS)
        if key == "date" and text != "{date}":
            shown["date_text"] = text
    return shown


def shape_span(shape: dict[str, Any], size_key: str, place_keys: tuple[str, ...]) -> tuple[float, float]:
    """A box that grows with its text has only a point on that axis, and is taken to reach an inch each way."""
    place = next((shape[key] for key in place_keys if key in shape), 0)
    return (place, place + shape[size_key]) if size_key in shape else (place - 72, place + 72)


def shapes_overlap(shape: dict[str, Any], other: dict[str, Any]) -> bool:
    for size_key, place_keys in SLIDE_AXES.items():
        start, end = shape_span(shape, size_key, place_keys)
        other_start, other_end = shape_span(other, size_key, place_keys)
        if end <= other_start or other_end <= start:
            return False
    return True


def is_painted_shape(shape: dict[str, Any]) -> bool:
    return "fill" in shape or shape.get("kind") not in ("title", "text", "shape")


def mark_text_on_artwork(shapes: list[dict[str, Any]], artwork: list[dict[str, Any]], background: Any) -> None:
    """Text in the background's colour still shows on something that the master draws, which the view does not list."""
    for shape in shapes:
        colors = {run.get("color") for paragraph in shape.get("paragraphs", ()) for run in paragraph["runs"]}
        is_faint = "fill" not in shape and any(is_faint_on(color, background or "#ffffff") for color in colors)
        if is_faint and any(shapes_overlap(shape, drawn) for drawn in artwork[:200]):
            shape["on_artwork"] = True


def backdrop_of(shapes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The words and pictures among the shapes that a master puts behind a slide."""
    found = [{key: shape[key] for key in ("text", "sha256") if shape.get(key)} for shape in shapes]
    return [item for item in found if item]


def turned_point(x: float, y: float, radians: float) -> tuple[float, float]:
    return x * math.cos(radians) - y * math.sin(radians), x * math.sin(radians) + y * math.cos(radians)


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
