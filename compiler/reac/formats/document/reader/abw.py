"""The `document` view of an AbiWord file, gzipped or not."""

from __future__ import annotations

import hashlib
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.document.reader.story import (
    Story,
    common_style_name,
    document_view,
    page_setup,
    trim_note,
)
from reac.formats.office.reader.budget import ViewAllowance, deeper_story
from reac.formats.office.reader.list_numbers import list_numeral
from reac.formats.office.reader.markup import (
    NO_ELEMENT,
    StyleTree,
    base64_digest,
    child_at,
    first_font,
    hex_color,
    length_points,
    markup_integer,
    measure_parts,
    rounded_to,
)
from reac.formats.office.reader.package import parse_elements
from reac.formats.office.reader.paragraphs import ALIGNMENT_NAMES, BOX_SIDES, TAB_STOP_LIMIT, merged_cell, table_of_rows
from reac.runtime.failure import Fail
from reac.runtime.reading.archive import gunzip_chunks

ABW_PREFIXES = {"http://www.abisource.com/awml.dtd": "", "http://www.w3.org/1999/xlink": "xlink"}
ABW_LENGTHS = {
    "margin-top": "space_before",
    "margin-bottom": "space_after",
    "margin-left": "indent_left",
    "margin-right": "indent_right",
    "text-indent": "indent_first",
}
# Property: the view's keys, each with the word that switches it on.
ABW_SWITCHES = {
    "font-weight": {"bold": "bold"},
    "font-style": {"italic": "italic"},
    "text-decoration": {"underline": "underline", "strike": "line-through"},
    "text-position": {"superscript": "superscript", "subscript": "subscript"},
    "text-transform": {"caps": "uppercase"},
    "font-variant": {"small_caps": "small-caps"},
    "display": {"hidden": "none"},
}
ABW_COLORS = {"color": "color", "bgcolor": "highlight", "shading-foreground-color": "fill"}
ABW_NUMBERINGS = {
    "Numbered List": "1",
    "Lower Case List": "a",
    "Upper Case List": "A",
    "Lower Roman List": "i",
    "Upper Roman List": "I",
}
ABW_TABS = {"C": "center", "R": "right", "D": "decimal"}
ABW_LIVE_FIELDS = {"page_number": "page", "page_count": "pages", "file_name": "file", "short_file_name": "file"}
ABW_LABEL_FIELDS = ("list_label", "footnote_ref", "footnote_anchor", "endnote_ref", "endnote_anchor")


def abw_properties(element: Element) -> dict[str, str]:
    pairs = (item.partition(":") for item in element.get("props", "").split(";", 1000))
    return {name.strip(" \n"): value.strip(" \n") for name, _, value in pairs}


def abw_tab_stops(listed: str) -> dict[float, str]:
    """From a list such as `1in/L0,3in/C0`."""
    stops = {}
    for stop in listed.split(",", TAB_STOP_LIMIT):
        place, _, kind = stop.partition("/")
        if place:
            stops[rounded_to(length_points(place))] = ABW_TABS.get(kind[:1], "left")
    return stops


def abw_format(element: Element) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in abw_properties(element).items():
        if name in ABW_SWITCHES:
            found.update((key, word in value) for key, word in ABW_SWITCHES[name].items())
        elif name in ABW_LENGTHS:
            found[ABW_LENGTHS[name]] = rounded_to(length_points(value, 72), 20)
        elif name in ABW_COLORS:
            found[ABW_COLORS[name]] = hex_color(value)
        elif name == "font-family":
            found["font"] = first_font(value)
        elif name == "font-size":
            found["size"] = rounded_to(length_points(value), 10)
        elif name == "text-align":
            found["alignment"] = ALIGNMENT_NAMES.get(value)
        elif name == "line-height":
            number, unit = measure_parts(value.rstrip("+"))
            found["line_spacing"] = None if unit else rounded_to(number, 100)
            found["line_height"] = rounded_to(length_points(value.rstrip("+")), 20) if unit else None
        elif name == "tabstops":
            found["tabs"] = abw_tab_stops(value)
        elif name == "list-style":
            found["numbering"] = ABW_NUMBERINGS.get(value)
        elif name in ("top-style", "left-style", "bot-style", "right-style"):
            found["border_" + name[:-6].replace("bot", "bottom")] = value not in ("0", "none")
    return found


