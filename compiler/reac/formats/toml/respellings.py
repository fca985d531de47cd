"""Other ways to write TOML."""

from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.json.respellings import reversed_keys
from reac.formats.text.respellings import Text
from reac.formats.toml.writer import write_toml


def toml_spellings(source: Text, view: Any) -> Iterator[Rewrite]:
    import tomllib

    # Not from the view, in which a date is a string.
    reordered = write_toml(reversed_keys(tomllib.loads(source.text)))
    yield Rewrite("key-order", "has its tables and keys in another order", reordered)
    commented = f"# Settings{source.newline * 2}{source.text}"
    yield Rewrite("comments", "has a comment and a blank line more", source.encode(commented))
