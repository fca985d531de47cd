"""What any text file may differ in: line ends, a byte-order mark, the final newline, Unicode composition."""

import codecs
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from reac.auditing.harmless.variation import Variation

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
        try:
            return cls(data[len(bom) :].decode(_BOMS.get(bom, "utf-8")), _BOMS.get(bom, "utf-8"), bom)
        except UnicodeDecodeError:
            # Latin-1 gives every byte back as it was, whichever Western encoding this is.
            return cls(data.decode("latin-1"), "latin-1", b"")

    @property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.encoding, errors="backslashreplace")


def line_ends(source: Text) -> Iterator[Variation]:
    if source.newline == "\n":
        yield Variation("line-ends", "has CRLF line ends", source.encode(source.text.replace("\n", "\r\n")))
    else:
        yield Variation("line-ends", "has LF line ends", source.encode(source.text.replace("\r\n", "\n")))


def byte_order_mark(source: Text) -> Iterator[Variation]:
    if source.bom:
        yield Variation("bom", "is UTF-8 with no byte-order mark", source.text.encode())
    elif source.encoding == "utf-8":
        yield Variation("bom", "starts with a byte-order mark", codecs.BOM_UTF8 + source.text.encode())


def final_newline(source: Text) -> Iterator[Variation]:
    bare = source.text.removesuffix(source.newline)
    if bare and bare == source.text:
        yield Variation("final-newline", "ends with a newline", source.encode(bare + source.newline))
    elif bare and not bare.endswith("\n"):
        yield Variation("final-newline", "has no final newline", source.encode(bare))


def composition(source: Text) -> Iterator[Variation]:
    if source.encoding != "latin-1":
        decomposed = unicodedata.normalize("NFD", source.text)
        other = unicodedata.normalize("NFC", source.text) if decomposed == source.text else decomposed
        yield Variation("composition", "has its accented letters composed the other way", source.encode(other))
