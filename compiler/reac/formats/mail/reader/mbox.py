"""Cutting an mbox file into its messages, without holding it whole."""

from __future__ import annotations

import itertools
import re
from typing import BinaryIO, Iterator

from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT
from reac.runtime.reading.text import text_blocks

# "From ", then a time or next to nothing, with a header below: so a sentence that nobody escaped starts no message.
MBOX_SEPARATOR = rb"\nFrom (?:[^\n]{0,200}[0-9]:[0-9][^\n]{0,60}|[^ \n]{0,200} ?)\n(?=>?[!-9;-~]{1,200}:|>From )"
MBOX_SEPARATOR_SIZE = 512


def mail_blocks(file: BinaryIO) -> Iterator[bytes]:
    """The file with LF line ends and no byte-order mark."""
    file.seek(0)
    head = file.read(3)
    file.seek(3 if head == b"\xef\xbb\xbf" else 0)
    blocks: Iterator[bytes] = iter(lambda: file.read(1 << 20), b"")
    if head[:2] in (b"\xff\xfe", b"\xfe\xff"):
        blocks = (text.encode() for text in text_blocks(file))
    first = next(blocks, b"")
    # Old Mac programs end lines with CR alone. In any other file, a bare CR ends no line.
    line_end = b"\r\n" if b"\n" in first else b"\r"
    held = b""
    for block in itertools.chain([first], blocks):
        block = held + block
        held = b"\r" if block.endswith(b"\r") else b""
        yield block[: len(block) - len(held)].replace(line_end, b"\n")


def mbox_pieces(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """What lies before the first separator, and then what follows each."""
    search = re.compile(MBOX_SEPARATOR).search
    pending = bytearray(b"\n")
    for block in blocks:
        start = max(len(pending) - MBOX_SEPARATOR_SIZE, 0)
        pending += block
        separator = search(pending, start)
        while separator:
            yield bytes(pending[: separator.start()])
            del pending[: separator.end()]
            separator = search(pending)
        if len(pending) > FILE_LIMIT:
            raise Fail("limit", "is over the limit of 64 MiB for one message")
    yield bytes(pending[:-1] if pending.endswith(b"\n") else pending)


def mail_messages(file: BinaryIO, container: str | None) -> Iterator[bytes]:
    """`container` is "mbox" or "eml", or None for either."""
    blocks = mail_blocks(file)
    first = next(blocks, b"")
    is_mbox = first.lstrip(b"\n").startswith(b"From ") or not first.strip()
    if container == "mbox" and not is_mbox:
        raise Fail("unreadable", 'is not an mbox file: it does not start with a "From " line')
    if not is_mbox:
        if file.seek(0, 2) > FILE_LIMIT:
            raise Fail("limit", "is over the limit of 64 MiB for one message")
        yield b"".join(mail_blocks(file))
        return
    pieces = mbox_pieces(itertools.chain([first], blocks))
    if next(pieces).strip():
        raise Fail("unreadable", 'is not an mbox file: no message follows its "From " line')
    for piece in pieces:
        if piece.startswith(b">From "):
            piece = piece.partition(b"\n")[2]
        yield re.sub(rb"\n>(>*From )", rb"\n\1", piece) if b">From " in piece else piece
