"""PDF's notation. A name reads as `str`, a string as `bytes`, and a reference as a tuple of the object's number."""

from __future__ import annotations

import re
from typing import Any

from reac.runtime.failure import Fail
from reac.runtime.limits import DEPTH_LIMIT

PDF_TOKEN = re.compile(
    rb"[\s\0]*(?:(?P<reference>\d{1,10})\s{1,9}\d{1,5}\s{1,9}R\b"
    rb"|(?P<number>[-+.\d]{1,64})"
    rb"|/(?P<name>[^\s\0()<>\[\]{}/%]*)"
    rb"|(?P<opening><<|\[)|(?P<closing>>>|\])"
    rb"|(?P<string>[(<])|(?P<comment>%[^\r\n]*)|(?P<word>[A-Za-z]+|.|\Z))",
    re.DOTALL,
)
PDF_STRING_MARK = re.compile(rb"\\.|[()]", re.DOTALL)
PDF_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
PDF_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f", b"\n": b"", b"\r": b"", b"\r\n": b""}
PDF_CONSTANTS = {b"true": True, b"false": False, b"null": None}
PDF_STRING_LIMIT = 4 << 20
# Where PDFDocEncoding differs from Latin-1: codes 24 to 31, then 128 to 160.
PDF_DOC_CHARACTERS = "˘ˇˆ˙˝˛˚˜•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€"


def damaged_pdf(what: str) -> Fail:
    return Fail("unreadable", "is a damaged PDF: " + what)


class PdfBudget:
    """What one file may cost, since a small one can unpack hugely or name one object a million times."""

    def __init__(self) -> None:
        self.bytes_left = 256 << 20
        self.steps_left = 12_000_000
        self.characters_left = 32 << 20

    def spend(self, steps: int = 0, unpacked: int = 0, characters: int = 0) -> None:
        self.steps_left -= steps
        self.bytes_left -= unpacked
        self.characters_left -= characters
        if self.bytes_left < 0:
            raise Fail("limit", "is over the limit of 256 MiB of unpacked pages and fonts")
        if self.steps_left < 0:
            raise Fail("limit", "is over the limit of 12,000,000 values and drawing operations")
        if self.characters_left < 0:
            raise Fail("limit", "is over the limit of 32 Mi characters")


def pdf_number(token: bytes) -> float:
    """As in viewers, what is no number counts as zero."""
    try:
        return float(token[:64]) if b"." in token else int(token[:64])
    except ValueError:
        return 0


def pdf_name(token: bytes) -> str:
    if b"#" in token:
        token = re.sub(rb"#([0-9a-fA-F]{2})", lambda match: bytes([int(match[1], 16)]), token)
    try:
        return token.decode()
    except UnicodeDecodeError:
        return token.decode("latin-1")


def pdf_unescaped(literal: bytes) -> bytes:
    def meant(match: re.Match[bytes]) -> bytes:
        code = match[1]
        return bytes([int(code, 8) & 255]) if code[0] in b"01234567" else PDF_ESCAPED.get(code, code)

    return PDF_ESCAPE.sub(meant, literal) if b"\\" in literal else literal


def pdf_unhexed(digits: bytes) -> bytes:
    if not digits.isalnum() or digits.strip(b"0123456789abcdefABCDEF"):
        digits = digits.translate(None, bytes(set(range(256)).difference(b"0123456789abcdefABCDEF")))
    return bytes.fromhex(digits.decode() + "0" * (len(digits) % 2))


def pdf_string_at(data: bytes, start: int, budget: PdfBudget) -> tuple[bytes, int]:
    """The string whose opening bracket is at `start`, and where it ends."""
    stop = start + PDF_STRING_LIMIT
    if data[start : start + 1] == b"<":
        end = data.find(b">", start, stop)
        if end >= 0:
            return pdf_unhexed(data[start + 1 : end]), end + 1
    else:
        depth = 0
        for count, mark in enumerate(PDF_STRING_MARK.finditer(data, start, stop)):
            depth += (mark[0] == b"(") - (mark[0] == b")")
            if not depth:
                budget.spend(count)
                return pdf_unescaped(data[start + 1 : mark.start()]), mark.end()
    raise damaged_pdf("a string does not end within 4 MiB")


def pdf_value_at(data: bytes, at: int, budget: PdfBudget) -> tuple[Any, int]:
    """The value that starts at `at`, and where it ends."""
    start = at
    unfinished: list[tuple[bytes, list[Any]]] = []
    while True:
        token = PDF_TOKEN.match(data, at)
        assert token is not None  # The pattern ends with "anything".
        kind = token.lastgroup or ""
        text, at = token[kind], token.end()
        # A value is kept, so it costs more than an operation.
        budget.steps_left -= 2
        if budget.steps_left < 0:
            budget.spend()
        value: Any
        if kind == "number":
            value = pdf_number(text)
        elif kind == "name":
            value = pdf_name(text)
        elif kind == "reference":
            value = (int(text),)
        elif kind == "string":
            value, at = pdf_string_at(data, at - 1, budget)
        elif kind == "opening":
            if len(unfinished) >= DEPTH_LIMIT:
                raise Fail("limit", "is over the limit of 200 levels")
            unfinished.append((text, []))
            continue
        elif kind == "closing" and unfinished:
            opening, members = unfinished.pop()
            value = members if opening == b"[" else pdf_dictionary_of(members)
        elif kind == "comment":
            continue
        elif text in PDF_CONSTANTS or (text == b"endobj" and not unfinished):
            value = PDF_CONSTANTS.get(text)
        else:
            raise damaged_pdf("an object is mangled" if at < len(data) else "it is cut short")
        if not unfinished:
            budget.spend(unpacked=at - start)
            return value, at
        _, members = unfinished[-1]
        members.append(value)


def pdf_dictionary_of(members: list[Any]) -> dict[str, Any]:
    return {key: value for key, value in zip(members[::2], members[1::2]) if isinstance(key, str)}


def pdf_text_string(string: bytes) -> str:
    """A string that is meant for people: a title, a field's value, a note."""
    if string[:2] in (b"\xfe\xff", b"\xff\xfe"):
        text = string.decode("utf-16", "replace")
    elif string[:3] == b"\xef\xbb\xbf":
        text = string[3:].decode("utf-8", "replace")
    else:
        text = string.decode("latin-1")
        if not text.isascii():
            text = text.translate(dict(zip([*range(24, 32), *range(128, 161)], PDF_DOC_CHARACTERS)))
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\0")
