"""Lowering the reading of a file."""

from reac.formats.rea.reader.any_format import detected_view
from reac.formats.source import Source
from reac.ir import nodes


def lower_read(source: Source) -> nodes.ReadView:
    if source.record is None:
        return nodes.ReadView(source, detected_view, "path")
    return nodes.ReadView(source, source.reader, source.record.takes, source.arguments)
