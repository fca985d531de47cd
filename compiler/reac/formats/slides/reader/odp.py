"""The `slides` view of an .odp file."""

from __future__ import annotations

import math
import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.alternative_text import alternative_text
from reac.formats.office.reader.markup import (
    NO_ELEMENT,
    child_at,
    hex_color,
    length_points,
    measure_parts,
    rounded_to,
    unwrapped,
)
from reac.formats.office.reader.odf_file import OdfFile, odf_page_properties
from reac.formats.office.reader.odf_styles import OdfStyles, odf_is_cropped, odf_layered
from reac.formats.office.reader.odf_text import OdfLineReader, odf_plain_text, odf_table
from reac.formats.office.reader.paragraphs import BOX_SIDES
from reac.formats.office.reader.table_borders import with_table_borders
from reac.formats.slides.reader.slide_shapes import (
    SlideParagraphDraft,
    SlideParagraphs,
    backdrop_of,
    drawn_shape,
    is_painted_shape,
    shape_place,
    slide_footers,
    slide_text,
    slide_view,
    turned_point,
)

# PowerPoint's names, for the geometries and transitions that OpenDocument calls something else.
ODP_GEOMETRIES = {
    "frame": "rect",
    "rectangle": "rect",
    "round-rectangle": "roundRect",
    "circle": "ellipse",
    "isosceles-triangle": "triangle",
    "right-triangle": "rtTriangle",
    "right-arrow": "rightArrow",
    "left-arrow": "leftArrow",
    "up-arrow": "upArrow",
    "down-arrow": "downArrow",
    "smiley": "smileyFace",
    "connector": "line",
    "straightConnector1": "line",
    "non-primitive": "custom",
    "path": "custom",
    "polygon": "custom",
    "polyline": "custom",
}
ODP_TRANSFORM = r"(rotate|translate) ?\( ?([^ ,)]+)[ ,]*([^ )]*)"
ODP_FOOTERS = {"footer": "footer", "page-number": "slide_number", "date-time": "date"}
ODP_TRANSITIONS = {
    "barWipe": "wipe",
    "barnDoorWipe": "split",
    "blindsWipe": "blinds",
    "checkerBoardWipe": "checker",
    "ellipseWipe": "circle",
    "fanWipe": "wedge",
    "pinWheelWipe": "wheel",
    "pushWipe": "push",
    "randomBarWipe": "randomBar",
    "slideWipe": "cover",
}


def odp_box(shape: Element) -> tuple[list[float], float]:
    """A shape's box in points before it is turned, and its clockwise turn in degrees."""
    if "svg:x1" in shape.attrib:
        x1, y1, x2, y2 = (length_points(shape.get("svg:" + name)) for name in ("x1", "y1", "x2", "y2"))
        return [min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1)], 0
    left, top, width, height = (length_points(shape.get("svg:" + name)) for name in ("x", "y", "width", "height"))
    x, y, turned = left + width / 2, top + height / 2, 0.0
    for action, first, second in re.findall(ODP_TRANSFORM, shape.get("draw:transform", "")[:400]):
        if action == "translate":
            x, y = x + length_points(first), y + length_points(second)
        else:
            turn = -measure_parts(first)[0]
            x, y = turned_point(x, y, turn)
            turned += turn
    return [x - width / 2, y - height / 2, width, height], math.degrees(turned)


def odp_style_key(shape: Element) -> tuple[str, str]:
    family = "presentation" if "presentation:style-name" in shape.attrib else "graphic"
    return family, shape.get("presentation:style-name") or shape.get("draw:style-name", "")


def odp_seconds(duration: str) -> float:
    """From a duration such as PT00H01M05S."""
    parts = re.findall(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)([HMS])", duration[:64])
    return rounded_to(sum(float(number) * {"H": 3600, "M": 60, "S": 1}[unit] for number, unit in parts), 10)


