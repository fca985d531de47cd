"""What any text file may differ in: line ends, a byte-order mark, the final newline, Unicode composition."""

import codecs
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from reac.formats.format import Rewrite

_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass(frozen=True)
class Text:
    """A file's text, and how to write another in the same way."""

    text: str
    encoding: str
    bom: bytes

    @classmethod
    def of(cls, data: bytes) -> "Text":
        bom = next((bom for bom in _BOMS if data.startswith(bom)), b"")
        encoding = _BOMS.get(bom, "utf-8")
        try:
            return cls(data[len(bom) :].decode(encoding), encoding, bom)
        except UnicodeDecodeError:
            # Latin-1 gives every byte back as it was, whichever Western encoding this is.
            return cls(data.decode("latin-1"), "latin-1", b"")

    @property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.encoding, errors="backslashreplace")


def line_ends(source: Text) -> Iterator[Rewrite]:
    if source.newline == "\n":
        yield Rewrite("line-ends", "has CRLF line ends", source.encode(source.text.replace("\n", "\r\n")))
    else:
        yield Rewrite("line-ends", "has LF line ends", source.encode(source.text.replace("\r\n", "\n")))


def byte_order_mark(source: Text) -> Iterator[Rewrite]:
    if source.bom:
        yield Rewrite("bom", "is UTF-8 with no byte-order mark", source.text.encode())
    elif source.encoding == "utf-8":
        yield Rewrite("bom", "starts with a byte-order mark", codecs.BOM_UTF8 + source.text.encode())


def final_newline(source: Text) -> Iterator[Rewrite]:
    bare = source.text.removesuffix(source.newline)
    if bare and bare == source.text:
        yield Rewrite("final-newline", "ends with a newline", source.encode(bare + source.newline))
    elif bare and not bare.endswith("\n"):
        yield Rewrite("final-newline", "has no final newline", source.encode(bare))


def composition(source: Text) -> Iterator[Rewrite]:
    if source.encoding != "latin-1":
        decomposed = unicodedata.normalize("NFD", source.text)
        other = unicodedata.normalize("NFC", source.text) if decomposed == source.text else decomposed
        yield Rewrite("composition", "has its accented letters composed the other way", source.encode(other))


Speller = Callable[[Text, Any], Iterator[Rewrite]]


def text_respellings(*spellers: Speller) -> Callable[[bytes, Any], Iterator[Rewrite]]:
    """A format's `respellings`: those of any text, then its own."""

    def respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
        source = Text.of(data)
        for respell in (line_ends, byte_order_mark, final_newline, composition):
            yield from respell(source)
        for spell in spellers:
            yield from (rewrite for rewrite in spell(source, view) if rewrite.data != data)

    return respellings
