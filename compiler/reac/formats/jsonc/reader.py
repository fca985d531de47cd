"""JSON with comments and trailing commas."""

from __future__ import annotations

import re
from typing import Any, BinaryIO

from reac.runtime.reading.json_text import parse_json
from reac.runtime.reading.text import read_text

# An unclosed string or comment runs to the end, which keeps the search linear.
JSON_STRING = r'("[^"\\]*(?:\\[\s\S][^"\\]*)*\\?"?)'


def without_json_comments(text: str) -> str:
    def blanked(match: re.Match[str]) -> str:
        string, unclosed_comment = match.groups()
        return string or unclosed_comment or " "

    return re.sub(JSON_STRING + r"|//[^\r\n]*|/\*[\s\S]*?\*/|(/\*[\s\S]*)", blanked, text)


def without_trailing_commas(text: str) -> str:
    """A comma with no member before it is left for the parser to refuse."""

    def blanked(match: re.Match[str]) -> str:
        string, stray_comma = match.groups()
        return string or stray_comma or " "

    return re.sub(JSON_STRING + r"|([\[{,]\s*,)|,(?=\s*[\]}])", blanked, text)


def jsonc_view(file: BinaryIO) -> Any:
    return parse_json(without_trailing_commas(without_json_comments(read_text(file))))
