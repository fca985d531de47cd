"""The `verifiers` target: a taskset package for Prime Intellect's `verifiers`, with a task for each wording."""

import sys
from collections.abc import Iterator, Mapping, Sequence

import tomlkit

from reac.errors import Diagnostic, ReacError
from reac.resources import VERSION
from reac.targets.base import Bundle, Facts, File, Files, Options, Part, inside, text_file
from reac.targets.container import (
    ContainerTask,
    container_tasks,
    image_warnings,
    json_file,
    linux_home,
    program,
    solution_of,
)
from reac.targets.wordings import samples
from reac.task.model import Task, is_under
from reac.validate.loading import LoadedTask

# verifiers finds the agent's account by name, and many images have given uid 1000 a name of their own.
ACCOUNT = {"account": "reac-agent", "uid": 1717}
_TAKEN_NAMES = {*sys.stdlib_module_names, "reac", "verifiers"}


def build(tasks: Sequence[LoadedTask], options: Options) -> Bundle:
    if _package(options.suite) in _TAKEN_NAMES:
        raise ReacError(f"Python already has a module {_package(options.suite)}; give --suite another name")
    parts = {packed.task.name: _part(packed, options) for packed in container_tasks(tasks, options, _problems)}
    warnings = [warning for loaded in tasks for warning in image_warnings(loaded.task, options)]
    return Bundle(parts, _common, warnings)


def _package(suite: str) -> str:
    return suite.replace("-", "_")


def _part(packed: ContainerTask, options: Options) -> Part:
    task, solution = packed.task, solution_of(packed)
    about = {
        "wordings": samples(task, options.abstention),
        "budget": dict(task.budget),
        # The subprocess runtime refuses a task that names an image, and the other runtimes have one with Python.
        "image": options.image,
        "solution": solution and {"removed": solution.removed, "reply": solution.reply},
    }
    files = packed.machine | {
        "about.json": json_file(about),
        "plan.json": json_file(packed.plan | ACCOUNT),
        "task.json": File(task.origin.data),
        "calls.py": program("container/calls.py"),
        "verify.py": packed.verifier,
        **({"end.tar": solution.archive} if solution else {}),
    }
    return Part(inside(f"{_package(options.suite)}/tasks/{task.name}", files), {"suite": options.suite})


def _common(tasks: Mapping[str, Facts]) -> Files:
    suites = sorted({facts["suite"] for facts in tasks.values()})
    packages = [_package(suite) for suite in suites]
    project = {
        "project": {
            "name": suites[0],
            "version": "0.1.0",
            "description": f"Tasks compiled by reac {VERSION}",
            "requires-python": ">=3.11",
            "dependencies": ["verifiers>=0.4,<0.5"],
        },
        "build-system": {"requires": ["hatchling"], "build-backend": "hatchling.build"},
        "tool": {"hatch": {"build": {"packages": packages, "ignore-vcs": True}}},
    }
    modules = {f"{package}/__init__.py": program("verifiers/taskset.py") for package in packages}
    return modules | {"pyproject.toml": text_file(tomlkit.dumps(project), yields=True)}


def _problems(task: Task) -> Iterator[Diagnostic]:
    if any(is_under(linux_home(task), folder) for folder in ("/tmp", "/var/tmp")):
        message = "verifiers starts every command in the home, so an agent who removed this one could not be graded"
        yield task.origin.diagnostic(("home",), message, "give a home outside /tmp and /var/tmp")
