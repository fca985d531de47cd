"""A PDF's fonts: from the bytes of a string to its text and its width."""

from __future__ import annotations

import re
from typing import Any, Sequence

from reac.formats.pdf.reader.cmaps import PdfCMap
from reac.formats.pdf.reader.glyphs import pdf_base_encoding, pdf_glyph_text, pdf_standard_widths
from reac.formats.pdf.reader.layout import PDF_RIGHT_TO_LEFT
from reac.formats.pdf.reader.objects import PdfFile
from reac.formats.pdf.reader.syntax import pdf_unescaped, pdf_unhexed

# A part of a predefined CMap's name: its codec, and the pattern of one code.
PDF_PREDEFINED_CMAPS = (
    ("UCS2", "utf-16-be", r".."),
    ("UTF16", "utf-16-be", r"[\xd8-\xdb]...|.."),
    ("UTF8", "utf-8", r".[\x80-\xbf]{0,3}"),
    ("RKSJ", "cp932", r"[\x81-\x9f\xe0-\xfc].|."),
    ("GB", "gb18030", r"[\x81-\xfe][0-9]..|[\x81-\xfe].|."),
    ("B5", "cp950", r"[\x81-\xfe].|."),
    ("KSC", "cp949", r"[\x81-\xfe].|."),
    ("EUC", "euc_jp", r"[\x8e-\xfe].|."),
)


