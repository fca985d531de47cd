"""Whether an entry in a part called `history` or `log` is the user's own record, and not a note on another edit."""

import itertools
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any

from reac.drafting.edits import Edit, FileChange
from reac.drafting.prompt import Prompt, words
from reac.reference.places import leaves, value_at

_ACTION = re.compile(
    r"(add|insert|creat|edit|updat|chang|modif[yi]|set|delet|remov|mov|renam|mark|sav|open|complet)(e|ed)?|new|done"
)
_KEYS = ("id", "pk", "fk", "rowid", "seq")
_RECORDING = re.compile(r"(^|[,.;] |\b(?:and|then|please) )\W*(record|book|post|register|pay|transfer|deposit)\b")
_MOST_VALUES = 500


def asked_values_shown(prompt: Prompt, edits: Sequence[tuple[FileChange, Edit]]) -> set[Decimal | str]:
    values = (value for change, edit in edits[:_MOST_VALUES] for value in (_record_of(change, edit), edit.before))
    return {asked for value in values for asked in _asked_values(prompt, value)}


def is_own_record(prompt: Prompt, edit: Edit, shown: set[Decimal | str]) -> bool:
    """A log repeats what the other edits have `shown`. A record holds something of the prompt's that they do not."""
    held = _asked_values(prompt, edit.value, edit.path[-1])
    return bool(held if _RECORDING.search(prompt.instruction) else held - shown)


def may_be_own_record(prompt: Prompt, edit: Edit) -> bool:
    return edit.is_member and bool(_asked_values(prompt, edit.value) or _RECORDING.search(prompt.instruction))


def _record_of(change: FileChange, edit: Edit) -> Any:
    """The member of a list in which the edit lies, or else its value."""
    depth = max((n for n, key in enumerate(edit.path, 1) if isinstance(key, int)), default=len(edit.path))
    return value_at(change.before if edit.kind == "removed" else change.after, edit.path[:depth])


def _asked_values(prompt: Prompt, value: Any, name: str | int = "") -> set[Decimal | str]:
    """The prompt's numbers and texts that it holds. An amount may have a sign, or be kept in cents."""
    numerals = re.findall(r"(?<![\w.:/-])\d+(?:[.,]\d+)*(?![\w:/]|-\d)", prompt.text)
    numbers = {_number(text) for each in numerals for text in (each.replace(",", ""), each.replace(",", "."))}
    found: set[Decimal | str] = set()
    scalars = ((path, held) for path, held in leaves(value, (name,)) if not isinstance(held, dict | list))
    for path, held in itertools.islice(scalars, _MOST_VALUES):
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
