"""The objects of a PDF, found through its cross-reference sections or, where those are broken, by a search."""

from __future__ import annotations

import re
from typing import Any

from reac.formats.pdf.reader.filters import pdf_unfiltered
from reac.formats.pdf.reader.syntax import PdfBudget, damaged_pdf, pdf_text_string, pdf_value_at
from reac.runtime.failure import Fail

PDF_OBJECT_START = re.compile(rb"[\s\0]{0,99}(\d{1,10})\s{1,9}\d{1,5}\s{0,9}obj")
PDF_STREAM_START = re.compile(rb"\s{0,99}stream[ \t]{0,9}(?:\r\n|\n|\r)?")
PDF_STREAM_END = re.compile(rb"[\s\0]{0,99}endstream")
PDF_TABLE_LINE = re.compile(rb"\s*(?:(\d{1,10}) +(\d{1,10})(?: +([nf]))?|trailer)")
# Streams and objects whose length is kept in each other.
PDF_LOADING_LIMIT = 8
# Where an object is, as cross-reference streams number it.
PDF_DELETED, PDF_AT_OFFSET, PDF_IN_STREAM = 0, 1, 2


class PdfStream:
    def __init__(self, entries: dict[str, Any], start: int, end: int) -> None:
        self.entries, self.start, self.end = entries, start, end


