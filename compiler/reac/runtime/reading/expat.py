"""An XML parser that expands no entity and cannot be stalled."""

from __future__ import annotations

import re
from typing import Any, Iterable
from xml.parsers import expat

from reac.runtime.failure import Fail
from reac.runtime.limits import TAG_LIMIT


def new_xml_parser(namespace_separator: str | None = None, encoding: str | None = None) -> Any:
    """`encoding` overrides the one that the document declares."""

    def refuse_subset(name: str, system_id: str | None, public_id: str | None, has_subset: bool) -> None:
        if has_subset:
            raise Fail("unreadable", "is XML with its own DTD, which is not read")

    def refuse_entity(name: str, is_parameter: bool) -> None:
        raise Fail("unreadable", "is XML with an unknown entity")

    parser = expat.ParserCreate(encoding, namespace_separator)
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_subset
    parser.SkippedEntityHandler = refuse_entity
    return parser


def refuse_long_namespace(data: bytes) -> None:
    """expat copies a namespace into each attribute's name before any handler can stop it."""
    pattern = rb"""xmlns:(?:[^\s=]{256}|[^\s=]+(?:\s{256}|\s*=(?:\s{256}|\s*(?:"[^"]{512}|'[^']{512}))))"""
    if re.search(pattern, data.replace(b"\0", b"")):
        raise Fail("limit", "holds an XML namespace over the limit of 512 bytes")


def feed_xml(parser: Any, chunks: Iterable[bytes]) -> None:
    """Parse a whole document. A LookupError or ValueError in a handler also counts as mangled XML."""
    held, tail, fed, unfinished = bytearray(), b"", 0, 0
    try:
        for chunk in chunks:
            for start in range(0, len(chunk), 1 << 20):
                held += chunk[start : start + (1 << 20)]
                # Older expats scan an unfinished tag again with every piece, so the pieces grow with the tag.
                if len(held) >= unfinished or len(held) + unfinished > TAG_LIMIT:
                    refuse_long_namespace(tail + held)
                    parser.Parse(held, False)
                    tail = (tail + held[-4096:])[-4096:]
                    fed += len(held)
                    held.clear()
                    unfinished = fed - parser.CurrentByteIndex
                    if unfinished > TAG_LIMIT:
                        raise Fail("limit", "holds an XML tag over the limit of 32 MiB")
        refuse_long_namespace(tail + held)
        parser.Parse(held, True)
    except (expat.ExpatError, LookupError, ValueError):
        raise Fail("unreadable", "holds mangled XML") from None
