"""Other ways in which people and programs write the same YAML."""

from collections.abc import Iterator
from typing import Any

from reac.formats.format import Rewrite
from reac.formats.text.respellings import Text, byte_order_mark, composition, line_ends
from reac.formats.yaml.writer import write


def respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    # The final newline is left alone: after a block scalar, it is part of the value.
    for respell in (line_ends, byte_order_mark, composition):
        yield from respell(Text.of(data))
    yield Rewrite("resaved", "is saved by PyYAML, with sorted keys and no comments", write(view, sort_keys=True))
    yield Rewrite("flow-style", "is written with brackets", write(view, default_flow_style=True))
    marked = write(view, indent=4, explicit_start=True, explicit_end=True)
    yield Rewrite("reindented", "is indented by four, under a comment and ---", b"# Edited.\n" + marked)
