"""A workbook of which only a few stored cells are checked is skimmed for them, and never read whole."""

from collections import Counter
from dataclasses import replace

from reac.ir.expressions import Name
from reac.ir.nodes import Check, MatchCell, Operation, Program, ReadView
from reac.ir.passes.naming import reads_of

# Past this many, one whole read is the quicker.
_MOST_CELLS = 8


def _skimming_read(operation: Operation) -> ReadView | None:
    if not isinstance(operation, MatchCell) or not isinstance(operation.read, ReadView):
        return None
    source = operation.read.source
    if not (source.record and source.record.formulas):
        return None
    # Imported here, since a task that reads no workbook must not wait for it.
    from reac.formats.sheets.reader.workbook import read_xlsx, read_xlsx_cell

    return ReadView(source, read_xlsx_cell, "bytes", operation.address) if operation.read.reader is read_xlsx else None


def read_single_cells(program: Program) -> Program:
    operations = [check.operation for check in program.every_check()]
    others = [operation for operation in operations if not _skimming_read(operation)]
    whole = {read for operation in others for read in reads_of(operation, served=False)}
    skims = Counter(read.source for read in map(_skimming_read, operations) if read)

    def skim(check: Check) -> Check:
        operation, read = check.operation, _skimming_read(check.operation)
        if read is None or not isinstance(operation, MatchCell):
            return check
        if operation.read in whole or skims[read.source] > _MOST_CELLS:
            return check
        return replace(check, operation=replace(operation, read=read, cell=Name("view")))

    return program.rewritten(skim)
