"""CMaps: the tables that give the text, or the glyph, for each of a font's codes."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.pdf.reader.glyphs import pdf_glyph_text
from reac.formats.pdf.reader.objects import PdfFile, PdfStream
from reac.formats.pdf.reader.syntax import pdf_unhexed

PDF_CMAP_TOKEN = re.compile(rb"<[^<>]*>|[\[\]]|\d{1,10}|/[^\s<>\[\]/]*|%[^\r\n]*|[A-Za-z]+")


class PdfCMap:
    """`targets` maps a code to the bytes of its text, or to its glyph's number. `spaces` are the valid codes."""

    def __init__(self, file: PdfFile, stream: Any) -> None:
        self.budget = file.budget
        self.targets: dict[int, bytes] = {}
        self.spaces: list[tuple[bytes, bytes]] = []
        data = file.unpacked(stream) if isinstance(stream, PdfStream) else b""
        self.budget.spend(len(data) // 3)
        operands: list[Any] = []
        members: list[bytes] | None = None
        for token in PDF_CMAP_TOKEN.findall(data):
            if token == b"[":
                members = []
                operands.append(members)
            elif token == b"]":
                members = None
            elif token.isalpha():
                self.add_section(token, operands)
                operands, members = [], None
            elif token[:1] != b"%":
                (operands if members is None else members).append(pdf_cmap_operand(token))

    def add_section(self, keyword: bytes, operands: list[Any]) -> None:
        if keyword in (b"endbfrange", b"endcidrange"):
            for low, high, target in zip(operands[::3], operands[1::3], operands[2::3]):
                if isinstance(low, bytes) and isinstance(high, bytes):
                    self.add_range(int.from_bytes(low[:4], "big"), int.from_bytes(high[:4], "big"), target)
            return
        pairs = list(zip(operands[::2], operands[1::2]))
        pairs = [(first, second) for first, second in pairs if isinstance(first, bytes) and isinstance(second, bytes)]
        if keyword == b"endcodespacerange":
            self.spaces += [(low, high) for low, high in pairs if 0 < len(low) == len(high) <= 4]
        elif keyword in (b"endbfchar", b"endcidchar"):
            self.targets.update((int.from_bytes(code, "big"), target) for code, target in pairs)

    def add_range(self, low: int, high: int, target: Any) -> None:
        codes = range(low, min(high, low + 65535) + 1)
        self.budget.spend(len(codes))
        if isinstance(target, list):
            self.targets.update(zip(codes, target))
            return
        start, last = target[:-2][:16], int.from_bytes(target[-2:], "big")
        for code in codes:
            self.targets[code] = start + ((last + code - low) & 0xFFFF).to_bytes(2, "big")

    def code_pattern(self) -> str:
        """A regular expression for one code, in a string read as Latin-1. Two bytes make one if no space has it."""
        patterns = []
        for low, high in self.spaces[:32]:
            byte_ranges = map(sorted, zip(low, high))
            patterns.append("".join(f"[\\x{first:02x}-\\x{last:02x}]" for first, last in byte_ranges))
        return "|".join([*patterns, ".."])


def pdf_cmap_operand(token: bytes) -> bytes:
    if token[:1] == b"<":
        return pdf_unhexed(token[1:-1])[:512]
    if token[:1] == b"/":
        return (pdf_glyph_text(token[1:].decode("latin-1")) or "").encode("utf-16-be")
    return (int(token) & 0xFFFF).to_bytes(2, "big")
