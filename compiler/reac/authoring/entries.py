"""Whether an entry in a part called `history` or `log` is the user's own record, and not a note on another edit."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any

from reac.authoring.edits import Edit, FileChange
from reac.authoring.prompt import Prompt, words
from reac.views.places import Path, child, members

_ACTION = re.compile(
    r"(add|insert|creat|edit|updat|chang|modif[yi]|set|delet|remov|mov|renam|mark|sav|open|complet)(e|ed)?|new|done"
)
_KEYS = ("id", "pk", "fk", "rowid", "seq")
_RECORDING = re.compile(r"(^|[,.;] |\b(?:and|then|please) )\W*(record|book|post|register|pay|transfer|deposit)\b")
_MOST_VALUES = 500


def is_own_record(prompt: Prompt, edit: Edit, others: Sequence[tuple[FileChange, Edit]]) -> bool:
    """A log repeats what the `others` show. A record holds something of the prompt's that they do not."""
    held = _asked_values(prompt, edit.value, edit.path[-1])
    if not held or _RECORDING.search(prompt.instruction):
        return bool(held)
    for change, other in others[:_MOST_VALUES]:
        held -= _asked_values(prompt, _record_of(change, other)) | _asked_values(prompt, other.before)
    return bool(held)


def may_be_own_record(prompt: Prompt, edit: Edit) -> bool:
    return edit.is_member and bool(_asked_values(prompt, edit.value) or _RECORDING.search(prompt.instruction))


def _record_of(change: FileChange, edit: Edit) -> Any:
    """The member of a list in which the edit lies, or else its value."""
    depth = max((n for n, key in enumerate(edit.path, 1) if isinstance(key, int)), default=len(edit.path))
    node = change.before if edit.kind == "removed" else change.after
    for key in edit.path[:depth]:
        node = child(node, key)
    return node


def _scalars(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict | list):
        for key, member in members(value):
            yield from _scalars(member, (*path, key))
    else:
        yield path, value


def _asked_values(prompt: Prompt, value: Any, name: str | int = "") -> set[Decimal | str]:
    """The prompt's numbers and texts that it holds. An amount may have a sign, or be kept in cents."""
    numerals = re.findall(r"(?<![\w.:/-])\d+(?:[.,]\d+)*(?![\w:/]|-\d)", prompt.text)
    numbers = {_number(text) for each in numerals for text in (each.replace(",", ""), each.replace(",", "."))}
    found: set[Decimal | str] = set()
    for path, held in itertools.islice(_scalars(value, (name,)), _MOST_VALUES):
        parts = words(str(path[-1]))
        if (number := _number(held)) is not None:
            if not parts or parts[-1] not in _KEYS:
                found |= {each for each in (number, number / 100) if each and each in numbers}
        elif isinstance(held, str) and not _is_label(held, parts) and prompt.has_value(held):
            found.add(held.casefold().strip())
    return found


def _is_label(text: str, column: list[str]) -> bool:
    """A log says what was done to which kind of thing, in the words that a prompt uses too."""
    kinds = {"action", "event", "op", "operation", "table", "entity", "field", "column", "object", "model"}
    return bool(_ACTION.fullmatch(text.lower())) or bool(kinds.intersection(column))


def _number(value: Any) -> Decimal | None:
    if type(value) in (int, float) or (isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,30}(\.\d+)?", value)):
        with suppress(InvalidOperation):
            return abs(Decimal(str(value)))
    return None
