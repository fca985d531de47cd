"""Reading one file in several states, all in the way that a comparison of it would."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from reac.formats.format import Format
from reac.formats.source import Source
from reac.runtime.failure import Fail
from reac.states.state import State
from reac.validate.formats import compared_format, with_fixed_reading


@dataclass(frozen=True, eq=False)
class ParsedFile:
    source: Source
    view: Any = field(repr=False)
    meaning: Any = field(repr=False)

    @property
    def format(self) -> Format:
        assert self.source.record is not None
        return self.source.record


def parse_alike(path: str, states: Sequence[State], version: int, format: str | None = None) -> list[ParsedFile]:
    """The file in each state, in `format` or else the best that it has in all of them. Empty if there is none."""
    for name in [format] if format else _formats_to_try(Source(path, version=version), states):
        source = with_fixed_reading(Source(path, name, version=version), states)
        with suppress(Fail):
            return [parse(state, source) for state in states]
    return []


def parse(state: State, source: Source) -> ParsedFile:
    """Raises Fail if the file is absent, or has no such view."""
    document = state.document(source)
    if document is None:
        raise Fail("missing", "does not exist")
    return ParsedFile(source, document.view, source.meaning_of(document.view))


def _formats_to_try(source: Source, states: Sequence[State]) -> list[str]:
    """That of the last state, then those of the others: a file that no longer parses is still lines of text."""
    chosen = [compared_format(source, source.path, state, states, (), True) for state in reversed(states)]
    return list(dict.fromkeys(filter(None, chosen)))
