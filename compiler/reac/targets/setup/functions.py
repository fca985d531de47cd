"""The registry of the functions that steps call. Each is one file, which the compiler reads and never runs."""

import ast
import importlib.util
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import jsonschema

from reac.errors import Diagnostic, ReacError, Refusal
from reac.files import decode_text, encoding_of
from reac.resources import TEMPLATES

BUILT_IN = TEMPLATES / "setup" / "functions"


@dataclass(frozen=True)
class Function:
    name: str
    source: str
    schema: Mapping[str, Any]
    in_self_tests: bool
    has_result: bool

    @cached_property
    def validator(self) -> jsonschema.Draft202012Validator:
        return jsonschema.Draft202012Validator(self.schema)


class Registry:
    """The built-in functions, and the author's own in `folder`, which replace those of the same name."""

    def __init__(self, folder: Path | None = None) -> None:
        if folder is not None and not folder.is_dir():
            raise ReacError(f"{folder}: no such folder; give --functions a folder with a NAME.py for each function")
        folders = [BUILT_IN] if folder is None else [BUILT_IN, folder]
        self.paths = {path.stem: path for place in folders for path in sorted(place.glob("[!._]*.py"))}
        self._functions: dict[str, Function] = {}

    def __getitem__(self, name: str) -> Function:
        """Raises Refusal if the file is not a sound function."""
        if name not in self._functions:
            self._functions[name] = _read_function(self.paths[name])
        return self._functions[name]


def _read_function(path: Path) -> Function:
    source, module = _parse(path)
    run = next((node for node in module.body if isinstance(node, ast.FunctionDef) and node.name == "run"), None)
    if run is None:
        raise _refusal(path, 1, "the file defines no `run`", "add `def run(home, ...)`, with a parameter for each arg")
    line, schema = _constant(path, module, "SCHEMA")
    if not isinstance(schema, dict):
        raise _refusal(path, line, "`SCHEMA` is missing or no dict", "give its args' JSON Schema; {} stands for none")
    schema = {"additionalProperties": False, "properties": {}, **schema}
    if path.parent != BUILT_IN:
        try:
            jsonschema.Draft202012Validator.check_schema(schema)
        except jsonschema.SchemaError as error:
            raise _refusal(path, line, f"`SCHEMA` is not a JSON Schema: {error.message}", "correct it") from None
        if _has_reference(schema):
            raise _refusal(path, line, "`SCHEMA` holds a `$ref`, which is not followed", "write it out in place")
    if mismatch := _mismatch(run.args, schema):
        raise _refusal(path, run.lineno, mismatch, "make `run` and `SCHEMA` agree")
    _, in_self_tests = _constant(path, module, "IN_SELF_TESTS")
    return Function(path.stem, source, schema, in_self_tests is True, _returns_a_value(run))


def _returns_a_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None and ast.unparse(node.value) != "None"
    own = [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.FunctionDef | ast.ClassDef)]
    return any(map(_returns_a_value, own))


def _parse(path: Path) -> tuple[str, ast.Module]:
    data = path.read_bytes()
    try:
        # Without a byte-order mark, Python's own coding line decides.
        source = decode_text(data) if encoding_of(data).mark else importlib.util.decode_source(data)
        source = source.replace("\r\n", "\n")
        return source, ast.parse(source)
    except (SyntaxError, ValueError) as error:
        message = f"not valid Python: {getattr(error, 'msg', error)}"
        raise _refusal(path, getattr(error, "lineno", 1), message, "correct it, and save it as UTF-8") from None


def _constant(path: Path, module: ast.Module, name: str) -> tuple[int, Any]:
    """The line and the value of a top-level assignment. The value is None if there is none."""
    for node in module.body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value is not None:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name) and target.id == name:
                try:
                    return node.lineno, ast.literal_eval(node.value)
                except (TypeError, ValueError):
                    raise _refusal(path, node.lineno, f"`{name}` is not a literal", "write it out in full") from None
    return 1, None


def _has_reference(node: Any) -> bool:
    if isinstance(node, dict):
        return bool(node.keys() & {"$ref", "$dynamicRef"}) or any(map(_has_reference, node.values()))
    return isinstance(node, list) and any(map(_has_reference, node))


def _mismatch(parameters: ast.arguments, schema: Mapping[str, Any]) -> str | None:
    """Why args that fit the schema might not fit `run`."""
    positional = [parameter.arg for parameter in (*parameters.posonlyargs, *parameters.args)]
    if not positional:
        return "`run` does not take the home as its first parameter"
    keywords = [parameter.arg for parameter in parameters.kwonlyargs]
    needed = positional[1 : len(positional) - len(parameters.defaults)]
    needed += [name for name, default in zip(keywords, parameters.kw_defaults, strict=True) if default is None]
    for name in needed:
        if name not in schema.get("required", ()):
            return f"`run` needs `{name}`, which `SCHEMA` does not require"
    for name in schema["properties"]:
        if name not in (*positional[1:], *keywords) and not parameters.kwarg:
            return f"`SCHEMA` allows `{name}`, which `run` does not take"
    return None


def _refusal(path: Path, line: int | None, message: str, fix: str) -> Refusal:
    return Refusal([Diagnostic(message, str(path), line, fix=fix)])
