"""JSON values: no value, equality, numbers, and how a description shows them."""

from __future__ import annotations

import re
from typing import Any, Sequence

ABSENT: Any = object()
# As ISO 8601 or C's asctime writes it.
SAVE_TIME = (
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d([.,]\d+)?)?(Z|[+-]\d\d:?\d\d)?"
    r"|(Mon|Tue|Wed|Thu|Fri|Sat|Sun) (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
    r" [ 0-3]?\d \d\d:\d\d:\d\d \d{4}"
)


def equal(found: Any, wanted: Any) -> bool:
    """JSON equality: unlike Python's, it never takes a boolean for a number."""
    if isinstance(wanted, dict):
        same_keys = isinstance(found, dict) and found.keys() == wanted.keys()
        return same_keys and all(equal(found[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list):
        return isinstance(found, list) and len(found) == len(wanted) and all(map(equal, found, wanted))
    return isinstance(found, bool) == isinstance(wanted, bool) and bool(found == wanted)


def shown(value: Any) -> str:
    import json

    text = "no value" if value is ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 120 else text[:117] + "..."


def as_number(value: Any) -> int | float | None:
    """A finite number, from a number or from a decimal numeral in a string."""
    if hasattr(value, "number"):
        value = value.number()
    elif isinstance(value, str) and len(value) <= 400:
        if re.fullmatch(r"[+-]?[0-9]+", value):
            value = int(value)
        elif re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", value):
            value = float(value)
    is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
    return value if is_number and abs(value) != float("inf") else None


def pointer_to(path: Sequence[Any]) -> str:
    return "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in path)
