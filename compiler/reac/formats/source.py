"""A file, and how a task reads it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from reac.formats.format import Format
from reac.formats.registry import FORMATS
from reac.formats.signature import LATEST_VERSION

# The format of a file that no state holds and whose name says nothing: it is detected when grading.
AUTO = "auto"


@dataclass(frozen=True)
class Source:
    """Validation fixes `format`, `gzip` and `arguments` from the states, so that an agent's work cannot change them."""

    path: str
    format: str | None = None
    gzip: bool = False
    arguments: tuple[Any, ...] = ()
    aspect: str | None = None
    version: int = LATEST_VERSION
    # The names of the seed's sheets, where the others are read as `(added)`, `(added 2)` and so on.
    seed_tables: tuple[str, ...] | None = None

    @property
    def record(self) -> Format | None:
        return FORMATS.get(self.format or AUTO)

    @property
    def reader(self) -> Callable[..., Any]:
        assert self.record is not None
        return self.record.readers.get(PurePosixPath(self.path.lower()).suffix, self.record.read)

    @property
    def cut_to_aspect(self) -> Callable[[Any], Any] | None:
        return self.record.aspects.get(self.aspect or "") if self.record else None

    @property
    def served_as(self) -> str | None:
        """The format of REA's whose view an app may serve in its place. REA knows no dialect of a key file."""
        if self.record is None or (self.format == "keyfile" and self.arguments):
            return None
        return self.record.served_as

    @property
    def renaming(self) -> tuple[Any, ...] | None:
        """The arguments of `with_added_named`, after the view."""
        if self.seed_tables is None or not (self.record and self.record.tables):
            return None
        return self.record.tables.tables_key, self.seed_tables, self.record.rename

    @property
    def as_written(self) -> "Source":
        """The same file, read with no sheet renamed and no aspect."""
        return replace(self, aspect=None, seed_tables=None)

    @property
    def typed_cell(self) -> Callable[[Any, Any, str], dict[str, Any] | None] | None:
        """The format's way to spare a check on one cell the calculation of the `values` aspect."""
        cells = self.record and self.record.cells
        return cells.typed if cells and self.aspect == "values" else None

    @property
    def meaning(self) -> Callable[..., Any] | None:
        """From the view to what comparisons compare. An aspect is that already."""
        if self.record is None or self.cut_to_aspect:
            return None
        if self.version < LATEST_VERSION and self.record.released_meaning:
            return self.record.released_meaning
        return self.record.meaning

    @property
    def meaning_arguments(self) -> tuple[Any, ...]:
        return self.arguments[:1] if self.record and self.record.members else ()

    def meaning_of(self, view: Any) -> Any:
        """Callers share it, and must not change it."""
        if self.meaning is None or self.record is None:
            return view
        return _meaning(self.record, self.meaning, _Same(view), self.meaning_arguments)


class _Same:
    """A view as a key, by its identity."""

    def __init__(self, view: Any) -> None:
        self.view = view

    def __hash__(self) -> int:
        return id(self.view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.view is self.view


@lru_cache(maxsize=4)
def _meaning(format: Format, meaning: Callable[..., Any], key: _Same, arguments: tuple[Any, ...]) -> Any:
    """A task's checks ask for the meanings of the same few views again and again, and a large one takes seconds."""
    return format.shared_meaning(meaning, key.view, *arguments)


def has_places(format: str | None) -> bool:
    """Whether a check's pointer can go into such a view. Plain text is for line checks."""
    return format != "text"
