"""Marks that change how a text is set, and not what it says."""

from __future__ import annotations

import re
from typing import Any

# Soft hyphens, zero-width characters and marks of direction.
INVISIBLE_MARKS = "[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]"
PLAIN_MARKS = (
    (INVISIBLE_MARKS, ""),
    ("[\u00a0\u2000-\u200a\u202f\u205f\u3000]", " "),
    ("[\u02bc\u2018-\u201b\u2032]", "'"),
    ("[\u00ab\u00bb\u201c-\u201f\u2033]", '"'),
    ("[\u2010-\u2015\u2212]", "-"),
    ("\u2026", "..."),
)
# 7{,}250 and 7,\!250; 7\,250; \$5.
LATEX_MARKS = (
    (r"(?<=[0-9])(?:\{([,.])\}(?:\\!)?|(,)\\!) ?(?=[0-9])", r"\1\2"),
    (r"(?<=[0-9])(?:\\[,;: ]|\{\\,\}|\\thinspace) ?(?=[0-9])", " "),
    (r"\\([$%])", r"\1"),
)


def plain_typography(value: Any) -> Any:
    """A string as a plain keyboard would type it."""
    if not isinstance(value, str):
        return value
    for pattern, plain in () if value.isascii() else PLAIN_MARKS:
        value = re.sub(pattern, plain, value)
    for pattern, plain in LATEX_MARKS if "\\" in value or "{" in value else ():
        value = re.sub(pattern, plain, value)
    return value
