"""A row check on a database fetches only the columns that it tests, of the rows that SQL cannot rule out."""

import re
from dataclasses import replace
from typing import Any

from reac.ir.nodes import Check, CountRows, OpenDatabase, Program, Select
from reac.task.matchers import NO_OPTIONS, Field, Simple, Where


def is_bindable(value: Any) -> bool:
    """Whether every cell that equals the value in the view also does in SQL."""
    if isinstance(value, str):
        # The view spells three floats as strings.
        return value not in ("Infinity", "-Infinity", "-0") and not re.search("[\0\ud800-\udfff]", value)
    return value is None or type(value) is float or (type(value) is int and abs(value) < 2**63)


def _equalities(fields: list[Field]) -> dict[str, Any]:
    equalities = {}
    for field in fields:
        if field.pointer is None and field.matcher.options == NO_OPTIONS:
            for test in field.matcher.tests:
                if isinstance(test, Simple) and test.name == "equals" and is_bindable(test.operand):
                    equalities[field.column] = test.operand
    # SQLite tests them in order, and a number is the cheaper to compare.
    return dict(sorted(equalities.items(), key=lambda item: isinstance(item[1], str)))


def push_where_into_sql(program: Program) -> Program:
    def push(check: Check) -> Check:
        rows = check.operation
        if not isinstance(rows, CountRows) or rows.table is None or rows.place.is_whole:
            return check
        source = rows.place.read.source
        tests = rows.where.tests if rows.where else ()
        fields = [field for test in tests if isinstance(test, Where) for field in test.fields]
        if source.format != "sqlite":
            return check
        # A pointer may name a column by its index.
        columns = None if any(field.pointer for field in fields) else tuple(field.column for field in fields)
        select = Select(OpenDatabase(source), rows.table, columns, _equalities(fields))
        return replace(check, operation=replace(rows, select=select))

    return program.rewritten(push)
