"""JSON that is written piece by piece, so that its long arrays are never held."""

import json
from collections.abc import Iterator
from typing import Any


def json_blocks(value: Any, indent: str = "", depth: int = 0) -> Iterator[bytes]:
    """An iterator is written as an array, of members that are each written whole. Without `indent` it is one line."""
    members: Iterator[tuple[str, Iterator[bytes]]]
    if isinstance(value, dict) and value:
        opening, closing = "{}"
        members = ((f"{json.dumps(key)}: ", json_blocks(each, indent, depth + 1)) for key, each in value.items())
    elif isinstance(value, Iterator):
        opening, closing = "[]"
        members = (("", iter([json.dumps(each).encode()])) for each in value)
    else:
        yield json.dumps(value).encode()
        return
    new_line = "\n" + indent * depth if indent else ""
    yield opening.encode()
    for position, (label, blocks) in enumerate(members):
        yield f"{',' if position else ''}{new_line}{indent}{label}".encode()
        yield from blocks
    yield f"{new_line}{closing}".encode()
