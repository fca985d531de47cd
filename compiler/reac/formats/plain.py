"""Text and JSON, read whole. verify.py has its own readers; the differential tests compare the two."""

import codecs
import json
import re
from typing import Any

from reac.runtime.failure import Fail
from reac.runtime.limits import DEPTH_LIMIT, LINE_LIMIT, VALUE_LIMIT

_STRING = re.compile(r'"[^"]*"?')


def decode(data: bytes) -> str:
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        raise Fail("unreadable", "is binary, or text in an encoding other than UTF-8 and UTF-16") from None
    if "\0" in text[:8192]:
        raise Fail("unreadable", "is binary")
    return text


def text_view(data: bytes) -> dict[str, Any]:
    lines = re.split(r"\r?\n", decode(data))
    if lines[-1] == "":
        del lines[-1]
    if max(map(len, lines), default=0) > LINE_LIMIT:
        raise Fail("limit", "has a line over the limit of 64 MiB")
    return {"lines": lines, "line_count": len(lines), "truncated": False}


def _integer(digits: str) -> Any:
    return {"integer": digits} if len(digits) > 4000 else int(digits)


def _refuse_constant(name: str) -> Any:
    raise ValueError(name)


def parse_json(text: str) -> Any:
    depth = containers = 0
    for bracket in re.findall(r"[\[\]{}]", _STRING.sub("", re.sub(r'\\[\\"]', "", text))):
        depth += 1 if bracket in "[{" else -1
        containers += bracket in "[{"
        if depth > DEPTH_LIMIT or containers > VALUE_LIMIT:
            raise Fail("limit", "is over the limit of 200 levels or 2,000,000 arrays and objects")
    try:
        return json.loads(text, parse_int=_integer, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        raise Fail("unreadable", f"is not valid JSON, at line {error.lineno}, column {error.colno}") from None
    except ValueError as error:
        raise Fail("unreadable", f"is not valid JSON: it holds {error}") from None
