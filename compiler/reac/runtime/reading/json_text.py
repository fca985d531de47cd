"""JSON, JSON with comments, JSON Lines and TOML."""

from __future__ import annotations

import itertools
import json
import re
from typing import Any, BinaryIO, Iterator

from reac.runtime.failure import Fail
from reac.runtime.home import within_limit
from reac.runtime.limits import DEPTH_LIMIT, VALUE_LIMIT
from reac.runtime.reading.text import line_blocks, read_text


def exact_integer(digits: str) -> Any:
    # Pythons differ on longer ones, so these stay digits, spelled as REA spells a large integer.
    return int(digits) if len(digits) <= 4000 else {"integer": digits}


# float() would take NaN and Infinity; int() refuses them, as JSON does.
JSON_DECODER = json.JSONDecoder(parse_int=exact_integer, parse_constant=int)


def parse_json(text: str) -> Any:
    # Depth is measured first, as each Python's parser gives up at another.
    if text.count("[") + text.count("{") > DEPTH_LIMIT:
        outside = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2]).encode(errors="replace")
        brackets = outside.translate(bytes.maketrans(b"[{]}", b"\2\2\0\0"), bytes(set(range(256)) - set(b"[{]}")))
        if brackets.count(2) > VALUE_LIMIT or max(itertools.accumulate(b - 1 for b in b"\1" + brackets)) > DEPTH_LIMIT:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 arrays and objects")
    try:
        return JSON_DECODER.decode(text)
    except ValueError:
        raise Fail("unreadable", "is not valid JSON") from None


def json_view(file: BinaryIO) -> Any:
    return parse_json(read_text(file))


# An unclosed string or comment runs to the end, which keeps the search linear.
JSON_STRING = r'("[^"\\]*(?:\\[\s\S][^"\\]*)*\\?"?)'


def jsonc_view(file: BinaryIO) -> Any:
    def blank(match: re.Match[str]) -> str:
        is_unclosed = match[0][:2] == "/*" and match[0][2:][-2:] != "*/"
        return match[0] if match[1] or is_unclosed else " "

    text = re.sub(JSON_STRING + r"|//[^\r\n]*|/\*[\s\S]*?(?:\*/|\Z)", blank, read_text(file))
    # A comma with no member before it is left for the parser to refuse.
    return parse_json(re.sub(JSON_STRING + r"|([\[{,]\s*,)|,(?=\s*[\]}])", lambda m: m[1] or m[2] or " ", text))


def jsonl_records(file: BinaryIO) -> Iterator[Any]:
    number = 0
    for block in line_blocks(file):
        for line in block.split("\n"):
            number += 1
            try:
                if line.strip(" \t\r"):
                    yield parse_json(line)
            except Fail as failure:
                raise Fail(failure.reason, f"{failure.description} on line {number}") from None


def jsonl_view(file: BinaryIO) -> list[Any]:
    records = list(itertools.islice(jsonl_records(within_limit(file)), VALUE_LIMIT + 1))
    if len(records) > VALUE_LIMIT:
        raise Fail("limit", "is over the limit of 2,000,000 records for a file that is held whole")
    return records


def toml_view(file: BinaryIO) -> Any:
    """Needs Python 3.11. Dates and times become ISO strings."""
    import tomllib

    def plain(value: Any, depth: int) -> Any:
        if depth > DEPTH_LIMIT:
            raise RecursionError
        if isinstance(value, dict):
            return {key: plain(member, depth + 1) for key, member in value.items()}
        if isinstance(value, list):
            return [plain(member, depth + 1) for member in value]
        if isinstance(value, int) and value.bit_length() > 4000:
            raise ValueError
        return value.isoformat() if hasattr(value, "isoformat") else value

    text = read_text(file)
    # tomllib is slow, and takes quadratic time and memory over a key of many parts.
    if len(text) > 4 << 20 or re.search(r"(?m)^[ \t\[]*(?:(?:[\w-]+|\"[^\"\n]*\"|'[^'\n]*')[ \t]*\.[ \t]*){200}", text):
        raise Fail("limit", "is over the limit of 4 MiB or 200 levels for TOML")
    try:
        return plain(tomllib.loads(text, parse_float=lambda t: t.lstrip("+") if t[-3:] == "nan" else float(t)), 0)
    except RecursionError:
        raise Fail("limit", "is over the limit of 200 levels") from None
    except ValueError:
        raise Fail("unreadable", "is not valid TOML") from None
