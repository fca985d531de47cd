"""A page from its view."""

from collections.abc import Iterator
from html import escape
from typing import Any

from reac.formats.html.reader.elements import HTML_PREFORMATTED, HTML_RAW_TEXT, HTML_VOID
from reac.formats.html.reader.view import html_layout, html_style


def write_html(view: Any, *, line_end: str = "", quote: str = '"') -> bytes:
    """`line_end` goes round each block, where it does not show."""
    page = _doctype(view.get("doctype")) + "".join(_element(view["root"], line_end, quote))
    # With all else as character references, the bytes read the same whichever charset the page declares.
    return page.encode("ascii" if page.isascii() else "utf-8-sig")


def _doctype(doctype: Any) -> str:
    if doctype is None:
        return ""
    ids = [f'"{doctype[key]}"' for key in ("public_id", "system_id") if doctype.get(key) is not None]
    keyword = ["PUBLIC" if doctype.get("public_id") is not None else "SYSTEM"] if ids else []
    return f"<!DOCTYPE {' '.join([doctype['name'], *keyword, *ids])}>\n"


def _escaped(text: str) -> str:
    return escape(text).replace("\r", "&#13;").encode("ascii", "xmlcharrefreplace").decode()


def _element(element: Any, line_end: str, quote: str) -> Iterator[str]:
    name, attributes = element["name"], element["attributes"]
    around = line_end if html_layout(name, attributes) == "block" and name not in ("html", "body") else ""
    written = "".join(f" {key}={quote}{_escaped(value)}{quote}" for key, value in attributes.items())
    yield f"{around}<{name}{written}>"
    if name in ("listing", "pre", "textarea"):
        # A line end here is dropped, so one that starts the text is kept.
        yield "\n"
    if name in HTML_PREFORMATTED or html_style(attributes, "white-space"):
        line_end = ""
    for child in element["children"]:
        if isinstance(child, str):
            yield child if name in HTML_RAW_TEXT else _escaped(child)
        else:
            yield from _element(child, line_end, quote)
    if name not in HTML_VOID:
        yield f"</{name}>{around}"
