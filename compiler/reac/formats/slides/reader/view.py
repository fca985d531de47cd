"""The `slides` view: what a person sees in a .pptx or .odp file."""

from __future__ import annotations

from typing import Any

from reac.formats.office.reader.package import is_open_document
from reac.formats.slides.reader.odp import read_odp
from reac.formats.slides.reader.pptx import read_pptx

# Places are whole points, and each save by LibreOffice shifts them a little, so one near a half may round either way.
SLIDES_TOLERANCE = {"left": 1, "top": 1, "width": 1, "height": 1, "center": 1, "middle": 1, "bottom": 1}


def read_slides(data: bytes) -> dict[str, Any]:
    return read_odp(data) if is_open_document(data) else read_pptx(data)
