"""The matchers that say when a value counts as the one that a task names."""

import re
from typing import Any

from reac.runtime.matching.normalising import loose

_AMOUNT = re.compile(r"(?<![\w.,$€£¥])([0-9]+(?:,[0-9]{3})*\.[0-9]{2})(?!\w|\.[0-9])")


def text(value: str | None) -> dict[str, Any]:
    """Case and punctuation do not count, unless the text is nothing else."""
    if not value:
        return {"empty": True}
    return {"equals": value, "loose" if loose(value) else "normalize_whitespace": True}


def typed_text(value: str | None) -> dict[str, Any]:
    """The apps show amounts in dollars, so an agent may copy one with or without the sign."""
    if value:
        spellings = list(dict.fromkeys([value, re.sub(r"\$(?=[0-9])", "", value), _AMOUNT.sub(r"$\1", value)]))
        if len(spellings) > 1:
            return {"one_of": spellings, "loose": True}
    return text(value)


def link(value: str | None) -> dict[str, Any]:
    if not value:
        return {"empty": True}
    bare = value.strip().removesuffix("/")
    return {"one_of": [bare, f"{bare}/"], "ignore_case": True, "trim_lines": True}


def flag(value: Any) -> dict[str, Any]:
    return {"equals": value in (1, "1", "true"), "as_boolean": True}


def money(value: float) -> dict[str, Any]:
    """Far below a cent, and far above what floating point adds to a sum."""
    return {"equals": value, "tolerance": 0.0001}


def names(value: str | list[str] | None) -> list[str]:
    joined = ",".join(value) if isinstance(value, list) else (value or "")
    return [name for name in map(str.strip, joined.split(",")) if name]
