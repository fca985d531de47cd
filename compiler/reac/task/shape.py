"""Holding a task against task.schema.json."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

import jsonschema
from jsonschema import ValidationError

from reac.resources import SCHEMAS
from reac.task.origin import Location
from reac.task.problems import Problems
from reac.task.schema_errors import explain_schema_error

_REA_FEATURES = {
    "readers": "check the file in its own format, or `collect` the command's output in a file and check that",
    "screen_judge": "no model judges a screen here; check what the work leaves in files, or `collect` live state",
}


def _by_kind(validator: Any, branches: dict[str, Any], check: Any, schema: Any) -> Iterator[ValidationError]:
    """A keyword of our own, which holds a check against the one branch for its kind."""
    kind = check.get("kind") if isinstance(check, dict) else None
    if isinstance(kind, str) and kind in branches:
        yield from validator.descend(check, branches[kind])


def _inline_references(node: Any, definitions: dict[str, Any]) -> None:
    """Resolve each `$ref` in place, once: jsonschema would look it up again for every value."""
    if isinstance(node, dict | list):
        for member in node.values() if isinstance(node, dict) else node:
            _inline_references(member, definitions)
    if isinstance(node, dict) and "$ref" in node:
        name = node.pop("$ref").removeprefix("#/$defs/")
        node["allOf"] = [definitions[name]]


@cache
def _validator() -> Any:
    schema = json.loads((SCHEMAS / "task.schema.json").read_bytes())
    check = schema["$defs"]["check"]
    # The same verdicts as trying every `if`, at the cost of one.
    check["byKind"] = {
        kind: dict(branch["then"])
        for branch in check.pop("allOf")
        for kind in branch["if"]["properties"]["kind"]["enum"]
    }
    del schema["$schema"]
    _inline_references(schema, schema["$defs"])
    extended = jsonschema.validators.extend(jsonschema.Draft202012Validator, {"byKind": _by_kind})  # type: ignore[no-untyped-call]
    return extended(schema)


def check_shape(task: Any, problems: Problems) -> list[Location]:
    """Report what the schema refuses, and return where."""
    faulty = []
    for error in _validator().iter_errors(task):
        faulty.append(tuple(error.absolute_path))
        for problem in explain_schema_error(error):
            if len(problem.at) == 1 and problem.at[0] in _REA_FEATURES:
                message = f"`{problem.at[0]}` is a feature of REA that reac does not have"
                problems.error(problem.at, message, _REA_FEATURES[str(problem.at[0])], on_key=True)
                continue
            problems.error(problem.at, problem.message, problem.fix, on_key=problem.on_key)
    return faulty
