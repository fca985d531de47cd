"""Where an app may serve a truncated view, line and row checks fail unless what it shows decides them."""

from dataclasses import replace

from reac.ir.expressions import Expression, call
from reac.ir.nodes import CountLines, CountRows, FindLines, Operation, Program


def guard_truncated_views(program: Program) -> Program:
    if not program.served:
        return program
    return program.rewritten(lambda check: replace(check, view_guard=_guard(check.operation)))


def _guard(operation: Operation) -> Expression | None:
    """Its last argument says whether the check may pass on what a truncated view does show."""
    match operation:
        case FindLines(read=read, present=present):
            return call("decided_on_views", read.source.path, "text", None, present)
        case CountLines(read=read):
            return call("decided_on_views", read.source.path, "text", None, False)
        case CountRows(place=place, table=str(table)) if place.read.source.format == "sqlite" and not place.is_whole:
            return call("decided_on_views", place.read.source.path, "sqlite", table, bool(operation.present))
    return None
