"""Lowering, then the passes, in order."""

from reac.ir.lowering import lower
from reac.ir.nodes import Program
from reac.ir.passes.carried_meanings import carry_meanings
from reac.ir.passes.cell_blocks import skip_equal_cells
from reac.ir.passes.line_scans import fuse_line_scans
from reac.ir.passes.naming import name_functions
from reac.ir.passes.one_cell import read_single_cells
from reac.ir.passes.row_scans import fuse_row_scans
from reac.ir.passes.selected_rows import fetch_selected_rows
from reac.ir.passes.sql import push_where_into_sql
from reac.ir.passes.table_blocks import skip_equal_blocks
from reac.ir.passes.truncation import guard_truncated_views
from reac.task.model import Task

PASSES = (
    fuse_line_scans,
    fuse_row_scans,
    push_where_into_sql,
    read_single_cells,
    skip_equal_blocks,
    fetch_selected_rows,
    skip_equal_cells,
    carry_meanings,
    guard_truncated_views,
    name_functions,
)


def build_program(task: Task, *, served: bool = False) -> Program:
    """`served`: the verifier also grades the views in a `data/get` reply."""
    program = lower(task, served)
    for run_pass in PASSES:
        program = run_pass(program)
    return program
