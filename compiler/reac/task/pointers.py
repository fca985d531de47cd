"""Parsing pointers, selectors and patterns."""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal

from reac.runtime.reading.cell_address import split_range

Key = str | int


@dataclass(frozen=True)
class Condition:
    """One bracket of a selector. A `field` path is followed as it is; a `child` path may go through elements.

    An `added` condition has the fields that name a member as its path, and the seed's members as its value.
    """

    form: Literal["field", "child", "added"]
    path: tuple[Key, ...]
    value: Any
    negated: bool = False


@dataclass(frozen=True)
class Selector:
    text: str
    conditions: tuple[Condition, ...]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Wildcard:
    """A pattern's segment with stars, as the pieces between them."""

    pieces: tuple[str, ...]


@dataclass(frozen=True)
class AnyDepth:
    """A pattern's `**`."""


@dataclass(frozen=True)
class Range:
    """A pattern's segment that names cells, such as `F2:F13`."""

    text: str


@dataclass(frozen=True)
class Added:
    """`[added]` or `[added 2]`. Validation puts a selector in its place."""

    text: str
    number: int

    def __str__(self) -> str:
        return self.text


Step = Key | Selector | Wildcard | AnyDepth | Range | Added
_RANGE = re.compile(r"[A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7}|[A-Z]{1,3}:[A-Z]{1,3}|[1-9][0-9]{0,6}:[1-9][0-9]{0,6}")
_CHILD_DEPTH = 3
_JSON_SCALAR = re.compile(r"true|false|null|-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?([eE][+-]?[0-9]{1,2})?")


@dataclass(frozen=True)
class Pointer:
    text: str
    steps: tuple[Step, ...]


class PointerError(ValueError):
    """Its arguments are the problem and the fix."""


def escape(key: Key) -> str:
    return str(key).replace("~", "~0").replace("/", "~1")


def pointer_text(path: tuple[Key, ...]) -> str:
    return "".join("/" + escape(key) for key in path)


def parse_pointer(text: str, *, is_pattern: bool = False) -> Pointer:
    if text and text[0] != "/":
        raise PointerError("a pointer starts with /", f"write {json.dumps('/' + text, ensure_ascii=False)}")
    if re.search("~(?![012])" if is_pattern else "~(?![01])", text):
        raise PointerError("a ~ in a pointer must be ~0 or ~1", "write ~0 for ~, and ~1 for / inside a key")
    steps = tuple(_step(segment, is_pattern) for segment in text.split("/")[1:])
    if steps.count(AnyDepth()) > 2:
        raise PointerError("a pointer may hold ** at most twice", "name more of the way")
    return Pointer(text, steps)


def _unescape(text: str) -> str:
    return text.replace("~1", "/").replace("~2", "*").replace("~0", "~")


def _step(segment: str, is_pattern: bool) -> Step:
    selector = parse_selector(_unescape(segment))
    if selector:
        return selector
    if added := re.fullmatch(r"\[added(?: ([1-9][0-9]?))?\]", segment):
        return Added(segment, int(added[1] or 1))
    if is_pattern and _RANGE.fullmatch(segment) and split_range(segment)[0]:
        return Range(segment)
    if is_pattern and segment == "**":
        return AnyDepth()
    if is_pattern and "*" in segment:
        return Wildcard(tuple(map(_unescape, segment.split("*"))))
    return _key(_unescape(segment))


def _key(text: str) -> Key:
    """A canonical index is an int, which also names the key that it spells."""
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,17}", text) else text


def parse_selector(text: str) -> Selector | None:
    if not (text.startswith("[") and text.endswith("]")):
        return None
    conditions = [_condition(body) for body in text[1:-1].split("][")]
    return Selector(text, tuple(filter(None, conditions))) if all(conditions) else None


def _condition(body: str) -> Condition | None:
    name, has_value, text = body.partition("=")
    if not has_value:
        return None
    value: Any = text
    negated = name.endswith("!")
    name = name.removesuffix("!")
    if name.endswith(":") and _JSON_SCALAR.fullmatch(text):
        name, value = name[:-1], json.loads(text)
    if name.startswith(">") or name == "text()":
        path = name.removeprefix(">").split("/")
        if not all(path) or len(path) > _CHILD_DEPTH:
            return None
        return Condition("child", tuple(map(_key, path)), value, negated)
    if name.startswith("@"):
        return Condition("field", ("attributes", name[1:]), value, negated)
    return Condition("field", (_key(name),) if name else (), value, negated)
