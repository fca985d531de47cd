"""What a drawing holds that its view does not show."""

import hashlib
import re

from reac.formats.dxf.reader.drawing import dxf_digest
from reac.formats.dxf.reader.records import dxf_sections

_TEXT_FORMATTING = r"\\[CcFfHQTW][^;]{0,200};|\\[LOK]"


def dxf_unread(data: bytes) -> dict[str, str]:
    sections = dxf_sections(data)
    records = [*sections.get("ENTITIES", []), *sections.get("BLOCKS", [])]
    # The first viewport of a layout is the sheet itself, which programs add and drop.
    viewports = [dxf_digest([record]) for record in records if record.kind == "VIEWPORT" and record.get(69) > 1]
    texts = ("".join([*record.every(3), record.get(1, "")]) for record in records if record.kind == "MTEXT")
    markup = [code for text in texts for code in re.findall(_TEXT_FORMATTING, text)]
    parts = {"the viewports of its layouts": viewports, "the formatting within its texts": markup}
    return {name: hashlib.sha256(repr(sorted(part)).encode()).hexdigest() for name, part in parts.items() if part}
