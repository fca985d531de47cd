"""The `slides` view of a .pptx file."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.alternative_text import alternative_text
from reac.formats.office.reader.budget import deeper_story
from reac.formats.office.reader.drawingml import DrawingTheme
from reac.formats.office.reader.markup import (
    EMU,
    NO_ELEMENT,
    child_at,
    length_points,
    markup_integer,
    rounded_to,
    unwrapped,
)
from reac.formats.office.reader.ooxml_parts import OOXML_FALSE, OoxmlParts
from reac.formats.office.reader.paragraphs import ParagraphDraft, merged_cell, table_of_rows
from reac.formats.office.reader.table_borders import lines_of_cell, outer_sides, with_table_borders
from reac.formats.office.reader.table_regions import table_regions
from reac.formats.slides.reader.pptx_frames import NO_DRAWING_FRAME, drawing_frame, placed_on_slide
from reac.formats.slides.reader.pptx_placeholders import placeholder_family, placeholder_of
from reac.formats.slides.reader.pptx_styles import SlidePalette
from reac.formats.slides.reader.pptx_tables import (
    USUAL_TABLE_STYLE,
    slide_cell_lines,
    slide_table_formats,
    usual_table_style,
)
from reac.formats.slides.reader.pptx_text import pictured_texts, slide_comments, slide_notes
from reac.formats.slides.reader.slide_shapes import (
    SLIDE_FOOTERS,
    SlideParagraphDraft,
    SlideParagraphs,
    backdrop_of,
    drawn_shape,
    is_painted_shape,
    shape_place,
    slide_footers,
    slide_text,
    slide_view,
)
from reac.runtime.failure import Fail

SLIDE_SHAPE_TAGS = ("p:sp", "p:cxnSp", "p:pic", "p:graphicFrame", "p:grpSp", "p:contentPart")


class SlideDesign:
    """A master, or a layout over its master, with everything that it hands down worked out once."""

    def __init__(self, deck: SlideDeck, part: str, master: SlideDesign | None, color_map: dict[str, str]) -> None:
        root = deck.parts.tree(part)
        self.master_part: str = master.master_part if master else part
        self.theme_part = deck.parts.related(self.master_part, "theme")
        own_map = child_at(root, "p:clrMapOvr", "a:overrideClrMapping") if master else child_at(root, "p:clrMap")
        color_map = color_map or own_map.attrib or (master.palette.color_map if master else {})
        self.palette: SlidePalette = SlidePalette(deck.parts, deck.theme(self.theme_part), color_map)
        self.text_styles: dict[str, Any] = master.text_styles if master else self.read_text_styles(deck, root)
        self.background: str | None = self.own_background(root, part) or (master.background if master else None)
        self.placeholders: dict[str, dict[str, Any]] = {}
        self.inherited: dict[str, dict[str, Any]] = master.placeholders if master else {}
        tree = child_at(root, "p:cSld", "p:spTree")
        for shape in unwrapped(tree, ()):
            self.add_placeholder(shape, part)
        shapes = SlideShapeReader(deck, self, part, with_placeholders=False).read(tree, [])
        self.backdrop: list[dict[str, Any]] = backdrop_of(shapes)
        self.artwork: list[dict[str, Any]] = [shape for shape in shapes if is_painted_shape(shape)]
        if master and root.get("showMasterSp") not in OOXML_FALSE:
            self.backdrop = deck.allowance.copied(master.backdrop) + self.backdrop
            self.artwork = master.artwork + self.artwork

    def read_text_styles(self, deck: SlideDeck, root: Element) -> dict[str, Any]:
        deck.allowance.revisit(deck.default_text)
        styles = {"": self.palette.levels(deck.default_text)}
        for family, tag in (("title", "p:titleStyle"), ("body", "p:bodyStyle"), ("other", "p:otherStyle")):
            styles[family] = self.palette.levels(child_at(root, "p:txStyles", tag))
        return styles

    def own_background(self, root: Element, part: str) -> str | None:
        background = child_at(root, "p:cSld", "p:bg")
        if background is NO_ELEMENT:
            return None
        fill = self.palette.own_fill(child_at(background, "p:bgPr"), part).get("fill")
        return fill or self.palette.themed_fill(child_at(background, "p:bgRef"), self.theme_part) or "#ffffff"

    def unformatted(self, family: str) -> dict[str, Any]:
        return {"layers": [self.text_styles.get(family, self.text_styles["other"])]}

    def add_placeholder(self, shape: Element, part: str) -> None:
        placeholder = placeholder_of(shape)
        if placeholder is not NO_ELEMENT:
            family = placeholder_family(placeholder)
            base = self.inherited.get(family) or self.unformatted(family)
            found = self.palette.shape_format(shape, part, self.theme_part, base)
            self.palette.parts.allowance.spend(len(found))
            self.placeholders.setdefault(family, found)
            self.placeholders.setdefault(family + placeholder.get("idx", "0"), found)

    def base_format(self, placeholder: Element) -> dict[str, Any]:
        if placeholder is NO_ELEMENT:
            return self.unformatted("")
        family = placeholder_family(placeholder)
        found = self.placeholders.get(family + placeholder.get("idx", "0")) or self.placeholders.get(family)
        return found or self.inherited.get(family) or self.unformatted(family)


class SlideDeck:
    def __init__(self, data: bytes) -> None:
        self.parts = parts = OoxmlParts(data, "p:presentation", "a PowerPoint presentation")
        self.allowance = parts.allowance
        self.default_text = child_at(parts.root, "p:defaultTextStyle")
        listed = child_at(parts.root, "p:sldIdLst")
        self.slide_parts = [parts.target(parts.main, slide.get("r:id")) for slide in listed.findall("p:sldId")]
        self.table_styles = {USUAL_TABLE_STYLE: usual_table_style()}
        styles = parts.tree(parts.related(parts.main, "tableStyles"))
        self.table_styles.update((style.get("styleId", ""), style) for style in styles)
        authors = [*parts.tree(parts.related(parts.main, "commentAuthors"))]
        authors += parts.tree(parts.related(parts.main, "authors"))
        self.authors = {author.get("id"): author.get("name") for author in authors}
        self.themes: dict[str, DrawingTheme] = {}
        self.designs: dict[Any, SlideDesign] = {}
        self.table_formats: dict[Any, dict[str, dict[str, Any]]] = {}

    def theme(self, part: str) -> DrawingTheme:
        if part not in self.themes:
            self.themes[part] = DrawingTheme(self.parts.tree(part))
        return self.themes[part]

    def design(self, part: str, color_map: dict[str, str], is_layout: bool = True) -> SlideDesign:
        key = part, is_layout, *sorted(color_map.items())
        if key not in self.designs:
            master = None
            if is_layout:
                root = self.parts.tree(part)
                color_map = color_map or child_at(root, "p:clrMapOvr", "a:overrideClrMapping").attrib
                master = self.design(
                    self.parts.related(part, "slideMaster") if part else "", color_map, is_layout=False
                )
            self.designs[key] = SlideDesign(self, part, master, color_map)
        return self.designs[key]

    def read_slide(self, part: str) -> dict[str, Any]:
        root = self.parts.tree(part)
        if root.tag != "p:sld":
            raise Fail("unreadable", "lists a slide that it does not hold")
        color_map = child_at(root, "p:clrMapOvr", "a:overrideClrMapping").attrib
        design = self.design(self.parts.related(part, "slideLayout"), color_map)
        transition = next((item for item in unwrapped(root, ()) if item.tag == "p:transition"), NO_ELEMENT)
        shows_master = root.get("showMasterSp") not in OOXML_FALSE
        reader = SlideShapeReader(self, design, part)
        return slide_view(
            self.allowance,
            reader.read(child_at(root, "p:cSld", "p:spTree"), []),
            design.artwork if shows_master else [],
            **slide_footers(reader.footers),
            hidden=root.get("show") in OOXML_FALSE,
            notes=slide_notes(self.parts.tree(self.parts.related(part, "notesSlide"))),
            comments=self.read_comments(part),
            background=design.own_background(root, part) or design.background,
            backdrop=shows_master and self.allowance.copied(design.backdrop),
            animations=sum("presetClass" in item.attrib for item in child_at(root, "p:timing").iter("p:cTn")),
            transition=next((item.tag[2:] for item in transition if item.tag not in ("p:sndAc", "p:extLst")), None),
            advance_after=rounded_to(markup_integer(transition.get("advTm")) / 1000, 10),
        )

    def read_comments(self, slide_part: str) -> list[dict[str, Any]]:
        root = self.parts.tree(self.parts.related(slide_part, "comments"))
        return [self.allowance.kept(comment) for comment in slide_comments(root, self.authors)]


class SlideShapeReader:
    def __init__(self, deck: SlideDeck, design: SlideDesign, part: str, with_placeholders: bool = True) -> None:
        self.deck, self.design, self.part, self.with_placeholders = deck, design, part, with_placeholders
        self.parts, self.allowance, self.palette = deck.parts, deck.allowance, design.palette
        self.footers: dict[str, dict[str, Any]] = {}

    def read(self, tree: Element, groups: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """The shapes from back to front, with the members of a group in its place."""
        shapes = []
        pictured = pictured_texts(tree)
        for shape in unwrapped(tree, ()):
            if shape.tag not in SLIDE_SHAPE_TAGS or not len(shape):
                continue
            if child_at(shape[0], "p:cNvPr").get("hidden", "0") not in OOXML_FALSE:
                continue
            family = placeholder_family(placeholder_of(shape))
            if shape.tag == "p:grpSp":
                deeper_story(len(groups))
                frame = drawing_frame(shape) or NO_DRAWING_FRAME
                shapes += self.read(shape, [*groups, frame])
            elif family in SLIDE_FOOTERS:
                self.footers[family] = self.read_footer(shape)
            elif self.with_placeholders or placeholder_of(shape) is NO_ELEMENT:
                typed = self.allowance.kept({"typed_text": pictured[shape]}) if shape in pictured else {}
                shapes += [{**shown, **typed} for shown in self.read_shape(shape, groups)]
        return shapes

    def read_footer(self, shape: Element) -> dict[str, Any]:
        base = self.design.base_format(placeholder_of(shape))
        layers = self.palette.shape_format(shape, self.part, self.design.theme_part, base)["layers"]
        return self.read_text(child_at(shape, "p:txBody"), layers)

    def read_shape(self, shape: Element, groups: list[dict[str, Any]]) -> list[dict[str, Any]]:
        placeholder = placeholder_of(shape)
        base = self.design.base_format(placeholder)
        self.allowance.spend(20)
        found = self.palette.shape_format(shape, self.part, self.design.theme_part, base)
        shown: dict[str, Any] | None
        if shape.tag == "p:pic":
            shown = self.read_picture(shape, is_flipped=any(found.get("flips", ())))
        elif shape.tag in ("p:graphicFrame", "p:contentPart"):
            shown = self.read_graphic(child_at(shape, "a:graphic", "a:graphicData"))
        else:
            is_title = placeholder_family(placeholder) == "title"
            text = self.read_text(child_at(shape, "p:txBody"), found["layers"])
            geometry = "line" if shape.tag == "p:cxnSp" else found.get("geometry", "rect")
            paint = {"fill": geometry != "line" and found.get("fill"), "outline": found.get("outline")}
            shown = drawn_shape(self.allowance, is_title, geometry, text, **paint)
        if shown is None:
            return []
        return [{**shown, **shape_place(shown, *placed_on_slide(found, groups), found)}]

    def read_picture(self, shape: Element, is_flipped: bool) -> dict[str, Any]:
        if any(item.tag in ("a:videoFile", "a:audioFile") for item in child_at(shape[0], "p:nvPr")):
            return {"kind": "media"}
        picture = self.parts.drawn_picture(self.part, child_at(shape, "p:blipFill"))
        description = alternative_text(child_at(shape[0], "p:cNvPr").get("descr"))
        picture.update(description=description, flipped=is_flipped)
        return {"kind": "picture", **self.allowance.kept(picture)}

    def read_graphic(self, graphic: Element) -> dict[str, Any]:
        for item in graphic:
            if item.tag == "a:tbl":
                return {"kind": "table", **self.read_table(item)}
            if item.tag == "c:chart":
                return {"kind": "chart", "chart": self.parts.chart(self.part, item, self.palette.theme)}
            if item.tag == "dgm:relIds":
                return self.allowance.kept({"kind": "diagram", "text": self.parts.diagram_text(self.part, item)})
        return {"kind": "object"}

    def read_text(self, body: Element, layers: list[dict[int, dict[str, Any]]]) -> dict[str, Any]:
        paragraphs = SlideParagraphs()
        for paragraph in body.findall("a:p"):
            properties = child_at(paragraph, "a:pPr")
            level = min(max(markup_integer(properties.get("lvl")), 0), 8)
            layout = {"font": self.palette.theme.fonts["mn"], "size": 18, "level": level}
            for layer in layers:
                layout.update(layer.get(level, {}))
            layout.update(self.palette.paragraph_layout(properties))
            draft = SlideParagraphDraft(self.allowance)
            for item in unwrapped(paragraph, ()):
                self.read_run(item, layout, draft)
            paragraphs.add(draft, layout)
        return slide_text(self.allowance, paragraphs.finished)

    def read_run(self, run: Element, layout: dict[str, Any], draft: ParagraphDraft) -> None:
        self.allowance.spend(2)
        properties = child_at(run, "a:rPr")
        look = {**layout, **self.palette.run_look(properties)}
        link = self.parts.target(self.part, child_at(properties, "a:hlinkClick").get("r:id"))
        if link:
            look["link"] = "#" if link in self.parts.package.sizes else link
        field = run.get("type", "")
        if run.tag == "a:fld" and (field == "slidenum" or field.startswith("datetime")):
            draft.write_field("page" if field == "slidenum" else "date", look)
        elif run.tag in ("a:r", "a:fld", "a:br"):
            draft.write("\n" if run.tag == "a:br" else run.findtext("a:t", ""), look)

    def table_formats(self, style_id: str) -> dict[str, dict[str, Any]]:
        key = self.design, style_id
        if key not in self.deck.table_formats:
            style = self.deck.table_styles.get(style_id, NO_ELEMENT)
            self.allowance.revisit(style)
            self.deck.table_formats[key] = slide_table_formats(style, self.palette)
        return self.deck.table_formats[key]

    def read_table(self, table: Element) -> dict[str, Any]:
        properties = child_at(table, "a:tblPr")
        options = {name for name, value in properties.items() if value not in OOXML_FALSE}
        formats = self.table_formats(properties.findtext("a:tableStyleId", ""))
        rows = [row.findall("a:tc") for row in table.findall("a:tr")]
        grid: list[list[dict[str, Any]]] = [[] for _ in rows]
        for number, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                regions = table_regions(options, number, len(rows), column, len(cells))
                styled: dict[str, Any] = {}
                for region, region_format in formats.items():
                    if region in regions:
                        styled.update(region_format)
                outer = outer_sides(number, len(rows), column, len(cells))
                lines = lines_of_cell({**styled, **slide_cell_lines(cell, self.palette)}, outer)
                grid[number].append({**self.read_cell(cell, styled), "lines": lines})
        return with_table_borders(table_of_rows(grid))

    def read_cell(self, cell: Element, styled: dict[str, Any]) -> dict[str, Any]:
        for name, towards in (("hMerge", "left"), ("vMerge", "up")):
            if cell.get(name, "0") not in OOXML_FALSE:
                return merged_cell(self.allowance, towards)
        fill = self.palette.own_fill(child_at(cell, "a:tcPr"), self.part).get("fill", styled.get("fill"))
        layers = [self.design.text_styles["other"], dict.fromkeys(range(9), styled)]
        return {**self.read_text(child_at(cell, "a:txBody"), layers), **self.allowance.kept({"fill": fill})}


def read_pptx(data: bytes) -> dict[str, Any]:
    deck = SlideDeck(data)
    size = child_at(deck.parts.root, "p:sldSz")
    width, height = (rounded_to(length_points(size.get(name), EMU)) for name in ("cx", "cy"))
    return {"slides": [deck.read_slide(part) for part in deck.slide_parts], "width": width, "height": height}
