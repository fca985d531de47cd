"""Lowering `unchanged` and `same_as`."""

from typing import Any

from reac.ir import nodes
from reac.ir.expressions import Expression, Lambda, Name, call
from reac.ir.predicates import lower_matcher, lower_options, lower_steps
from reac.ir.reads import lower_read
from reac.runtime.checks.bystanders import SHORT_DIGEST
from reac.task import model
from reac.task.pointers import Pointer


def _allowance(rule: model.Rule, fits: Lambda | None) -> Expression:
    optional: list[Any] = [fits] if fits else []
    if rule.index is not None:
        optional = [fits, rule.index]
    return call("Allowance", rule.bounds.at_least, rule.bounds.at_most, *optional)


def _rule(rule: model.Rule) -> tuple[Any, ...]:
    """A pattern, the mark to set there, and its value."""
    steps = lower_steps(rule.pointer.steps if rule.pointer else ())
    test = lower_matcher(rule.matcher) if rule.matcher and rule.matcher.tests else None
    if rule.judge:
        return steps, "judge", rule.judge
    if rule.action == "compare" and rule.matcher:
        mark = "leeway" if rule.is_of_format else "options"
        return (steps, "fits", test) if test else (steps, mark, lower_options(rule.matcher.options))
    if rule.action in ("added", "removed"):
        return steps, rule.action, _allowance(rule, test)
    return steps, {"skip": "skipped", "only": "kept"}.get(rule.action, rule.action), True


def _compared(file: model.ReferenceFile, part: Pointer | None) -> nodes.ComparedFile:
    source = file.source
    if source.format is None:
        return nodes.ComparedFile(source.path, file.digest, None, file.may_be_link)
    rules = tuple(_rule(rule) for rule in file.rules if rule.action != "either")
    actions = {rule.action for rule in file.rules}
    narrow = [Name("skip_all_but_kept")] if "only" in actions else []
    if narrow or ("skip" in actions and source.version > 1):
        narrow.append(Name("skip_hollow_objects"))
    diff = nodes.DiffFile(
        file=file,
        part=part,
        read=lower_read(source),
        reference=file.view,
        rules=rules,
        steps=lower_steps(part.steps if part else ()),
        has_options=any(rule[1] in ("options", "leeway") for rule in rules),
        narrow=tuple(narrow),
        either=nodes.Data([file.other, file.alternatives]) if file.alternatives else None,
    )
    return nodes.ComparedFile(source.path, file.digest, diff, file.may_be_link)


def _bystander(file: model.ReferenceFile, served: bool) -> list[Any]:
    assert file.digest and file.served_digest
    return [file.size, file.digest[:SHORT_DIGEST], *([file.served_digest()] if served else [])]


def lower_comparison(check: model.Comparison, served: bool) -> nodes.Compare:
    on_files = [rule for rule in check.rules if rule.pointer is None and rule.file is not None]

    def allowances(action: str) -> tuple[Expression, ...]:
        return tuple(
            _allowance(rule, Lambda("path", call("path_fits", Name("path"), f"{rule.file}/**")))
            for rule in on_files
            if rule.action == action
        )

    bystanders = {file.source.path: _bystander(file, served) for file in check.files if file.size is not None}
    links = tuple(file.source.path for file in check.files if file.may_be_link)
    return nodes.Compare(
        files=tuple(_compared(file, check.pointer) for file in check.files if file.size is None),
        compared_with=check.compared_with,
        roots=check.roots,
        excepted=tuple(rule.file or "" for rule in on_files if rule.action == "skip"),
        added=allowances("added"),
        removed=allowances("removed"),
        bystanders=nodes.Data(bystanders) if bystanders else None,
        links=links if check.source.version > 1 else None,
    )
