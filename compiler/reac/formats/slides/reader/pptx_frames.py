"""Where the shapes of a .pptx file stand."""

from __future__ import annotations

import math
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import EMU, child_at, length_points, markup_integer
from reac.formats.office.reader.ooxml_parts import OOXML_FALSE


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
    (left, top, width, height), degrees = frame.get("box", [0, 0, 0, 0]), frame.get("degrees", 0)
    x, y = left + width / 2, top + height / 2
    for group in reversed(groups):
        box, inner, turn = group["box"], group["inner"], math.radians(group["degrees"])
        across, down = (min(abs(box[at] / inner[at]), 1e6) if inner[at] else 1 for at in (2, 3))
        x = (x - inner[0] - inner[2] / 2) * (-across if group["flips"][0] else across)
        y = (y - inner[1] - inner[3] / 2) * (-down if group["flips"][1] else down)
        x, y = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
        x, y = x + box[0] + box[2] / 2, y + box[1] + box[3] / 2
        width, height = width * across, height * down
        degrees = group["degrees"] + (degrees if group["flips"][0] == group["flips"][1] else -degrees)
    return [x - width / 2, y - height / 2, width, height], degrees
