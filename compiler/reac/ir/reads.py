"""Lowering the reading of a file."""

from dataclasses import replace

from reac.formats.rea.reader.any_format import detected_view
from reac.formats.source import Source
from reac.ir import nodes
from reac.ir.expressions import Name, call


def lower_read(source: Source) -> nodes.View:
    view = Name("view")
    if source.cut_to_aspect:
        return nodes.DeriveView(source, lower_read(replace(source, aspect=None)), call(source.cut_to_aspect, view))
    if source.renaming:
        return nodes.DeriveView(source, lower_read(source.as_written), call("with_added_named", view, *source.renaming))
    if source.record is None:
        return nodes.ReadView(source, detected_view, "path")
    return nodes.ReadView(source, source.reader, source.record.takes, source.arguments)