class PdfFile:
    """Each accessor follows references, and takes a value of the wrong type for an absent one."""

    def __init__(self, data: bytes, budget: PdfBudget) -> None:
        self.data, self.budget = data, budget
        # By number: the kind of place, and the offset or the number of the stream.
        self.places: dict[int, tuple[int, int]] = {}
        self.trailer: dict[str, Any] = {}
        self.loaded: dict[int, Any] = {}
        self.packs: dict[int, tuple[bytes, dict[int, int]]] = {}
        self.loading = 0

    def read_sections(self) -> None:
        """The newest section comes first, and what it says stands."""
        last = re.match(rb"startxref\s+(\d{1,12})", self.data[self.data.rfind(b"startxref") :][:99])
        if not last:
            raise damaged_pdf("it has no cross-reference table")
        pending, seen = [int(last[1])], set()
        while pending:
            at = pending.pop()
            if at in seen:
                continue
            seen.add(at)
            is_table = self.data[at : at + 99].lstrip().startswith(b"xref")
            trailer = self.read_table(self.data.index(b"xref", at) + 4) if is_table else self.read_table_stream(at)
            self.trailer = {**trailer, **self.trailer}
            pending += [trailer[key] for key in ("Prev", "XRefStm") if pdf_is_offset(trailer.get(key))]
        self.refuse_encryption()

    def read_table(self, at: int) -> dict[str, Any]:
        number = 0
        deleted = []
        while True:
            line = PDF_TABLE_LINE.match(self.data, at)
            if not line:
                raise damaged_pdf("its cross-reference table is mangled")
            self.budget.spend(6)
            at = line.end()
            # A line has an object's offset and state, or heads a subsection with its first object's number.
            figure, state = line[1], line[3]
            if figure is None:
                break
            if state == b"n" and int(figure):
                self.places.setdefault(number, (PDF_AT_OFFSET, int(figure)))
            elif state:
                deleted.append(number)
            number = number + 1 if state else int(figure)
        trailer = self.dictionary(pdf_value_at(self.data, at, self.budget)[0])
        # A file for old and new viewers alike lists as deleted what only its stream locates.
        if "XRefStm" not in trailer:
            for number in deleted:
                self.places.setdefault(number, (PDF_DELETED, 0))
        return trailer

    def read_table_stream(self, offset: int) -> dict[str, Any]:
        _, stream, _ = self.object_at(offset)
        entries = self.dictionary(stream)
        widths = [int(width) for width in self.numbers(entries.get("W"))]
        if len(widths) != 3 or min(widths) < 0 or not 0 < sum(widths) <= 24:
            raise damaged_pdf("its cross-reference table is mangled")
        rows, at = self.unpacked(stream), 0
        self.budget.spend(6 * len(rows) // sum(widths))
        spans = [int(bound) for bound in self.numbers(entries.get("Index", [0, entries.get("Size")]))]
        second, third = widths[0], widths[0] + widths[1]
        for first, count in zip(spans[::2], spans[1::2]):
            for number in range(first, first + min(count, (len(rows) - at) // sum(widths))):
                kind = int.from_bytes(rows[at : at + second], "big") if second else PDF_AT_OFFSET
                self.places.setdefault(number, (kind, int.from_bytes(rows[at + second : at + third], "big")))
                at += sum(widths)
        return entries

    def search_objects(self) -> None:
        """Later objects replace earlier ones. A file that has lost its trailer was cut short, and stays unreadable."""
        landmark = re.compile(rb"obj\b|trailer\s*(?=<<)")
        numbers = re.compile(rb"(?<!\d)\d{1,10}\s{1,9}\d{1,5}\s{0,9}\Z")
        at = 0
        while True:
            found = landmark.search(self.data, at)
            if not found:
                break
            self.budget.spend(6)
            at = found.end()
            if found[0] != b"obj":
                self.trailer.update(self.dictionary(pdf_value_at(self.data, at, self.budget)[0]))
                continue
            label = numbers.search(self.data, max(found.start() - 34, 0), found.start())
            if label:
                at = self.note_object(label.start())
        self.loaded.clear()
        if "Root" not in self.trailer:
            raise damaged_pdf("it is cut short")
        self.refuse_encryption()

    def note_object(self, offset: int) -> int:
        """Record an object that the search found, and those within it. Returns where it ends."""
        number, value, end = self.object_at(offset)
        self.places[number] = PDF_AT_OFFSET, offset
        self.loaded.pop(number, None)
        self.packs.pop(number, None)
        kind = value.entries.get("Type") if isinstance(value, PdfStream) else None
        if kind == "XRef":
            self.trailer.update(value.entries)
        elif kind == "ObjStm":
            _, starts = self.pack(number)
            self.places.update(dict.fromkeys(starts, (PDF_IN_STREAM, number)))
        return end

    def refuse_encryption(self) -> None:
        if self.trailer.get("Encrypt"):
            raise Fail("unreadable", "is encrypted")

    def object_at(self, offset: int) -> tuple[int, Any, int]:
        """An object's number, its value, and where it ends."""
        label = PDF_OBJECT_START.match(self.data, min(offset, len(self.data)))
        if not label:
            raise damaged_pdf("an object is not where its table says")
        value, end = pdf_value_at(self.data, label.end(), self.budget)
        keyword = PDF_STREAM_START.match(self.data, end)
        if keyword and isinstance(value, dict):
            start = keyword.end()
            length = self.resolved(value.get("Length"))
            end = start + length if pdf_is_offset(length) else len(self.data)
            if not PDF_STREAM_END.match(self.data, end):
                end = self.data.find(b"endstream", start)
                if end < 0:
                    raise damaged_pdf("it is cut short")
                self.budget.spend((end - start) >> 10)
            value = PdfStream(value, start, end)
        return int(label[1]), value, end

    def pack(self, number: int) -> tuple[bytes, dict[int, int]]:
        """An object stream's bytes, and where each object starts in them."""
        if number not in self.packs:
            stream = self.resolved((number,))
            data = self.unpacked(stream)
            first = max(int(self.number(self.dictionary(stream).get("First"))), 0)
            self.budget.spend(min(first, len(data)))
            index = [int(digits) for digits in re.findall(rb"\d{1,10}", data[:first])]
            self.packs[number] = data, {inner: first + at for inner, at in zip(index[::2], index[1::2])}
        return self.packs[number]

    def load(self, number: int) -> Any:
        kind, where = self.places.get(number, (PDF_DELETED, 0))
        if kind == PDF_AT_OFFSET:
            found, value, _ = self.object_at(where)
            if found != number:
                raise damaged_pdf("an object is not where its table says")
            return value
        if kind == PDF_IN_STREAM:
            data, starts = self.pack(where)
            if number not in starts:
                raise damaged_pdf("an object is not where its table says")
            return pdf_value_at(data, min(starts[number], len(data)), self.budget)[0]
        return None

    def resolved(self, value: Any) -> Any:
        if not isinstance(value, tuple):
            return value
        number = value[0]
        if number not in self.loaded:
            if self.loading >= PDF_LOADING_LIMIT:
                raise damaged_pdf("its objects refer to each other in a circle")
            self.loading += 1
            self.loaded[number] = self.resolved(self.load(number))
            self.loading -= 1
        return self.loaded[number]

    def dictionary(self, value: Any, *keys: str) -> dict[str, Any]:
        """A dictionary or a stream's, or the one that `keys` lead to from it."""
        value = self.resolved(value)
        if isinstance(value, PdfStream):
            value = value.entries
        if not isinstance(value, dict):
            return {}
        return self.dictionary(value.get(keys[0]), *keys[1:]) if keys else value

    def array(self, value: Any) -> list[Any]:
        """An array's members. One value may stand for an array of itself."""
        value = self.resolved(value)
        if not isinstance(value, list):
            return [] if value is None else [value]
        self.budget.spend(len(value))
        return [self.resolved(member) for member in value]

    def number(self, value: Any, default: float = 0) -> float:
        value = self.resolved(value)
        return value if isinstance(value, (int, float)) and abs(value) < 1e12 else default

    def numbers(self, value: Any) -> list[float]:
        return [self.number(member) for member in self.array(value)]

    def name(self, value: Any) -> str:
        value = self.resolved(value)
        return value if isinstance(value, str) else ""

    def text(self, value: Any) -> str:
        value = self.resolved(value)
        if isinstance(value, PdfStream):
            value = self.unpacked(value)
        text = pdf_text_string(value) if isinstance(value, bytes) else self.name(value)
        self.budget.spend(characters=len(text))
        return text

    def unpacked(self, stream: Any) -> bytes:
        if not isinstance(stream, PdfStream):
            raise damaged_pdf("a stream is missing")
        self.budget.spend(20, stream.end - stream.start)
        data = self.data[stream.start : stream.end]
        settings = self.array(stream.entries.get("DecodeParms"))
        for index, name in enumerate(self.array(stream.entries.get("Filter"))):
            own = self.dictionary(settings[index]) if index < len(settings) else {}
            self.budget.spend(20 + len(own))
            data = pdf_unfiltered(data, name, {key: int(self.number(own[key])) for key in own}, self.budget)
        return data


def pdf_is_offset(value: Any) -> bool:
    return isinstance(value, int) and 0 <= value < 1 << 40
