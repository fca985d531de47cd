"""Writing JSON."""

import json
from typing import Any

from reac.formats.text.writer import write_lines


def write_json(view: Any) -> bytes:
    return write_lines([json.dumps(view, indent=2, ensure_ascii=False)])
