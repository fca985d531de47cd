"""What reac raises, and the diagnostics that a refusal carries."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Diagnostic:
    """One problem, where it is and how to mend it. Lines and columns count from 1."""

    message: str
    file: str
    line: int | None = None
    column: int | None = None
    check: str | None = None
    fix: str | None = None
    source_line: str | None = None
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        subject = "" if self.check is None else f'check "{self.check}": '
        lines = [f"{place}: {self.severity}: {subject}{self.message}"]
        if self.source_line is not None and self.column is not None:
            start = max(0, self.column - 60)
            shown = "".join(c if c.isprintable() else " " for c in self.source_line[start : start + 120])
            lines += [f"    {shown.rstrip()}", " " * (3 + self.column - start) + "^"]
        if self.fix:
            lines.append(f"    fix: {self.fix}")
        return lines


class ReacError(Exception):
    """reac was used wrongly, or could not run. The message names the cause and the fix."""


class Refusal(ReacError):
    """The input was read and found wanting. `diagnostics` holds every problem."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))
