"""Text: UTF-8, UTF-16 with a byte-order mark, or a given code page. Lines end at LF or CRLF and nowhere else."""

from __future__ import annotations

import codecs
import io
from typing import BinaryIO, Iterator

from reac.runtime.failure import Fail
from reac.runtime.home import within_limit
from reac.runtime.limits import LINE_LIMIT


def is_utf8(file: BinaryIO) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for data in iter(lambda: file.read(1 << 18), b""):
            decoder.decode(data)
        decoder.decode(b"", True)
        return True
    except UnicodeError:
        return False
    finally:
        file.seek(0)


def text_blocks(file: BinaryIO, encoding: str = "utf-8", allows_nul: bool = False) -> Iterator[str]:
    # A file in a legacy code page may have been saved again as UTF-8.
    if encoding != "utf-8" and is_utf8(file):
        encoding = "utf-8"
    data = file.read(1 << 18)
    decoder = codecs.getincrementaldecoder("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else encoding)()
    try:
        first = decoder.decode(data[3:] if data[:3] == codecs.BOM_UTF8 else data)
        if "\0" in first[:8192] and not allows_nul:
            raise Fail("unreadable", "is binary")
        yield first
        while data:
            data = file.read(1 << 18)
            yield decoder.decode(data, not data)
    except UnicodeError:
        known = "UTF-8 and UTF-16" if encoding == "utf-8" else "UTF-8, UTF-16 and " + encoding
        raise Fail("unreadable", "is binary, or text in an encoding other than " + known) from None


def read_text(file: BinaryIO, encoding: str = "utf-8") -> str:
    return "".join(text_blocks(within_limit(file), encoding))


def line_blocks(file: BinaryIO | None, encoding: str = "utf-8", allows_nul: bool = False) -> Iterator[str]:
    """The text in blocks of whole lines, with LF between a block's lines and none after its last."""
    pending = [""]
    for block in text_blocks(file, encoding, allows_nul) if file else ():
        head, newline, tail = block.rpartition("\n")
        if newline:
            text = "".join([*pending, head, newline])
            yield (text.replace("\r\n", "\n") if "\r" in text else text)[:-1]
            pending = []
        pending.append(tail)
        if sum(map(len, pending)) > LINE_LIMIT:
            raise Fail("limit", "has a line over the limit of 64 MiB")
    if any(pending):
        yield "".join(pending)


def decoded_text(data: bytes) -> str:
    return "".join(text_blocks(io.BytesIO(data)))
