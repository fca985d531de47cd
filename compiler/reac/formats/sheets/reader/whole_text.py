"""The text of a part of a workbook, for the text checks."""

from __future__ import annotations

from typing import Any, Iterator

from reac.formats.office.reader.whole_text import office_text


def workbook_texts(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for member in node:
            yield from workbook_texts(member)
    elif isinstance(node, dict):
        for key, member in node.items():
            if key in ("value", "text") and isinstance(member, str):
                yield member
            else:
                yield from workbook_texts(member)


def workbook_text(found: Any) -> str:
    return "\n".join(workbook_texts(found)) if isinstance(found, (dict, list)) else office_text(found)