class OdpShapeReader:
    def __init__(self, file: OdfFile, styles: OdfStyles) -> None:
        self.file, self.styles, self.allowance = file, styles, file.allowance
        self.defaults = {"size": 18, **styles.defaults.get("graphic", {})}

    def fill(self, style: dict[str, Any]) -> str | None:
        """A colour, "gradient", "pattern", a picture's digest, or None."""
        kind = style.get("draw:fill", "")
        if kind == "bitmap":
            image = self.styles.elements.get(("draw:fill-image", style.get("draw:fill-image-name", "")), NO_ELEMENT)
            return str(self.file.picture(image).get("sha256", "picture"))
        return {"solid": hex_color(style.get("draw:fill-color")), "gradient": kind, "hatch": "pattern"}.get(kind)

    def read(self, page: Element, with_placeholders: bool = True) -> list[dict[str, Any]]:
        """The shapes from back to front, with the members of a group in its place."""
        shapes = []
        for shape in unwrapped(page, ("draw:g", "draw:a")):
            unseen = shape.get("draw:display") in ("none", "printer") or shape.get("presentation:placeholder") == "true"
            role = shape.get("presentation:class")
            wanted = role is None or (with_placeholders and role not in ODP_FOOTERS)
            if shape.tag.startswith("draw:") and wanted and not unseen:
                shapes += self.read_shape(shape)
        return shapes

    def footers(self, page: Element) -> dict[str, dict[str, Any]]:
        """The text and paragraphs of each. A master's has a field in place of the text that its slides give."""
        footers = {}
        for frame in page:
            key = ODP_FOOTERS.get(frame.get("presentation:class", ""))
            if key:
                paragraphs = SlideParagraphs()
                style = odf_layered(self.defaults, self.styles.format(*odp_style_key(frame)))
                text = odf_plain_text(frame, self.styles, self.allowance)
                # Give the field some text, so that it has a run to take the look from.
                for field in [*frame.iter("presentation:footer"), *frame.iter("presentation:date-time")]:
                    field.text = "-"
                self.read_text(child_at(frame, "draw:text-box"), style, "", paragraphs)
                footers[key] = {"text": text, "paragraphs": paragraphs.finished}
        return footers

    def read_shape(self, shape: Element) -> list[dict[str, Any]]:
        self.allowance.spend(20)
        style = odf_layered(self.defaults, self.styles.format(*odp_style_key(shape)))
        content = shape[0] if shape.tag == "draw:frame" and len(shape) else shape
        shown = self.read_graphic(shape, content, style) or self.read_drawn_shape(shape, content, style)
        if not shown:
            return []
        fit = {
            "grows": style.get("draw:auto-grow-height") == "true",
            "wraps": style.get("fo:wrap-option") != "no-wrap",
            "anchor": style.get("draw:textarea-vertical-align"),
        }
        return [{**shown, **shape_place(shown, *odp_box(shape), fit)}]

    def read_drawn_shape(self, shape: Element, content: Element, style: dict[str, Any]) -> dict[str, Any] | None:
        family, name = odp_style_key(shape)
        _, parent = self.styles.parents.get((family, name), ("", None))
        name = parent or name
        paragraphs = SlideParagraphs()
        self.read_text(content, style, name if name[:200].endswith("outline1") else "", paragraphs)
        geometry = child_at(shape, "draw:enhanced-geometry").get("draw:type", shape.tag[5:]).replace("ooxml-", "")
        geometry = ODP_GEOMETRIES.get(geometry, geometry)
        fill = None if geometry == "line" else self.fill(style)
        outline = None
        if style.get("draw:stroke", "none") != "none":
            outline = hex_color(style.get("svg:stroke-color")) or "#000000"
        is_title = shape.get("presentation:class") == "title"
        text = slide_text(self.allowance, paragraphs.finished)
        return drawn_shape(self.allowance, is_title, geometry, text, fill=fill, outline=outline)

    def read_graphic(self, frame: Element, content: Element, style: dict[str, Any]) -> dict[str, Any] | None:
        if content.tag == "draw:image":
            picture = {**self.file.picture(content), "cropped": odf_is_cropped(style)}
            description = alternative_text(frame.findtext("svg:desc"))
            picture.update(description=description, flipped=style.get("style:mirror", "none") != "none")
            return {"kind": "picture", **self.allowance.kept(picture)}
        if content.tag == "table:table":
            return {"kind": "table", **with_table_borders(odf_table(content, self.allowance, self.read_cell))}
        if content.tag in ("draw:object", "draw:object-ole"):
            kind, embedded = self.file.embedded(content)
            if kind == "chart":
                return {"kind": kind, "chart": embedded}
            return self.allowance.kept({"kind": "object", "typed_text": embedded.get("notation")})
        return {"kind": "media"} if content.tag == "draw:plugin" else None

    def read_cell(self, cell: Element, row: Element) -> dict[str, Any]:
        name = cell.get("table:style-name") or row.get("table:default-cell-style-name")
        style = self.styles.format("table-cell", name)
        paragraphs = SlideParagraphs()
        self.read_text(cell, odf_layered(self.defaults, style), "", paragraphs)
        paint = {"fill": self.fill(style), "lines": {side: style.get("cell_line_" + side) for side in BOX_SIDES}}
        return {**slide_text(self.allowance, paragraphs.finished), **self.allowance.kept(paint)}

    def read_text(
        self, holder: Element, style: dict[str, Any], outline: str, paragraphs: SlideParagraphs, level: int = -1
    ) -> None:
        """`outline` names the style of an outline's first level; each deeper level has a style of its own."""
        for block in holder:
            if block.tag == "text:list":
                levels = self.styles.lists.get(block.get("text:style-name", ""), style.get("levels"))
                inner = {**style, "levels": levels}
                if outline and level >= 0:
                    deeper = self.styles.format("presentation", outline[:-1] + str(level + 2))
                    inner = {**odf_layered(inner, deeper), "levels": levels}
                for item in block:
                    self.read_text(item, inner, outline, paragraphs, level + 1)
            elif block.tag in ("text:p", "text:h"):
                layout = odf_layered(style, self.styles.format("paragraph", block.get("text:style-name")))
                if holder.tag == "text:list-item":
                    layout.update((style.get("levels") or {}).get(level, {}))
                draft = SlideParagraphDraft(self.allowance)
                OdfLineReader(self.styles, draft, None).read(block, layout)
                paragraphs.add(draft, {**layout, "level": max(level, 0)})


