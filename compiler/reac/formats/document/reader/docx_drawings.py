"""The pictures, charts, shapes and text boxes of a .docx file, in DrawingML or the older VML."""

from __future__ import annotations

import re
from typing import Any, Callable, Iterator
from xml.etree.ElementTree import Element

from reac.formats.document.reader.story import Story, shape_or_text_box
from reac.formats.office.reader.alternative_text import alternative_text
from reac.formats.office.reader.drawingml import DrawingTheme
from reac.formats.office.reader.markup import EMU, child_at, first_present, length_points, rounded_to, unwrapped
from reac.formats.office.reader.ooxml_parts import OoxmlParts

WORD_DRAWING_WRAPPERS = {"a:graphic", "a:graphicData", "wp:wgp", "wp:grpSp", "wp:wpc", "v:group"}
WORD_DRAWING_PARTS = ("pic:pic", "wp:wsp")
WORD_VML_SHAPES = ("v:shape", "v:rect", "v:roundrect", "v:oval", "v:line", "v:polyline", "v:image")
WORD_VML_PLACE = {"width": "width", "height": "height", "left": "margin-left", "top": "margin-top"}


def word_drawing_place(frame: Element) -> dict[str, Any]:
    extent = child_at(frame, "wp:extent")
    left, top = (child_at(frame, "wp:position" + axis, "wp:posOffset").text for axis in "HV")
    sides = {"width": extent.get("cx"), "height": extent.get("cy"), "left": left, "top": top}
    return {key: rounded_to(length_points(text, EMU)) for key, text in sides.items()}


class WordDrawings:
    def __init__(
        self, parts: OoxmlParts, part: str, theme: DrawingTheme, read_story: Callable[[Element], Story]
    ) -> None:
        self.parts, self.part, self.read_story, self.kept = parts, part, read_story, parts.allowance.kept
        self.theme = theme

    def read(self, holder: Element) -> Iterator[tuple[str, dict[str, Any], bool]]:
        """Each object's kind and content, and whether it stands in the line. A group's members have no place."""
        for frame in unwrapped(holder, WORD_DRAWING_WRAPPERS):
            if frame.tag in WORD_VML_SHAPES:
                style = dict(re.findall(r"(?:^|;) ?([a-z-]{1,20}): ?([^;]*)", frame.get("style", "")[:4096]))
                place = {key: rounded_to(length_points(style.get(name), 0)) for key, name in WORD_VML_PLACE.items()}
                kind, content = ("object", {}) if holder.tag == "w:object" else self.read_vml(frame, place)
                yield kind, content, style.get("position") != "absolute"
            elif frame.tag in ("wp:inline", "wp:anchor"):
                items = list(unwrapped(child_at(frame, "a:graphic"), WORD_DRAWING_WRAPPERS))
                place = word_drawing_place(frame) if len(items) == 1 else {}
                for item in items:
                    if place or item.tag in WORD_DRAWING_PARTS:
                        kind, content = self.read_graphic(item, place)
                        if kind == "picture" and place:
                            description = alternative_text(child_at(frame, "wp:docPr").get("descr"))
                            content.update(self.kept({"description": description}))
                        yield kind, content, frame.tag == "wp:inline"

    def read_graphic(self, item: Element, place: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        if item.tag == "pic:pic":
            picture = self.parts.drawn_picture(self.part, child_at(item, "pic:blipFill"))
            return "picture", self.kept({**picture, **place})
        if item.tag == "c:chart":
            return "chart", self.parts.chart(self.part, item, self.theme)
        if item.tag == "dgm:relIds":
            return "diagram", self.kept({"text": self.parts.diagram_text(self.part, item)})
        if item.tag == "wp:wsp":
            box = child_at(item, "wp:txbx")
            content = first_present(child_at(box, "w:txbxContent"), child_at(box, "wp:txbxContent"))
            return shape_or_text_box(self.read_story(content), place)
        return "object", {}

    def read_vml(self, shape: Element, place: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        image, words = child_at(shape, "v:imagedata").get("r:id"), child_at(shape, "v:textpath").get("string")
        if image:
            return "picture", self.kept({**self.parts.picture(self.part, image), **place})
        if words:
            return "shape", self.kept({"text": words})
        return shape_or_text_box(self.read_story(child_at(shape, "v:textbox", "w:txbxContent")), place)
