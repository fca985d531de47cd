"""A DXF file, text or binary, as sections of records, each a type and its tags."""

from __future__ import annotations

import io
import re
import struct
from typing import Any, Iterator

from reac.runtime.failure import Fail

DXF_BINARY = b"AutoCAD Binary DXF\r\n\x1a\0"
DXF_TAG_LIMIT = 5_000_000
# The ranges of group codes that hold numbers, by their letter in `struct`.
DXF_NUMBER_CODES = {
    "d": ((10, 59), (110, 149), (210, 239), (460, 469), (1010, 1059)),
    "h": ((60, 79), (170, 179), (270, 289), (370, 389), (400, 409), (1060, 1070)),
    "i": ((90, 99), (420, 429), (440, 459), (1071, 1071)),
    "q": ((160, 169),),
    "B": ((290, 299),),
}
DXF_CODE_PAGES = ("874", "932", "936", "949", "950", "1250", "1251", "1253", "1254", "1255", "1256", "1257", "1258")


def dxf_damage(what: str) -> Fail:
    return Fail("unreadable", "is a damaged DXF drawing: " + what)


def dxf_number_letters() -> dict[int, str]:
    letters = {}
    for letter, spans in DXF_NUMBER_CODES.items():
        for first, last in spans:
            letters.update(dict.fromkeys(range(first, last + 1), letter))
    return letters


def dxf_rounded(number: float) -> float:
    """To six decimals, which is all that some programs write."""
    number = round(number, 6)
    return int(number) if abs(number) < 1e15 and number == int(number) else number


class DxfRecord:
    """`children` are a polyline's vertices, or the attributes of an inserted block."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.tags: list[tuple[int, Any]] = []
        self.children: list[DxfRecord] = []

    def get(self, code: int, default: Any = 0) -> Any:
        for found, value in self.tags:
            if found == code:
                return value
        return default

    def every(self, code: int) -> list[Any]:
        return [value for found, value in self.tags if found == code]

    def point(self, code: int) -> list[float]:
        return [self.get(code), self.get(code + 10), self.get(code + 20)]

    def split(self, code: int) -> list[DxfRecord]:
        """A record for each tag of this code, with the tags up to the next."""
        parts: list[DxfRecord] = []
        for found, value in self.tags:
            if found == code:
                parts.append(DxfRecord(self.kind))
            if parts:
                parts[-1].tags.append((found, value))
        return parts


def dxf_text_tags(data: bytes) -> Iterator[tuple[int, Any]]:
    letters = dxf_number_letters()
    lines = io.BytesIO(data[3:] if data[:3] == b"\xef\xbb\xbf" else data)
    for index, (code_line, line) in enumerate(zip(lines, lines)):
        try:
            code = int(code_line[:40])
            if code not in letters:
                yield code, line.rstrip(b"\r\n")
            else:
                yield code, float(line) if letters[code] == "d" else int(float(line))
        except (ValueError, OverflowError):
            if not index:
                raise Fail("unreadable", "is not a DXF drawing") from None
            raise dxf_damage(f"lines {2 * index + 1} and {2 * index + 2} are not a group code and its value") from None


def dxf_binary_tags(data: bytes) -> Iterator[tuple[int, Any]]:
    letters = dxf_number_letters()
    at = len(DXF_BINARY)
    # Up to R12 a code is one byte, and 255 announces one of two.
    is_narrow = data[at + 1 : at + 2] != b"\0"
    try:
        while at < len(data):
            if is_narrow and data[at] != 255:
                code = data[at]
                at += 1
            else:
                (code,) = struct.unpack_from("<H", data, at + is_narrow)
                at += 2 + is_narrow
            if code in letters:
                yield code, struct.unpack_from("<" + letters[code], data, at)[0]
                at += struct.calcsize("<" + letters[code])
            elif 310 <= code <= 319 or code == 1004:
                yield code, data[at + 1 : at + 1 + data[at]].hex().upper().encode()
                at += 1 + data[at]
            else:
                end = data.index(b"\0", at)
                yield code, data[at:end]
                at = end + 1
    except (ValueError, IndexError, struct.error):
        raise dxf_damage("it is cut short") from None


def dxf_code_page(data: bytes) -> str:
    named = re.search(rb"(?i)\$DWGCODEPAGE[\s\0\x033]{1,20}ANSI_([0-9]+)", data[:65536])
    return "cp" + named[1].decode() if named and named[1].decode() in DXF_CODE_PAGES else "cp1252"


def dxf_string(raw: bytes, code_page: str) -> str:
    # Programs write UTF-8 into versions that should use the code page, so it is tried first.
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        text = raw.decode(code_page, "replace")
    if "\\U+" not in text:
        return text
    text = re.sub(r"\\U\+([0-9A-Fa-f]{4})", lambda match: chr(int(match[1], 16)), text)
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def dxf_records(data: bytes) -> Iterator[DxfRecord]:
    """Each record up to EOF, without comments or the groups that applications attach."""
    tags = dxf_binary_tags(data) if data.startswith(DXF_BINARY) else dxf_text_tags(data)
    code_page = dxf_code_page(data)
    record = None
    is_attached = False
    for count, (code, value) in enumerate(tags):
        if count > DXF_TAG_LIMIT:
            raise Fail("limit", "is over the limit of 5,000,000 tags")
        if isinstance(value, bytes):
            value = dxf_string(value, code_page)
        elif not abs(value) < 1e150:
            raise dxf_damage("it holds a number that is out of range")
        if code == 0:
            if record:
                yield record
            record, is_attached = DxfRecord(value.strip().upper()), False
            if record.kind == "EOF":
                return
        elif code == 102:
            is_attached = value.startswith("{")
        elif code != 999 and not is_attached:
            if record is None:
                break
            record.tags.append((code, value))
    if record:
        raise dxf_damage("it is cut short")
    raise Fail("unreadable", "is not a DXF drawing")


def dxf_sections(data: bytes) -> dict[str, list[DxfRecord]]:
    """Each section's records. The first is the section's own, which in HEADER holds the variables."""
    if re.match(rb"AC10[0-9]{2}\0", data):
        raise Fail("unreadable", "is a DWG drawing, not DXF")
    sections: dict[str, list[DxfRecord]] = {}
    records = None
    for record in dxf_records(data):
        if record.kind == "SECTION":
            records = sections.setdefault(record.get(2, "").strip().upper(), [])
        if records is None:
            raise dxf_damage("it has a record outside every section")
        if record.kind == "ENDSEC":
            records = None
        elif record.kind in ("VERTEX", "ATTRIB") and records[-1].kind in ("POLYLINE", "INSERT"):
            records[-1].children.append(record)
        elif record.kind != "SEQEND":
            records.append(record)
    if not sections:
        raise Fail("unreadable", "is not a DXF drawing")
    return sections
