"""What comparisons see of a presentation, in each version of the language, and its aspects."""

from __future__ import annotations

from typing import Any

from reac.formats.office.reader.released_charts import chart_without_details
from reac.formats.office.reader.visibility import look_of, members_named, visible_story, visible_table, without_keys
from reac.formats.slides.reader.slide_shapes import is_painted_shape, shapes_overlap

SLIDES_LATER_KEYS = {
    *("number", "bullet", "bookmarks", "cross_references", "typed_text", "description", "flipped", "on_artwork"),
    *("footer_look", "slide_number_look", "date_look", "date_text", "advance_after"),
    *("borders", "border_color"),
}
FRAGILE_LOOKS = ("footer_look", "date_look")
SLIDES_CONTENT_KEYS = {
    *("text", "title", "number", "link", "field", "typed_text", "description", "sha256", "source", "on_artwork"),
    *("notes", "comments", "chart", "footer", "date_text"),
}


def slides_meaning(view: Any) -> Any:
    """`on_artwork` follows from the text's colour. A box that is stored as a picture counts by what it says."""
    slides = []
    for slide in view["slides"]:
        shapes = [slide_shape_meaning(shape) for shape in slide["shapes"]]
        looks = {key: lasting_footer_look(slide[key]) for key in FRAGILE_LOOKS if key in slide}
        rest = {key: value for key, value in slide.items() if key not in (*FRAGILE_LOOKS, "date_text")}
        slides.append({**rest, "shapes": shapes, **{key: look for key, look in looks.items() if look}})
    return {**view, "slides": slides}


def lasting_footer_look(look: Any) -> Any:
    """LibreOffice may give a footer its own font, size and black in place of a template's, and fixes its date."""
    color = look.get("color", "#000000")
    is_grey = color[1:3] == color[3:5] == color[5:]
    return members_named(look, ("bold", "italic", "underline") if is_grey else ("bold", "italic", "underline", "color"))


def slide_shape_meaning(shape: Any) -> Any:
    if "typed_text" in shape:
        return {"kind": shape["kind"], **members_named(shape, ("typed_text", "left", "center", "top", "middle"))}
    return without_closing_blank_lines({key: value for key, value in shape.items() if key != "on_artwork"})


def without_closing_blank_lines(shape: Any) -> Any:
    """They show nothing, not even a bullet, and LibreOffice drops one each time that it saves."""
    paragraphs = list(shape.get("paragraphs", ()))
    if not paragraphs:
        return shape
    while paragraphs and not paragraphs[-1]["text"]:
        paragraphs.pop()
    return {**shape, "text": "\n".join(paragraph["text"] for paragraph in paragraphs), "paragraphs": paragraphs}


def released_slides_meaning(view: Any) -> Any:
    meaning = without_keys(view, SLIDES_LATER_KEYS)
    for slide in meaning["slides"]:
        for shape in slide["shapes"]:
            if "chart" in shape:
                shape["chart"] = chart_without_details(shape["chart"])
    return meaning


def slides_text_aspect(view: Any) -> Any:
    area = {"left": 0, "top": 0, "width": view["width"] or 1e9, "height": view["height"] or 1e9}
    return {"slides": [visible_slide(slide, area) for slide in view["slides"]]}


def color_behind(shape: Any, slide: Any, painted: list[Any]) -> Any:
    """None if it is not known. `painted` are the shapes that are drawn before this one."""
    color = None if "on_artwork" in shape else slide.get("background", "#ffffff")
    # One may lie under only part of the text, so only a fill like the background leaves the colour known.
    if any(under.get("fill") != color and shapes_overlap(shape, under) for under in painted[-200:]):
        return None
    return color


def visible_slide(slide: Any, area: dict[str, Any]) -> dict[str, Any]:
    """A hidden slide keeps its text, which the editor shows, and says that it is hidden."""
    shapes, tables = [], []
    unplaced_tables = list(slide.get("tables", ()))
    painted: list[Any] = []
    for shape in slide["shapes"]:
        behind = color_behind(shape, slide, painted)
        shown = without_closing_blank_lines(visible_story(shape, behind))
        if "typed_text" in shape:
            shown = {"kind": shape["kind"], "text": shape["typed_text"]}
        is_on_slide = shapes_overlap({**shape, "height": 1e9} if shape["kind"] == "table" else shape, area)
        shapes.append(shown if is_on_slide else {"kind": shape["kind"]})
        if shape["kind"] == "table" and unplaced_tables:
            table = visible_table(unplaced_tables.pop(0), behind)
            tables.append(table if is_on_slide else {"rows": []})
        if is_painted_shape(shape):
            painted.append(shape)
    title = next((shape.get("text") for shape in shapes if shape["kind"] == "title"), None)
    optional = {
        "tables": tables,
        "backdrop": [{"text": item["text"]} for item in slide.get("backdrop", ()) if "text" in item],
        "comments": [{"text": comment["text"]} for comment in slide.get("comments", ())],
        **members_named(slide, ("notes", "footer", "hidden")),
    }
    members = {"title": title, "shapes": shapes, **optional}
    return {key: value for key, value in members.items() if value or key == "shapes"}


def slides_look_aspect(view: Any) -> Any:
    return look_of(slides_meaning(view), SLIDES_CONTENT_KEYS)
