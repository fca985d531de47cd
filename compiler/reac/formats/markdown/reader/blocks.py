"""Finding the tables among Markdown's blocks, as GitHub does: in quotes and lists, but not in code or HTML."""

from __future__ import annotations

import re
from typing import Sequence

from reac.runtime.failure import Fail
from reac.runtime.limits import DEPTH_LIMIT

MARKDOWN_QUOTE = r" {0,3}> ?"
MARKDOWN_ITEM = r" {0,3}(?:[-+*]|[0-9]{1,9}[.)])(?: {1,4}(?=\S)| |\Z)"
MARKDOWN_HEADING = r" {0,3}#{1,6}(?: |\Z)"
MARKDOWN_FENCE = r" {0,3}(`{3,}(?=[^`]*\Z)|~{3,})"
MARKDOWN_UNDERLINE = r" {0,3}(?:=+|-+) *\Z"
MARKDOWN_LONE_TAG = r" {0,3}</?[a-zA-Z][-a-zA-Z0-9]*(?:[ /][^<>]*)?> *\Z"
MARKDOWN_BLANK = r"\A *\Z"
# What starts a block of HTML, and what ends it.
MARKDOWN_HTML = (
    (r"(?i) {0,3}<(?:pre|script|style|textarea)(?:[ >]|\Z)", r"(?i)</(?:pre|script|style|textarea)>"),
    (r" {0,3}<!--", "-->"),
    (r" {0,3}<\?", r"\?>"),
    (r" {0,3}<!\[CDATA\[", "]]>"),
    (r" {0,3}<![A-Z]", ">"),
    (
        r"(?i) {0,3}</?(?:address|article|aside|blockquote|body|caption|center|dd|details|dialog|div|dl|dt|fieldset"
        r"|figcaption|figure|footer|form|h[1-6]|head|header|hr|html|iframe|li|main|menu|nav|ol|p|section|summary"
        r"|table|tbody|td|tfoot|th|thead|tr|ul)(?:[ >]|/>|\Z)",
        MARKDOWN_BLANK,
    ),
)


def markdown_cells(row: str) -> list[str]:
    cells = [cell.strip(" ") for cell in re.split(r"(?<!\\)\|", row.strip(" "))]
    start = 0 if cells[0] else 1
    return cells[start:] if cells[-1] else cells[start:-1]


def markdown_is_rule(text: str) -> bool:
    mark = re.match(r" {0,3}([-*_]) *\1 *\1", text)
    return mark is not None and text.count(mark[1]) + text.count(" ") == len(text)


def markdown_is_delimiter_row(row: str, header: str) -> bool:
    if "|" not in header or row.startswith("    ") or "-" not in row:
        return False
    cells = markdown_cells(row)
    return len(cells) == len(markdown_cells(header)) and all(re.fullmatch(":?-+:?", cell) for cell in cells)


def markdown_end_of_verbatim(text: str) -> str | None:
    """If the text starts fenced code or a block of HTML, a pattern for the line that ends it."""
    fence = re.match(MARKDOWN_FENCE, text)
    if fence:
        return r"\A {0,3}" + fence[1][0] + "{" + str(len(fence[1])) + r",} *\Z"
    if not text.lstrip(" ").startswith("<"):
        return None
    return next((end for start, end in MARKDOWN_HTML if re.match(start, text)), None)


class MarkdownTable:
    def __init__(self, heading: str, start: int) -> None:
        self.heading, self.start = heading, start
        # From the header on, each line as the marks of its quotes and lists, and its own text.
        self.lines: list[tuple[str, str]] = []

    def most_cells(self) -> int:
        _, delimiters = self.lines[1]
        return len(self.lines) * (delimiters.count("|") + 1)


