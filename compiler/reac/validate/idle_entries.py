"""Refusing the entries of a comparison that could never apply."""

from collections.abc import Sequence

from reac.reference.places import matching_paths, resolve
from reac.runtime.values import ABSENT
from reac.task.model import Comparison, Rule, Source
from reac.task.pointers import Pointer
from reac.task.problems import Problems, quote
from reac.validate.fitness import refuse_unknown_top


def demands(rule: Rule) -> bool:
    return rule.bounds.at_least > 0 or bool(rule.action == "compare" and rule.matcher and rule.matcher.tests)


def refuse_idle(
    check: Comparison, problems: Problems, rules: tuple[Rule, ...], source: Source, compared: object, is_alone: bool
) -> None:
    """A rule that asks for something of a place that the reference lacks would never be applied."""
    part = check.pointer
    for rule in rules:
        assert rule.pointer is not None
        if not is_alone and "*" in (rule.file or ""):
            continue
        refuse_unknown_top(rule.pointer, source.format, rule.at, problems)
        if part and _part_ways(part, rule.pointer):
            message = f"{quote(rule.pointer.text)} is outside {quote(part.text)}, the part that is compared"
            problems.error(rule.at, message, "give the pointer from the file's top")
        elif demands(rule):
            refuse_unplaced(check, problems, rule, [compared])


def refuse_empty_parts(check: Comparison, problems: Problems, only: Sequence[Rule], meanings: Sequence[object]) -> None:
    """A guard may list places that are empty and must stay so, beside one that is not."""
    empty = [rule for rule in only if rule.pointer and not names_a_value(rule.pointer, meanings)]
    if check.kind == "unchanged" and len(empty) < len(only):
        return
    for rule in empty:
        assert rule.pointer is not None
        message = f"no state holds a value at {quote(rule.pointer.text)}, so nothing would be compared"
        problems.error(rule.at, message, "correct the pointer; `reac show` prints a file's pointers")


def names_a_value(pattern: Pointer, meanings: Sequence[object]) -> bool:
    named = (resolve(view, path) for view in meanings for path in matching_paths(view, pattern.steps))
    return any(value is not ABSENT for value in named)


def refuse_unplaced(check: Comparison, problems: Problems, rule: Rule, views: list[object]) -> None:
    assert rule.pointer is not None
    named = [resolve(view, path) for view in views for path in matching_paths(view, rule.pointer.steps)]
    if not any(rule.action == "compare" or isinstance(value, dict | list) for value in named):
        what = "value" if rule.action == "compare" else "array or object"
        message = f"{check.compared_with} has no {what} at {quote(rule.pointer.text)}"
        problems.error(rule.at, message, "correct the pointer; `reac show` prints a file's pointers")


def _part_ways(part: Pointer, pattern: Pointer) -> bool:
    """Whether the two take different keys, before either has an index, a selector or a star."""
    for ours, theirs in zip(part.steps, pattern.steps, strict=False):
        if ours != theirs:
            return isinstance(ours, str) and isinstance(theirs, str)
    return False
