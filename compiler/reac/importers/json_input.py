"""Reading another system's JSON file, with the line of each problem."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema

from reac.errors import Diagnostic, ReacError, Refusal
from reac.task.origin import SIZE_LIMIT, Location, Origin
from reac.task.pointers import pointer_text

Schema = dict[str, Any]
TEXT: Schema = {"type": "string"}
_TYPES = {"array": "a list", "object": "an object", "integer": "a whole number", "boolean": "true or false"}


def record(required: dict[str, Schema], **optional: Schema) -> Schema:
    return {"type": "object", "properties": required | optional, "required": list(required)}


def list_of(member: Schema) -> Schema:
    return {"type": "array", "items": member}


def read_input(path: Path) -> Origin:
    if not path.is_file():
        raise ReacError(f"{path}: {'not a file' if path.exists() else 'no such file'}; check the path")
    with path.open("rb") as file:
        data = file.read(SIZE_LIMIT + 1)
    if len(data) > SIZE_LIMIT:
        raise Refusal([Diagnostic("the file is over the limit of 4 MiB", str(path), fix="give a smaller one")])
    return Origin(path, data)


def parse_json(origin: Origin, schema: Schema) -> Any:
    value, problems = origin.parse()
    problems += shape_problems(origin, value, schema)
    if problems:
        raise Refusal(problems)
    return value


def shape_problems(origin: Origin, value: Any, schema: Schema, at: Location = ()) -> list[Diagnostic]:
    """No message quotes a value, which may be a secret."""
    errors = jsonschema.Draft202012Validator(schema).iter_errors(value)
    found = (problem for error in errors for problem in _explain(origin, error, (*at, *error.absolute_path)))
    return list(dict.fromkeys(found))


def _explain(origin: Origin, error: Any, at: Location) -> Iterator[Diagnostic]:
    subject = f"`{pointer_text(at)}`" if at else "the file"
    if error.validator == "required":
        for key in error.validator_value:
            if key not in error.instance:
                yield origin.diagnostic(at, f"{subject} lacks `{key}`", "add it")
    elif error.validator == "type":
        names = [error.validator_value] if isinstance(error.validator_value, str) else error.validator_value
        wanted = " or ".join(_TYPES.get(name, f"a {name}") for name in names if name != "null")
        yield origin.diagnostic(at, f"{subject} has the wrong type", f"make it {wanted}")
    else:
        yield origin.diagnostic(at, f"{subject} has the wrong form", f"make it {error.schema['description']}")
