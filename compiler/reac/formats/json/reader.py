"""JSON."""

from __future__ import annotations

from typing import Any, BinaryIO

from reac.runtime.reading.json_text import parse_json
from reac.runtime.reading.text import read_text


def json_view(file: BinaryIO) -> Any:
    return parse_json(read_text(file))
