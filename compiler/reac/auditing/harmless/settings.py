"""Other ways to write JSON, JSON Lines, TOML, key files and CSV."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from reac.auditing.harmless.plain import Text
from reac.auditing.harmless.variation import Variation
from reac.auditing.rendering import render

_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def _reversed_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _reversed_keys(value[key]) for key in reversed(value)}
    return [_reversed_keys(member) for member in value] if isinstance(value, list) else value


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
    return _JSON_STRING.sub(lambda m: re.sub(r'^"([A-Za-z])', lambda n: f'"\\u{ord(n[1]):04x}', m[0]), text)


def _json_spellings(source: Text, view: Any, dump: Callable[[Any], str]) -> Iterator[Variation]:
    yield Variation("key-order", "has its keys in another order", source.encode(dump(_reversed_keys(view))))
    yield Variation("escapes", "writes some letters as \\u escapes", source.encode(_escaped(dump(view))))
    if dump(numbers := _respelled_numbers(view)) != dump(view):
        yield Variation("numbers", "writes 5 as 5.0, and 5.0 as 5", source.encode(dump(numbers)))


def json_spellings(source: Text, view: Any) -> Iterator[Variation]:
    yield from _json_spellings(source, view, lambda value: json.dumps(value, indent=2) + "\n")
    indent = None if source.text.strip().count("\n") else "\t"
    yield Variation("indentation", "is indented otherwise", source.encode(json.dumps(view, indent=indent) + "\n"))


def jsonc_spellings(source: Text, view: Any) -> Iterator[Variation]:
    text = json.dumps(view, indent=2) + "\n"
    yield Variation("comments", "has comments", source.encode("// Settings\n" + text.replace("\n", " /* ok */\n", 1)))
    yield Variation("trailing-commas", "has trailing commas", source.encode(re.sub(r"(\n *[\]}])", r",\1", text)))


def jsonl_spellings(source: Text, view: Any) -> Iterator[Variation]:
    def dump(records: Any) -> str:
        return "".join(json.dumps(record, separators=(" , ", " : ")) + "\n" for record in records)

    return _json_spellings(source, view, dump)


def toml_spellings(source: Text, view: Any) -> Iterator[Variation]:
    import tomllib

    # Not from the view, in which a date is a string.
    reordered = render("toml", _reversed_keys(tomllib.loads(source.text))) or b""
    yield Variation("key-order", "has its tables and keys in another order", reordered)
    commented = f"# Settings{source.newline * 2}{source.text}"
    yield Variation("comments", "has a comment and a blank line more", source.encode(commented))


def keyfile_spellings(source: Text, view: Any) -> Iterator[Variation]:
    yield Variation(
        "key-order", "has its groups and keys in another order", render("keyfile", _reversed_keys(view)) or b""
    )
    commented = re.sub(r"(?m)^\[", f"{source.newline}# A group{source.newline}[", source.text)
    yield Variation("comments", "has more comments and blank lines", source.encode(commented))


def csv_spellings(source: Text, view: Any) -> Iterator[Variation]:
    if re.match(r'"?sep=', source.text):
        return
    records = list(csv.reader(io.StringIO(source.text), delimiter=view["separator"], skipinitialspace=True))
    quoting: Any
    for name, how, quoting in (("all", "every cell", csv.QUOTE_ALL), ("least", "only what it must", csv.QUOTE_MINIMAL)):
        out = io.StringIO()
        csv.writer(out, delimiter=view["separator"], lineterminator=source.newline, quoting=quoting).writerows(records)
        yield Variation(f"quoting/{name}", f"quotes {how}", source.encode(out.getvalue()))
