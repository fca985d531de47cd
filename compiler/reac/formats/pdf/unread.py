"""What comparisons do not see of a PDF: drawings, what pictures show, and the file's own properties."""

import hashlib
import json
from typing import Any

from reac.formats.pdf.reader.objects import PdfFile, PdfStream
from reac.formats.pdf.reader.operations import pdf_operations
from reac.formats.pdf.reader.view import pdf_page_content, pdf_pages, pdf_view, read_pdf_with

_PATH_OPERATORS = {b"m", b"l", b"c", b"v", b"y", b"re"}
_PAINTING_OPERATORS = {b"S", b"s", b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*", b"sh"}
_PROPERTIES = ("title", "author", "subject", "keywords", "outline")


def pdf_unread(data: bytes) -> dict[str, str]:
    return read_pdf_with(data, _unread)


def _unread(file: PdfFile) -> dict[str, Any]:
    view = pdf_view(file)
    # Each kind is gathered without regard to order, so that moving pages is no change to it.
    found: dict[str, list[bytes]] = {f"the {key}": [_spelled(view[key])] for key in _PROPERTIES if key in view}
    links = [link for page in view["pages"] for link in page.get("links", ())]
    found["links"] = [_spelled(link.get("address")) for link in links]
    found["lines and shapes drawn on the pages"] = drawings = []
    found["what the pictures show"] = pictures = []
    for page, attributes in pdf_pages(file):
        drawings += _paths(file, pdf_page_content(file, page))
        for reference in file.dictionary(attributes, "Resources", "XObject").values():
            stream = file.resolved(reference)
            if isinstance(stream, PdfStream) and file.name(stream.entries.get("Subtype")) == "Image":
                pictures.append(hashlib.sha256(file.data[stream.start : stream.end]).digest())
    packets = file.array(file.dictionary(file.trailer, "Root", "AcroForm").get("XFA"))
    found["the XFA form"] = [file.unpacked(packet) for packet in packets if isinstance(packet, PdfStream)]
    return {name: hashlib.sha256(b"\n".join(sorted(set(parts)))).hexdigest() for name, parts in found.items() if parts}


def _spelled(value: Any) -> bytes:
    return json.dumps(value).encode()


def _paths(file: PdfFile, content: bytes) -> list[bytes]:
    """The paths that are painted, and not those that only clip."""
    painted = []
    path: list[bytes] = []
    for operator, operands in pdf_operations(content, file.budget):
        if operator in _PATH_OPERATORS:
            path += [*operands.split(), operator]
        elif operator in _PAINTING_OPERATORS:
            painted.append(b" ".join([*path, operator]))
            path = []
        elif operator == b"n":
            path = []
    return painted
