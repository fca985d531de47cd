"""`reac import openapps`: from a YAML file of tasks to task folders."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from reac.errors import Diagnostic, ReacError, Refusal
from reac.importers.folders import ImportResult, TaskFolder, Unfit, json_bytes, task_name, write_folder
from reac.importers.openapps.checks import build_checks
from reac.importers.openapps.classes import Step, read_step
from reac.importers.openapps.state import FILE, AppState, endpoints, read_state, unserved
from reac.importers.openapps.steps import make_plan
from reac.importers.openapps.yaml_file import Mapping, read_tasks
from reac.task.problems import quote


@dataclass
class _Refusals:
    keys: list[str] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def add(self, keys: list[str], refusal: Refusal) -> None:
        self.keys += keys
        for problem in refusal.diagnostics:
            self.diagnostics.append(replace(problem, message=f"task {quote(keys[0])}: {problem.message}"))


def import_openapps(
    file: str | os.PathLike[str],
    initial: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    base_url: str | None = None,
) -> ImportResult:
    """Write a validated folder under `out` for each task of an OpenApps YAML file.

    `initial` is the apps' state at the start, as JSON. `base_url` is where the browser finds the apps, if that is not
    its own machine. A task that cannot be imported is named in the result's `refused`, and the others are still
    written. Raises Refusal if a file cannot be read as a whole.
    """
    if base_url is not None and not re.fullmatch(r"https?://[^/?#\s]+[^?#\s]*", base_url):
        raise ReacError(f"the base URL {quote(base_url)} is no address; write it as http://host:5001")
    tasks, state = read_tasks(Path(file)), read_state(Path(initial))
    if not tasks:
        raise tasks.place.refusal("the file holds no task", "write each task under its key, as `my_task:`")
    refusals, imported = _Refusals(), {}
    for key, wordings in _fold(_read_steps(tasks, refusals)).items():
        try:
            if task_name(key) in imported:
                raise Unfit(f"another task is already named {quote(task_name(key))}", "change one of the two keys")
            folder = _folder(key, wordings, state, base_url and base_url.rstrip("/"))
            imported[task_name(key)] = write_folder(folder, Path(out))
        except Unfit as unfit:
            refusals.add(list(wordings), tasks.place_of(key).refusal(unfit.message, unfit.fix))
        except Refusal as refusal:
            refusals.add(list(wordings), refusal)
    errors = sorted(refusals.diagnostics, key=lambda problem: (problem.file, problem.line or 0))
    refused = tuple(key for key in tasks if key in refusals.keys)
    return ImportResult(tuple(imported.values()), refused, (), (*errors, *_warnings(state, Path(initial))))


def _read_steps(tasks: Mapping, refusals: _Refusals) -> dict[str, Step]:
    steps = {}
    for key, written in tasks.items():
        try:
            steps[key] = read_step(written, tasks.place_of(key))
        except Refusal as refusal:
            refusals.add([key], refusal)
    return steps


def _fold(steps: dict[str, Step]) -> dict[str, dict[str, Step]]:
    """Each task with its wordings, itself first. A variation that asks for something else is a task of its own."""
    bases = {}
    for key, step in steps.items():
        stems = [key[: mark.start()] for mark in re.finditer("__", key)]
        bases[key] = next((stem for stem in stems if steps.get(stem) == step), key)
    folded = {key: {key: step} for key, step in steps.items() if bases[key] == key}
    for key, base in bases.items():
        folded[base][key] = steps[key]
    return folded


def _variant(suffix: str, step: Step) -> dict[str, str]:
    style = step.written.get("goal_style") or re.sub("_[0-9]+$", "", suffix)
    style = re.sub("[^a-z0-9_-]+", "-", style.lower()).strip("-_")[:40]
    return {"style": style or "other", "prompt": step.written["goal"].strip()}


def _folder(key: str, wordings: dict[str, Step], state: AppState, base_url: str | None) -> TaskFolder:
    plan = make_plan(wordings[key], state, base_url)
    task: dict[str, Any] = {"version": 2, "name": task_name(key), "prompt": wordings[key].written["goal"].strip()}
    if plan.expect != "act":
        task["expect"] = plan.expect
    task["checks"] = build_checks(plan)
    # No route serves the browser's address.
    if "_url" not in plan.end and not unserved(state):
        task["endpoints"] = endpoints(state)
    if len(wordings) > 1:
        task["variants"] = [_variant(name[len(key) :], step) for name, step in wordings.items() if name != key]
    files: dict[str, bytes | None] = {f"seed/{FILE}": json_bytes(plan.seed), f"end/{FILE}": json_bytes(plan.end)}
    if plan.reply is not None:
        files["end.reply.txt"] = f"{plan.reply}\n".encode(errors="replace")
    return TaskFolder(task, files, "OpenApps")


def _warnings(state: AppState, path: Path) -> list[Diagnostic]:
    fix = "remove it from the state, or write `endpoints` by hand"
    messages = [f"no known route serves {quote(key)}, so the tasks have no `endpoints`" for key in unserved(state)]
    return [Diagnostic(message, str(path), fix=fix, severity="warning") for message in messages]
