"""Key files (INI). configparser is not used: it folds case, joins lines and differs between Pythons."""

from __future__ import annotations

from typing import Any, BinaryIO

from reac.formats.text.reader import text_view
from reac.runtime.failure import Fail


def keyfile_view(file: BinaryIO) -> dict[str, Any]:
    groups: dict[str, dict[str, str]] = {}
    group = ""
    for number, line in enumerate(text_view(file)["lines"], 1):
        line = line.strip()
        if "\r" in line:
            raise Fail("unreadable", f"is not a key file: line {number} holds a bare carriage return")
        if not line or line[0] in "#;":
            continue
        key, has_value, value = line.partition("=")
        if line[0] == "[" and line.find("]") == len(line) - 1:
            group = line[1:-1]
            groups.setdefault(group, {})
        elif has_value and key:
            groups.setdefault(group, {})[key.strip()] = value.strip()
        else:
            raise Fail("unreadable", f"is not a key file: line {number} is neither a group nor a key")
    if not groups:
        raise Fail("unreadable", "is not a key file: it has no group and no key")
    return {"groups": groups}
