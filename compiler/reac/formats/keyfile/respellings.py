"""Other ways to write a key file."""

import re
from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.json.respellings import reversed_keys
from reac.formats.keyfile.writer import keyfile_view_of, write_keyfile
from reac.formats.text.respellings import Text


def keyfile_spellings(source: Text, view: Any) -> Iterator[Rewrite]:
    reordered = write_keyfile(keyfile_view_of(reversed_keys(view), view))
    yield Rewrite("key-order", "has its groups and keys in another order", reordered)
    commented = re.sub(r"(?m)^\[", f"{source.newline}# A group{source.newline}[", source.text)
    yield Rewrite("comments", "has more comments and blank lines", source.encode(commented))
