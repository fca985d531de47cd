"""Reading another system's JSON file, with the line of each problem."""

from pathlib import Path
from typing import Any

import jsonschema

from reac.errors import Diagnostic, ReacError, Refusal
from reac.task.origin import SIZE_LIMIT, Location, Origin
from reac.task.schema_errors import explain_schema_error

Schema = dict[str, Any]
TEXT: Schema = {"type": "string"}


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
    found = [
        origin.diagnostic(problem.at, problem.message, problem.fix, on_key=problem.on_key)
        for error in jsonschema.Draft202012Validator(schema).iter_errors(value)
        for problem in explain_schema_error(error, at, is_foreign=True)
    ]
    return list(dict.fromkeys(found))
