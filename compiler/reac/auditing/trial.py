"""A trial: one state to grade, told as the files in which it differs from the end state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from reac.auditing.subject import Edited


class Folder:
    """An empty folder."""


@dataclass(frozen=True)
class Link:
    """A symbolic link to a place outside the home."""

    target: Path


# None stands for nothing at that path.
Content = bytes | Edited | Folder | Link | None


@dataclass(frozen=True)
class Trial:
    """`name` is the operator and its variant, as in `wipe/deleted`. `reply` replaces that of the end state.

    A `lossless` trial claims to keep the meaning of its files, and is dropped if it turns out not to.
    """

    name: str
    file: str
    description: str
    files: Mapping[str, Content] = field(default_factory=dict)
    place: str = ""
    reply: str | None = None
    lossless: bool = False

    @property
    def operator(self) -> str:
        return self.name.partition("/")[0]

    @property
    def id(self) -> str:
        """It follows from the states alone, so a waiver outlives changes to the checks."""
        return ":".join(filter(None, (self.name, self.file, self.place)))
