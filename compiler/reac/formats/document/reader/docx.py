"""The `document` view of a .docx file."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.document.reader.docx_drawings import WordDrawings
from reac.formats.document.reader.docx_fields import WordField, word_link
from reac.formats.document.reader.docx_styles import WordStyles, word_flag, word_shading, word_value
from reac.formats.document.reader.story import Story, document_view, page_setup, paragraphs_within, trim_note
from reac.formats.office.reader.budget import deeper_story
from reac.formats.office.reader.markup import (
    NO_ELEMENT,
    TWIP,
    child_at,
    first_font,
    hex_color,
    length_points,
    markup_integer,
    unwrapped,
)
from reac.formats.office.reader.ooxml_parts import OOXML_FALSE, OoxmlParts
from reac.formats.office.reader.paragraphs import BOX_SIDES, merged_cell, table_of_rows
from reac.formats.office.reader.table_regions import table_regions

WORD_WRAPPERS = {"w:sdt", "w:sdtContent", "w:customXml", "w:smartTag", "w:ins", "w:moveTo", "w:dir", "w:bdo"}
WORD_CHARACTERS = {"w:tab": "\t", "w:ptab": "\t", "w:cr": "\n", "w:noBreakHyphen": "\u2011", "w:softHyphen": "\xad"}
WORD_NOTES = {"w:footnoteReference": "footnote", "w:endnoteReference": "endnote", "w:commentReference": "comment"}
WORD_TABLE_OPTIONS = (
    ("w:firstRow", 0x20, "firstRow"),
    ("w:lastRow", 0x40, "lastRow"),
    ("w:firstColumn", 0x80, "firstCol"),
    ("w:lastColumn", 0x100, "lastCol"),
    ("w:noHBand", 0x200, "bandRow"),
    ("w:noVBand", 0x400, "bandCol"),
)


class WordFile:
    """What all the stories of one file share."""

    def __init__(self, data: bytes) -> None:
        self.parts = OoxmlParts(data, "w:document", "a Word document")
        self.styles = WordStyles(self.parts)
        self.sections: list[Element] = []
        self.notes: dict[tuple[str, str | None], tuple[str, Element]] = {}
        for kind in WORD_NOTES.values():
            part = self.parts.related(self.parts.main, kind + "s")
            self.notes.update(((kind, note.get("w:id")), (part, note)) for note in self.parts.tree(part))


class WordStoryReader:
    def __init__(self, file: WordFile, part: str, depth: int = 0, table_format: dict[str, Any] | None = None) -> None:
        self.file, self.part, self.depth, self.table_format = file, part, depth, table_format or {}
        self.parts, self.styles, self.allowance = file.parts, file.styles, file.parts.allowance
        self.story = Story(self.allowance, is_body=not depth)
        self.field: WordField | None = None
        self.layout: dict[str, Any] = {}
        self.section_starts: list[int] = []

    def inner(self, holder: Element, part: str = "", table_format: dict[str, Any] | None = None) -> Story:
        return WordStoryReader(self.file, part or self.part, deeper_story(self.depth), table_format).read(holder)

    def read(self, holder: Element) -> Story:
        for block in unwrapped(holder, WORD_WRAPPERS):
            if block.tag == "w:p":
                self.read_paragraph(block)
            elif block.tag == "w:tbl":
                self.end_joined_paragraph()
                self.read_table(block)
            elif block.tag == "w:altChunk":
                imported = self.parts.picture(self.part, block.get("r:id"))
                self.story.draft.hold("object", self.allowance.kept(imported), in_line=False)
        self.end_joined_paragraph()
        return self.story

    def end_joined_paragraph(self) -> None:
        if not self.story.draft.is_empty():
            self.story.end_paragraph(self.layout)

    def read_paragraph(self, paragraph: Element) -> None:
        story, properties = self.story, child_at(paragraph, "w:pPr")
        self.layout = self.styles.paragraph_format(properties, self.table_format)
        self.read_inline(paragraph, "")
        mark, section = child_at(properties, "w:rPr"), child_at(properties, "w:sectPr")
        empty = story.draft.is_empty()
        # A paragraph whose mark is deleted joins the next. An empty one that only ends a section is not shown.
        joins = mark.find("w:del") is not None or mark.find("w:moveFrom") is not None
        unseen = empty and (section is not NO_ELEMENT or self.styles.run_look(mark, self.layout).get("hidden"))
        if story.broke or not (joins or unseen):
            story.end_paragraph(self.layout)
        if section is not NO_ELEMENT and story.is_body:
            self.file.sections.append(section)
            self.section_starts.append(len(story.blocks))

    def read_inline(self, holder: Element, link: str) -> None:
        outer_depth, self.depth = self.depth, deeper_story(self.depth) if holder.tag != "w:p" else self.depth
        self.allowance.spend(4)
        for item in unwrapped(holder, WORD_WRAPPERS):
            if item.tag == "w:r":
                self.read_run(item, link)
            elif item.tag == "w:hyperlink":
                address = self.parts.target(self.part, item.get("r:id"))
                self.read_inline(item, word_link(address, item.get("w:anchor", "")))
            elif item.tag == "w:fldSimple":
                outer = self.field
                self.field = WordField(outer, item.get("w:instr", ""))
                self.start_result(self.styles.run_look(child_at(item, "w:r", "w:rPr"), self.layout))
                self.read_inline(item, link)
                self.field = outer
            elif item.tag in ("m:oMath", "m:oMathPara"):
                symbols = "".join(text.text or "" for text in item.iter("m:t"))
                self.story.draft.hold("formula", self.allowance.kept({"text": symbols}), in_line=True)
        self.depth = outer_depth

    def start_result(self, look: dict[str, Any]) -> None:
        if self.field and not self.field.in_result:
            self.field.start_result()
            if self.field.live:
                self.story.draft.write_field(self.field.live, look)

    def read_run(self, run: Element, link: str) -> None:
        self.allowance.spend(2)
        look = self.styles.run_look(child_at(run, "w:rPr"), self.layout)
        for item in unwrapped(run, ()):
            if item.tag == "w:fldChar":
                self.read_field_mark(item.get("w:fldCharType"), look)
            elif self.field and not self.field.in_result:
                self.field.instruction.append(item.text or "")
            elif not look.get("hidden") and (not self.field or self.field.shows):
                look["link"] = link or (self.field and self.field.link)
                self.read_run_item(item, look)

    def read_field_mark(self, kind: str | None, look: dict[str, Any]) -> None:
        if kind == "begin":
            self.field = WordField(self.field)
        elif self.field:
            self.start_result(look)
            if kind == "end":
                self.field = self.field.outer

    def read_run_item(self, item: Element, look: dict[str, Any]) -> None:
        tag, draft = item.tag, self.story.draft
        if tag == "w:t":
            text = item.text or ""
            text = text if item.get("xml:space") == "preserve" else text.strip(" \t\r\n")
            draft.write(text.replace("\n", " "), look)
        elif tag in WORD_CHARACTERS:
            draft.write(WORD_CHARACTERS[tag], look)
        elif tag == "w:br" and item.get("w:type") == "page":
            self.story.break_page(self.layout)
        elif tag == "w:br" and item.get("w:type") != "column":
            draft.write("\n", look)
        elif tag == "w:sym" and re.match(r"(?![dD][89a-fA-F])[0-9a-fA-F]{4}\Z", item.get("w:char", "")):
            draft.write(chr(int(item.attrib["w:char"], 16)), {**look, "font": first_font(item.get("w:font", ""))})
        elif tag == "w:ruby":
            self.read_inline(child_at(item, "w:rubyBase"), "")
        elif tag in WORD_NOTES:
            self.read_note(WORD_NOTES[tag], item.get("w:id"))
        elif tag in ("w:drawing", "w:pict", "w:object"):
            for kind, content, in_line in WordDrawings(self.parts, self.part, self.inner).read(item):
                draft.hold(kind, content, in_line)

    def read_note(self, kind: str, number: str | None) -> None:
        # Taking the note out means that one which names itself, or is named a million times, is read once.
        part, note = self.file.notes.pop((kind, number), ("", NO_ELEMENT))
        if note is NO_ELEMENT:
            return
        story = self.inner(note, part)
        if kind == "comment":
            text = "\n".join(paragraph["text"] for paragraph in paragraphs_within(story.blocks))
            self.story.draft.hold(kind, self.allowance.kept({"text": text, "author": note.get("w:author")}), False)
        else:
            self.story.draft.hold(kind, trim_note(story).boxed(), in_line=True)

    def read_table(self, table: Element) -> None:
        properties = child_at(table, "w:tblPr")
        style = word_value(properties, "w:tblStyle") or self.styles.usual.get("table", "")
        options = word_table_options(child_at(properties, "w:tblLook"))
        rows = [row for row in word_members(table, "w:tr") if child_at(row, "w:trPr", "w:del") is NO_ELEMENT]
        grid = []
        for number, row in enumerate(rows):
            cells = word_members(row, "w:tc")
            shown: list[dict[str, Any]] = []
            for column, cell in enumerate(cells):
                regions = table_regions(options, number, len(rows), column, len(cells))
                shown.append(self.read_cell(cell, self.styles.cell_format(style, regions), number))
                span = markup_integer(word_value(cell, "w:tcPr", "w:gridSpan"))
                shown += [merged_cell(self.allowance, "left") for _ in range(span - 1)]
            grid.append(shown)
        if rows:
            first = child_at(rows[0], "w:tc", "w:p", "w:pPr")
            self.story.new_page = self.story.new_page or word_flag(first, "w:pageBreakBefore")
        self.story.add_table(table_of_rows(grid))

    def read_cell(self, cell: Element, cell_format: dict[str, Any], row: int) -> dict[str, Any]:
        properties = child_at(cell, "w:tcPr")
        for tag, towards in (("w:hMerge", "left"), ("w:vMerge", "up" if row else "")):
            merge = child_at(properties, tag)
            if towards and merge is not NO_ELEMENT and merge.get("w:val") != "restart":
                return merged_cell(self.allowance, towards)
        shading = child_at(properties, "w:shd")
        fill = cell_format.get("cell_fill") if shading is NO_ELEMENT else word_shading(shading)
        return self.inner(cell, table_format=cell_format).boxed(fill=fill != "#ffffff" and fill)


def word_members(holder: Element, tag: str) -> list[Element]:
    return [member for member in unwrapped(holder, WORD_WRAPPERS) if member.tag == tag]


def word_table_options(look: Element) -> set[str]:
    digits = look.get("w:val", "04A0")
    bits = int(digits, 16) if re.match(r"[0-9a-fA-F]{1,4}\Z", digits) else 0
    return {
        option
        for name, bit, option in WORD_TABLE_OPTIONS
        if (look.get(name, "1" if bits & bit else "0") not in OOXML_FALSE) != name.startswith("w:no")
    }


def word_page(section: Element) -> dict[str, Any]:
    size, margins = child_at(section, "w:pgSz"), child_at(section, "w:pgMar")
    return page_setup(
        length_points(size.get("w:w", "12240"), TWIP),
        length_points(size.get("w:h", "15840"), TWIP),
        [abs(length_points(margins.get("w:" + side, "1440"), TWIP)) for side in BOX_SIDES],
        markup_integer(child_at(section, "w:cols").get("w:num")),
    )


def word_running_stories(reader: WordStoryReader, tag: str, even_pages: bool) -> list[dict[str, Story]]:
    """Each section's headers or footers that are switched on. One that it does not name is the section's before."""
    stories = {kind: Story(reader.allowance) for kind in ("default", "first", "even")}
    sections = []
    for section in reader.file.sections:
        for reference in section.findall(tag):
            part = reader.parts.target(reader.part, reference.get("r:id"))
            stories[reference.get("w:type", "default")] = reader.inner(reader.parts.tree(part), part)
        switches = {"first": word_flag(section, "w:titlePg"), "even": even_pages}
        sections.append({"": stories["default"], **{kind: stories[kind] for kind in switches if switches[kind]}})
    return sections


def read_docx(data: bytes) -> dict[str, Any]:
    file = WordFile(data)
    parts, body = file.parts, child_at(file.parts.root, "w:body")
    reader = WordStoryReader(file, parts.main)
    story = reader.read(body)
    if story.new_page or not story.blocks:
        reader.read_paragraph(NO_ELEMENT)
    file.sections.append(child_at(body, "w:sectPr"))
    for start, section in zip(reader.section_starts, file.sections[1:]):
        if 0 < start < len(story.blocks) and word_value(section, "w:type") not in ("continuous", "nextColumn"):
            story.blocks[start]["page_break"] = True
    even_pages = word_flag(parts.tree(parts.related(parts.main, "settings")), "w:evenAndOddHeaders")
    background = hex_color(child_at(parts.root, "w:background").get("w:color"))
    return document_view(
        story,
        word_running_stories(reader, "w:headerReference", even_pages),
        word_running_stories(reader, "w:footerReference", even_pages),
        [parts.allowance.kept(word_page(section)) for section in file.sections],
        background=background != "#ffffff" and background,
        tracked_changes=any(item.tag in ("w:ins", "w:del", "w:moveFrom", "w:moveTo") for item in body.iter()),
    )
