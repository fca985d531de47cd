"""The `verifier` target: each task's verify.py, with no harness."""

from collections.abc import Iterator, Sequence

from reac.emit.verifier import emit_verifiers
from reac.errors import Diagnostic, Refusal
from reac.targets.base import Bundle, Options, Part, inside, text_file
from reac.targets.setup.functions import Registry
from reac.targets.setup.script import script_files, step_problems
from reac.task.model import Task
from reac.validate.loading import LoadedTask


def build(tasks: Sequence[LoadedTask], options: Options) -> Bundle:
    registry = Registry(options.functions)
    if problems := [problem for loaded in tasks for problem in step_problems(loaded, registry, ["collect"])]:
        raise Refusal(problems)
    parts = {}
    for loaded, source in zip(tasks, emit_verifiers([loaded.task for loaded in tasks]), strict=True):
        files = {"verify.py": text_file(source), **script_files(loaded.task, registry, ["collect"])}
        parts[loaded.name] = Part(inside(loaded.name, files))
    return Bundle(parts, warnings=[warning for loaded in tasks for warning in _warnings(loaded.task)])


def _warnings(task: Task) -> Iterator[Diagnostic]:
    if task.collect:
        message = "verify.py does not run `collect`, and without it the agent could write the collected files itself"
        fix = f"run {task.name}/collect.py on the agent's machine before grading"
        yield task.origin.diagnostic(("collect",), message, fix, severity="warning")
