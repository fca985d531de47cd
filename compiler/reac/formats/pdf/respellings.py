"""Other ways to store the same PDF, and ways to spoil one."""

import re
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.pdf.reader.view import read_pdf_with

_LAST_TABLE = re.compile(rb"startxref\s+(\d+)\s+%%EOF\s*\Z")


def pdf_respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    last = _LAST_TABLE.search(data[-200:])
    if last is None or not data.startswith(b"%PDF-"):
        return
    yield Rewrite("saved-again", "was saved again, with the change added at its end", _updated(data, int(last[1])))
    lost = data[: data.rindex(b"startxref")] + b"startxref\n0\n%%EOF\n"
    yield Rewrite("lost-table", "has lost the place of its cross-reference table, which viewers rebuild", lost)


def _updated(data: bytes, previous_table: int) -> bytes:
    """An incremental update that adds an object which nothing uses."""
    trailer = read_pdf_with(data, lambda file: {**file.trailer, "Size": max(file.places, default=0) + 1})
    number = trailer["Size"]
    references = {key: trailer[key][0] for key in ("Root", "Info") if isinstance(trailer.get(key), tuple)}
    kept = "".join(f"/{key} {target} 0 R" for key, target in references.items()).encode()
    added = b"\n%d 0 obj\n<</ModDate(D:20370203040506Z)>>\nendobj\n" % number
    table = b"xref\n%d 1\n%010d 00000 n \n" % (number, len(data) + 1)
    ending = b"trailer\n<<%s/Size %d/Prev %d>>\n" % (kept, number + 1, previous_table)
    return data + added + table + ending + b"startxref\n%d\n%%%%EOF\n" % (len(data) + len(added))


def pdf_sabotage(data: bytes, view: Any) -> Iterator[Rewrite]:
    text = "\n".join(page["text"] for page in view["pages"])
    yield Rewrite("plain-text", "holds its text as a text file, and is no PDF", text.encode())
