"""Collecting a task's problems, so that all are reported at once."""

import difflib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reac.errors import Diagnostic, Refusal
from reac.task.origin import Location, Origin, check_id


@dataclass
class Problems:
    origin: Origin
    task: Any
    found: list[Diagnostic] = field(default_factory=list)

    @classmethod
    def ignored(cls) -> "Problems":
        """For reading a matcher that reac wrote itself, and that is in no file."""
        return cls(Origin(Path(), b"{}"), {})

    def error(self, at: Location, message: str, fix: str, *, on_key: bool = False) -> None:
        self.found.append(self.origin.diagnostic(at, message, fix, check=check_id(self.task, at), on_key=on_key))

    def raise_if_any(self) -> None:
        if self.found:
            raise Refusal(sorted(dict.fromkeys(self.found), key=lambda each: (each.line or 0, each.column or 0)))


def quote(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else text[:77] + "..."


def suggestion(word: Any, choices: Iterable[str], otherwise: str = "use one of") -> str:
    """A fix that names the choice nearest to `word`, or else lists the choices."""
    choices = list(choices)
    folded = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(str(word).lower(), folded, n=1)
    if close:
        return f"did you mean `{folded[close[0]]}`?"
    listed = ", ".join(f"`{choice}`" for choice in choices[:30])
    return f"{otherwise} {listed or 'none'}"
