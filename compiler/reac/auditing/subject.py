"""A file of the end state as the audit works on it, and that file with its meaning edited."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from reac.auditing.rebuilding import Rebuilder
from reac.auditing.rendering import render
from reac.drafting.reading import meaning


@dataclass(frozen=True, eq=False)
class Subject:
    path: str
    format: str
    view: Any

    @cached_property
    def tree(self) -> Any:
        """Its meaning. Edits copy the way to what they change and share the rest."""
        return meaning(self.format, self.view)

    @cached_property
    def rebuilder(self) -> Rebuilder:
        return Rebuilder(self.format, self.view, self.tree)


@dataclass(frozen=True, eq=False)
class Edited:
    """Its view and bytes are built anew for each grading, so that many trials of a large file fit in memory."""

    subject: Subject
    tree: Any

    def view(self) -> Any:
        return self.subject.rebuilder.view_of(self.tree)

    def data(self) -> bytes | None:
        """None where the format is one that the audit does not write."""
        return render(self.subject.format, self.view())
