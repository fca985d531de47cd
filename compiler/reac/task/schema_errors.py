"""jsonschema's errors in plain words, each with its fix."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reac.task.origin import Location
from reac.task.pointers import pointer_text
from reac.task.problems import quote, suggestion

_TYPES = {
    "integer": "a whole number",
    "array": "an array",
    "object": "an object",
    "boolean": "true or false",
    "null": "null",
}
_BOUNDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {}",
    "minItems": "must hold at least {}",
    "maxItems": "must hold at most {}",
    "minLength": "must not be empty",
    "maxLength": "must have at most {} characters",
    "minProperties": "must not be empty",
    "uniqueItems": "must not hold anything twice",
}


@dataclass(frozen=True)
class SchemaProblem:
    at: Location
    message: str
    fix: str
    on_key: bool = False


def explain_schema_error(error: Any, within: Location = (), *, is_foreign: bool = False) -> Iterator[SchemaProblem]:
    """`within` is where the validated value stands in its file.

    Another system's file is often one long line and may hold secrets, so its places are named and no value is quoted.
    """
    at = (*within, *error.absolute_path)
    rule, wanted, value = error.validator, error.validator_value, error.instance
    if rule == "additionalProperties":
        yield from _unknown_fields(at, value, error.schema.get("properties", {}))
    elif rule == "required":
        yield from (_missing_field(at, key, error.schema, is_foreign) for key in wanted if key not in value)
    elif rule == "dependentRequired":
        yield from _unmet_needs(at, value, wanted)
    elif rule == "oneOf" and all(isinstance(branch, dict) and branch.keys() == {"required"} for branch in wanted):
        yield _not_exactly_one(at, value, [key for branch in wanted for key in branch["required"]])
    else:
        yield _wrong_value(error, at, is_foreign)


def _missing_field(at: Location, key: str, schema: dict[str, Any], is_foreign: bool) -> SchemaProblem:
    description = _description(schema.get("properties", {}).get(key))
    message = f"{_subject(at, is_foreign)} lacks `{key}`" if is_foreign else f"`{key}` is missing"
    return SchemaProblem(at, message, f"add it: {description}" if description else "add it")


def _unmet_needs(at: Location, value: dict[str, Any], needs: dict[str, list[str]]) -> Iterator[SchemaProblem]:
    for key, others in needs.items():
        for other in others:
            if key in value and other not in value:
                yield SchemaProblem((*at, key), f"`{key}` needs `{other}`", "add that, or remove this", on_key=True)


def _not_exactly_one(at: Location, value: Any, keys: list[str]) -> SchemaProblem:
    listed = ", ".join(f"`{key}`" for key in keys)
    given = " and ".join(f"`{key}`" for key in keys if isinstance(value, dict) and key in value)
    return SchemaProblem(at, f"needs exactly one of {listed}, and has {given or 'none'}", "give just one")


def _unknown_fields(at: Location, value: dict[str, Any], known: dict[str, Any]) -> Iterator[SchemaProblem]:
    is_matcher = "loose" in known
    otherwise = 'to expect an object write {"equals": {...}}; a matcher has' if is_matcher else "remove it, or use"
    for key in value:
        if key not in known:
            fix = suggestion(key, known, otherwise)
            yield SchemaProblem((*at, key), f"unknown field {quote(key)}", fix, on_key=True)


def _field_name(at: Location) -> str:
    return next((step for step in reversed(at) if isinstance(step, str)), "value")


def _subject(at: Location, is_foreign: bool) -> str:
    if not at:
        return "the file" if is_foreign else "the task"
    if is_foreign:
        return f"`{pointer_text(at)}`"
    return f"`{at[-1]}`" if isinstance(at[-1], str) else f"an item of `{_field_name(at)}`"


def _wrong_value(error: Any, at: Location, is_foreign: bool) -> SchemaProblem:
    rule, wanted = error.validator, error.validator_value
    subject = _subject(at, is_foreign)
    # The description of a whole file says what it is for, which mends nothing.
    hint = _description(error.schema) if at else ""
    if hint and is_foreign:
        hint = f"make it {hint}"
    if rule == "enum":
        message = f"{subject} is unknown" if is_foreign else f"unknown {_field_name(at)} {quote(error.instance)}"
        return SchemaProblem(at, message, suggestion(error.instance, map(str, wanted)))
    if rule == "type":
        names = [wanted] if isinstance(wanted, str) else wanted
        types = " or ".join(_TYPES.get(name, f"a {name}") for name in names)
        instead = "" if is_foreign else f", not {quote(error.instance)}"
        return SchemaProblem(at, f"{subject} must be {types}{instead}", hint or f"make it {types}")
    if rule == "pattern" and wanted.startswith("^[^\\n]"):
        return SchemaProblem(at, f"{subject} holds a line break, which no line can", "give each line by itself")
    fault = _BOUNDS.get(rule, "is not in the form required").format(wanted)
    return SchemaProblem(at, f"{subject} {fault}", hint or "change it")


def _description(schema: Any) -> str:
    """A schema may also be `true` or `false`."""
    return str(schema.get("description", "")) if isinstance(schema, dict) else ""
