"""A task's set-up, collection or teardown as one standalone script.

    python3 -I -S setup.py [HOME] [--self-test]

HOME defaults to the task's `home`, and the exit status is 1 if a step failed. Set-up runs after the seed is in place
and before the agent, and its failure fails the run. Collection runs after the agent, and its failure scores 0.
Teardown runs after grading, and never changes the grade.
"""

from collections.abc import Sequence
from typing import Any, Literal

from reac.emit.environment import render
from reac.errors import Diagnostic, Refusal
from reac.targets.base import File, text_file
from reac.targets.setup.functions import Function, Registry
from reac.task.model import SetupStep, Task
from reac.task.origin import Location
from reac.task.paths import home_path
from reac.task.problems import Problems, quote, suggestion
from reac.task.schema_errors import explain_schema_error
from reac.validate.loading import LoadedTask

Phase = Literal["setup", "collect", "teardown"]
PHASES: tuple[Phase, ...] = ("setup", "collect", "teardown")


def has_script(task: Task, phase: Phase) -> bool:
    """The set-up also makes sure that the collectors can run."""
    return bool(_steps(task, phase) or (phase == "setup" and task.collect))


def step_problems(loaded: LoadedTask, registry: Registry, phases: Sequence[Phase] = PHASES) -> list[Diagnostic]:
    """What would keep the task's steps from running."""
    task, seed = loaded.task, loaded.states.seed
    problems = Problems(task.origin, task.written)
    _calls(task, [step for phase in phases for step in _steps(task, phase)], registry, problems)
    for step in task.collect:
        if seed and step.file and (seed.folder / step.file).is_dir():
            message = f"{quote(step.file)} is a folder of the seed, which the step would replace"
            problems.error((*step.at, "file"), message, "name a file")
    return problems.found


def render_steps(task: Task, phase: Phase, registry: Registry) -> str | None:
    """The script's source, or None if the task needs none. Raises Refusal for `step_problems`."""
    if not has_script(task, phase):
        return None
    problems = Problems(task.origin, task.written)
    calls = _calls(task, _steps(task, phase), registry, problems)
    collector_calls = _calls(task, task.collect, registry, problems) if phase == "setup" else []
    problems.raise_if_any()
    steps = []
    for step, (function, args) in zip(_steps(task, phase), calls, strict=True):
        file = {"file": step.file} if phase == "collect" else {}
        steps.append({"func": function.name, **file, "args": args, "in_self_tests": function.in_self_tests})
    return render(
        "setup/collect.py.jinja" if phase == "collect" else "setup/steps.py.jinja",
        phase=phase,
        steps=steps,
        functions=list({function.name: function for function, _ in calls + collector_calls}.values()),
        collectors=sorted({function.name for function, _ in collector_calls}),
        name=task.name,
        home=task.home,
    )


def script_files(task: Task, registry: Registry, phases: Sequence[Phase] = PHASES) -> dict[str, File]:
    scripts = {phase: render_steps(task, phase, registry) for phase in phases}
    return {f"{phase}.py": text_file(script) for phase, script in scripts.items() if script}


def _steps(task: Task, phase: Phase) -> tuple[SetupStep, ...]:
    return {"setup": task.setup, "collect": task.collect, "teardown": task.teardown}[phase]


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
        if step in task.collect:
            _check_file(step, function, problems)
        calls.append((function, _with_home_paths(step.args, function.schema, (*step.at, "args"), task.home, problems)))
    return calls


def _check_args(step: SetupStep, function: Function, problems: Problems) -> None:
    names = function.schema["properties"]
    takes = f"`{step.func}` takes " + (", ".join(f"`{name}`" for name in names) or "no args")
    for error in function.validator.iter_errors(step.args):
        for problem in explain_schema_error(error, (*step.at, "args")):
            message = f"wrong args for `{step.func}`: {problem.message}"
            problems.error(problem.at, message, takes, on_key=problem.on_key)


def _check_file(step: SetupStep, function: Function, problems: Problems) -> None:
    """A file that a check reads and no step writes could be the agent's own work."""
    if function.has_result and step.file is None:
        problems.error(step.at, f"the result of `{step.func}` has nowhere to go", "add `file`, a path from the home")
    elif step.file is not None and not function.has_result:
        problems.error((*step.at, "file"), f"`{step.func}` returns nothing to write", "remove `file`")


def _with_home_paths(value: Any, schema: Any, at: Location, home: str, problems: Problems) -> Any:
    """The value, with each string of the format `home-path` made relative to the home."""
    if not isinstance(schema, dict):
        return value
    if isinstance(value, dict):
        members = schema.get("properties", {})
        return {key: _with_home_paths(value[key], members.get(key), (*at, key), home, problems) for key in value}
    if isinstance(value, list):
        items = schema.get("items")
        return [_with_home_paths(item, items, (*at, index), home, problems) for index, item in enumerate(value)]
    if not isinstance(value, str) or schema.get("format") != "home-path":
        return value
    path = home_path(value, home)
    if path is None:
        problems.error(at, f"{quote(value)} is not a path under the home, {home}", "give one that is, or set `home`")
    return path
