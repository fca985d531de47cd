"""All line checks on a file share one scan."""

from dataclasses import replace

from reac.ir.nodes import Check, CountLines, FindLines, Program, ScanLines
from reac.task.model import Source


def fuse_line_scans(program: Program) -> Program:
    scans: dict[Source, ScanLines] = {}
    first_counter: dict[Check, int] = {}
    for check in program.every_check():
        if isinstance(check.operation, FindLines | CountLines):
            own = check.operation.read
            scan = scans.get(own.source, ScanLines(own.source))
            first_counter[check] = len(scan.counters)
            exact = tuple(dict.fromkeys(scan.exact + own.exact))
            scans[own.source] = ScanLines(own.source, exact, scan.counters + own.counters)

    def share(check: Check) -> Check:
        operation = check.operation
        if isinstance(operation, CountLines) and isinstance(operation.key, int):
            operation = replace(operation, key=first_counter[check])
        if isinstance(operation, FindLines | CountLines):
            return replace(check, operation=replace(operation, read=scans[operation.read.source]))
        return check

    return program.rewritten(share)
