"""JSON as a verifier carries it where it is too long to read."""

import base64
import json
import zlib
from typing import Any

# A reference longer than this, as JSON, is packed.
_LONGEST_PLAIN = 1200


def compressed(value: Any) -> str:
    return _compressed(json.dumps(value, separators=(",", ":")))


def packed(value: Any) -> str | None:
    """None if it is short and shallow enough to be read as a literal."""
    text = json.dumps(value, separators=(",", ":"))
    is_plain = len(text) <= _LONGEST_PLAIN and text.count("[") + text.count("{") <= 40
    return None if is_plain else _compressed(text)


def _compressed(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode())).decode()
