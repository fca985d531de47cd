"""JSON with comments and trailing commas."""

from __future__ import annotations

import re
from typing import Any, BinaryIO

from reac.runtime.reading.json_text import parse_json
from reac.runtime.reading.text import read_text

# An unclosed string or comment runs to the end, which keeps the search linear.
JSON_STRING = r'("[^"\\]*(?:\\[\s\S][^"\\]*)*\\?"?)'


def jsonc_view(file: BinaryIO) -> Any:
    def blank(match: re.Match[str]) -> str:
        is_unclosed = match[0][:2] == "/*" and match[0][2:][-2:] != "*/"
        return match[0] if match[1] or is_unclosed else " "

    text = re.sub(JSON_STRING + r"|//[^\r\n]*|/\*[\s\S]*?(?:\*/|\Z)", blank, read_text(file))
    # A comma with no member before it is left for the parser to refuse.
    return parse_json(re.sub(JSON_STRING + r"|([\[{,]\s*,)|,(?=\s*[\]}])", lambda m: m[1] or m[2] or " ", text))
