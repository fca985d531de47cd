"""The `document` view of an .odt file."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.document.reader.odt_forms import odt_form_fields
from reac.formats.document.reader.story import (
    Story,
    common_style_name,
    document_view,
    form_field,
    page_numbering,
    page_setup,
    shape_or_text_box,
    trim_note,
)
from reac.formats.office.reader.alternative_text import alternative_text
from reac.formats.office.reader.budget import deeper_story
from reac.formats.office.reader.list_numbers import ListCounter
from reac.formats.office.reader.markup import (
    NO_ELEMENT,
    child_at,
    first_present,
    hex_color,
    length_points,
    markup_integer,
    rounded_to,
    unwrapped,
)
from reac.formats.office.reader.odf_file import OdfFile, odf_page_properties
from reac.formats.office.reader.odf_styles import OdfStyles, odf_is_cropped, odf_layered
from reac.formats.office.reader.odf_text import OdfLineReader, odf_plain_text, odf_table
from reac.formats.office.reader.paragraphs import BOX_SIDES
from reac.formats.office.reader.table_borders import with_table_borders

ODT_WRAPPERS = {
    "text:alphabetical-index",
    "text:bibliography",
    "text:illustration-index",
    "text:index-body",
    "text:index-title",
    "text:numbered-paragraph",
    "text:object-index",
    "text:table-index",
    "text:table-of-content",
    "text:user-index",
}
ODT_INDEXES = {
    "text:table-of-content": "contents",
    "text:illustration-index": "figures",
    "text:table-index": "figures",
    "text:alphabetical-index": "index",
}
ODT_SIZE = {"width": "svg:width", "height": "svg:height"}
ODT_OFFSET = {"left": "svg:x", "top": "svg:y"}


class OdtFile(OdfFile):
    def __init__(self, data: bytes) -> None:
        super().__init__(data, "office:text", "an OpenDocument text")
        settings = {item.get("config:name"): item.text for item in self.tree("settings.xml").iter("config:config-item")}
        self.tabs_follow_indent = settings.get("TabsRelativeToIndent") != "false"
        self.is_protected = "true" in (settings.get("ProtectForm"), settings.get("LoadReadonly"))
        self.outline_counter = ListCounter()
        # By ("id", a list's id), and by ("style", a list style) for the last list that had it.
        self.counters: dict[tuple[str, str | None], ListCounter] = {}

    def counter_of(self, outermost: Element) -> ListCounter:
        """A list counts afresh, unless it continues one that it names or the last one of its style."""
        style = outermost.get("text:style-name")
        counter = ListCounter()
        if outermost.get("text:continue-list"):
            counter = self.counters.get(("id", outermost.get("text:continue-list")), counter)
        elif outermost.get("text:continue-numbering") == "true":
            counter = self.counters.get(("style", style), counter)
        self.counters["id", outermost.get("xml:id")] = self.counters["style", style] = counter
        return counter


class OdtStoryReader:
    def __init__(self, file: OdtFile, styles: OdfStyles, depth: int = 0) -> None:
        self.file, self.styles, self.depth, self.allowance = file, styles, depth, file.allowance
        self.story = Story(self.allowance, is_body=not depth)
        self.defaults = {"font": "Times New Roman", "size": 12, **styles.defaults.get("paragraph", {})}
        self.masters: list[str] = []
        # For each of those, the number of its first page, or 0 to go on counting.
        self.first_page_numbers: list[int] = []
        self.counter = ListCounter()
        self.restart_at: int | None = None

    def inner(self, holder: Element) -> Story:
        return OdtStoryReader(self.file, self.styles, deeper_story(self.depth)).read(holder)

    def read(self, holder: Element, list_style: str | None = None, level: int = -1) -> Story:
        labelled = holder.tag == "text:list-item"
        for block in unwrapped(holder, ODT_WRAPPERS):
            if block.tag in ("text:p", "text:h"):
                self.read_paragraph(block, list_style, level, labelled)
                labelled = False
            elif block.tag == "table:table":
                self.turn_page(self.styles.format("table", block.get("table:style-name")))
                self.story.add_table(self.read_table(block))
            elif block.tag == "text:list" or (block.tag == "text:section" and block.get("text:display") != "none"):
                self.read_nested(block, list_style, level)
            elif block.tag.startswith("draw:"):
                self.read_object(block)
        return self.story

    def read_nested(self, block: Element, list_style: str | None, level: int) -> None:
        outer, self.depth = self.depth, deeper_story(self.depth)
        if block.tag == "text:section":
            self.read(block)
        else:
            if level < 0:
                self.counter = self.file.counter_of(block)
            for item in block:
                self.restart_at = odt_start_value(item)
                item_style = item.get("text:style-override") or block.get("text:style-name") or list_style
                self.read(item, item_style, level + 1)
        self.depth = outer

    def turn_page(self, block_format: dict[str, Any]) -> None:
        master = block_format.get("style:master-page-name")
        if master or not self.masters:
            self.masters.append(master or "Standard")
            self.first_page_numbers.append(block_format.get("first_page_number", 0))
        self.story.new_page = bool(self.story.new_page or master or block_format.get("page_break"))

    def read_paragraph(self, paragraph: Element, list_style: str | None, level: int, labelled: bool) -> None:
        styled = self.styles.format("paragraph", paragraph.get("text:style-name"))
        levels = self.styles.lists.get(list_style or styled.get("style:list-style-name") or "", {})
        counter, restart_at = self.counter, self.restart_at
        if level < 0 and paragraph.tag == "text:h" and styled.get("style:list-style-name") != "":
            level = markup_integer(paragraph.get("text:outline-level"), 1) - 1
            levels, labelled = self.styles.outline, paragraph.get("text:is-list-header") != "true"
            counter, restart_at = self.file.outline_counter, odt_start_value(paragraph)
        listed = levels.get(level, {})
        layout = odf_layered({**self.defaults, **listed}, styled)
        layout.update({"level": level} if labelled and "list" in listed else {"list": None})
        if labelled and listed:
            layout["number"] = counter.next_number(levels, level, restart_at)
        layout["style"] = common_style_name(layout.get("style", ""))
        origin = layout.get("indent_left", 0) if self.file.tabs_follow_indent else 0
        layout["tabs"] = {rounded_to(origin + at): kind for at, kind in layout.get("indented_tabs", {}).items()}
        self.turn_page(styled)
        OdfLineReader(self.styles, self.story.draft, self.read_object).read(paragraph, layout)
        if self.styles is self.file.master_styles:
            # Programs copy a header for each section, and its marks only once.
            self.story.draft.bookmarks, self.story.draft.cross_references = [], 0
        if not (layout.get("hidden") and self.story.draft.is_empty()):
            self.story.end_paragraph(layout)
        self.story.new_page = self.story.new_page or bool(styled.get("break_after"))

    def read_table(self, element: Element) -> dict[str, Any]:
        table = with_table_borders(odf_table(element, self.allowance, self.read_cell))
        repeated = len(child_at(element, "table:table-header-rows"))
        return {**table, "header_rows": repeated} if 0 < repeated < len(table["rows"]) else table

    def read_cell(self, cell: Element, row: Element) -> dict[str, Any]:
        style = self.styles.format("table-cell", cell.get("table:style-name"))
        fill, anchor = style.get("cell_fill"), style.get("cell_anchor")
        return self.inner(cell).boxed(
            fill=fill != "#ffffff" and fill,
            vertical_alignment=anchor in ("middle", "bottom") and anchor,
            lines={side: style.get("cell_line_" + side) for side in BOX_SIDES},
        )

    def read_object(self, item: Element) -> None:
        draft = self.story.draft
        if item.tag == "text:note":
            kind = "endnote" if item.get("text:note-class") == "endnote" else "footnote"
            draft.hold(kind, trim_note(self.inner(child_at(item, "text:note-body"))).boxed(), in_line=True)
        elif item.tag == "office:annotation":
            text = odf_plain_text(item, self.styles, self.allowance)
            comment = self.allowance.kept({"text": text, "author": item.findtext("dc:creator")})
            draft.hold("comment", comment, in_line=False)
        else:
            for outer in unwrapped([item], ("draw:a",)):
                in_line = outer.get("text:anchor-type") == "as-char"
                for shape in unwrapped([outer], ("draw:a", "draw:g")):
                    if shape.tag.startswith("draw:"):
                        draft.hold(*self.shape_content(shape, shape is outer, in_line), in_line=in_line)

    def shape_content(self, shape: Element, alone: bool, in_line: bool) -> tuple[str, dict[str, Any]]:
        content = shape[0] if shape.tag == "draw:frame" and len(shape) else shape
        # A member of a group has no place of its own, and a shape in the line has only a size.
        attributes = ODT_SIZE if in_line else {**ODT_SIZE, **ODT_OFFSET}
        place = {key: rounded_to(length_points(shape.get(name))) for key, name in attributes.items() if alone}
        if content.tag == "draw:image":
            cropped = odf_is_cropped(self.styles.format("graphic", shape.get("draw:style-name")))
            picture = {**self.file.picture(content), "cropped": cropped, **place}
            description = alternative_text(shape.findtext("svg:desc"))
            return "picture", self.allowance.kept({**picture, "description": alone and description})
        if content.tag in ("draw:object", "draw:object-ole"):
            return self.file.embedded(content)
        return shape_or_text_box(self.inner(content), place)


def odt_start_value(item: Element) -> int | None:
    return markup_integer(item.get("text:start-value")) if "text:start-value" in item.attrib else None


def odt_indexes(body: Element) -> list[dict[str, Any]]:
    indexes: list[dict[str, Any]] = []
    for item in body.iter():
        if item.tag in ODT_INDEXES:
            indexes.append({"kind": ODT_INDEXES[item.tag]})
        elif item.tag == "text:table-of-content-source" and indexes:
            indexes[-1]["levels"] = min(markup_integer(item.get("text:outline-level"), 9), 9)
    return indexes


def odt_page_features(file: OdtFile, masters: list[Element], first_numbers: list[int]) -> dict[str, Any]:
    """What any page style has."""
    pages = {each: odf_page_properties(file.page_layout(each)) for each in dict.fromkeys(masters)}
    sections = []
    for master, start in zip(masters, first_numbers):
        style = pages[master].get("style:num-format", "")
        sections.append((style if style in ("a", "A", "i", "I") else "1", start if start > 0 else None))
    borders = [value for page in pages.values() for name, value in page.items() if name.startswith("fo:border")]
    lines = child_at(file.common_styles, "text:linenumbering-configuration")
    return {
        "page_numbering": page_numbering(sections),
        "page_border": any(line != "none" for line in borders),
        "line_numbers": lines is not NO_ELEMENT and lines.get("text:number-lines") != "false",
    }


def odt_running_stories(file: OdtFile, master: Element, tag: str) -> dict[str, Story]:
    """A page style's headers or footers. One that another style follows is that of a first page."""
    following = file.masters.get(master.get("style:next-style-name", ""), master)
    file.allowance.revisit(following)
    holders = {
        "": child_at(following, "style:" + tag),
        "even": child_at(following, f"style:{tag}-left"),
        "first": first_present(child_at(master, f"style:{tag}-first"), child_at(master, f"loext:{tag}-first")),
    }
    shown = {pages: item for pages, item in holders.items() if item is not NO_ELEMENT}
    shown = {pages: item for pages, item in shown.items() if item.get("style:display") != "false"}
    if following is not master:
        shown["first"] = child_at(master, "style:" + tag)
    return {pages: OdtStoryReader(file, file.master_styles, 1).read(item) for pages, item in shown.items()}


