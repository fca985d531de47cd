"""The flow of a text document: its body, and the cells, notes, headers and text boxes that hang from it."""

from __future__ import annotations

from typing import Any

from reac.formats.office.reader.budget import ViewAllowance
from reac.formats.office.reader.markup import rounded_to
from reac.formats.office.reader.paragraphs import ParagraphDraft, is_blank_story, joined_text

# Word's name, for the styles that LibreOffice or AbiWord call something else or Word stores in lower case.
COMMON_STYLE_NAMES = {
    "normal": "",
    "standard": "",
    "default paragraph style": "",
    "lo-normal": "",
    "_normal": "",
    "text body": "Body Text",
    "text body indent": "Body Text Indent",
    "quotations": "Quote",
    "footnote": "Footnote Text",
    "footnote text": "Footnote Text",
    "endnote": "Endnote Text",
    "endnote text": "Endnote Text",
    "caption": "Caption",
    "header": "Header",
    "footer": "Footer",
    "contents heading": "TOC Heading",
    "table contents": "Table Contents",
    "frame contents": "",
    **{f"heading {level}": f"Heading {level}" for level in range(1, 11)},
    **{f"index {level}": f"Index {level}" for level in range(1, 10)},
    **{f"{name} {level}": f"TOC {level}" for name in ("toc", "contents") for level in range(1, 10)},
}


def common_style_name(name: str) -> str:
    return COMMON_STYLE_NAMES.get(name.lower(), name) if len(name) < 32 and name.isascii() else name


class Story:
    """Paragraphs and tables in order. A page break belongs to what follows it, however it was stored."""

    def __init__(self, allowance: ViewAllowance, is_body: bool = False) -> None:
        self.allowance, self.is_body = allowance, is_body
        self.blocks: list[dict[str, Any]] = []
        self.draft = ParagraphDraft(allowance)
        self.new_page = False
        # Whether the paragraph being read has a page break, and whether a paragraph was ended at that break.
        self.has_break = self.is_split = False

    def end_paragraph(self, layout: dict[str, Any]) -> None:
        is_empty = self.draft.is_empty()
        if not (is_empty and self.is_split):
            starts_page = self.new_page or (self.has_break and not is_empty)
            starts_page = starts_page or bool(layout.get("page_break") and not self.is_split)
            page_break = starts_page and self.is_body and bool(self.blocks)
            self.blocks.append(self.draft.finished({**layout, "page_break": page_break}))
            self.draft = ParagraphDraft(self.allowance)
        self.new_page = self.has_break and is_empty
        self.has_break = self.is_split = False

    def break_page(self, layout: dict[str, Any]) -> None:
        """A page break inside a paragraph, which splits it if there is text on both sides."""
        if not self.is_body:
            return
        if self.has_break or not self.draft.is_empty():
            self.new_page = self.new_page or self.has_break
            self.has_break = self.is_split = False
            self.end_paragraph(layout)
            self.is_split = True
        self.has_break = True

    def add_table(self, table: dict[str, Any]) -> None:
        if table["rows"]:
            if self.is_body and self.new_page and self.blocks:
                table["page_break"] = True
            self.blocks.append(table)
            self.new_page = False

    def plain_text(self) -> str:
        return "\n".join(paragraph["text"] for paragraph in paragraphs_within(self.blocks))

    def content(self) -> dict[str, Any]:
        """The paragraphs, each counting the tables that follow it, and those tables."""
        blocks = self.blocks
        # Most programs add the paragraph that must follow a last table.
        if len(blocks) > 1 and "rows" in blocks[-2] and "runs" in blocks[-1] and is_blank_story(blocks[-1:]):
            blocks = blocks[:-1]
        paragraphs: list[dict[str, Any]] = []
        tables = []
        for block in blocks:
            if "runs" in block:
                paragraphs.append(block)
                continue
            tables.append(block)
            if paragraphs:
                paragraphs[-1]["tables_after"] = paragraphs[-1].get("tables_after", 0) + 1
        return {"paragraphs": paragraphs, "tables": tables} if tables else {"paragraphs": paragraphs}

    def boxed(self, **members: Any) -> dict[str, Any]:
        """As a cell, note or text box. One that shows nothing has no paragraphs."""
        self.allowance.spend(8)
        content = self.content()
        if len(content["paragraphs"]) == 1 and is_blank_story(content["paragraphs"]):
            content["paragraphs"] = []
        return {"text": joined_text(self.allowance, content["paragraphs"]), **content, **self.allowance.kept(members)}


