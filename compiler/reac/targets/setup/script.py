"""A task's set-up or teardown as one standalone script.

    python3 -I -S setup.py [HOME] [--self-test]

HOME defaults to the task's `home`, and the exit status is 1 if a step failed. Set-up runs after the seed is in place
and before the agent, and its failure fails the run. Teardown runs after grading, and never changes the grade.
"""

from collections.abc import Sequence
from typing import Any, Literal

from reac.emit.environment import render
from reac.errors import Diagnostic, Refusal
from reac.targets.setup.functions import Function, Registry
from reac.task.model import SetupStep, Task
from reac.task.origin import Location
from reac.task.paths import home_path
from reac.task.problems import Problems, quote, suggestion
from reac.task.schema_errors import explain_schema_error

Phase = Literal["setup", "teardown"]
PHASES: tuple[Phase, ...] = ("setup", "teardown")


def step_problems(task: Task, registry: Registry) -> list[Diagnostic]:
    """What would keep the task's set-up or teardown from running."""
    problems = Problems(task.origin, task.written)
    _calls(task, task.setup + task.teardown, registry, problems)
    return problems.found


def render_steps(task: Task, phase: Phase, registry: Registry) -> str | None:
    """The script's source, or None if the task has no such steps. Raises Refusal for `step_problems`."""
    problems = Problems(task.origin, task.written)
    calls = _calls(task, task.setup if phase == "setup" else task.teardown, registry, problems)
    problems.raise_if_any()
    if not calls:
        return None
    steps = [{"func": function.name, "args": args, "in_self_tests": function.in_self_tests} for function, args in calls]
    functions = list({function.name: function for function, _ in calls}.values())
    return render(
        "setup/script.py.jinja", phase=phase, steps=steps, functions=functions, name=task.name, home=task.home
    )


def _calls(
    task: Task, steps: Sequence[SetupStep], registry: Registry, problems: Problems
) -> list[tuple[Function, Any]]:
    calls = []
    for step in steps:
        if step.func not in registry.paths:
            fix = suggestion(step.func, registry.paths, "add it with --functions DIR, or use one of")
            problems.error((*step.at, "func"), f"unknown function {quote(step.func)}", fix)
            continue
        try:
            function = registry[step.func]
        except Refusal as refusal:
            problems.found += refusal.diagnostics
            continue
        _check_args(step, function, problems)
        calls.append((function, _with_home_paths(step.args, function.schema, (*step.at, "args"), task.home, problems)))
    return calls


def _check_args(step: SetupStep, function: Function, problems: Problems) -> None:
    names = function.schema["properties"]
    takes = f"`{step.func}` takes " + (", ".join(f"`{name}`" for name in names) or "no args")
    for error in function.validator.iter_errors(step.args):
        for problem in explain_schema_error(error, (*step.at, "args")):
            message = f"wrong args for `{step.func}`: {problem.message}"
            problems.error(problem.at, message, takes, on_key=problem.on_key)


def _with_home_paths(value: Any, schema: Any, at: Location, home: str, problems: Problems) -> Any:
    """The value, with each string of the format `home-path` made relative to the home."""
    if not isinstance(schema, dict):
        return value
    if isinstance(value, dict):
        members = schema.get("properties", {})
        return {k: _with_home_paths(v, members.get(k), (*at, k), home, problems) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_home_paths(v, schema.get("items"), (*at, i), home, problems) for i, v in enumerate(value)]
    if not isinstance(value, str) or schema.get("format") != "home-path":
        return value
    path = home_path(value, home)
    if path is None:
        problems.error(at, f"{quote(value)} is not a path under the home, {home}", "give one that is, or set `home`")
    return path
