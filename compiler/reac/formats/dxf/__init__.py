"""DXF drawings, as LibreCAD, QCAD and AutoCAD save them."""

import re

from reac.formats.dxf.reader.records import DXF_BINARY
from reac.formats.signature import Signature


def _sniff(head: bytes) -> bool:
    opening = rb"(?: *999\r?\n.*\n)* *0\r?\nSECTION\r?\n *2\r?\n(?:HEADER|TABLES|BLOCKS|ENTITIES)"
    return head.startswith(DXF_BINARY) or bool(re.match(opening, head))


SIGNATURE = Signature(names=("*.dxf",), sniff=_sniff)
