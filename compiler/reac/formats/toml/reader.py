"""TOML."""

from __future__ import annotations

import re
from typing import Any, BinaryIO

from reac.runtime.failure import Fail
from reac.runtime.limits import DEPTH_LIMIT
from reac.runtime.reading.text import read_text

TOML_KEY_OF_200_PARTS = r"(?m)^[ \t\[]*(?:(?:[\w-]+|\"[^\"\n]*\"|'[^'\n]*')[ \t]*\.[ \t]*){200}"


def toml_float(text: str) -> float | str:
    """NaN equals nothing, not even itself, so it stays text."""
    return text.lstrip("+") if text.endswith("nan") else float(text)


def toml_plain_value(value: Any, depth: int) -> Any:
    """Dates and times become ISO strings."""
    if depth > DEPTH_LIMIT:
        raise RecursionError
    if isinstance(value, dict):
        return {key: toml_plain_value(member, depth + 1) for key, member in value.items()}
    if isinstance(value, list):
        return [toml_plain_value(member, depth + 1) for member in value]
    if isinstance(value, int) and value.bit_length() > 4000:
        raise ValueError
    return value.isoformat() if hasattr(value, "isoformat") else value


def toml_view(file: BinaryIO) -> Any:
    """Needs Python 3.11."""
    import tomllib

    text = read_text(file)
    # tomllib is slow, and takes quadratic time and memory over a key of many parts.
    if len(text) > 4 << 20 or re.search(TOML_KEY_OF_200_PARTS, text):
        raise Fail("limit", "is over the limit of 4 MiB or 200 levels for TOML")
    try:
        return toml_plain_value(tomllib.loads(text, parse_float=toml_float), 0)
    except RecursionError:
        raise Fail("limit", "is over the limit of 200 levels") from None
    except ValueError:
        raise Fail("unreadable", "is not valid TOML") from None
