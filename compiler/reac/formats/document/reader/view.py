"""The `document` view: what a person sees in a .docx, .odt or .abw file."""

from __future__ import annotations

from typing import Any

from reac.formats.document.reader.abw import read_abw
from reac.formats.document.reader.docx import read_docx
from reac.formats.document.reader.odt import read_odt
from reac.formats.office.reader.package import is_open_document

# Sizes are whole points, and programs store them in different units, so one near a half may round either way.
DOCUMENT_TOLERANCE = {"left": 1, "top": 1, "width": 1, "height": 1}


def read_document(data: bytes) -> dict[str, Any]:
    if data[:2] not in (b"PK", b"\xd0\xcf"):
        return read_abw(data)
    return read_odt(data) if is_open_document(data) else read_docx(data)
