"""task.json as a person would lay it out: what fits on a line stays on one."""

import json
import re
from collections.abc import Sequence
from typing import Any

from reac.errors import ReacError
from reac.files import write_atomically
from reac.task.origin import Origin

_WIDTH = 120
_SHORT = 32


def task_text(task: Any) -> str:
    return "\n".join(json_lines(task, is_open=True)) + "\n"


def one_line(value: Any) -> str:
    if isinstance(value, dict) and value:
        return "{ " + ", ".join(f"{one_line(key)}: {one_line(member)}" for key, member in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(one_line, value)) + "]"
    # Lone surrogates, which stand for a file name's stray bytes, cannot be written as UTF-8.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def json_lines(value: Any, indent: str = "", lead: str = "", *, is_open: bool = False) -> list[str]:
    """The value's lines; `lead` is its key. With `is_open` it is never folded into one."""
    line = indent + lead + one_line(value)
    if not isinstance(value, dict | list) or not value or (len(line) < _WIDTH and not is_open):
        return [line]
    inner = indent + "  "
    if isinstance(value, dict):
        blocks = [json_lines(each, inner, f"{one_line(key)}: ", is_open=key == "checks") for key, each in value.items()]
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
        is_short = len(block) == 1 and len(text) <= _SHORT
        if was_short and is_short and len(f"{filled[-1][0]}, {text},") <= _WIDTH:
            filled[-1][0] += ", " + text
        else:
            filled.append(block)
        was_short = is_short
    return filled


def with_checks(origin: Origin, checks: Sequence[Any]) -> Origin:
    """The task with these checks after its own, laid out as the author's are."""
    start, end = origin.span(("checks",))
    inside = origin.text[start + 1 : end - 1]
    gap = inside[: len(inside) - len(inside.lstrip())]
    if "\n" in gap:
        newline = "\r\n" if "\r\n" in gap else "\n"
        added = "".join("," + _laid_out(check, gap.rpartition("\n")[2], newline) for check in checks)
    else:
        added = "".join(f", {one_line(check)}" for check in checks)
    last = start + 1 + len(inside.rstrip())
    return origin.spliced(last, last, added)


def _laid_out(check: Any, indent: str, newline: str) -> str:
    """Its own levels are indented with tabs where the author's are."""
    lines = [line.removeprefix(indent) for line in json_lines(check, indent)]
    if "\t" in indent:
        lines = [re.sub("^(?:  )+", lambda match: "\t" * (len(match[0]) // 2), line) for line in lines]
    return "".join(newline + indent + line for line in lines)


def replace_task(old: Origin, new: Origin) -> None:
    """Save an edited task, unless its author has saved another since it was read."""
    if old.path.read_bytes() != old.data:
        raise ReacError(f"{old.path} changed while reac was working, and was left alone; run the command again")
    write_atomically(old.path, new.data)
