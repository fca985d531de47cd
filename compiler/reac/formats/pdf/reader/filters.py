"""The filters that pack a PDF's pages, fonts and objects. Pictures are never unpacked."""

from __future__ import annotations

import struct
import zlib
from itertools import accumulate
from typing import Any, Iterator

from reac.formats.pdf.reader.syntax import PdfBudget, damaged_pdf, pdf_unhexed
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT

PDF_BASE85_CHUNK = 5 << 16
# For `translate`: each digit's value. The first digit is "!".
PDF_BASE85_VALUES = bytes(33) + bytes(range(256 - 33))


def pdf_unfiltered(data: bytes, name: Any, settings: dict[str, int], budget: PdfBudget) -> bytes:
    if name in ("FlateDecode", "Fl"):
        chunks = pdf_inflated(data)
    elif name in ("LZWDecode", "LZW"):
        budget.spend(len(data))
        chunks = pdf_lzw_chunks(data, settings.get("EarlyChange", 1))
    elif name in ("ASCII85Decode", "A85"):
        budget.spend(len(data) // 5)
        chunks = pdf_base85_chunks(data)
    elif name in ("RunLengthDecode", "RL"):
        budget.spend(len(data) // 4)
        chunks = pdf_run_chunks(data)
    elif name in ("ASCIIHexDecode", "AHx"):
        chunks = iter([pdf_unhexed(data.partition(b">")[0])])
    else:
        shown = name[:40] if isinstance(name, str) else "that has no name"
        raise Fail("unreadable", f"is a PDF packed by the filter {shown}, which is not supported")
    whole = bytearray()
    for chunk in chunks:
        whole += chunk
        if len(whole) > FILE_LIMIT:
            raise Fail("limit", "holds a stream over the limit of 64 MiB unpacked")
    budget.spend(unpacked=len(whole))
    if settings.get("Predictor", 1) <= 1:
        return bytes(whole)
    budget.spend(len(whole) // 4)
    return pdf_unpredicted(whole, settings)


def pdf_inflated(data: bytes) -> Iterator[bytes]:
    """Viewers overlook a missing checksum, but one that is wrong means that the content is."""
    stream = zlib.decompressobj()
    try:
        while data.strip() and not stream.eof:
            yield stream.decompress(data, 8 << 20)
            data = stream.unconsumed_tail
        yield stream.flush()
    except zlib.error:
        raise damaged_pdf("a stream does not unpack") from None


def pdf_lzw_chunks(data: bytes, early_change: int) -> Iterator[bytes]:
    table = [bytes([code]) for code in range(256)] + [b"", b""]
    previous = b""
    bits = count = 0
    for byte in data:
        bits, count = bits << 8 | byte, count + 8
        width = min((len(table) + bool(early_change)).bit_length(), 12)
        if count < width:
            continue
        count -= width
        code, bits = bits >> count, bits & ((1 << count) - 1)
        if code == 257:
            return
        if code == 256:
            del table[258:]
            previous = b""
            continue
        if code > len(table) or (code == len(table) and not previous):
            raise damaged_pdf("a stream does not unpack")
        entry = table[code] if code < len(table) else previous + previous[:1]
        if previous and len(table) < 4096:
            table.append(previous + entry[:1])
        previous = entry
        yield entry


def pdf_base85_chunks(data: bytes) -> Iterator[bytes]:
    digits = data.translate(None, b" \t\r\n\f\0")
    if digits.startswith(b"<~"):
        digits = digits[2:]
    digits = digits.partition(b"~")[0].replace(b"z", b"!!!!!")
    values = digits.translate(PDF_BASE85_VALUES)
    for start in range(0, len(values), PDF_BASE85_CHUNK):
        chunk = values[start : start + PDF_BASE85_CHUNK]
        # A short last group is filled up with the highest digit, and gives a byte less for each.
        missing = -len(chunk) % 5
        chunk += bytes([84]) * missing
        groups = zip(chunk[::5], chunk[1::5], chunk[2::5], chunk[3::5], chunk[4::5])
        numbers = [(((a * 85 + b) * 85 + c) * 85 + d) * 85 + e for a, b, c, d, e in groups]
        if max(numbers) >= 1 << 32:
            raise damaged_pdf("a stream does not unpack")
        yield struct.pack(f">{len(numbers)}I", *numbers)[: 4 * len(numbers) - missing]


def pdf_run_chunks(data: bytes) -> Iterator[bytes]:
    at = 0
    while at < len(data) and data[at] != 128:
        length = data[at]
        if length < 128:
            yield data[at + 1 : at + length + 2]
            at += length + 2
        else:
            yield data[at + 1 : at + 2] * (257 - length)
            at += 2


def pdf_unpredicted(data: bytearray, settings: dict[str, int]) -> bytes:
    """Undo TIFF's prediction (2), or PNG's (10 and up), in which each row starts with its method."""
    pixel_bits = settings.get("Colors", 1) * settings.get("BitsPerComponent", 8)
    step = (pixel_bits + 7) // 8
    size = min((settings.get("Columns", 1) * pixel_bits + 7) // 8, len(data) + 1)
    is_png = settings["Predictor"] >= 10
    if not 0 < step <= size or not (is_png or settings.get("BitsPerComponent", 8) == 8):
        raise damaged_pdf("a stream's predictor makes no sense")
    whole = bytearray()
    above = bytearray(size)
    for at in range(0, len(data), size + is_png):
        row = data[at + is_png : at + is_png + size]
        method = data[at] if is_png else 1
        if method == 1:
            for first in range(step):
                row[first::step] = bytes(total & 255 for total in accumulate(row[first::step]))
        elif method == 2:
            row = bytearray((own + up) & 255 for own, up in zip(row, above))
        elif method:
            for index in range(len(row)):
                left, corner = (row[index - step], above[index - step]) if index >= step else (0, 0)
                guess = (left + above[index]) // 2 if method == 3 else pdf_paeth(left, above[index], corner)
                row[index] = (row[index] + guess) & 255
        whole += row
        above = row
    return bytes(whole)


def pdf_paeth(left: int, up: int, corner: int) -> int:
    return min((left, up, corner), key=lambda neighbour: abs(left + up - corner - neighbour))
