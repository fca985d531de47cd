"""Writing preferences as Firefox does, in other ways that it reads alike, and in ways that it does not read."""

import json
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


def write(view: Any) -> bytes:
    return "\n".join(["// Mozilla User Preferences", "", *_statements(view, ", "), ""]).encode()


def respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    lines = ["/* Edited by hand. */", *reversed(_statements(view, ",")), ""]
    yield Rewrite("reordered", "has its preferences in another order, with other spacing", "\n".join(lines).encode())
    yield Rewrite("crlf", "has Windows line endings", write(view).replace(b"\n", b"\r\n"))


def sabotage(data: bytes, view: Any) -> Iterator[Rewrite]:
    if view["prefs"]:
        commented = b"".join(b"// " + line for line in write(view).splitlines(keepends=True))
        yield Rewrite("commented-out", "has every preference commented out", commented)
        yield Rewrite("no-semicolons", "lacks the semicolons that Firefox needs", write(view).replace(b");\n", b")\n"))


def _statements(view: Any, comma: str) -> list[str]:
    return [
        f"{function}({_literal(name)}{comma}{_literal(value)});"
        for section, function in (("defaults", "pref"), ("prefs", "user_pref"))
        for name, value in view.get(section, {}).items()
    ]


def _literal(value: Any) -> str:
    return f'"{value.translate(_ESCAPES)}"' if isinstance(value, str) else json.dumps(value)