def odt_page(file: OdtFile, master: Element) -> dict[str, Any]:
    layout = file.page_layout(master)
    page = odf_page_properties(layout)
    margins = [length_points(page.get("fo:margin-" + side, page.get("fo:margin"))) for side in BOX_SIDES]
    # Word measures to the body, and OpenDocument to the header or footer.
    for side, tag in ((0, "header"), (2, "footer")):
        if master.find("style:" + tag) is not None:
            band = child_at(layout, f"style:{tag}-style", "style:header-footer-properties")
            margins[side] += length_points(band.get("svg:height", band.get("fo:min-height")))
    width, height = length_points(page.get("fo:page-width")), length_points(page.get("fo:page-height"))
    return page_setup(width, height, margins, markup_integer(child_at(page, "style:columns").get("fo:column-count")))


def read_odt(data: bytes) -> dict[str, Any]:
    file = OdtFile(data)
    reader = OdtStoryReader(file, file.styles)
    story = reader.read(file.body)
    masters = [file.masters.get(name, NO_ELEMENT) for name in reader.masters or ["Standard"]]
    headers, footers, pages = {}, {}, {}
    for master in dict.fromkeys(masters):
        headers[master], footers[master] = (odt_running_stories(file, master, tag) for tag in ("header", "footer"))
        pages[master] = file.allowance.kept(odt_page(file, master))
    first_page = odf_page_properties(file.page_layout(masters[0]))
    background = hex_color(first_page.get("fo:background-color"))
    return document_view(
        story,
        [headers[master] for master in masters],
        [footers[master] for master in masters],
        [pages[master] for master in masters],
        background=background != "#ffffff" and background,
        tracked_changes=len(child_at(file.body, "text:tracked-changes")) > 0,
        form_fields=[form_field(file.allowance, field) for field in odt_form_fields(file.body)],
        indexes=odt_indexes(file.body),
        protected=file.is_protected,
        **odt_page_features(file, masters, reader.first_page_numbers),
    )
