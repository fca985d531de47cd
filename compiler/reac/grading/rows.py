"""The rows of a results file, and how they are read."""

import hashlib
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from reac.errors import ReacError
from reac.targets.wordings import BASE_STYLE

ROW_VERSION = 1
_ROW_START = '{"task": "'


class Row(NamedTuple):
    """`passed` is None in an error row. `line` is the row as it was written."""

    task: str
    wording: str
    style: str
    rollout: str
    verifier: str | None
    passed: bool | None
    score: float
    checks: list[dict[str, Any]]
    error: str
    line: str

    def text_at(self, key: str) -> str | None:
        """Any field of the row, as text."""
        value = json.loads(self.line).get(key)
        return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def row_labels(task: str, wording: str, style: str, verifier: bytes) -> dict[str, Any]:
    """What every row of one wording carries."""
    digest = hashlib.sha256(verifier).hexdigest()[:16]
    return {"task": task, "wording": wording, "style": style, "verifier": digest, "row_version": ROW_VERSION}


class RowReader:
    """Streams a results file. Afterwards `is_torn` tells whether it ended in half a row, and `is_appendable`
    whether more rows can follow its last byte."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_torn = False
        self.is_appendable = True

    def __iter__(self) -> Iterator[Row]:
        with self.path.open("rb") as file:
            encoding = "utf-16" if file.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
            line = "\n"
            try:
                for number, line in enumerate(io.TextIOWrapper(file, encoding), 1):
                    if row := self._row(line, number):
                        yield row
            except UnicodeError:
                raise ReacError(f"{self.path} is not a results file: it is not UTF-8 or UTF-16 text") from None
        self.is_appendable = encoding == "utf-8" and line.endswith("\n")

    def _row(self, line: str, number: int) -> Row | None:
        # Files that were joined keep their byte-order marks.
        text = line.lstrip("\ufeff").strip()
        try:
            return _parse(text) if text else None
        except (json.JSONDecodeError, RecursionError):
            if not line.endswith("\n") and _is_cut_short(text, number):
                self.is_torn = True
                return None
            problem = "it is not JSON"
        except ValueError as error:
            problem = str(error)
        raise ReacError(
            f"{self.path}:{number}: not a row of results: {problem}. Name a results file, or mend or delete the line"
        )


def _is_cut_short(text: str, number: int) -> bool:
    """A lone line must start as our rows do, or it is someone else's file. A power cut can leave zeros."""
    text = text.rstrip("\0")
    start = _ROW_START if number == 1 else "{"
    return text.startswith(start) or start.startswith(text)


def _parse(text: str) -> Row:
    data = json.loads(text)
    if not isinstance(data, dict):
        raise ValueError("it is not a JSON object")
    version = data.get("row_version", ROW_VERSION)
    if version != ROW_VERSION:
        raise ReacError(f"these results have row_version {version}, and this reac reads {ROW_VERSION}; upgrade reac")
    task = _field(data, "task", "a string", str)
    rollout = str(_field(data, "rollout", "a string", str, int))
    style = _optional_text(data, "style") or BASE_STYLE
    usual_wording = task if style == BASE_STYLE else f"{task}--{style}"
    wording = _optional_text(data, "wording") or usual_wording
    verifier = _optional_text(data, "verifier")
    if data.get("passed") is None and data.get("error") is not None:
        return Row(task, wording, style, rollout, verifier, None, 0.0, [], str(data["error"]), text)
    passed = _field(data, "passed", "true or false", bool)
    score = _field(data, "score", "a number", int, float)
    if not 0 <= score <= 1:
        raise ValueError('"score" must be from 0 to 1')
    checks = _field(data, "checks", "an array", list)
    if not all(map(_is_check, checks)):
        raise ValueError('each check needs an "id", and a "result" of true or false')
    return Row(task, wording, style, rollout, verifier, passed, score, checks, "", text)


def _is_check(check: Any) -> bool:
    return type(check) is dict and type(check.get("id")) is str and type(check.get("result")) is bool


def _optional_text(data: dict[str, Any], name: str) -> Any:
    return _field(data, name, "a string", str, type(None))


def _field(data: dict[str, Any], name: str, wanted: str, *types: type) -> Any:
    if type(data.get(name)) not in types:
        raise ValueError(f'"{name}" must be {wanted}')
    return data.get(name)
