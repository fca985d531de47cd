"""Each distinct read becomes one function, whose result all checks share, and every function gets its name."""

import re
from dataclasses import replace
from typing import Any

from reac.ir import nodes


def reads_of(operation: nodes.Operation, served: bool) -> list[nodes.Read]:
    return [each for read in _own_reads(operation, served) for each in _with_bases(read)]


def _with_bases(read: nodes.Read) -> list[nodes.Read]:
    return [*_with_bases(read.base), read] if isinstance(read, nodes.DeriveView) else [read]


def _own_reads(operation: nodes.Operation, served: bool) -> list[nodes.Read]:
    match operation:
        case nodes.CountRows(scan=(scan, _)):
            return [scan]
        case nodes.CountRows(select=nodes.Select(read=database)):
            return [database, operation.place.read] if served else [database]
        case nodes.FindLines() | nodes.CountLines() | nodes.MatchCell() | nodes.MatchMany():
            return [operation.read]
        case nodes.MatchValue() | nodes.FindNoValue() | nodes.MatchText() | nodes.CountMembers() | nodes.CountRows():
            return [operation.place.read]
        case nodes.Compare():
            return [file.diff.read for file in operation.files if file.diff and (served or not file.diff.blocks)]
    return []


def _data_of(operation: nodes.Operation) -> list[nodes.Data | None]:
    match operation:
        case nodes.MatchMany():
            return [operation.wanted]
        case nodes.Exists(copies=(deleted, _, _)):
            return [deleted]
        case nodes.Compare():
            diffs = [file.diff for file in operation.files if file.diff]
            return [operation.bystanders, *(data for diff in diffs for data in (diff.either, diff.blocks))]
    return []


def name_functions(program: nodes.Program) -> nodes.Program:
    names: dict[Any, str] = {}
    taken: dict[str, int] = {}

    def name(node: Any, prefix: str, text: str) -> None:
        # The double underscore keeps these apart from the runtime's names, and from each other's numbers.
        stem = f"{prefix}__{'_'.join(re.findall('[a-z0-9]+', text.lower()))[:40].rstrip('_') or 'x'}"
        taken[stem] = taken.get(stem, 0) + 1
        names[node] = stem if taken[stem] == 1 else f"{stem}__{taken[stem]}"

    checks = list(program.every_check())
    reads = tuple(dict.fromkeys(read for check in checks for read in reads_of(check.operation, program.served)))
    compared = [
        file for check in checks if isinstance(check.operation, nodes.Compare) for file in check.operation.files
    ]
    diffs = tuple(file.diff for file in compared if file.diff)
    for read in reads:
        aspect = read.source.aspect if isinstance(read, nodes.DeriveView) else None
        name(read, aspect or "read", read.source.path.rpartition("/")[2])
    for diff in diffs:
        name(diff, "diff", diff.read.source.path.rpartition("/")[2])
    for check in checks:
        name(check, "check", check.id.removeprefix("check-"))
    data = {each: check for check in checks for each in _data_of(check.operation) if each}
    for each, check in data.items():
        name(each, "data", check.id.removeprefix("check-"))
    return replace(program, reads=reads, diffs=diffs, data=tuple(data), names=names)
