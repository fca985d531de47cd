"""Reading the bulk of an XML part with a regular expression, which is several times quicker than expat's handlers.

Programs write rows and strings in a few plain ways. Expat is still given every byte, so it finds every fault, and
its handlers read whatever is not plain. Where they are off, the expression must give just what they would have.
"""

from __future__ import annotations

import functools
import re
from typing import Any, Callable, Iterable, Iterator

from reac.formats.sheets.reader.cell_values import cell_text

# Well under what `feed_xml` gives the parser at once, so that a run is parsed as soon as it is passed on.
PLAIN_RUN_BYTES = 1 << 17
# Attributes whose values need no decoding.
PLAIN_ATTRIBUTES = r'((?: [A-Za-z0-9:]+="[^"<&\t\n]*")*) ?'
XML_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}


@functools.lru_cache(maxsize=1024)
def plain_attributes(written: str) -> dict[str, str]:
    """Callers share it."""
    return dict(re.findall(' ([^=]+)="([^"]*)"', written))


def unescaped_xml(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        hexadecimal, decimal, name = match.groups()
        if name:
            return XML_ENTITIES[name]
        return chr(int(hexadecimal, 16) if hexadecimal else int(decimal))

    return re.sub("&(?:#x([0-9A-Fa-f]+)|#0*([0-9]+)|([a-z]+));", character, text) if "&" in text else text


def element_runs(chunks: Iterable[bytes], tag: bytes) -> Iterator[tuple[bytes, bool]]:
    """The same bytes, cut so that most lie in runs from a start tag to an end tag. Each says whether it is one."""
    end_tag, rest = b"</" + tag + b">", b""
    for chunk in chunks:
        for offset in range(0, len(chunk), PLAIN_RUN_BYTES):
            data = rest + chunk[offset : offset + PLAIN_RUN_BYTES]
            start, last_end = data.find(b"<" + tag), data.rfind(end_tag)
            if 0 <= start < last_end:
                end = last_end + len(end_tag)
                yield data[:start], False
                yield data[start:end], True
                rest = data[end:]
            else:
                yield data, False
                rest = b""
    yield rest, False


class PlainRuns:
    """Runs of the element `tag`. Where a tag is not plain, `pattern` must match its `<` alone, with empty groups."""

    def __init__(self, parser: Any, tag: bytes, pattern: str) -> None:
        self.parser, self.tag, self.pattern = parser, tag, re.compile(pattern)
        (self.bare_match,) = self.pattern.findall("<")
        self.is_utf_8, self.is_in_cdata = True, False
        parser.XmlDeclHandler = self.take_declaration
        parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = self.take_cdata_edge

    def take_declaration(self, version: str, encoding: str | None, standalone: int) -> None:
        if encoding and encoding.lower() != "utf-8":
            self.is_utf_8 = False

    def take_cdata_edge(self) -> None:
        self.is_in_cdata = not self.is_in_cdata

    def matches(self, run: bytes) -> list[Any]:
        """None at all, unless every tag in the run is plain."""
        # XML's rule for line ends is that for a cell's. Expat will refuse what is not UTF-8.
        found = self.pattern.findall(cell_text(run.decode(errors="replace")))
        return [] if self.bare_match in found else found

    def passed_on(
        self, chunks: Iterable[bytes], is_idle: Callable[[], bool], take: Callable[[list[Any]], None]
    ) -> Iterator[bytes]:
        """The bytes to feed the parser. The matches in a plain run go to `take`, and the handlers are off for it.

        `is_idle` says whether the handlers are between two of the elements, and in the midst of nothing.
        """
        parser, fed = self.parser, 0
        for piece, is_run in element_runs(chunks, self.tag):
            # UTF-16 needs no declaration, and has a zero byte in its first `<`.
            self.is_utf_8 &= b"\0" not in piece
            # Within a comment or a tag, the parser is still at the start of that.
            is_at_markup = fed == parser.CurrentByteIndex and not self.is_in_cdata
            found = self.matches(piece) if is_run and self.is_utf_8 and is_at_markup and is_idle() else []
            fed += len(piece)
            if not found:
                yield piece
                continue
            handlers = parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler
            parser.StartElementHandler = parser.EndElementHandler = parser.CharacterDataHandler = None
            yield piece
            parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = handlers
            take(found)
