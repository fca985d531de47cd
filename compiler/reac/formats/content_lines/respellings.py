"""Other ways to write a file of content lines."""

import re
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.text.respellings import Text


def unfolded(source: Text) -> str:
    """With LF line ends. A line that ends in `=` may be quoted-printable, where indentation is text."""
    return re.sub(r"(?<![=\n])\n[ \t]", "", source.text.replace("\r\n", "\n"))


def reordered(text: str, pattern: str) -> str:
    """With the pieces that fit the pattern in reverse order."""
    pieces = re.findall(pattern, text)
    return re.sub(pattern, lambda _: pieces.pop(), text)


def refoldings(source: Text, view: Any) -> Iterator[Rewrite]:
    text = unfolded(source)
    yield Rewrite("unfolded", "has no folded lines", source.encode(text))
    if "quoted-printable" not in text.lower():
        refolded = re.sub(r"(.{40})(?=.)", "\\1\n\t", text)
        yield Rewrite("refolded", "has its lines folded at another width", source.encode(refolded))