class AbwFile:
    def __init__(self, data: bytes) -> None:
        self.allowance = ViewAllowance()
        self.root = parse_elements(self.allowance.metered(gunzip_chunks(data)), ABW_PREFIXES)
        if self.root.tag not in ("abiword", "awml"):
            raise Fail("unreadable", "is not an AbiWord document")
        self.styles = {style.get("name"): style for style in child_at(self.root, "styles") if style.get("name")}
        parents = {name: style.get("basedon") for name, style in self.styles.items()}
        self.formats = StyleTree(self.allowance, parents, lambda base, name: {**base, **abw_format(self.styles[name])})
        self.digests = {item.get("name"): abw_data_digest(item) for item in child_at(self.root, "data")}
        self.lists = {item.get("id"): item for item in child_at(self.root, "lists")}
        self.counts: dict[str, int] = {}

    def next_number(self, list_id: str, style: str) -> str:
        """Each level of a list, and each sublist, is a list of its own."""
        definition = self.lists.get(list_id, NO_ELEMENT)
        start = markup_integer(definition.get("start-value"), 1)
        self.counts[list_id] = self.counts.get(list_id, start - 1) + 1
        return definition.get("list-delim", "%L.")[:200].replace("%L", list_numeral(self.counts[list_id], style))

    def format(self, element: Element, usual_style: str | None = None) -> dict[str, Any]:
        self.allowance.spend(2)
        return {**self.formats.format(element.get("style") or usual_style), **abw_format(element)}


def abw_data_digest(item: Element) -> str:
    stored = item.text or ""
    return hashlib.sha256(stored.encode()).hexdigest() if item.get("base64") == "no" else base64_digest(stored)


def abw_is_deleted(element: Element) -> bool:
    """Whether the last of the element's revisions, such as `1,-2`, removes it."""
    return element.get("revision", "").rpartition(",")[2].startswith("-")


