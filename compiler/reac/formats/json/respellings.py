"""Other ways to write JSON."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.text.respellings import Text

_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def reversed_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: reversed_keys(value[key]) for key in reversed(value)}
    return [reversed_keys(member) for member in value] if isinstance(value, list) else value


def _respelled_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _respelled_numbers(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_respelled_numbers(member) for member in value]
    if type(value) in (int, float) and abs(value) < 1e15 and value == int(value):
        return float(value) if type(value) is int else int(value)
    return value


def _escaped(text: str) -> str:
    """The first letter of each string as a \\u escape."""

    def respelled(string: re.Match[str]) -> str:
        first, rest = string[0][1], string[0][2:]
        return f'"\\u{ord(first):04x}{rest}' if first.isascii() and first.isalpha() else string[0]

    return _JSON_STRING.sub(respelled, text)


def value_spellings(source: Text, view: Any, dump: Callable[[Any], str]) -> Iterator[Rewrite]:
    yield Rewrite("key-order", "has its keys in another order", source.encode(dump(reversed_keys(view))))
    yield Rewrite("escapes", "writes some letters as \\u escapes", source.encode(_escaped(dump(view))))
    numbers = dump(_respelled_numbers(view))
    if numbers != dump(view):
        yield Rewrite("numbers", "writes 5 as 5.0, and 5.0 as 5", source.encode(numbers))


def json_spellings(source: Text, view: Any) -> Iterator[Rewrite]:
    yield from value_spellings(source, view, lambda value: json.dumps(value, indent=2) + "\n")
    indent = None if source.text.strip().count("\n") else "\t"
    yield Rewrite("indentation", "is indented otherwise", source.encode(json.dumps(view, indent=indent) + "\n"))
