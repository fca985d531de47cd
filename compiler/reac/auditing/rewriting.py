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
from reac.task.writing import json_lines, one_line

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
        added = "".join("," + _laid_out(check, gap.rpartition("\n")[2], newline) for check in checks)
    else:
        added = "".join(f", {one_line(check)}" for check in checks)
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


def _laid_out(check: Any, indent: str, newline: str) -> str:
    """Its own levels are indented with tabs where the author's are."""
    lines = [line.removeprefix(indent) for line in json_lines(check, indent)]
    if "\t" in indent:
        lines = [re.sub("^(?:  )+", lambda match: "\t" * (len(match[0]) // 2), line) for line in lines]
    return "".join(newline + indent + line for line in lines)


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