class OdpMaster:
    def __init__(self, file: OdfFile, master: Element) -> None:
        reader = OdpShapeReader(file, file.master_styles)
        self.background = reader.fill(reader.styles.format("drawing-page", master.get("draw:style-name")))
        shapes = reader.read(master, with_placeholders=False)
        self.backdrop = backdrop_of(shapes)
        self.artwork = [shape for shape in shapes if is_painted_shape(shape)]
        self.footers = reader.footers(master)


def odp_slide(reader: OdpShapeReader, page: Element, master: OdpMaster, declared: dict[str, str]) -> dict[str, Any]:
    """`declared` has the texts that slides name for their masters' footers and dates."""
    styles, allowance = reader.styles, reader.allowance
    style = styles.format("drawing-page", page.get("draw:style-name"))
    notes = (frame for frame in child_at(page, "presentation:notes") if frame.get("presentation:class") == "notes")
    comments = [
        allowance.kept({"text": odf_plain_text(item, styles, allowance), "author": item.findtext("dc:creator")})
        for item in page.findall("office:annotation")
    ]
    footers = {}
    for name, key in ODP_FOOTERS.items():
        if key in master.footers and style.get("presentation:display-" + name) == "true":
            text = master.footers[key]["text"] or declared.get(page.get(f"presentation:use-{name}-name", ""), "")
            footers[key] = {**master.footers[key], "text": text}
    shows_master = style.get("presentation:background-objects-visible") != "false"
    advances = style.get("presentation:transition-type") == "automatic"
    return slide_view(
        allowance,
        reader.read(page),
        master.artwork if shows_master else [],
        **slide_footers({**footers, **reader.footers(page)}),
        hidden=style.get("presentation:visibility") == "hidden",
        notes="\n".join(odf_plain_text(frame, styles, allowance) for frame in notes).strip("\n"),
        comments=comments,
        background=reader.fill(style) or master.background,
        backdrop=shows_master and allowance.copied(master.backdrop),
        animations=sum("presentation:preset-class" in item.attrib for item in page.iter()),
        transition=ODP_TRANSITIONS.get(style.get("smil:type", ""), style.get("smil:type")),
        advance_after=advances and odp_seconds(style.get("presentation:duration", "")),
    )


def odp_declared_text(declaration: Element) -> str:
    """A date that is not fixed has no text."""
    is_current_date = declaration.get("presentation:source") == "current-date"
    return declaration.text or ("{date}" if is_current_date else "")


def read_odp(data: bytes) -> dict[str, Any]:
    file = OdfFile(data, "office:presentation", "an OpenDocument presentation")
    reader = OdpShapeReader(file, file.styles)
    declared = {item.get("presentation:name", "-"): odp_declared_text(item) for item in file.body}
    masters: dict[Element, OdpMaster] = {}
    slides = []
    for page in file.body.findall("draw:page"):
        master = file.masters.get(page.get("draw:master-page-name", ""), NO_ELEMENT)
        if master not in masters:
            masters[master] = OdpMaster(file, master)
        slides.append(odp_slide(reader, page, masters[master], declared))
    first_master = next(iter(masters or file.masters.values()), NO_ELEMENT)
    size = odf_page_properties(file.page_layout(first_master))
    width, height = (rounded_to(length_points(size.get(name))) for name in ("fo:page-width", "fo:page-height"))
    return {"slides": slides, "width": width, "height": height}
