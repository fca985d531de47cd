"""A page's tags and text, with character references resolved and comments left out."""

from __future__ import annotations

import re
from html.entities import html5
from typing import Any

from reac.formats.html.reader.charset import html_western
from reac.runtime.failure import Fail

HTML_MARKUP = (
    r"(?s)<(?:(?P<slash>/?)(?P<name>[a-zA-Z][^\t\n\f />]*)|!--(?:-?>|.*?(?:--!?>|\Z))"
    r"|(?P<cdata>!\[CDATA\[)|![dD][oO][cC][tT][yY][pP][eE](?P<doctype>[^>]*)>?|[!?][^>]*>?|/(?=.)[^>]*>?)"
)
HTML_ATTRIBUTE = (
    r"([\t\n\f /]*)(?:(>|\Z)|([^\t\n\f />][^\t\n\f />=]*)"
    r"""(?:[\t\n\f ]*=[\t\n\f ]*(?:"([^"]*)"?|'([^']*)'?|([^\t\n\f >]*)))?)"""
)
HTML_REFERENCE = r"&(?:#([0-9]+);?|#[xX]([0-9a-fA-F]+);?|([a-zA-Z0-9]{2,32};?))"
HTML_TAG_LIMIT = 1_000_000


class HtmlToken:
    """`kind` is start, end, text, doctype or eof. Only a tag has a name."""

    __slots__ = ("attributes", "closes_itself", "kind", "name", "text")

    def __init__(self, kind: str, name: str = "", text: str = "") -> None:
        self.kind, self.name, self.text = kind, name, text
        self.attributes: dict[str, str] = {}
        self.closes_itself = False

    def starts(self, *names: str) -> bool:
        return self.kind == "start" and self.name in names

    def ends(self, *names: str) -> bool:
        return self.kind == "end" and self.name in names


def html_lower(name: str) -> str:
    """Only ASCII letters have a case in HTML."""
    return name.encode().lower().decode()


def html_numbered_character(digits: str, base: int) -> str:
    number = int(digits.lstrip("0")[:8] or "0", base)
    if not 0 < number <= 0x10FFFF or 0xD800 <= number <= 0xDFFF:
        return "\ufffd"
    return html_western(bytes([number])) if 0x80 <= number < 0xA0 else chr(number)


def html_unescaped(text: str, is_attribute: bool = False) -> str:
    def character(reference: Any) -> str:
        decimal, hexadecimal, name = reference.groups()
        if not name:
            return html_numbered_character(decimal or hexadecimal, 10 if decimal else 16)
        if name[-1] == ";" and name in html5:
            return html5[name]
        # A few short names need no semicolon, except where they may be part of an address: `?a=1&copy=2`.
        for size in range(min(len(name), 6), 1, -1):
            after = reference.start() + 1 + size
            is_address = is_attribute and (name[size:] or text[after : after + 1] == "=")
            if name[:size] in html5 and not is_address:
                return html5[name[:size]] + str(name[size:])
        return "&" + str(name)

    return re.sub(HTML_REFERENCE, character, text) if "&" in text else text


class HtmlTokens:
    def __init__(self, source: str) -> None:
        if source.count("<") > HTML_TAG_LIMIT or source.count("&") + source.count("=") > 4 * HTML_TAG_LIMIT:
            raise Fail("limit", "is over the limit of 1,000,000 tags, or 4,000,000 attributes and entities")
        self.source = source
        self.at = 0
        self.find_markup = re.compile(HTML_MARKUP).search
        self.match_attribute: Any = re.compile(HTML_ATTRIBUTE).match
        self.room = 4 * HTML_TAG_LIMIT

    def take(self, is_foreign: bool) -> HtmlToken:
        while self.at < len(self.source):
            markup = self.find_markup(self.source, self.at)
            if not markup or markup.start() > self.at:
                text = self.source[self.at : markup.start() if markup else None]
                self.at += len(text)
                return HtmlToken("text", text=html_unescaped(text))
            self.at = markup.end()
            if markup["name"]:
                return self.rest_of_tag(HtmlToken("end" if markup["slash"] else "start", html_lower(markup["name"])))
            if markup["doctype"] is not None:
                return HtmlToken("doctype", text=markup["doctype"])
            if markup["cdata"] and is_foreign:
                return HtmlToken("text", text=self.up_to("]]>"))
            if markup["cdata"]:
                self.up_to(">")
        return HtmlToken("eof")

    def up_to(self, mark: str) -> str:
        end = self.source.find(mark, self.at)
        text = self.source[self.at : end if end >= 0 else None]
        self.at += len(text) + len(mark)
        return text

    def rest_of_tag(self, token: HtmlToken) -> HtmlToken:
        while True:
            found = self.match_attribute(self.source, self.at)
            self.at = found.end()
            gap, end, name, *values = found.groups()
            if end:
                token.closes_itself = gap.endswith("/")
                return token
            if not name:
                raise Fail("unreadable", "is a page that ends inside a tag: it is cut short, or a quote is not closed")
            self.room -= 1
            if self.room < 0:
                raise Fail("limit", "is over the limit of 4,000,000 attributes")
            value = next(filter(None, values), "")
            token.attributes.setdefault(html_lower(name), html_unescaped(value, True))

    def skip_line_end(self) -> None:
        if self.source.startswith("\n", self.at):
            self.at += 1

    def raw_text(self, name: str) -> str:
        """The content of an element that holds no tags. Its end tag is taken too."""
        start, end = self.at, self.end_of_raw_text(name)
        self.at = end
        self.take(False)
        return self.source[start:end]

    def end_of_raw_text(self, name: str) -> int:
        if name == "plaintext":
            return len(self.source)
        marks = r"<!(?=--)|-->|</?script(?=[\t\n\f />])" if name == "script" else f"</{name}(?=[\t\n\f />])"
        # In a script that is wrapped in a comment, `<script>` takes the next end tag for its own.
        is_commented = is_nested = False
        for mark in re.compile(marks, re.IGNORECASE | re.ASCII).finditer(self.source, self.at):
            if mark[0].startswith("</") and not is_nested:
                return mark.start()
            if mark[0] == "<!":
                is_commented = True
            elif mark[0] == "-->":
                is_commented = is_nested = False
            else:
                is_nested = is_commented and not mark[0].startswith("</")
        return len(self.source)
