"""A Program as text or JSON, for `--emit ir`. It is for reading: its shape may change between releases."""

import dataclasses
import json
from typing import Any

from reac.ir import expressions, nodes


def _expression(node: Any) -> str:
    match node:
        case expressions.Name(name):
            return name
        case expressions.Call(function, arguments):
            return f"{function}({', '.join(map(_expression, arguments))})"
        case expressions.Lambda(parameter, body):
            return f"{parameter} -> {_expression(body)}"
        case expressions.Logic(operator, parts):
            return f"({f' {operator} '.join(map(_expression, parts))})"
        case expressions.Not(operand):
            return f"not {_expression(operand)}"
        case expressions.IsThere(operand):
            return f"is_there({_expression(operand)})"
        case tuple() | list():
            return f"[{', '.join(map(_expression, node))}]"
    return str(node.__name__) if callable(node) else json.dumps(node)


def _plain(node: Any, program: nodes.Program, *, is_definition: bool = False) -> Any:
    if isinstance(node, expressions.Expression) or callable(node):
        return _expression(node)
    if isinstance(node, nodes.Read | nodes.DiffFile | nodes.Data | nodes.Check) and not is_definition:
        return program.names.get(node)
    if isinstance(node, tuple):
        return [_plain(member, program) for member in node]
    if not dataclasses.is_dataclass(node):
        return node
    values = {field.name: getattr(node, field.name) for field in dataclasses.fields(node) if field.repr}
    plain = {name: _plain(value, program) for name, value in values.items()}
    kind = {"op": type(node).__name__} if is_definition or isinstance(node, nodes.Operation) else {}
    return kind | {name: value for name, value in plain.items() if value is not None and value != []}


def as_json(program: nodes.Program) -> dict[str, Any]:
    functions = [*program.reads, *program.diffs, *program.every_check()]
    defined = {program.names[node]: _plain(node, program, is_definition=True) for node in functions}
    return {"task": program.task.name, "functions": defined}


def dump(program: nodes.Program) -> str:
    lines = [f"task {program.task.name}"]
    for name, fields in as_json(program)["functions"].items():
        fields = {**fields, **fields.pop("operation", {})}
        lines.append(f"  {name} = {fields.pop('op')}")
        lines += [f"    {key}: {json.dumps(value)}" for key, value in fields.items() if key != "operation"]
    return "\n".join(lines) + "\n"
