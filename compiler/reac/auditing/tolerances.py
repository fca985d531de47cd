"""How far the task lets a number be off."""

from collections.abc import Iterator
from typing import Any

from reac.runtime.values import as_number
from reac.task.matchers import Combined, Matcher, Simple, Where
from reac.task.model import Cell, Comparison, FileCheck, Rows, Task, Value, is_under, walk


def tolerance_for(task: Task, path: str, value: Any) -> float:
    """The widest tolerance that a check of the file gives to this number; 0 if none does."""
    number = as_number(value)
    widths = [0.0]
    for matcher in _matchers(task, path) if number is not None else ():
        width = matcher.options.tolerance or 0
        wanted = [as_number(t.operand) for t in matcher.tests if isinstance(t, Simple) and t.name == "equals"]
        if not matcher.tests or any(each is not None and abs(each - (number or 0)) <= width for each in wanted):
            widths.append(width)
    return max(widths)


def _matchers(task: Task, path: str) -> Iterator[Matcher]:
    for check in walk(task.checks):
        if not isinstance(check, FileCheck) or not is_under(path, check.source.path):
            continue
        for matcher in filter(None, _own_matchers(check)):
            yield matcher
            for test in matcher.walk():
                yield from test.matchers if isinstance(test, Combined) else ()
                yield from [field.matcher for field in test.fields] if isinstance(test, Where) else ()


def _own_matchers(check: FileCheck) -> list[Matcher | None]:
    match check:
        case Value() | Cell():
            return [check.matcher]
        case Rows():
            return [check.where]
        case Comparison():
            return [rule.matcher for rule in check.rules]
    return []
