"""Paragraphs, lists and tables of OpenDocument, which .odt and .odp share."""

from __future__ import annotations

import re
from typing import Any, Callable
from xml.etree.ElementTree import Element

from reac.formats.office.reader.budget import ViewAllowance
from reac.formats.office.reader.markup import markup_integer, unwrapped
from reac.formats.office.reader.odf_styles import OdfStyles, odf_layered
from reac.formats.office.reader.paragraphs import ParagraphDraft, merged_cell, table_of_rows

ODF_LIVE_FIELDS = {
    "text:page-number": "page",
    "text:page-count": "pages",
    "text:date": "date",
    "text:time": "date",
    "text:modification-date": "date",
    "text:modification-time": "date",
    "text:print-date": "date",
    "text:print-time": "date",
    "text:file-name": "file",
    "text:word-count": "count",
    "text:character-count": "count",
}
ODF_UNSEEN_TEXT = ("text:ruby-text", "text:number", "text:script", "text:hidden-paragraph")
ODF_REFERENCES = ("text:bookmark-ref", "text:reference-ref", "text:sequence-ref", "text:note-ref")
ODF_ROW_WRAPPERS = ("table:table-header-rows", "table:table-rows", "table:table-row-group")
ODF_SPACES = re.compile("[ \t\r\n]+")


class OdfLineReader:
    """Reads what is inside one paragraph. `on_object` gets each frame, shape, note and comment."""

    def __init__(self, styles: OdfStyles, draft: ParagraphDraft, on_object: Callable[[Element], None] | None) -> None:
        self.styles, self.draft, self.on_object = styles, draft, on_object
        self.after_space = True

    def write(self, text: str | None, look: dict[str, Any]) -> None:
        """White space in the XML collapses, across elements too."""
        text = ODF_SPACES.sub(" ", text or "")
        if self.after_space and text[:1] == " ":
            text = text[1:]
        if text:
            self.draft.write(text, look)
            self.after_space = text[-1] == " "

    def read(self, holder: Element, look: dict[str, Any]) -> None:
        self.draft.allowance.spend(2)
        self.write(holder.text, look)
        for item in holder:
            tag = item.tag
            if tag in ("text:s", "text:tab", "text:line-break"):
                count = max(markup_integer(item.get("text:c"), 1), 0) if tag == "text:s" else 1
                self.draft.allowance.spend(0, count)
                self.draft.write({"text:s": " ", "text:tab": "\t"}.get(tag, "\n") * count, look)
                self.after_space = False
            elif tag in ODF_LIVE_FIELDS and item.get("text:fixed") != "true":
                self.draft.write_field(ODF_LIVE_FIELDS[tag], look)
                self.after_space = False
            elif tag.startswith("draw:") or tag in ("text:note", "office:annotation"):
                if self.on_object and not look.get("hidden"):
                    self.on_object(item)
                self.after_space = False
            elif tag in ("text:bookmark", "text:bookmark-start"):
                self.draft.mark(item.get("text:name", ""))
            elif tag not in ODF_UNSEEN_TEXT and item.get("text:is-hidden") != "true":
                self.draft.cross_references += tag in ODF_REFERENCES
                inner = odf_layered(look, self.styles.format("text", item.get("text:style-name")))
                self.read(item, {**inner, "link": item.get("xlink:href")} if tag == "text:a" else inner)
            self.write(item.tail, look)


def odf_plain_text(holder: Element, styles: OdfStyles, allowance: ViewAllowance) -> str:
    """The words of a comment or of a slide's notes."""
    lines = []
    for paragraph in unwrapped(holder, ("text:list", "text:list-item", "text:list-header", "draw:text-box")):
        if paragraph.tag in ("text:p", "text:h"):
            draft = ParagraphDraft(allowance)
            OdfLineReader(styles, draft, None).read(paragraph, {})
            lines.append(draft.finished({})["text"])
    return "\n".join(lines)


def odf_table(
    table: Element, allowance: ViewAllowance, read_cell: Callable[[Element, Element], dict[str, Any]]
) -> dict[str, Any]:
    """`read_cell` is given a cell and its row."""
    rows: list[list[dict[str, Any]]] = []
    # For each column where a tall cell starts, the first row below that cell.
    covered_until: dict[int, int] = {}
    for row in unwrapped(table, ODF_ROW_WRAPPERS):
        if row.tag != "table:table-row":
            continue
        cells: list[dict[str, Any]] = []
        for cell in row:
            shown = read_cell(cell, row) if cell.tag == "table:table-cell" else None
            if shown is not None:
                covered_until[len(cells)] = len(rows) + markup_integer(cell.get("table:number-rows-spanned"), 1)
            elif cell.tag != "table:covered-table-cell":
                continue
            for repeat in range(max(markup_integer(cell.get("table:number-columns-repeated")), 1)):
                if shown is None:
                    is_below = covered_until.get(len(cells), 0) > len(rows)
                    cells.append(merged_cell(allowance, "up" if is_below else "left"))
                else:
                    cells.append(allowance.copied(shown) if repeat else shown)
        rows.append(cells)
        rows += [allowance.copied(cells) for _ in range(markup_integer(row.get("table:number-rows-repeated")) - 1)]
    return table_of_rows(rows)
