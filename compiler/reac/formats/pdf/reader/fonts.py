"""A PDF's fonts: from the bytes of a string to its text and its width."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.pdf.reader.glyphs import pdf_base_encoding, pdf_glyph_text, pdf_standard_widths
from reac.formats.pdf.reader.layout import PDF_RIGHT_TO_LEFT
from reac.formats.pdf.reader.objects import PdfFile, PdfStream
from reac.formats.pdf.reader.syntax import pdf_unescaped, pdf_unhexed

# A part of a predefined CMap's name: its codec, and the pattern of one code.
PDF_PREDEFINED_CMAPS = (
    ("UCS2", "utf-16-be", rb".."),
    ("UTF16", "utf-16-be", rb"[\xd8-\xdb]...|.."),
    ("UTF8", "utf-8", rb".[\x80-\xbf]{0,3}"),
    ("RKSJ", "cp932", rb"[\x81-\x9f\xe0-\xfc].|."),
    ("GB", "gb18030", rb"[\x81-\xfe][0-9]..|[\x81-\xfe].|."),
    ("B5", "cp950", rb"[\x81-\xfe].|."),
    ("KSC", "cp949", rb"[\x81-\xfe].|."),
    ("EUC", "euc_jp", rb"[\x8e-\xfe].|."),
)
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
        pairs = [pair for pair in zip(operands[::2], operands[1::2]) if list not in map(type, pair)]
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


def pdf_cmap_operand(token: bytes) -> bytes:
    if token[:1] == b"<":
        return pdf_unhexed(token[1:-1])[:512]
    if token[:1] == b"/":
        return (pdf_glyph_text(token[1:].decode("latin-1")) or "").encode("utf-16-be")
    return (int(token) & 0xFFFF).to_bytes(2, "big")


class PdfFont:
    def __init__(self, file: PdfFile, font: dict[str, Any]) -> None:
        self.file = file
        file.budget.spend(300)
        self.to_unicode = PdfCMap(file, file.resolved(font.get("ToUnicode"))).targets
        self.encoding: dict[int, str | None] = {}
        self.glyph_numbers: dict[int, bytes] = {}
        self.widths: dict[int, float] = {}
        self.codec = ""
        self.code_pattern = rb"."
        self.is_vertical = False
        # Text space units in one of the widths' units, and in the height of a line at size 1.
        self.unit, self.height = 0.001, 1.0
        self.usual_width = 1000.0
        self.strings: dict[bytes, tuple[str, float, int, int, bytes]] = {}
        self.glyphs: dict[bytes, tuple[str, int]] = {}
        if file.name(font.get("Subtype")) == "Type0":
            self.read_composite(font)
        else:
            self.read_simple(font)
        self.codes = re.compile(self.code_pattern, re.DOTALL)

    def read_simple(self, font: dict[str, Any]) -> None:
        file = self.file
        name, descriptor = file.name(font.get("BaseFont")), file.dictionary(font.get("FontDescriptor"))
        encoding = file.dictionary(font.get("Encoding"))
        base = file.name(font.get("Encoding")) or file.name(encoding.get("BaseEncoding"))
        program = file.resolved(descriptor.get("FontFile"))
        built_in = []
        if program and not base and not self.to_unicode:
            header = file.unpacked(program)[:65536].partition(b"eexec")[0].decode("latin-1")
            built_in = re.findall(r"dup ([0-9]{1,3}) ?/([!-~]+) put", header)
        self.encoding.update((int(code), pdf_glyph_text(glyph)) for code, glyph in built_in)
        if not built_in:
            self.encoding.update(dict.fromkeys(b"\t\n\r", " "))
            self.encoding.update(pdf_base_encoding(base or name.rpartition("+")[2]))
        code = 0
        for entry in file.array(encoding.get("Differences"))[:1024]:
            if isinstance(entry, str):
                # Bitmap fonts name their glyphs by their codes.
                is_numbered = re.fullmatch(f"[A-Za-z]?{code}", entry) and 32 <= code < 127
                self.encoding[code] = chr(code) if is_numbered else pdf_glyph_text(entry)
                code += 1
            else:
                code = int(file.number(entry))
        widths = file.numbers(font.get("Widths"))
        self.widths = dict(enumerate(widths, int(file.number(font.get("FirstChar"))))) or pdf_standard_widths(name)
        self.usual_width = file.number(descriptor.get("MissingWidth")) if widths else 556
        if file.name(font.get("Subtype")) == "Type3":
            self.unit = (file.numbers(font.get("FontMatrix")) or [0.001])[0]
            # Its size says nothing, so judge by its glyphs: most are about half as wide as a line is high.
            drawn = sorted(abs(width * self.unit) for width in widths if width)
            self.height = 2 * drawn[len(drawn) // 2] if drawn else 1

    def read_composite(self, font: dict[str, Any]) -> None:
        file = self.file
        encoding = file.resolved(font.get("Encoding"))
        name = file.name(encoding)
        self.is_vertical = name.endswith("-V") or file.number(file.dictionary(encoding).get("WMode")) == 1
        cmap = PdfCMap(file, encoding)
        self.glyph_numbers = cmap.targets
        spaces = [b"".join(b"[\\x%02x-\\x%02x]" % (min(p), max(p)) for p in zip(*space)) for space in cmap.spaces[:32]]
        self.code_pattern = b"|".join([*spaces, b".."])
        for part, codec, pattern in PDF_PREDEFINED_CMAPS:
            if part in name:
                self.codec, self.code_pattern = codec, pattern
                break
        if not self.codec and file.name(font.get("ToUnicode")).startswith("Identity"):
            self.codec = "utf-16-be"
        if not self.is_vertical:
            self.read_glyph_widths(file.dictionary(next(iter(file.array(font.get("DescendantFonts"))), None)))

    def read_glyph_widths(self, font: dict[str, Any]) -> None:
        """They are listed as `first [widths]` or `first last width`."""
        file = self.file
        self.usual_width = file.number(font.get("DW"), 1000)
        pending: list[float] = []
        for entry in file.array(font.get("W")):
            if isinstance(entry, list):
                self.widths.update(enumerate(file.numbers(entry), int(pending[0]) if pending else 0))
                pending = []
            elif len(pending) == 2:
                glyphs = range(max(int(pending[0]), 0), min(int(pending[1]), 65535) + 1)
                file.budget.spend(len(glyphs) // 8)
                self.widths.update(dict.fromkeys(glyphs, file.number(entry)))
                pending = []
            else:
                pending.append(file.number(entry))

    def shown(self, token: bytes) -> tuple[str, float, int, int, bytes]:
        """For a string as written: its text, width at size 1, glyphs and spaces, and any codes that have no text."""
        string = pdf_unhexed(token[1:-1]) if token[:1] == b"<" else pdf_unescaped(token[1:-1])
        self.file.budget.spend(len(string) // 8)
        codes = self.codes.findall(string)
        glyphs = {code: self.glyph(code) for code in set(codes)}
        texts = [glyphs[code][0] for code in codes]
        if len(string) > 1024:
            self.file.budget.spend(characters=sum(map(len, texts)))
        width = sum([glyphs[code][1] for code in codes]) * self.unit / 1000
        text = "".join(texts)
        unmapped = b"".join(code for code in codes if "\ufffd" in glyphs[code][0]) if "\ufffd" in text else b""
        found = text, width, len(codes), codes.count(b" "), unmapped
        if len(token) < 16:
            self.strings[token] = found
        return found

    def glyph(self, code: bytes) -> tuple[str, int]:
        """A code's text, and its width in thousandths of a unit: whole numbers add up alike on every Python."""
        if code not in self.glyphs:
            number = glyph = int.from_bytes(code, "big")
            mapped = self.to_unicode.get(number)
            if mapped is not None and (mapped.strip(b"\0") or not mapped):
                text = mapped.decode("utf-16-be" if len(mapped) > 1 else "latin-1", "replace")
            else:
                text = code.decode(self.codec, "replace") if self.codec else self.encoding.get(number) or "\ufffd"
            if number in self.glyph_numbers:
                glyph = int.from_bytes(self.glyph_numbers[number], "big")
            elif self.codec:
                # In Adobe's collections, ASCII starts at glyph 1.
                glyph = number - 31 if number < 127 else -1
            # Lines are put in the order of reading later, which would turn a ligature's letters round.
            text = text[::-1] if len(text) > 1 and re.match(PDF_RIGHT_TO_LEFT, text) else text
            self.glyphs[code] = text, round(self.widths.get(glyph, self.usual_width) * 1000)
        return self.glyphs[code]
