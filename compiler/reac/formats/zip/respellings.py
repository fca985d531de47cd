"""Other ways to pack a zip file."""

from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.zip.writer import unzipped, zipped


def repackings(data: bytes, view: Any) -> Iterator[Rewrite]:
    parts = unzipped(data)
    if parts:
        yield Rewrite("repacked", "is compressed at another level and time", zipped(parts))
        yield Rewrite("entry-order", "has its entries in another order", zipped(dict(reversed(parts.items()))))