def shape_or_text_box(story: Story, place: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A text box has only its offset, since its size may follow its text."""
    box = story.boxed(left=place.get("left"), top=place.get("top"))
    return ("text_box", box) if box["paragraphs"] or "tables" in box else ("shape", story.allowance.kept(place))


def paragraphs_within(blocks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Paragraphs, with those of a table's cells in its place."""
    found = []
    for block in blocks:
        if "runs" in block:
            found.append(block)
        for row in block.get("rows", ()):
            for cell in row:
                found += paragraphs_within(cell["paragraphs"] + cell.get("tables", []))
    return found


def running_paragraphs(sections: list[dict[str, Story]], allowance: ViewAllowance) -> list[dict[str, Any]]:
    """The headers (or footers) of each section, by the pages they are on, where they differ from those before."""
    shown: list[dict[str, Any]] = []
    before: list[tuple[str, list[dict[str, Any]]]] = [("", [])]
    for stories in sections:
        texts = {pages: paragraphs_within(allowance.copied(story.blocks)) for pages, story in stories.items()}
        texts = {pages: [] if is_blank_story(text) else text for pages, text in texts.items()}
        usual = texts.get("", [])
        variants = [("", usual)] + [(key, texts[key]) for key in ("first", "even") if texts.get(key, usual) != usual]
        if variants != before:
            for pages, text in variants:
                if text or pages or shown:
                    copies = text or [{"text": "", "runs": []}]
                    shown += [{**copy, "pages": pages} if pages else copy for copy in copies]
        before = variants
    return shown


def page_setup(width: float, height: float, margins: list[float], columns: int) -> dict[str, Any]:
    """Lengths are in points, and the margins in the order top, left, bottom, right."""
    page: dict[str, Any] = {"orientation": "landscape" if width > height else "portrait"}
    page.update(width=rounded_to(width), height=rounded_to(height))
    page.update(zip(("margin_top", "margin_left", "margin_bottom", "margin_right"), map(rounded_to, margins)))
    return {**page, "columns": columns} if columns > 1 else page


def page_numbering(sections: list[tuple[str, int | None]]) -> list[dict[str, Any]]:
    """From each section's style of numerals and the number of its first page, if it sets one. Lists the changes."""
    changes: list[dict[str, Any]] = []
    last_style = "1"
    for index, (style, start) in enumerate(sections):
        if start is not None and (index > 0 or start != 1):
            changes.append({"numbering": style, "start": start})
        elif style != last_style:
            changes.append({"numbering": style})
        last_style = style
    return changes


def with_joined_text(field: dict[str, Any]) -> dict[str, Any]:
    """For a form field whose `text` was gathered in pieces. An empty one shows five en spaces."""
    return {**field, "text": "".join(field["text"]).strip("\u2002")} if "text" in field else field


def form_field(allowance: ViewAllowance, field: dict[str, Any]) -> dict[str, Any]:
    """From a field that is `checked` or not, or has a `value`, or `text` that its paragraph shows too."""
    allowance.spend(len(field.get("choices", ())))
    shown = allowance.kept({key: field.get(key) for key in ("kind", "name", "label", "choices")})
    if "checked" in field:
        return {**shown, "checked": field["checked"]}
    if "text" in field:
        return {**shown, "value": field["text"], "in_text": True}
    return {**shown, "value": field.get("value") or ""}


def drop_field_bookmarks(paragraphs: list[dict[str, Any]], fields: list[dict[str, Any]]) -> None:
    """Some programs give each form field a bookmark of its name."""
    names = {field.get("name") for field in fields}
    for paragraph in paragraphs:
        kept = [name for name in paragraph.pop("bookmarks", ()) if name not in names]
        if kept:
            paragraph["bookmarks"] = kept


def gather_objects(paragraphs: list[dict[str, Any]], view: dict[str, Any]) -> None:
    """Move what paragraphs anchor to the view's own lists, where a pointer finds it easily."""
    for paragraph in paragraphs:
        for kind, content in paragraph.pop("objects", ()):
            plural = "text_boxes" if kind == "text_box" else kind + "s"
            view.setdefault(plural, []).append(content)
            gather_objects(paragraphs_within(content.get("paragraphs", []) + content.get("tables", [])), view)


def document_view(
    body: Story,
    headers: list[dict[str, Story]],
    footers: list[dict[str, Story]],
    pages: list[dict[str, Any]],
    **members: Any,
) -> dict[str, Any]:
    """Put the view together. `headers`, `footers` and `pages` have a member for each section."""
    if body.new_page or not body.blocks or not body.draft.is_empty():
        body.end_paragraph({})
    view = body.content()
    running = {
        "headers": running_paragraphs(headers, body.allowance),
        "footers": running_paragraphs(footers, body.allowance),
    }
    setups = [page for index, page in enumerate(pages) if not index or page != pages[index - 1]]
    view.update(body.allowance.kept({**running, "pages": body.allowance.copied(setups), **members}))
    if "form_fields" in view:
        drop_field_bookmarks(paragraphs_within(body.blocks), view["form_fields"])
    gather_objects(paragraphs_within(body.blocks) + running["headers"] + running["footers"], view)
    return view


def trim_note(note: Story) -> Story:
    """Drop the space or tab that some programs store between a note's number and its text."""
    if note.blocks and "runs" in note.blocks[0]:
        first = note.blocks[0]
        runs = first["runs"]
        start = next((at for at, run in enumerate(runs) if run["text"].strip(" \t") or "holds" in run), len(runs))
        del runs[:start]
        if runs:
            runs[0]["text"] = runs[0]["text"].lstrip(" \t")
        first["text"] = "".join(run["text"] for run in runs)
    return note
