"""A check on one row of a database, named by a selector, fetches only the rows that the selector may match."""

from collections import Counter
from dataclasses import replace

from reac.formats.sqlite.reader.database import narrowed_sqlite_view, sqlite_view
from reac.ir.nodes import Check, FindNoValue, MatchValue, Operation, Program, ReadView
from reac.ir.passes.naming import reads_of
from reac.ir.passes.sql import is_bindable
from reac.task.pointers import Condition, Selector, parse_pointer

# Each narrowed read scans the table, so past this many it is cheaper to fetch it once.
_MOST_SCANS = 6


def fetch_selected_rows(program: Program) -> Program:
    narrowed = {check: _narrowed_read(check.operation) for check in program.every_check()}
    others = [check.operation for check, read in narrowed.items() if read is None]
    read_whole = {read for operation in others for read in reads_of(operation, served=False)}
    scans = Counter(read.source for read in set(narrowed.values()) if read)

    def narrow(check: Check) -> Check:
        operation, read = check.operation, narrowed[check]
        if read is None or not isinstance(operation, MatchValue | FindNoValue):
            return check
        if operation.place.read in read_whole or scans[read.source] > _MOST_SCANS:
            return check
        return replace(check, operation=replace(operation, place=replace(operation.place, read=read)))

    return program.rewritten(narrow)


def _narrowed_read(operation: Operation) -> ReadView | None:
    if not isinstance(operation, MatchValue | FindNoValue) or operation.place.is_whole:
        return None
    read = operation.place.read
    if not isinstance(read, ReadView) or read.reader is not sqlite_view or read.arguments:
        return None
    match parse_pointer(operation.place.text).steps:
        case ("tables", str(table), "rows", Selector(conditions=conditions), *_):
            for condition in filter(_is_for_sql, conditions):
                arguments = table, condition.path[0], condition.value
                return replace(read, reader=narrowed_sqlite_view, arguments=arguments)
    return None


def _is_for_sql(condition: Condition) -> bool:
    names_a_column = len(condition.path) == 1 and isinstance(condition.path[0], str)
    return names_a_column and condition.form == "field" and not condition.negated and is_bindable(condition.value)
