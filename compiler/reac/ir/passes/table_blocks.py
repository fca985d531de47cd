"""A comparison of a large table holds only the blocks of rows that differ. The others are told by their digests."""

from dataclasses import replace
from typing import Any

from reac.formats.shape import Keys
from reac.formats.sqlite.reader.blocks import block_digest, row_blocks
from reac.ir.nodes import Data, DiffFile, Program
from reac.ir.packing import compressed
from reac.reference.places import matching_paths
from reac.task.model import ReferenceFile, Rule
from reac.task.pointers import Pointer, Range, Wildcard

BLOCK_SIZE = 1000


def skip_equal_blocks(program: Program) -> Program:
    return program.with_diffs(_with_blocks)


def _with_blocks(diff: DiffFile) -> DiffFile:
    file = diff.file
    if file.source.format != "sqlite" or file.alternatives:
        return diff
    large = {name: table for name, table in file.view["tables"].items() if len(table["rows"]) > 2 * BLOCK_SIZE}
    if not large or not all(map(_ignores_positions, file.rules)) or (diff.part and _has_index(diff.part)):
        return diff
    tested = _tested_places(file, diff.part)
    plans = {}
    for name, table in large.items():
        rows_at = ("tables", name, "rows")
        if not any(rows_at[: len(path)] == path for path in tested) and _has_distinct_rows(file.rules, table):
            plans[name] = _plan(table["rows"], {path[3] for path in tested if path[:3] == rows_at})
    tables = {name: {**table, "rows": []} if name in plans else table for name, table in file.view["tables"].items()}
    return replace(diff, reference={**file.view, "tables": tables}, blocks=Data(plans)) if plans else diff


def _has_index(pointer: Pointer) -> bool:
    partial_stars = (step for step in pointer.steps if isinstance(step, Wildcard) and any(step.pieces))
    is_numeric = any("".join(step.pieces).isdigit() for step in partial_stars)
    return is_numeric or any(isinstance(step, int | Range) for step in pointer.steps)


def _ignores_positions(rule: Rule) -> bool:
    """Whether it means the same once other rows are taken away."""
    reads_other_rows = rule.matcher is not None and (rule.matcher.reads_view or rule.matcher.options.as_set is not None)
    return rule.index is None and not reads_other_rows and not (rule.pointer and _has_index(rule.pointer))


def _tested_places(file: ReferenceFile, part: Pointer | None) -> set[Keys]:
    """Those where being the same as the reference is not enough, and the row of the part that is compared."""
    meaning = file.source.meaning_of(file.view)
    tested: set[Keys] = set()
    for rule in file.rules:
        paths = matching_paths(meaning, rule.pointer.steps) if rule.pointer else ()
        if rule.action == "compare" and rule.matcher and rule.matcher.tests:
            tested.update(paths)
        elif rule.action in ("added", "removed"):
            tested.update(path for path in paths if len(path) > 3)
    if part and len(part.steps) > 3:
        tested.update(matching_paths(meaning, part.steps[:4]))
    return tested


def _has_distinct_rows(rules: tuple[Rule, ...], table: Any) -> bool:
    """Of rows that differ only in what is skipped, it matters which is left over for an allowance to test."""
    if not any(rule.matcher for rule in rules if rule.action in ("added", "removed")):
        return True
    ends = [rule.pointer.steps[-1] for rule in rules if rule.action == "skip" and rule.pointer and rule.pointer.steps]
    is_key_kept = bool(table["primary_key"]) and all(
        isinstance(end, str) and end not in table["primary_key"] for end in ends
    )
    return all(rule.action != "only" for rule in rules) and (is_key_kept or not ends)


def _plan(rows: list[Any], tested: set[Any]) -> dict[str, Any]:
    numbers = [row[0] for row in rows if type(row[0]) is int]
    is_numbered = len(numbers) == len(rows) and numbers == sorted(numbers) and numbers[-1] - numbers[0] < 8 * len(rows)
    blocks, digests, start = [], set(), 0
    for block in row_blocks(rows, BLOCK_SIZE, is_numbered):
        digest = block_digest([tuple(map(_stored, row)) if dict in map(type, row) else tuple(row) for row in block])
        is_skippable = digest not in digests and tested.isdisjoint(range(start, start + len(block)))
        blocks.append([digest if is_skippable else None, compressed(block)])
        digests.add(digest)
        start += len(block)
    return {"size": BLOCK_SIZE, "is_numbered": is_numbered, "blocks": blocks}


def _stored(cell: Any) -> Any:
    return bytes.fromhex(cell["blob_hex"]) if isinstance(cell, dict) and "blob_hex" in cell else cell
