"""Plain text, as lines."""

from __future__ import annotations

from typing import Any, BinaryIO

from reac.runtime.failure import Fail
from reac.runtime.limits import VALUE_LIMIT
from reac.runtime.reading.text import read_text


def text_view(file: BinaryIO, encoding: str = "utf-8") -> dict[str, Any]:
    text = read_text(file, encoding)
    if text.count("\n") > VALUE_LIMIT:
        raise Fail("limit", "is over the limit of 2,000,000 lines for a file that is held whole")
    lines = text.replace("\r\n", "\n").split("\n")
    if not lines[-1]:
        lines.pop()
    return {"lines": lines, "line_count": len(lines), "truncated": False}


def text_meaning(view: Any) -> Any:
    return {"lines": view["lines"]}
