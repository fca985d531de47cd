"""A workbook of which only a few cells are checked is skimmed for them, and never read whole."""

from collections import Counter
from dataclasses import replace

from reac.ir.expressions import Name
from reac.ir.nodes import Check, MatchCell, Program, ReadView
from reac.ir.passes.naming import reads_of

# Past this many, one whole read is the quicker.
_MOST_CELLS = 8


def read_single_cells(program: Program) -> Program:
    operations = [check.operation for check in program.every_check()]
    cells = Counter(operation.read for operation in operations if isinstance(operation, MatchCell))
    whole = {
        read
        for operation in operations
        if not (isinstance(operation, MatchCell) and isinstance(operation.read, ReadView))
        for read in reads_of(operation, False)
    }

    def skim(check: Check) -> Check:
        cell = check.operation
        if not isinstance(cell, MatchCell) or not isinstance(cell.read, ReadView):
            return check
        if cell.read.source.format != "sheets" or cell.read in whole or cells[cell.read] > _MOST_CELLS:
            return check
        # Imported here, since a task that reads no workbook must not wait for it.
        from reac.formats.sheets.reader.workbook import read_xlsx, read_xlsx_cell

        if cell.read.reader is not read_xlsx:
            return check
        read = ReadView(cell.read.source, read_xlsx_cell, "bytes", cell.address)
        return replace(check, operation=replace(cell, read=read, cell=Name("view")))

    return program.rewritten(skim)
