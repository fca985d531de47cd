"""A scenario while it is read: its problems, what is left out, and the root of its paths."""

import posixpath
import re
from dataclasses import dataclass, field
from typing import Any

from reac.errors import Diagnostic
from reac.importers.json_input import Schema, shape_problems
from reac.task.origin import Location, Origin
from reac.task.problems import quote


@dataclass
class Reading:
    origin: Origin
    drops: bool
    diagnostics: list[Diagnostic] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    drive: str | None = None
    spellings: dict[str, str] = field(default_factory=dict)

    @property
    def home(self) -> str:
        return f"{self.drive}:\\" if self.drive else "/"

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self.diagnostics)

    def error(self, at: Location, message: str, fix: str) -> None:
        self.diagnostics.append(self.origin.diagnostic(at, message, fix))

    def warn(self, at: Location, message: str, fix: str | None) -> None:
        self.diagnostics.append(self.origin.diagnostic(at, message, fix, severity="warning"))

    def has_shape(self, value: Any, schema: Schema, at: Location) -> bool:
        problems = shape_problems(self.origin, value, schema, at)
        self.diagnostics += problems
        return not problems

    def undecidable(self, at: Location, name: str, reason: str) -> None:
        if self.drops:
            self.dropped.append(name)
            self.warn(at, f"dropped {name}: {reason}", None)
        else:
            self.error(at, f"{name}: {reason}", "remove it, or import the rest with --drop-undecidable")

    def path(self, written: str, at: Location) -> str:
        """The path from the root. On Windows, one that starts with a slash is on the drive that the others name."""
        found = re.fullmatch(r"(?:([A-Za-z]):)?/(?!/)(.*)", written.replace("\\", "/"))
        path = posixpath.normpath("/" + found[2]).lstrip("/") if found else ""
        if not found or not path:
            self.error(at, f"{quote(written)} is not a file's absolute path", "write it as /data/x.log or C:\\x.log")
            return written
        if drive := (found[1] or "").upper():
            if self.drive not in (None, drive):
                self.error(at, f"{quote(written)} is not on {self.drive}:, as the others are", "keep to one drive")
            self.drive = self.drive or drive
            # Windows has one file for all the ways to spell its name.
            return self.spellings.setdefault(path.lower(), path)
        return path
