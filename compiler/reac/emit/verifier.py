"""Writing verify.py."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from reac.emit.environment import render
from reac.emit.formatting import format_python
from reac.emit.linker import link
from reac.ir.nodes import Data, DiffFile, Program
from reac.ir.packing import packed
from reac.ir.pipeline import build_program
from reac.task.model import Task


def emit_verifiers(tasks: Sequence[Task], *, agent_env: bool = False, formatted: bool = True) -> list[str]:
    """The source of each prepared task's verifier. With `agent_env` it also grades an app through `data/get`."""
    sources = [_source(build_program(task, served=agent_env)) for task in tasks]
    return format_python(sources) if formatted else sources


@cache
def _template(node_type: str) -> str:
    return f"verifier/operations/{re.sub('(?<=[a-z])(?=[A-Z])', '_', node_type).lower()}.py.jinja"


def _source(program: Program) -> str:
    task, names = program.task, program.names
    carried: list[DiffFile | Data] = [*program.diffs, *program.data]
    references = {node: packed(node.reference) for node in carried}

    def body(node: Any) -> str:
        context = {"served": program.served}
        return render(_template(type(node).__name__), op=node, names=names, references=references, **context).rstrip()

    shared = {"task": task, "served": program.served, "endpoints": task.routes}
    code = render("verifier/body.py.jinja", program=program, body=body, references=references, **shared)
    sources = [read.source for read in program.reads] + [diff.read.source for diff in program.diffs]
    formats = {source.record for source in sources if source.record}
    linked = link(code, tuple(sorted(format.name for format in formats)))
    needs_toml = any(format.python > (3, 8) for format in formats)
    return render("verifier/verify.py.jinja", linked=linked, code=code, needs_toml=needs_toml, **shared)
