"""Holding a task against task.schema.json, with jsonschema's findings put in plain words."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

import jsonschema
from jsonschema import ValidationError

from reac.resources import SCHEMAS
from reac.task.origin import Location
from reac.task.problems import Problems, quote, suggestion

_TYPES = {"integer": "a whole number", "array": "an array", "object": "an object", "boolean": "true or false"}
_BOUNDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "minItems": "must hold at least {}",
    "maxItems": "must hold at most {}",
    "minLength": "must not be empty",
    "maxLength": "must have at most {} characters",
    "minProperties": "must not be empty",
    "uniqueItems": "must not hold anything twice",
    "pattern": "is not in the form required",
}


def _by_kind(validator: Any, branches: dict[str, Any], check: Any, schema: Any) -> Iterator[ValidationError]:
    kind = check.get("kind") if isinstance(check, dict) else None
    if isinstance(kind, str) and kind in branches:
        yield from validator.descend(check, branches[kind])


def _inlined(node: Any, definitions: dict[str, Any]) -> None:
    """Resolve each `$ref` in place, once: jsonschema would look it up again for every value."""
    for member in list(node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()):
        _inlined(member, definitions)
    if isinstance(node, dict) and "$ref" in node:
        node["allOf"] = [definitions[node.pop("$ref").rpartition("/")[2]]]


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
    _inlined(schema, schema["$defs"])
    extended = jsonschema.validators.extend(jsonschema.Draft202012Validator, {"byKind": _by_kind})  # type: ignore[no-untyped-call]
    return extended(schema)


def check_shape(task: Any, problems: Problems) -> list[Location]:
    """Report what the schema refuses, and return where."""
    faulty = []
    for error in _validator().iter_errors(task):
        faulty.append(tuple(error.absolute_path))
        _report(error, faulty[-1], problems)
    return faulty


def _report(error: Any, at: Location, problems: Problems) -> None:
    rule, wanted, value, schema = error.validator, error.validator_value, error.instance, error.schema
    names = [step for step in at if isinstance(step, str)]
    subject = "the task" if not at else f"`{at[-1]}`" if isinstance(at[-1], str) else f"an item of `{names[-1]}`"
    hint = schema.get("description", "")
    if rule == "additionalProperties":
        for key in [key for key in value if key not in schema["properties"]]:
            is_matcher = "loose" in schema["properties"]
            otherwise = (
                'to expect an object write {"equals": {...}}; a matcher has' if is_matcher else "remove it, or use"
            )
            fix = suggestion(key, schema["properties"], otherwise)
            problems.error((*at, key), f"unknown field {quote(key)}", fix, on_key=True)
    elif rule == "required":
        for key in [key for key in wanted if key not in value]:
            problems.error(at, f"`{key}` is missing", f"add it: {schema['properties'][key]['description']}")
    elif rule == "dependentRequired":
        for key, (needed,) in wanted.items():
            if key in value and needed not in value:
                problems.error((*at, key), f"`{key}` needs `{needed}`", "add that, or remove this", on_key=True)
    elif rule == "oneOf":
        keys = [branch["required"][0] for branch in wanted]
        given = " and ".join(f"`{key}`" for key in keys if key in value) or "none"
        listed = ", ".join(f"`{key}`" for key in keys)
        problems.error(at, f"needs exactly one of {listed}, and has {given}", "give just one")
    elif rule == "enum":
        problems.error(at, f"unknown {names[-1]} {quote(value)}", suggestion(value, list(map(str, wanted))))
    elif rule == "type":
        types = " or ".join(_TYPES.get(t, f"a {t}") for t in ([wanted] if isinstance(wanted, str) else wanted))
        problems.error(at, f"{subject} must be {types}, not {quote(value)}", hint or f"make it {types}")
    elif rule == "pattern" and wanted.startswith("^[^\\n]"):
        problems.error(at, f"{subject} holds a line break, which no line can", "give each line by itself")
    else:
        problems.error(at, f"{subject} {_BOUNDS[rule].format(wanted)}", hint or "change it")
