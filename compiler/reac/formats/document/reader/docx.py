"""The `document` view of a .docx file."""

from __future__ import annotations

import re
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.document.reader.docx_drawings import WordDrawings
from reac.formats.document.reader.docx_fields import WordField, word_link
from reac.formats.document.reader.docx_forms import word_form_fields
from reac.formats.document.reader.docx_numbering import WORD_NUMBERINGS
from reac.formats.document.reader.docx_properties import word_flag, word_value
from reac.formats.document.reader.docx_styles import WordStyles
from reac.formats.document.reader.docx_tables import WORD_WRAPPERS, WordTable
from reac.formats.document.reader.story import (
    Story,
    document_view,
    form_field,
    page_numbering,
    page_setup,
    trim_note,
)
from reac.formats.office.reader.budget import deeper_story
from reac.formats.office.reader.equations import equation_notation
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
from reac.formats.office.reader.paragraphs import BOX_SIDES

WORD_CHARACTERS = {"w:tab": "\t", "w:ptab": "\t", "w:cr": "\n", "w:noBreakHyphen": "\u2011", "w:softHyphen": "\xad"}
WORD_NOTES = {"w:footnoteReference": "footnote", "w:endnoteReference": "endnote", "w:commentReference": "comment"}


class WordFile:
    """What all the stories of one file share."""

    def __init__(self, data: bytes) -> None:
        self.parts = OoxmlParts(data, "w:document", "a Word document")
        self.styles = WordStyles(self.parts)
        self.sections: list[Element] = []
        self.indexes: list[dict[str, Any]] = []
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
            elif block.tag == "w:bookmarkStart":
                self.read_bookmark(block)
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
        mark, section = child_at(properties, "w:rPr"), child_at(properties, "w:sectPr")
        # A paragraph whose mark is deleted joins the next. An empty one that only ends a section is not shown.
        joins = mark.find("w:del") is not None or mark.find("w:moveFrom") is not None
        needs_text = section is not NO_ELEMENT or self.styles.run_look(mark, self.layout).get("hidden")
        has_text = next(paragraph.iter("w:t"), None) is not None
        if not joins and (has_text or not needs_text):
            self.layout["number"] = self.styles.numbering.next_number(self.part, self.layout)
        self.read_inline(paragraph, "")
        unseen = needs_text and story.draft.is_empty()
        if story.has_break or not (joins or unseen):
            story.end_paragraph(self.layout)
        if section is not NO_ELEMENT and story.is_body:
            self.file.sections.append(section)
            self.section_starts.append(len(story.blocks))

    def read_inline(self, holder: Element, link: str) -> None:
        outer_depth = self.depth
        if holder.tag != "w:p":
            self.depth = deeper_story(self.depth)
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
                formula = self.allowance.kept({"text": symbols, "notation": equation_notation(item)})
                self.story.draft.hold("formula", formula, in_line=True)
            elif item.tag == "w:bookmarkStart":
                self.read_bookmark(item)
        self.depth = outer_depth

    def read_bookmark(self, start: Element) -> None:
        if self.part == self.parts.main:
            self.story.draft.mark(start.get("w:name", ""))

    def start_result(self, look: dict[str, Any]) -> None:
        if self.field and not self.field.in_result:
            self.field.start_result()
            if self.field.live:
                self.story.draft.write_field(self.field.live, look)
            elif self.field.index:
                self.file.indexes.append(self.allowance.kept(self.field.index))
            elif self.field.is_reference and self.part == self.parts.main:
                self.story.draft.cross_references += 1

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
            for kind, content, in_line in WordDrawings(self.parts, self.part, self.styles.theme, self.inner).read(item):
                draft.hold(kind, content, in_line)

    def read_note(self, kind: str, number: str | None) -> None:
        # Taking the note out means that one which names itself, or is named a million times, is read once.
        part, note = self.file.notes.pop((kind, number), ("", NO_ELEMENT))
        if note is NO_ELEMENT:
            return
        story = self.inner(note, part)
        if kind == "comment":
            comment = self.allowance.kept({"text": story.plain_text(), "author": note.get("w:author")})
            self.story.draft.hold(kind, comment, in_line=False)
        else:
            self.story.draft.hold(kind, trim_note(story).boxed(), in_line=True)

    def read_table(self, element: Element) -> None:
        table = WordTable(element, self.styles, self.allowance, lambda cell, styled: self.inner(cell, "", styled))
        self.story.new_page = self.story.new_page or table.starts_page()
        self.story.add_table(table.read())


def word_page(section: Element) -> dict[str, Any]:
    size, margins = child_at(section, "w:pgSz"), child_at(section, "w:pgMar")
    return page_setup(
        length_points(size.get("w:w", "12240"), TWIP),
        length_points(size.get("w:h", "15840"), TWIP),
        [abs(length_points(margins.get("w:" + side, "1440"), TWIP)) for side in BOX_SIDES],
        markup_integer(child_at(section, "w:cols").get("w:num")),
    )


def word_section_numbering(section: Element) -> tuple[str, int | None]:
    setting = child_at(section, "w:pgNumType")
    start = markup_integer(setting.get("w:start"), -1)
    return WORD_NUMBERINGS.get(setting.get("w:fmt", ""), "1"), start if start >= 0 else None


def word_page_features(sections: list[Element]) -> dict[str, Any]:
    """What any section has."""
    line_steps = [child_at(section, "w:lnNumType").get("w:countBy") for section in sections]
    borders = [line for section in sections for line in child_at(section, "w:pgBorders")]
    return {
        "page_numbering": page_numbering(list(map(word_section_numbering, sections))),
        "page_border": any(line.get("w:val") not in ("nil", "none") for line in borders),
        "line_numbers": any(map(markup_integer, line_steps)),
    }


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
    settings = parts.tree(parts.related(parts.main, "settings"))
    even_pages = word_flag(settings, "w:evenAndOddHeaders")
    background = hex_color(child_at(parts.root, "w:background").get("w:color"))
    return document_view(
        story,
        word_running_stories(reader, "w:headerReference", even_pages),
        word_running_stories(reader, "w:footerReference", even_pages),
        [parts.allowance.kept(word_page(section)) for section in file.sections],
        background=background != "#ffffff" and background,
        tracked_changes=any(item.tag in ("w:ins", "w:del", "w:moveFrom", "w:moveTo") for item in body.iter()),
        form_fields=[form_field(parts.allowance, field) for field in word_form_fields(body)],
        indexes=file.indexes,
        protected=child_at(settings, "w:documentProtection").get("w:enforcement", "0") not in OOXML_FALSE,
        **word_page_features(file.sections),
    )
