"""Telling a file's format from its name and content, as REA does."""

from __future__ import annotations

import re
from typing import Any, BinaryIO

from reac.formats.keyfile.reader import keyfile_view
from reac.formats.xml.reader import xml_view
from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT
from reac.runtime.reading.json_text import parse_json
from reac.runtime.reading.text import read_text

XML_SUFFIXES = (".xml", ".xbel", ".plist", ".svg", ".ui")
# A pattern that starts with a plain character is searched for far sooner than one that starts with ^.
GROUP_HEADER_LINE = r"(?m)\n[^\S\n]*\[[^\]\n]*\][^\S\n]*$"


def detect_text(file: BinaryIO, name: str) -> tuple[str, Any]:
    """The format of a text file, with its view unless it is plain text. One that does not parse is plain text."""
    text = read_text(file)
    name = re.sub(r"\.gz\Z", "", name)
    start = text.lstrip(" \t\r\n")[:2]
    try:
        if name.endswith(".json") or start[:1] in ("{", "["):
            return "json", parse_json(text)
    except Fail as failure:
        if failure.reason == "limit":
            raise
    file.seek(0)
    try:
        if name.lower().endswith(XML_SUFFIXES) or re.match(r"<[?!A-Za-z_]", start):
            return "xml", xml_view(file)
        if re.search(GROUP_HEADER_LINE, "\n" + text):
            return "keyfile", keyfile_view(file)
    except Fail as failure:
        if failure.reason == "limit":
            raise
    return "text", None


def require_plain_text(file: BinaryIO | None, name: str) -> BinaryIO | None:
    """For line checks on a file whose format no state fixed. One too large to parse can only be text."""
    if file and file.seek(0, 2) <= FILE_LIMIT:
        file.seek(0)
        found, _ = detect_text(file, name)
        if found != "text":
            raise Fail("format", f'reads as {found}, and line checks need text; "format": "text" reads it so')
    if file:
        file.seek(0)
    return file