class MarkdownScanner:
    def __init__(self) -> None:
        self.tables: list[MarkdownTable] = []
        self.heading = ""
        # The open quotes and list items: 0 for a quote, and for an item the indent of its content.
        self.containers: list[int] = []
        # The open block: "paragraph", "table", "verbatim" or none.
        self.block = ""
        self.verbatim_end = ""
        self.last_line = "", ""

    def continued(self, text: str) -> tuple[int, str]:
        """How many of the open containers go on in this line, and the text within them."""
        if not text.strip(" "):
            # A blank line ends a quote, but not an item.
            return [*self.containers, 0].index(0), ""
        for count, indent in enumerate(self.containers):
            mark = None if indent else re.match(MARKDOWN_QUOTE, text)
            if mark:
                text = text[mark.end() :]
            elif indent and not text[:indent].strip(" "):
                text = text[indent:]
            else:
                return count, text
        return len(self.containers), text

    def opened(self, text: str, may_interrupt: bool) -> tuple[list[int], str]:
        """The containers that start in this line, and the text within them."""
        containers: list[int] = []
        while not markdown_is_rule(text):
            quote, item = re.match(MARKDOWN_QUOTE, text), re.match(MARKDOWN_ITEM, text)
            if quote:
                containers.append(0)
                text = text[quote.end() :]
            elif item and (may_interrupt or containers or re.match(r" *(?:[-+*]|1[.)]) +\S", text)):
                containers.append(item.end() + (not item[0].endswith(" ")))
                text = text[item.end() :]
            else:
                break
            if len(self.containers) + len(containers) > DEPTH_LIMIT:
                raise Fail("limit", "is over the limit of 200 levels of quotes and lists")
        return containers, text

    def read_line(self, index: int, line: str) -> None:
        count, text = self.continued(line)
        is_continued = count == len(self.containers)
        if self.block == "verbatim" and is_continued:
            if re.search(self.verbatim_end, text):
                self.block = ""
            return
        opened, text = self.opened(text, self.block != "paragraph" or not is_continued)
        marks = line[: len(line) - len(text)]
        if is_continued and not opened:
            self.block = self.read_text(index, marks, text)
        else:
            was_paragraph, self.block = self.block == "paragraph", ""
            self.block = self.read_text(index, marks, text)
            # A paragraph goes on in a line that lacks the marks of its containers.
            if not (was_paragraph and self.block == "paragraph" and not opened):
                self.containers[count:] = opened
        self.last_line = marks, text

    def read_text(self, index: int, marks: str, text: str) -> str:
        """The block that is open after this line."""
        _, text_above = self.last_line
        if not text.strip(" "):
            return ""
        if text.startswith("    "):
            return "paragraph" if self.block == "paragraph" else ""
        if self.block == "paragraph" and re.match(MARKDOWN_UNDERLINE, text):
            self.heading = text_above.strip(" ")
            return ""
        if re.match(MARKDOWN_HEADING, text):
            self.heading = re.sub(r" #+\Z", "", text.strip(" ").lstrip("#")).strip(" ")
            return ""
        if markdown_is_rule(text):
            return ""
        end = markdown_end_of_verbatim(text)
        if end is None and not self.block and re.match(MARKDOWN_LONE_TAG, text):
            end = MARKDOWN_BLANK
        if end is not None:
            self.verbatim_end = end
            return "" if text.lstrip(" ").startswith("<") and re.search(end, text) else "verbatim"

        may_be_header = self.block == "paragraph" and not text_above.startswith("    ")
        if may_be_header and markdown_is_delimiter_row(text, text_above):
            self.tables.append(MarkdownTable(self.heading, index - 1))
            self.tables[-1].lines.append(self.last_line)
        elif self.block != "table":
            return "paragraph"
        self.tables[-1].lines.append((marks, text))
        return "table"


def markdown_tables(lines: Sequence[str]) -> list[MarkdownTable]:
    scanner = MarkdownScanner()
    last = max((index for index, line in enumerate(lines) if "|" in line), default=-1)
    for index, line in enumerate(lines):
        if index > last + 1 and scanner.block != "table":
            break
        indent = len(line) - len(line.lstrip(" \t>"))
        scanner.read_line(index, line[:indent].expandtabs(4) + line[indent:].replace("\t", " "))
    return scanner.tables
