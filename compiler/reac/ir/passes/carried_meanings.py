"""A verifier carries its reference as the meaning, already worked out, and of a large one only what `only` names."""

import json
import marshal
from dataclasses import replace
from typing import Any

from reac.formats.shape import Keys
from reac.ir.nodes import DiffFile, Program
from reac.reference.places import matching_paths
from reac.task.pointers import Selector

# A smaller object is carried whole.
MOST_UNNAMED_KEYS = 200


def carry_meanings(program: Program) -> Program:
    return program.with_diffs(_with_meaning)


def _with_meaning(diff: DiffFile) -> DiffFile:
    source = diff.file.source
    # Rows are shorter as a view has them, and what an app leaves out is filled in from one.
    if diff.is_meaning or source.record is None or source.record.unserved_key:
        return diff
    meaning = source.meaning_of(diff.reference)
    if diff.part is None and not diff.file.alternatives:
        meaning = _without_unnamed(meaning, diff)
    return replace(diff, reference=meaning, is_meaning=True) if _survives_json(meaning) else diff


def _survives_json(meaning: Any) -> bool:
    try:
        # It refuses subclasses, such as a CSV cell that also equals its number.
        marshal.dumps(meaning)
        return bool(json.loads(json.dumps(meaning)) == meaning)
    except (TypeError, ValueError):
        return False


def _without_unnamed(meaning: Any, diff: DiffFile) -> Any:
    steps = [step for rule in diff.file.rules if rule.pointer for step in rule.pointer.steps]
    conditions = [condition for step in steps if isinstance(step, Selector) for condition in step.conditions]
    patterns = [rule.pointer for rule in diff.file.rules if rule.action == "only" and rule.pointer]
    # A selector that looks deeper might look at what is left out.
    if not patterns or any(len(each.path) != 1 or each.form == "added" for each in conditions):
        return meaning
    kept = {path for pattern in patterns for path in matching_paths(meaning, pattern.steps)}
    ways = {path[:length] for path in kept for length in range(len(path) + 1)}
    fields = {str(condition.path[0]) for condition in conditions}

    def cut(node: Any, path: Keys) -> Any:
        if path in kept or not isinstance(node, dict | list):
            return node
        if isinstance(node, list):
            return [cut(member, (*path, index)) for index, member in enumerate(node)]
        keys = list(node)
        if len(keys) > MOST_UNNAMED_KEYS:
            # One stays, so that the object is not empty.
            keys = [key for key in keys if key == keys[0] or key in fields or (*path, key) in ways]
        return {key: cut(node[key], (*path, key)) for key in keys}

    return cut(meaning, ())
