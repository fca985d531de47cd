"""task.json as a person would lay it out: what fits on a line stays on one."""

import json
import re
from typing import Any

_WIDTH = 120


def task_text(task: Any) -> str:
    return "\n".join(json_lines(task, is_open=True)) + "\n"


def one_line(value: Any) -> str:
    if isinstance(value, dict) and value:
        return "{ " + ", ".join(f"{one_line(key)}: {one_line(member)}" for key, member in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(one_line, value)) + "]"
    # Lone surrogates, which stand for a file name's stray bytes, cannot be written as UTF-8.
    return re.sub("[\ud800-\udfff]", lambda m: f"\\u{ord(m[0]):x}", json.dumps(value, ensure_ascii=False))


def json_lines(value: Any, indent: str = "", lead: str = "", *, is_open: bool = False) -> list[str]:
    """The value's lines; `lead` is its key. With `is_open` it is never folded into one."""
    line = indent + lead + one_line(value)
    if not isinstance(value, dict | list) or not value or (len(line) < _WIDTH and not is_open):
        return [line]
    inner = indent + "  "
    if isinstance(value, dict):
        blocks = [json_lines(v, inner, f"{one_line(key)}: ", is_open=key == "checks") for key, v in value.items()]
    else:
        blocks = _filled([json_lines(member, inner) for member in value], inner)
    for block in blocks[:-1]:
        block[-1] += ","
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return [indent + lead + opening, *(line for block in blocks for line in block), indent + closing]


def _filled(blocks: list[list[str]], indent: str) -> list[list[str]]:
    """Short members share lines."""
    filled: list[list[str]] = []
    was_short = False
    for block in blocks:
        text = block[0].removeprefix(indent)
        is_short = len(block) == 1 and len(text) <= 32
        if was_short and is_short and len(filled[-1][0]) + len(text) + 3 <= _WIDTH:
            filled[-1][0] += ", " + text
        else:
            filled.append(block)
        was_short = is_short
    return filled
