"""Where an app may serve a truncated view, line and row checks fail unless what it shows decides them."""

from dataclasses import replace

from reac.ir.expressions import call
from reac.ir.nodes import Check, CountLines, CountRows, FindLines, Program


def guard_truncated_views(program: Program) -> Program:
    def guard(check: Check) -> Check:
        match check.operation:
            case FindLines(read=read, present=present):
                arguments = read.source.path, "text", None, present
            case CountLines(read=read):
                arguments = read.source.path, "text", None, False
            case CountRows(place=place, table=str(table), present=found) if place.read.source.format == "sqlite":
                if place.is_whole:
                    return check
                return replace(
                    check, view_guard=call("decided_on_views", place.read.source.path, "sqlite", table, bool(found))
                )
            case _:
                return check
        return replace(check, view_guard=call("decided_on_views", *arguments))

    return program.rewritten(guard) if program.served else program
