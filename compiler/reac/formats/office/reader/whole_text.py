"""The text of a part of an office file, for the text checks."""

from __future__ import annotations

from typing import Any, Iterator

from reac.runtime.failure import Fail
from reac.runtime.values import shown


def office_texts(node: Any) -> Iterator[str]:
    if isinstance(node, dict) and isinstance(node.get("text"), str):
        yield node["text"]
    elif isinstance(node, (dict, list)):
        for member in node.values() if isinstance(node, dict) else node:
            yield from office_texts(member)


def office_text(found: Any) -> str:
    if not isinstance(found, (str, dict, list)):
        raise Fail("format", f"has {shown(found)} there, which is not text")
    return found if isinstance(found, str) else "\n".join(office_texts(found))
