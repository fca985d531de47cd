"""A task.json as text: decoding, strict parsing, and the line and column of each value."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from reac.errors import Diagnostic, Refusal
from reac.files import decode_text, encoding_of
from reac.runtime.reading.json_text import exact_integer

Location = tuple[str | int, ...]

SIZE_LIMIT = 4 << 20
# Expected values become Python literals, which Python 3.8 cannot nest much deeper.
DEPTH_LIMIT = 64
_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{},:]|[^\s\[\]{},:"]+', re.DOTALL)
_DEPTH_CHANGES = {"[": 1, "{": 1, "]": -1, "}": -1}


@dataclass(frozen=True)
class _Token:
    at: Location
    offset: int
    text: str
    is_key: bool


@dataclass(frozen=True)
class Origin:
    """The file that a task came from. `data` is its exact bytes."""

    path: Path
    data: bytes

    @cached_property
    def text(self) -> str:
        try:
            return decode_text(self.data)
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            column = error.start - error.object.rfind(b"\n", 0, error.start)
            message = "the file is neither UTF-8 nor UTF-16"
            raise Refusal([Diagnostic(message, str(self.path), line, column, fix="save it as UTF-8")]) from None

    def parse(self) -> tuple[Any, list[Diagnostic]]:
        """The JSON value, with a diagnostic for each duplicate key and each number that is not finite."""
        if len(self.data) > SIZE_LIMIT:
            fix = "put large expected content in a reference file, and use same_as"
            raise Refusal([Diagnostic("the task is over the limit of 4 MiB", str(self.path), fix=fix)])
        if not self.text.strip():
            raise Refusal([self._at_offset(0, "the file is empty", "save it again, with its JSON in it")])
        self._refuse_depth()
        try:
            value = json.loads(self.text, parse_int=exact_integer)
        except json.JSONDecodeError as error:
            fix = "JSON has double quotes, no comments and no trailing commas"
            raise Refusal([self._at_offset(error.pos, f"not valid JSON: {error.msg.lower()}", fix)]) from None
        return value, list(self._json_problems(value))

    def diagnostic(
        self,
        at: Location,
        message: str,
        fix: str | None = None,
        *,
        check: str | None = None,
        on_key: bool = False,
        severity: Literal["error", "warning"] = "error",
    ) -> Diagnostic:
        """A diagnostic that points at the value at `at`, or at the nearest one around it."""
        return self._at_offset(self._nearest_offset(at, on_key), message, fix, check, severity)

    def span(self, at: Location) -> tuple[int, int]:
        """Where the value at `at` starts and ends in `text`. Raises KeyError if there is none."""
        start = self._offsets[at, False]
        _, end = json.JSONDecoder(parse_int=str).raw_decode(self.text, start)
        return start, end

    def spliced(self, start: int, end: int, text: str) -> "Origin":
        """The file with this stretch of its text replaced, and every other byte kept."""
        return Origin(self.path, encoding_of(self.data).encode(self.text[:start] + text + self.text[end:]))

    def _nearest_offset(self, at: Location, on_key: bool) -> int:
        if (at, on_key) in self._offsets:
            return self._offsets[at, on_key]
        return self._nearest_offset(at[:-1], on_key=False) if at else 0

    def _at_offset(
        self,
        offset: int,
        message: str,
        fix: str | None,
        check: str | None = None,
        severity: Literal["error", "warning"] = "error",
    ) -> Diagnostic:
        start = self.text.rfind("\n", 0, offset) + 1
        source = self.text[start : offset + 200].partition("\n")[0].rstrip("\r")
        line = self.text.count("\n", 0, offset) + 1
        return Diagnostic(message, str(self.path), line, offset - start + 1, check, fix, source, severity)

    def _refuse_depth(self) -> None:
        depth = 0
        for match in _TOKEN.finditer(self.text):
            depth += _DEPTH_CHANGES.get(match[0], 0)
            if depth > DEPTH_LIMIT:
                message = f"the task is over the limit of {DEPTH_LIMIT} levels"
                raise Refusal([self._at_offset(match.start(), message, "use a longer pointer, and a flatter value")])

    def _tokens(self) -> Iterator[_Token]:
        """Each key, and the first token of each value, of valid JSON."""
        path: list[str | int] = []
        wants_key = False
        for match in _TOKEN.finditer(self.text):
            text = match[0]
            if text in "]}":
                path.pop()
            elif text == "," and isinstance(path[-1], int):
                path[-1] += 1
            elif wants_key:
                path[-1] = json.loads(text)
                yield _Token(tuple(path), match.start(), text, True)
            elif text not in ",:":
                yield _Token(tuple(path), match.start(), text, False)
                if text in "[{":
                    path.append(0 if text == "[" else "")
            wants_key = text == "{" or (text == "," and isinstance(path[-1], str))

    @cached_property
    def _offsets(self) -> dict[tuple[Location, bool], int]:
        """By a token's place, and whether it is the key there or the value."""
        return {(token.at, token.is_key): token.offset for token in self._tokens()}

    def _json_problems(self, task: Any) -> Iterator[Diagnostic]:
        keys: dict[Location, set[str | int]] = {}
        for token in self._tokens():
            if token.text == "{":
                keys[token.at] = set()
            elif token.is_key and token.at[-1] in keys[token.at[:-1]]:
                message = f"duplicate key {token.text}"
                yield self._at_offset(token.offset, message, "keep one of the two", check_id(task, token.at))
            elif token.is_key:
                keys[token.at[:-1]].add(token.at[-1])
            elif re.match(r"NaN|-?Infinity|-?[0-9]+[.eE]", token.text) and not math.isfinite(float(token.text)):
                message = f"{token.text} is not a finite number"
                yield self._at_offset(token.offset, message, "use a number that JSON has", check_id(task, token.at))


def check_id(task: Any, at: Location) -> str | None:
    """The id of the top-level check that holds this place, in a task that may be malformed."""
    if at[:1] != ("checks",) or len(at) < 2 or not isinstance(at[1], int):
        return None
    try:
        given = task["checks"][at[1]]["id"]
    except (LookupError, TypeError):
        given = None
    return given if isinstance(given, str) and given else f"check-{at[1] + 1}"
