"""What a page holds that its view does not show."""

import hashlib
import re

from reac.formats.html.reader.charset import html_source


def html_unread(data: bytes) -> dict[str, str]:
    source = html_source(data)
    parts = {"comments": re.findall(r"(?s)<!--(.*?)(?:-->|\Z)", source)}
    # A browser drops them, but in a template's fragment they are the content.
    if not re.search(r"(?i)<(table|template)\b", source):
        parts["table tags outside a table"] = re.findall(r"(?i)</?(?:t[dhr]|tbody|thead|tfoot)\b[^<>]*", source)
    return {name: _digest(texts) for name, texts in parts.items() if texts}


def _digest(texts: list[str]) -> str:
    return hashlib.sha256("\n".join(" ".join(text.split()) for text in texts).encode()).hexdigest()
