"""OSWorld's functions on presentations."""

from collections.abc import Iterator
from dataclasses import dataclass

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
_SIZE_OPTIONS = {"examine_image_size": ("width", "height"), "examine_modify_height": ("height",)}
# In points: how far past its limit the end state puts a shape, and OSWorld's half inch for a stretched picture.
_OVERSHOOT = 18
_STRETCH_TOLERANCE = 36


@dataclass(frozen=True)
class _Move:
    """The `edge` of each shape of this `kind` must pass `bound`, in points, and also where it was."""

    slide: int
    kind: str
    edge: str
    bound: int
    is_upward: bool = False


_MOVES = {
    "examine_title_bottom_position": _Move(0, "title", "top", 283),
    "examine_table_bottom_position": _Move(2, "table", "top", 283),
    "examine_right_position": _Move(1, "picture", "left", 340),
    "examine_top_position": _Move(1, "picture", "top", 156, is_upward=True),
}


def compare_pptx_files(metric: Metric) -> None:
    moves = [move for option, move in _MOVES.items() if metric.options.get(option)]
    if moves:
        # Here OSWorld's gold file shows where the shapes were, and so is no end state.
        metric.end = metric.seed
        for move in moves:
            _move(metric, move)
        return
    tolerance = metric.options.get("approximately_tolerance", 0.005)
    compare = [{"pointer": f"/slides/*/shapes/*/{key}", "match": {"relative_tolerance": tolerance}} for key in _PLACE]
    metric.same("slides", but=_unexamined(metric), compare=compare, either=list(_side_effects(metric)))
    metric.free = None


def _unexamined(metric: Metric) -> Iterator[str]:
    """What an option switches off is free only on the shapes that the work changes."""
    for option, key in _SLIDE_OPTIONS.items():
        if not metric.options.get(option, True):
            yield f"/slides/*/{key}"
    keys = _unexamined_keys(metric.options)
    old_shapes = [shape for slide in metric.seed_view.get("slides", []) for shape in slide.get("shapes", ())]
    for number, slide in enumerate(metric.gold_view["slides"]):
        for index, shape in enumerate(slide.get("shapes", ())):
            if shape not in old_shapes:
                yield from (f"/slides/{number}/shapes/{index}/{key}" for key in keys)


def _unexamined_keys(options: Json) -> list[str]:
    """The keys of a shape that one option switches off, and no other switches on again."""
    off = [key for option, keys in _SHAPE_OPTIONS.items() if not options.get(option, True) for key in keys]
    on = [key for option, keys in _SIZE_OPTIONS.items() if options.get(option) for key in keys]
    if options.get("examine_shape_for_shift_size"):
        on += _PLACE
    return [key for key in off if key not in on]


def _side_effects(metric: Metric) -> Iterator[str]:
    """What OSWorld never examines, and the program that saved the gold file changed."""
    seeded, finished = metric.seed_view.get("slides", []), metric.gold_view["slides"]
    if len(seeded) == len(finished):
        for key in ("transition", "animations", "advance_after", "backdrop", "footer_look", "slide_number_look"):
            if any(old.get(key) != new.get(key) for old, new in zip(seeded, finished, strict=True)):
                yield f"/slides/*/{key}"


def _move(metric: Metric, move: _Move) -> None:
    shapes = metric.seed_view["slides"][move.slide].get("shapes", [])
    moving = {index: shape for index, shape in enumerate(shapes) if shape["kind"] == move.kind}
    if not moving:
        raise untranslatable(f"a move of a {move.kind} that slide {move.slide + 1} lacks")
    for index, shape in moving.items():
        _move_shape(metric, move, f"/slides/{move.slide}/shapes/{index}", shape)


def _move_shape(metric: Metric, move: _Move, pointer: str, shape: Json) -> None:
    edge = move.edge
    if edge == "top":
        # A box that grows with its text has only the edge that it grows from.
        edge = next((key for key in ("middle", "bottom") if key in shape), edge)
    match: Json
    if move.is_upward:
        limit = min(shape.get(edge, 0), move.bound)
        match = {"any_of": [{"below": limit}, {"empty": True}]}
        goal = limit - _OVERSHOOT
    else:
        limit = max(shape.get(edge, 0), move.bound)
        match = {"above": limit}
        goal = limit + _OVERSHOOT
    metric.check("moved", "value_matches", pointer=f"{pointer}/{edge}", match=match)
    metric.allow(*(f"{pointer}/{key}" for key in _PLACE if key not in ("width", "height")))

    if metric.end is None or edge != move.edge:
        metric.end = None
        return
    left, top = shape.get("left", 0), shape.get("top", 0)
    corner = (goal, top) if edge == "left" else (left, goal)
    metric.end = moved(metric.end, move.slide, (left, top), corner)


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
    match = {"empty": True} if color == "#ffffff" else color
    metric.check("background", "values_match", pointer="/slides/*/background", match=match)
    metric.allow("/slides/*/background", "/slides/**/color", "/slides/*/backdrop")


def _stretched_picture(metric: Metric) -> None:
    view = metric.seed_view
    index = [shape["kind"] for shape in view["slides"][0]["shapes"]].index("picture")
    pointer = f"/slides/0/shapes/{index}"
    for key in ("width", "height"):
        metric.check(key, "value_equals", pointer=f"{pointer}/{key}", value=view[key], tolerance=_STRETCH_TOLERANCE)
    for key in ("left", "top"):
        near_edge = {"any_of": [{"empty": True}, {"equals": 0, "tolerance": _STRETCH_TOLERANCE}]}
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
