"""A comparison of a large sheet holds only the blocks of cells that differ. The others are told by their digests."""

from typing import Any

from reac.formats.shape import Keys
from reac.ir.nodes import DiffFile, DiffWorkbook, Program
from reac.ir.packing import compressed
from reac.reference.places import matching_paths
from reac.task.model import Rule
from reac.task.pointers import Selector

BLOCK_SIZE = 2000


def skip_equal_cells(program: Program) -> Program:
    return program.with_diffs(_with_blocks)


def _with_blocks(diff: DiffFile) -> DiffFile:
    source, rules = diff.file.source, diff.file.rules
    is_workbook = source.record is not None and source.record.formulas is not None
    is_whole_workbook = is_workbook and source.version > 1 and not source.aspect and diff.part is None
    if not is_whole_workbook or not all(map(_needs_no_other_cells, rules)):
        return diff
    meaning = source.meaning_of(diff.file.view)
    sheets = meaning["sheets"]
    if all(len(sheet["cells"]) <= 2 * BLOCK_SIZE for sheet in sheets):
        return diff
    if len({sheet["name"] for sheet in sheets}) < len(sheets):
        return diff
    ruled = [(rule, path) for rule in rules if rule.pointer for path in matching_paths(meaning, rule.pointer.steps)]
    if not all(_pairs_sheets_by_name(rule, path) for rule, path in ruled):
        return diff
    tested = {path[:4] for rule, path in ruled if _tests_equal_values(rule, path)}
    carried = []
    for index, sheet in enumerate(sheets):
        cells_at = ("sheets", index, "cells")
        if len(sheet["cells"]) > 2 * BLOCK_SIZE and cells_at not in tested:
            tested_cells = {path[3] for path in tested if path[:3] == cells_at}
            carried.append({**sheet, "cells": _blocks(sheet["cells"], tested_cells)})
        else:
            carried.append(sheet)
    fields: dict[str, Any] = vars(diff) | {"reference": {**meaning, "sheets": carried}, "is_meaning": True}
    return DiffWorkbook(**fields)


def _needs_no_other_cells(rule: Rule) -> bool:
    """Whether it means the same once equal cells are taken away."""
    if rule.action in ("only", "either") or (rule.matcher and rule.matcher.reads_view):
        return False
    selectors = [step for step in rule.pointer.steps if isinstance(step, Selector)] if rule.pointer else []
    conditions = [condition for selector in selectors for condition in selector.conditions]
    return all(condition.form != "child" and "cells" not in condition.path for condition in conditions)


def _pairs_sheets_by_name(rule: Rule, path: Keys) -> bool:
    """A sheet that lacks some cells must be compared with the one of its name, which lacks the same, or with none."""
    only_adds_or_reorders = rule.action == "unordered" or (rule.action == "added" and rule.matcher is None)
    match path:
        case ("sheets", _):
            return rule.action == "skip" or only_adds_or_reorders
        case () | ("sheets",) | ("sheets", _, "name"):
            return only_adds_or_reorders
    return True


def _tests_equal_values(rule: Rule, path: Keys) -> bool:
    """Whether being the same as the reference is not enough at this place."""
    if rule.action in ("added", "removed"):
        return len(path) > 3
    return rule.action == "compare" and bool(rule.matcher and rule.matcher.tests)


def _blocks(cells: dict[str, Any], tested: set[Any]) -> list[Any]:
    # Imported here, since a task that reads no workbook must not wait for it.
    from reac.formats.sheets.reader.cell_blocks import cell_block_digest, cell_blocks

    blocks = []
    for block in cell_blocks(cells.items(), set(list(cells)[::BLOCK_SIZE])):
        digest = cell_block_digest(block) if tested.isdisjoint(block) else None
        blocks.append([next(iter(block)), digest, compressed(block)])
    return blocks
