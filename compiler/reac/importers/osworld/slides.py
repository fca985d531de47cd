"""OSWorld's functions on presentations."""

from collections.abc import Iterator

from reac.importers.osworld.example import Json, untranslatable
from reac.importers.osworld.finishing import moved, turned_upright
from reac.importers.osworld.metric import Metric, Translation

_PLACE = ("left", "top", "width", "height", "center", "middle", "bottom")
_SLIDE_OPTIONS = {"examine_background_color": "background", "examine_note": "notes"}
# What each option examines in a shape. All are on by default.
_SHAPE_OPTIONS = {
    "examine_shape": _PLACE,
    "examine_text": ("text", "**/text"),
    "examine_indent": ("**/level",),
    "examine_font_name": ("**/font",),
    "examine_font_size": ("**/size",),
    "examine_font_bold": ("**/bold",),
    "examine_font_italic": ("**/italic",),
    "examine_color_rgb": ("**/color",),
    "examine_font_underline": ("**/underline",),
    "examine_strike_through": ("**/strike",),
    "examine_alignment": ("**/alignment",),
    "examine_bullets": ("**/list", "**/bullet", "**/numbering", "**/number"),
}
# Options that ask for a move. The slide, the shape's kind, the edge, and in points the bound that it must pass.
_MOVES = {
    "examine_title_bottom_position": (0, "title", "top", 283),
    "examine_table_bottom_position": (2, "table", "top", 283),
    "examine_right_position": (1, "picture", "left", 340),
    "examine_top_position": (1, "picture", "top", -156),
}
_STEP = 18
_SIZES = {"examine_image_size": ("width", "height"), "examine_modify_height": ("height",)}


def compare_pptx_files(metric: Metric) -> None:
    moves = [move for option, move in _MOVES.items() if metric.options.get(option)]
    if moves:
        for move in moves:
            _move(metric, *move)
        return
    tolerance = metric.options.get("approximately_tolerance", 0.005)
    compare = [{"pointer": f"/slides/*/shapes/*/{key}", "match": {"relative_tolerance": tolerance}} for key in _PLACE]
    metric.same("slides", but=_unexamined(metric), compare=compare, either=list(_side_effects(metric)))
    metric.free = None


def _unexamined(metric: Metric) -> Iterator[str]:
    """What an option switches off is free only on the shapes that the work changes."""
    options, seeded = metric.options, metric.seed_view.get("slides", [])
    keys = [key for option, keys in _SHAPE_OPTIONS.items() if not options.get(option, True) for key in keys]
    sizes = [key for option, keys in _SIZES.items() if options.get(option) for key in keys]
    if options.get("examine_shape_for_shift_size"):
        sizes += _PLACE
    old_shapes = [shape for slide in seeded for shape in slide.get("shapes", ())]
    yield from (f"/slides/*/{key}" for option, key in _SLIDE_OPTIONS.items() if not options.get(option, True))
    for number, slide in enumerate(metric.gold_view["slides"]):
        for index, shape in enumerate(slide.get("shapes", ())):
            if shape not in old_shapes:
                yield from (f"/slides/{number}/shapes/{index}/{key}" for key in keys if key not in sizes)


def _side_effects(metric: Metric) -> Iterator[str]:
    """What OSWorld never examines, and the program that saved the gold file changed."""
    seeded, finished = metric.seed_view.get("slides", []), metric.gold_view["slides"]
    if len(seeded) == len(finished):
        for key in ("transition", "animations", "advance_after", "backdrop", "footer_look", "slide_number_look"):
            if any(old.get(key) != new.get(key) for old, new in zip(seeded, finished, strict=True)):
                yield f"/slides/*/{key}"


def _move(metric: Metric, slide: int, kind: str, edge: str, bound: int) -> None:
    """Here OSWorld's gold file is where the shape was, and so no end state. A negative bound is an upper one."""
    shapes: list[Json] = metric.seed_view["slides"][slide].get("shapes", [])
    moving = [(index, shape) for index, shape in enumerate(shapes) if shape["kind"] == kind]
    if not moving:
        raise untranslatable(f"a move of a {kind} that slide {slide + 1} lacks")
    metric.end = metric.seed
    for index, shape in moving:
        pointer, corner = f"/slides/{slide}/shapes/{index}", (shape.get("left", 0), shape.get("top", 0))
        # A box that grows with its text has only the edge that it grows from.
        key = next((key for key in ("middle", "bottom") if key in shape and edge == "top"), edge)
        limit = max(shape.get(key, 0), bound) if bound > 0 else min(shape.get(key, 0), -bound)
        match: Json = {"above": limit} if bound > 0 else {"any_of": [{"below": limit}, {"empty": True}]}
        metric.check("moved", "value_matches", pointer=f"{pointer}/{key}", match=match)
        metric.allow(*(f"{pointer}/{place}" for place in _PLACE if place not in ("width", "height")))
        goal = limit + _STEP if bound > 0 else limit - _STEP
        end = (goal, corner[1]) if edge == "left" else (corner[0], goal)
        metric.end = moved(metric.end, slide, corner, end) if metric.end and key == edge else None


def _portrait(metric: Metric) -> None:
    width, height = metric.seed_view["width"], metric.seed_view["height"]
    middle = (width + height) / 2
    metric.check("narrow", "value_matches", pointer="/width", match={"below": middle})
    metric.check("tall", "value_matches", pointer="/height", match={"at_least": middle})
    metric.end = metric.seed and turned_upright(metric.seed)
    metric.allow("/width", "/height", "/slides/**/size", *(f"/slides/*/shapes/*/{key}" for key in _PLACE))


def _transition(metric: Metric) -> None:
    pointer = f"/slides/{metric.rules['slide_idx']}/transition"
    metric.check("transition", "value_equals", pointer=pointer, value=metric.rules["transition_type"])
    metric.allow(pointer)


def _slide_number_color(metric: Metric) -> None:
    color = metric.rules["color"]
    match = {"empty": True} if color == "black" else {"color": color}
    pointer = "/slides/[slide_number:=true]/slide_number_look/color"
    metric.check("slide-numbers", "values_match", pointer=pointer, match=match)
    metric.allow("/slides/*/slide_number_look")


def _background(metric: Metric) -> None:
    color = "#{:02x}{:02x}{:02x}".format(*metric.rules["rgb"])
    metric.check("background", "values_match", pointer="/slides/*/background", match=color)
    metric.allow("/slides/*/background", "/slides/**/color", "/slides/*/backdrop")


def _stretched_picture(metric: Metric) -> None:
    view = metric.seed_view
    index = [shape["kind"] for shape in view["slides"][0]["shapes"]].index("picture")
    pointer = f"/slides/0/shapes/{index}"
    for key in ("width", "height"):
        metric.check(key, "value_equals", pointer=f"{pointer}/{key}", value=view[key], tolerance=36)
    for key in ("left", "top"):
        near_edge = {"any_of": [{"empty": True}, {"equals": 0, "tolerance": 36}]}
        metric.check(key, "value_matches", pointer=f"{pointer}/{key}", match=near_edge)
    metric.allow(*(f"{pointer}/{key}" for key in _PLACE))
    metric.end = None


FUNCTIONS: dict[str, Translation] = {
    "compare_pptx_files": compare_pptx_files,
    "check_slide_orientation_Portrait": _portrait,
    "check_transition": _transition,
    "check_page_number_colors": _slide_number_color,
    "evaluate_presentation_fill_to_rgb_distance": _background,
    "check_image_stretch_and_center": _stretched_picture,
}