class AbwStoryReader:
    def __init__(self, file: AbwFile, depth: int = 0) -> None:
        self.file, self.depth, self.allowance = file, depth, file.allowance
        self.story = Story(self.allowance, is_body=not depth)
        self.layout: dict[str, Any] = {}
        self.after_label = False

    def inner(self, holder: Element) -> Story:
        return AbwStoryReader(self.file, deeper_story(self.depth)).read(holder)

    def read(self, holder: Element) -> Story:
        for block in holder:
            if block.tag == "p":
                self.read_paragraph(block)
            elif block.tag == "table":
                self.story.add_table(self.read_table(block))
            elif block.tag == "frame":
                self.read_frame(block)
            elif block.tag == "toc":
                self.story.draft.write_field("contents", {})
                self.story.end_paragraph({})
        return self.story

    def read_paragraph(self, paragraph: Element) -> None:
        layout = {"font": "Times New Roman", "size": 12, **self.file.format(paragraph, "Normal")}
        layout["style"] = common_style_name(paragraph.get("style", ""))
        if paragraph.get("listid", "0") != "0":
            layout["list"] = "number" if layout.get("numbering") else "bullet"
            layout["level"] = max(markup_integer(paragraph.get("level")) - 1, 0)
            if layout.get("numbering"):
                layout["number"] = self.file.next_number(paragraph.attrib["listid"], layout["numbering"])
        self.layout = layout
        self.read_inline(paragraph, layout)
        if self.story.draft.is_empty() and self.story.has_break and "style" not in paragraph.attrib:
            # This is how AbiWord imports a break before a paragraph.
            self.story.is_split = True
        if self.story.has_break or not (self.story.draft.is_empty() and abw_is_deleted(paragraph)):
            self.story.end_paragraph(layout)

    def write(self, text: str | None, look: dict[str, Any]) -> None:
        text = (text or "").replace("\n", "")
        if text:
            self.story.draft.write(text[1:] if self.after_label and text[0] == "\t" else text, look)
            self.after_label = False

    def read_inline(self, holder: Element, look: dict[str, Any]) -> None:
        self.write(holder.text, look)
        for item in holder:
            if abw_is_deleted(item):
                pass
            elif item.tag in ("c", "a", "ann"):
                inner = {**look, **self.file.format(item)}
                self.read_inline(item, {**inner, "link": item.get("xlink:href")} if item.tag == "a" else inner)
            else:
                self.read_item(item, look)
            self.write(item.tail, look)

    def read_item(self, item: Element, look: dict[str, Any]) -> None:
        draft, kind = self.story.draft, item.get("type", "")
        if item.tag == "br":
            draft.write("\n", look)
        elif item.tag == "bookmark" and kind == "start":
            draft.mark(item.get("name", ""))
        elif item.tag == "pbr":
            self.story.break_page(self.layout)
        elif item.tag == "field" and kind in ABW_LABEL_FIELDS:
            self.after_label = kind == "list_label"
        elif item.tag == "field":
            name = "date" if kind[:4] in ("date", "time") else ABW_LIVE_FIELDS.get(kind, kind)
            draft.write_field(name, {**look, **self.file.format(item)})
        elif item.tag in ("foot", "endnote"):
            note = trim_note(self.inner(item)).boxed()
            draft.hold("footnote" if item.tag == "foot" else "endnote", note, in_line=True)
        elif item.tag == "annotate":
            text = self.inner(item).plain_text()
            author = abw_properties(item).get("annotation-author")
            draft.hold("comment", self.allowance.kept({"text": text, "author": author}), in_line=False)
        elif item.tag == "image":
            draft.hold("picture", self.picture(item, "dataid", {"width": "width", "height": "height"}), in_line=True)
        elif item.tag in ("math", "embed"):
            draft.hold("object", self.picture(item, "dataid", {}), in_line=True)

    def picture(self, item: Element, attribute: str, names: dict[str, str]) -> dict[str, Any]:
        properties = abw_properties(item)
        place = {key: rounded_to(length_points(properties.get(name))) for key, name in names.items()}
        return self.allowance.kept({"sha256": self.file.digests.get(item.get(attribute)), **place})

    def read_frame(self, frame: Element) -> None:
        """A frame is stored after the paragraph that anchors it."""
        if frame.get("strux-image-dataid"):
            names = {"width": "frame-width", "height": "frame-height", "left": "xpos", "top": "ypos"}
            kind, content = "picture", self.picture(frame, "strux-image-dataid", names)
        else:
            kind, content = "text_box", self.inner(frame).boxed()
        if not self.story.blocks or "runs" not in self.story.blocks[-1]:
            self.story.end_paragraph({})
        self.story.blocks[-1].setdefault("objects", []).append([kind, content])
        self.story.blocks[-1].setdefault("anchors", []).append(kind)

    def read_table(self, table: Element) -> dict[str, Any]:
        grid: dict[int, dict[int, dict[str, Any]]] = {}
        for cell in table.findall("cell"):
            properties = abw_properties(cell)
            attachments = [properties.get(side + "-attach") for side in ("top", "left", "bot", "right")]
            top, left, bottom, right = map(markup_integer, attachments)
            for row in range(top, max(bottom, top + 1)):
                for column in range(left, max(right, left + 1)):
                    grid.setdefault(row, {})[column] = merged_cell(self.allowance, "left" if column > left else "up")
            fill = hex_color(properties.get("background-color"))
            grid[top][left] = self.inner(cell).boxed(fill=fill != "#ffffff" and fill)
        return table_of_rows([[grid[row][column] for column in sorted(grid[row])] for row in sorted(grid)])


def abw_page(size: Element, section: Element) -> dict[str, Any]:
    properties = abw_properties(section)
    width, height = (length_points(size.get(key, "") + size.get("units", "in")) for key in ("width", "height"))
    if size.get("orientation") == "landscape":
        width, height = max(width, height), min(width, height)
    margins = [length_points(properties.get("page-margin-" + side, "1in")) for side in BOX_SIDES]
    return page_setup(width, height, margins, markup_integer(properties.get("columns")))


def abw_running_stories(section: Element, tag: str, stories: dict[str, Story]) -> dict[str, Story]:
    """A section's headers or footers, by the pages that they are on."""
    attributes = {"": tag, "first": tag + "-first", "even": tag + "-even"}
    return {pages: stories[section.attrib[name]] for pages, name in attributes.items() if section.get(name) in stories}


def read_abw(data: bytes) -> dict[str, Any]:
    file = AbwFile(data)
    reader, size = AbwStoryReader(file), child_at(file.root, "pagesize")
    sections, stories = [], {}
    for section in file.root.findall("section"):
        if section.get("type", "").startswith(("header", "footer")):
            stories[section.get("id", "")] = reader.inner(section)
        else:
            sections.append(section)
            reader.read(section)
    return document_view(
        reader.story,
        [abw_running_stories(section, "header", stories) for section in sections],
        [abw_running_stories(section, "footer", stories) for section in sections],
        [file.allowance.kept(abw_page(size, section)) for section in sections],
        tracked_changes=any("revision" in item.attrib for item in file.root.iter()),
    )
