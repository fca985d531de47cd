"""The other bytes that a format offers for a file."""

import gzip
from collections.abc import Callable, Iterator
from typing import Any

from reac.formats.documents import GZIP_MAGIC, gunzipped
from reac.formats.format import Rewrite
from reac.mutants.example import Example
from reac.mutants.mutant import Mutant
from reac.mutants.work import Work


def rewritten(example: Example, work: Work, rewrite: Callable[[bytes, Any], Iterator[Rewrite]]) -> Iterator[Mutant]:
    """A format sees the file unpacked, with its logs merged into it."""
    is_packed = work.file.source.gzip and work.data.startswith(GZIP_MAGIC)
    data = gunzipped(work.data) if is_packed else work.data
    if not data:
        return
    for found in rewrite(data, work.file.view):
        files = example.replaced(work.path, repacked(found.data) if is_packed else found.data)
        files |= {work.path + suffix: content for suffix, content in found.beside.items()}
        if found.data != data or len(files) > 1:
            yield Mutant(found.name, work.path, f"{work.path} {found.description}", files)


def repacked(data: bytes) -> bytes:
    return gzip.compress(data, 1, mtime=981173106)
