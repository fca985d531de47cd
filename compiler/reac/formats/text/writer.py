"""Writing lines."""

from collections.abc import Iterable
from typing import Any


def write_lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")


def text_view_of(meaning: Any, like: Any) -> Any:
    return {"lines": meaning["lines"], "line_count": len(meaning["lines"]), "truncated": False}
