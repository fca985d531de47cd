"""Where the shapes of a .pptx file stand."""

from __future__ import annotations

import math
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import EMU, child_at, length_points, markup_integer
from reac.formats.office.reader.ooxml_parts import OOXML_FALSE
from reac.formats.slides.reader.slide_shapes import turned_point

NO_DRAWING_FRAME = {"box": (0, 0, 0, 0), "inner": (0, 0, 0, 0), "degrees": 0, "flips": (False, False)}


def drawing_frame(shape: Element) -> dict[str, Any]:
    """A shape's or group's own `box` in points and `degrees`, and the box in which a group's members are measured."""
    frames = (child_at(shape, "p:spPr", "a:xfrm"), child_at(shape, "p:grpSpPr", "a:xfrm"), child_at(shape, "p:xfrm"))
    for frame in frames:
        if len(frame):
            return {
                "box": drawing_box(child_at(frame, "a:off"), child_at(frame, "a:ext")),
                "inner": drawing_box(child_at(frame, "a:chOff"), child_at(frame, "a:chExt")),
                "degrees": markup_integer(frame.get("rot")) / 60000,
                "flips": [frame.get(name, "0") not in OOXML_FALSE for name in ("flipH", "flipV")],
            }
    return {}


def drawing_box(offset: Element, extent: Element) -> list[float]:
    return [length_points(text, EMU) for text in (offset.get("x"), offset.get("y"), extent.get("cx"), extent.get("cy"))]


def placed_on_slide(frame: dict[str, Any], groups: list[dict[str, Any]]) -> tuple[list[float], float]:
    """A shape's box and turn once the groups around it, the outermost first, have moved, scaled and turned it."""
    left, top, width, height = frame.get("box", (0, 0, 0, 0))
    degrees = frame.get("degrees", 0)
    x, y = left + width / 2, top + height / 2
    for group in reversed(groups):
        group_left, group_top, group_width, group_height = group["box"]
        inner_left, inner_top, inner_width, inner_height = group["inner"]
        flips_across, flips_down = group["flips"]
        across, down = group_scale(group_width, inner_width), group_scale(group_height, inner_height)
        x = (x - inner_left - inner_width / 2) * (-across if flips_across else across)
        y = (y - inner_top - inner_height / 2) * (-down if flips_down else down)
        x, y = turned_point(x, y, math.radians(group["degrees"]))
        x, y = x + group_left + group_width / 2, y + group_top + group_height / 2
        width, height = width * across, height * down
        degrees = group["degrees"] + (degrees if flips_across == flips_down else -degrees)
    return [x - width / 2, y - height / 2, width, height], degrees


def group_scale(outer: float, inner: float) -> float:
    return min(abs(outer / inner), 1e6) if inner else 1
