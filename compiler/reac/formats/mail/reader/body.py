"""The words of a message, the same whether it is plain text, flowed text or HTML."""

from __future__ import annotations

import itertools
import re
from typing import Iterator

from reac.formats.mail.reader.parts import MailPart
from reac.formats.mime.reader import mime_text

# What is never closed runs to the end, which keeps the search linear.
MAIL_HTML_TOKEN = (
    r"(?isa)<!--.*?(?:-->|\Z)|<(script|style|title)\b.*?(?:</\1\s*>|\Z)|<[!?][^>]*>?"
    r"""|<(/?)([a-z][^\s/>]*)((?:[^>=]+|=\s*"[^"]*"|=\s*'[^']*'|=)*)>?|([^<]+|<)"""
)
MAIL_HTML_BREAKS = "address blockquote br center dd div dl dt h1 h2 h3 h4 h5 h6 hr li ol p pre section table tr ul"
MAIL_HTML_VOID = ("area", "base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr")
MAIL_HTML_ATTRIBUTE = r"""(?a)([^\s=/]+)(?:\s*=\s*("[^"]*|'[^']*|\S*))?["']?"""


def mail_unescaped(text: str) -> str:
    if "&" not in text:
        return text
    import html

    # Pythons differ on numerals of thousands of digits.
    return html.unescape(re.sub("&#[0-9]{20,};?", "\ufffd", text))


def mail_html_attributes(text: str) -> dict[str, str]:
    return {name.lower(): value.lstrip("\"'") for name, value in re.findall(MAIL_HTML_ATTRIBUTE, text)}


def mail_html_hides(text: str) -> bool:
    """Whether an element with these attributes is not shown."""
    if "none" not in text.lower() and "hidden" not in text.lower():
        return False
    attributes = mail_html_attributes(text)
    style = "".join(attributes.get("style", "").lower().split()).replace("!important", "")
    return "hidden" in attributes or not {"display:none", "visibility:hidden"}.isdisjoint(style.split(";"))


def mail_html_tokens(html: str) -> Iterator[tuple[str, str]]:
    """What is not hidden: a tag's name, after `/` if it closes, with its attributes; or no name, and text."""
    hidden, depth = "", 0
    for token in re.finditer(MAIL_HTML_TOKEN, html):
        _, slash, name, attributes, text = token.groups("")
        name = name.lower()
        if depth:
            if name == hidden:
                depth += -1 if slash else 1
        elif attributes and not slash and name not in MAIL_HTML_VOID and mail_html_hides(attributes):
            hidden, depth = name, 1
        else:
            yield slash + name, attributes or text


def mail_html_lines(html: str, links: set[str]) -> Iterator[str]:
    """A quotation gets the marks that it has in plain text. Where its links lead is added to `links`."""
    breaks = set(MAIL_HTML_BREAKS.split())
    line: list[str] = []
    quotes = 0
    is_preformatted = False
    for tag, text in itertools.chain(mail_html_tokens(html), [("br", "")]):
        if not tag:
            line.append(mail_unescaped(text if is_preformatted else text.replace("\n", " ")))
        elif tag in ("td", "th"):
            line.append(" ")
        elif tag == "a":
            links.add(mail_unescaped(mail_html_attributes(text).get("href", "")).strip())
        elif tag.lstrip("/") in breaks:
            yield from (">" * min(quotes, 50) + piece for piece in "".join(line).split("\n"))
            line = []
            if tag == "blockquote":
                quotes += 1
            elif tag == "/blockquote":
                quotes = max(quotes - 1, 0)
            elif tag in ("pre", "/pre"):
                is_preformatted = tag == "pre"


def mail_flowed_lines(lines: list[str], deletes_space: bool) -> Iterator[str]:
    """A line that ends in a space goes on in the next, if that is quoted as deeply."""
    paragraph: list[str] = []
    for line in lines:
        text = line.lstrip(">")
        marks = line[: len(line) - len(text)]
        text = text[1:] if text.startswith(" ") else text
        if paragraph and paragraph[0] != marks:
            yield "".join(paragraph)
            paragraph = []
        is_soft = text.endswith(" ") and text != "-- "
        paragraph = paragraph or [marks]
        paragraph.append(text[:-1] if is_soft and deletes_space else text)
        if not is_soft:
            yield "".join(paragraph)
            paragraph = []
    yield "".join(paragraph)


def mail_lines(part: MailPart, links: set[str]) -> Iterator[str]:
    """With single spaces, and without blank lines."""
    text = mime_text(part.content(), part.parameters.get("charset", "")).lstrip("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines: Iterator[str] = iter(text.split("\n"))
    if part.type == "text/html":
        lines = mail_html_lines(text, links)
    elif part.parameters.get("format", "").lower() == "flowed":
        lines = mail_flowed_lines(list(lines), part.parameters.get("delsp", "").lower() == "yes")
    for line in lines:
        line = " ".join(line.split())
        words = line.lstrip("> ")
        if words:
            quotes = line.count(">", 0, len(line) - len(words))
            yield ">" * quotes + " " + words if quotes else words
