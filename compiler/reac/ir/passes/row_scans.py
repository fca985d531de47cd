"""All row checks on a CSV or JSON Lines file share one scan, which holds one row at a time."""

from collections import defaultdict
from dataclasses import replace

from reac.formats.csv.reader import stream_csv
from reac.formats.jsonl.reader import stream_jsonl
from reac.ir.expressions import Name, call
from reac.ir.nodes import Check, CountRows, Program, ScanRows
from reac.task.model import Source

_STREAMS = {"csv": stream_csv, "jsonl": stream_jsonl}


def fuse_row_scans(program: Program) -> Program:
    streamed: dict[Source, dict[Check, CountRows]] = defaultdict(dict)
    for check in program.every_check():
        rows = check.operation
        if isinstance(rows, CountRows) and rows.table is not None and not rows.place.is_whole:
            streamed[rows.place.read.source][check] = rows
    fused = {}
    for source, checks in streamed.items():
        if source.format in _STREAMS:
            rows_of = call(_STREAMS[source.format], Name("file"), *source.arguments)
            scan = ScanRows(source, rows_of, tuple(rows.fits for rows in checks.values()))
            for index, (check, rows) in enumerate(checks.items()):
                fused[check] = replace(check, operation=replace(rows, scan=(scan, index)))
    return program.rewritten(lambda check: fused.get(check, check))
