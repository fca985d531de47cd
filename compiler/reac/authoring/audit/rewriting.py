"""Adding checks to a task.json, while every byte that the author wrote stays."""

import codecs
import json
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from typing import Any

from reac.errors import ReacError
from reac.task.origin import Origin

_WIDTH = 120
# UTF-32's mark starts with that of UTF-16.
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_GAP = re.compile(r"[\s,:]*")


def with_checks(origin: Origin, checks: Sequence[Any]) -> Origin:
    text = origin.text
    start, end = _checks_span(text)
    inside = text[start + 1 : end - 1]
    gap, last = inside[: len(inside) - len(inside.lstrip())], start + 1 + len(inside.rstrip())
    newline = "\r\n" if "\r\n" in gap else "\n"
    if "\n" in gap:
        indent = gap.rpartition("\n")[2]
        step = "\t" if "\t" in indent else " " * max(2, len(indent) // 2)
        added = "".join(f",{newline}{indent}{newline.join(_lines(check, indent, step))}" for check in checks)
    else:
        added = "".join(f", {_compact(check)}" for check in checks)
    return Origin(origin.path, _encoded(text[:last] + added + text[last:], origin.data))


def _checks_span(text: str) -> tuple[int, int]:
    decoder = json.JSONDecoder(parse_int=str)
    at = text.index("{") + 1
    while True:
        key, at = decoder.raw_decode(text, _past_gap(text, at))
        start = _past_gap(text, at)
        _, at = decoder.raw_decode(text, start)
        if key == "checks":
            return start, at


def _past_gap(text: str, at: int) -> int:
    match = _GAP.match(text, at)
    return match.end() if match else at


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _lines(value: Any, indent: str, step: str, lead: str = "") -> list[str]:
    """On one line where it fits. The first line comes without its indent."""
    if not isinstance(value, dict | list) or len(indent + lead + _compact(value)) < _WIDTH:
        return [lead + _compact(value)]
    is_object = isinstance(value, dict)
    members = (
        [(f"{_compact(k)}: ", v) for k, v in value.items()] if isinstance(value, dict) else [("", v) for v in value]
    )
    lines = [lead + ("{" if is_object else "[")]
    for position, (key, member) in enumerate(members, 1):
        first, *rest = _lines(member, indent + step, step, key)
        lines += [indent + step + first, *rest]
        lines[-1] += "," * (position < len(members))
    return [*lines, indent + ("}" if is_object else "]")]


def _encoded(text: str, like: bytes) -> bytes:
    bom = next((bom for bom in _BOMS if like.startswith(bom)), b"")
    unmarked = "utf-8" if b"\0" not in like[:2] else "utf-16-be" if like[0] == 0 else "utf-16-le"
    return bom + text.encode(_BOMS.get(bom, unmarked), errors="backslashreplace")


def replace_file(old: Origin, new: Origin) -> None:
    """All at once or not at all, and through a link, not over it."""
    path = old.path.resolve()
    if path.read_bytes() != old.data:
        raise ReacError(f"{old.path} changed during the audit, and was left alone; run the audit again")
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(new.data)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, name)
        os.replace(name, path)
    except BaseException:
        os.unlink(name)
        raise