class PdfFont:
    """A code is held as its bytes read as Latin-1, so that a simple font's string is its own list of codes."""

    def __init__(self, file: PdfFile, font: dict[str, Any]) -> None:
        self.file = file
        file.budget.spend(300)
        self.to_unicode = PdfCMap(file, file.resolved(font.get("ToUnicode"))).targets
        self.encoding: dict[int, str | None] = {}
        self.glyph_numbers: dict[int, bytes] = {}
        self.widths: dict[int, float] = {}
        self.codec = ""
        self.composite_code: re.Pattern[str] | None = None
        self.is_vertical = False
        # Text space units in one of the widths' units, and in the height of a line at size 1.
        self.unit, self.height = 0.001, 1.0
        self.usual_width = 1000.0
        self.short_strings: dict[bytes, tuple[str, float, int, int, bytes]] = {}
        # Of the codes met so far. Widths are in thousandths of a unit: whole numbers add up alike on every Python.
        self.code_texts: dict[str, str] = {}
        self.code_widths: dict[str, int] = {}
        if file.name(font.get("Subtype")) == "Type0":
            self.read_composite(font)
        else:
            self.read_simple(font)

    def read_simple(self, font: dict[str, Any]) -> None:
        file = self.file
        name = file.name(font.get("BaseFont"))
        descriptor = file.dictionary(font.get("FontDescriptor"))
        self.read_base_encoding(font, name, descriptor)
        self.read_differences(file.dictionary(font.get("Encoding")))
        widths = file.numbers(font.get("Widths"))
        if widths:
            self.widths = dict(enumerate(widths, int(file.number(font.get("FirstChar")))))
            self.usual_width = file.number(descriptor.get("MissingWidth"))
        else:
            self.widths = pdf_standard_widths(name)
            self.usual_width = 556
        if file.name(font.get("Subtype")) == "Type3":
            self.unit = (file.numbers(font.get("FontMatrix")) or [0.001])[0]
            # Its size says nothing, so judge by its glyphs: most are about half as wide as a line is high.
            drawn = sorted(abs(width * self.unit) for width in widths if width)
            self.height = 2 * drawn[len(drawn) // 2] if drawn else 1

    def read_base_encoding(self, font: dict[str, Any], name: str, descriptor: dict[str, Any]) -> None:
        """The encoding that the font names, or else the one that is built into its Type 1 program."""
        file = self.file
        encoding = font.get("Encoding")
        base = file.name(encoding) or file.name(file.dictionary(encoding).get("BaseEncoding"))
        program = file.resolved(descriptor.get("FontFile"))
        if program and not base and not self.to_unicode:
            header = file.unpacked(program)[:65536].partition(b"eexec")[0].decode("latin-1")
            for code, glyph in re.findall(r"dup ([0-9]{1,3}) ?/([!-~]+) put", header):
                self.encoding[int(code)] = pdf_glyph_text(glyph)
        if not self.encoding:
            self.encoding.update(dict.fromkeys(b"\t\n\r", " "))
            self.encoding.update(pdf_base_encoding(base or name.rpartition("+")[2]))

    def read_differences(self, encoding: dict[str, Any]) -> None:
        """They are listed as a code, then the names of the glyphs from that code on."""
        code = 0
        for entry in self.file.array(encoding.get("Differences"))[:1024]:
            if isinstance(entry, str):
                # Bitmap fonts name their glyphs by their codes.
                is_numbered = 32 <= code < 127 and re.sub("^[A-Za-z]", "", entry) == str(code)
                self.encoding[code] = chr(code) if is_numbered else pdf_glyph_text(entry)
                code += 1
            else:
                code = int(self.file.number(entry))

    def read_composite(self, font: dict[str, Any]) -> None:
        file = self.file
        encoding = file.resolved(font.get("Encoding"))
        name = file.name(encoding)
        self.is_vertical = name.endswith("-V") or file.number(file.dictionary(encoding).get("WMode")) == 1
        cmap = PdfCMap(file, encoding)
        self.glyph_numbers = cmap.targets
        code_pattern = cmap.code_pattern()
        for part, codec, pattern in PDF_PREDEFINED_CMAPS:
            if part in name:
                self.codec, code_pattern = codec, pattern
                break
        self.composite_code = re.compile(code_pattern, re.DOTALL)
        if not self.codec and file.name(font.get("ToUnicode")).startswith("Identity"):
            self.codec = "utf-16-be"
        descendants = file.array(font.get("DescendantFonts"))
        if descendants and not self.is_vertical:
            self.read_glyph_widths(file.dictionary(descendants[0]))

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
        if token in self.short_strings:
            return self.short_strings[token]
        string = pdf_unhexed(token[1:-1]) if token[:1] == b"<" else pdf_unescaped(token[1:-1])
        self.file.budget.spend(len(string) // 8)
        codes: Sequence[str] = string.decode("latin-1")
        if self.composite_code:
            codes = self.composite_code.findall(string.decode("latin-1"))
        for code in set(codes).difference(self.code_texts):
            self.code_texts[code] = self.code_text(code.encode("latin-1"))
            self.code_widths[code] = self.code_width(code.encode("latin-1"))
        texts = list(map(self.code_texts.__getitem__, codes))
        if len(string) > 1024:
            self.file.budget.spend(characters=sum(map(len, texts)))
        text = "".join(texts)
        width = sum(map(self.code_widths.__getitem__, codes)) * self.unit / 1000
        unmapped = b""
        if "\ufffd" in text:
            unmapped = "".join(code for code in codes if "\ufffd" in self.code_texts[code]).encode("latin-1")
        found = text, width, len(codes), codes.count(" "), unmapped
        if len(token) < 16:
            self.short_strings[token] = found
        return found

    def code_text(self, code: bytes) -> str:
        number = int.from_bytes(code, "big")
        mapped = self.to_unicode.get(number)
        if mapped is not None and (mapped.strip(b"\0") or not mapped):
            text = mapped.decode("utf-16-be" if len(mapped) > 1 else "latin-1", "replace")
        elif self.codec:
            text = code.decode(self.codec, "replace")
        else:
            text = self.encoding.get(number) or "\ufffd"
        # Lines are put in the order of reading later, which would turn a ligature's letters round.
        return text[::-1] if len(text) > 1 and re.match(PDF_RIGHT_TO_LEFT, text) else text

    def code_width(self, code: bytes) -> int:
        number = glyph = int.from_bytes(code, "big")
        if number in self.glyph_numbers:
            glyph = int.from_bytes(self.glyph_numbers[number], "big")
        elif self.codec:
            # In Adobe's collections, ASCII starts at glyph 1.
            glyph = number - 31 if number < 127 else -1
        return round(self.widths.get(glyph, self.usual_width) * 1000)
