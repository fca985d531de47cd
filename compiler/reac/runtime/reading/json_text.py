"""Parsing JSON, alike on every Python."""

from __future__ import annotations

import itertools
import json
from typing import Any

from reac.runtime.failure import Fail
from reac.runtime.limits import DEPTH_LIMIT, VALUE_LIMIT


def exact_integer(digits: str) -> Any:
    # Pythons differ on longer ones, so these stay digits, spelled as REA spells a large integer.
    return int(digits) if len(digits) <= 4000 else {"integer": digits}


# float() would take NaN and Infinity; int() refuses them, as JSON does.
JSON_DECODER = json.JSONDecoder(parse_int=exact_integer, parse_constant=int)


def json_brackets(text: str) -> bytes:
    """Those outside strings: a 2 for each that opens, and a 0 for each that closes."""
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    outside_strings = "".join(unescaped.split('"')[::2]).encode(errors="replace")
    all_but_brackets = bytes(set(range(256)) - set(b"[{]}"))
    return outside_strings.translate(bytes.maketrans(b"[{]}", b"\2\2\0\0"), all_but_brackets)


def parse_json(text: str) -> Any:
    # Depth is measured first, as each Python's parser gives up at another.
    if text.count("[") + text.count("{") > DEPTH_LIMIT:
        brackets = json_brackets(text)
        depths = itertools.accumulate(bracket - 1 for bracket in brackets)
        if brackets.count(2) > VALUE_LIMIT or max(depths, default=0) > DEPTH_LIMIT:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 arrays and objects")
    try:
        return JSON_DECODER.decode(text)
    except ValueError:
        raise Fail("unreadable", "is not valid JSON") from None
