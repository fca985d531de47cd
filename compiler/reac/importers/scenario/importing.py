"""`reac import scenario`: from a scenario file to a task folder."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from reac.errors import Diagnostic, ReacError, Refusal
from reac.importers.folders import ImportResult, TaskFolder, Unfit, task_name, write_folder
from reac.importers.json_input import parse_json, read_input
from reac.importers.scenario import shape
from reac.importers.scenario.grading import Grading
from reac.importers.scenario.reading import Reading
from reac.task.origin import Location
from reac.task.problems import quote, suggestion


def import_scenario(
    file: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    name: str | None = None,
    drop_undecidable: bool = False,
) -> ImportResult:
    """Write a scenario file as the validated task folder `out/name`; by default `name` comes from the file's.

    Raises Refusal if files cannot decide a part of its grading. With `drop_undecidable` the rest is imported, and
    the result's `dropped` names what was left out.
    """
    path = Path(file)
    reading = Reading(read_input(path), drop_undecidable)
    name = task_name(path.stem) if name is None else name
    if not re.fullmatch("[a-z0-9][a-z0-9-]*", name):
        raise ReacError(f"{quote(name)} cannot name a task; give --name lowercase letters, digits and hyphens")
    try:
        folder = _folder(name, parse_json(reading.origin, shape.SCENARIO), reading)
        imported = write_folder(folder, Path(out))
    except Unfit as unfit:
        raise Refusal([Diagnostic(f"task {quote(name)}: {unfit.message}", str(path), fix=unfit.fix)]) from None
    except Refusal as refusal:
        raise Refusal(_without_source(refusal.diagnostics)) from None
    return ImportResult((imported,), (), tuple(reading.dropped), _without_source(reading.diagnostics))


def _without_source(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Instructions often hold a login and a password, which should stay out of logs."""
    return tuple(replace(problem, source_line=None) for problem in diagnostics)


def _folder(name: str, scenario: dict[str, Any], reading: Reading) -> TaskFolder:
    grading = Grading(reading)
    setup = _steps(scenario, "start", grading)
    teardown = _steps(scenario, "end", grading)
    for index, reward in enumerate(scenario.get("rewards", ())):
        grading.add_reward(reward, ("rewards", index))
    _review(name, scenario, setup, grading)
    if reading.failed:
        raise Refusal(reading.diagnostics)
    fields = {
        "version": 2,
        "name": name,
        "prompt": scenario["instruction"],
        "home": reading.home,
        "scoring": "weighted" if grading.rewards else None,
        "budget": scenario.get("workflow", {}).get("params"),
        "setup": setup,
        "checks": grading.checks(),
        "teardown": teardown,
    }
    # Scenario files are numbered in a folder for each app, so the file's name alone does not tell them apart.
    source = "/".join(reading.origin.path.resolve().parts[-2:])
    return TaskFolder({key: value for key, value in fields.items() if value}, _states(grading), source)


def _states(grading: Grading) -> dict[str, bytes | None]:
    end = grading.end_files()
    if end is None:
        message = "no state meets all the rewards at once, so the task has no end state, and no agent can pass it"
        grading.reading.warn(("rewards",), message, "keep the rewards that hold when the work is done")
    return {"seed": None, **{f"end/{path}": data for path, data in (end or {}).items()}}


def _steps(scenario: dict[str, Any], phase: str, grading: Grading) -> list[dict[str, Any]]:
    steps, reading = [], grading.reading
    for index, call in enumerate(scenario.get("environment", {}).get(phase, ())):
        at, args = ("environment", phase, index), call.get("args")
        if call["func"] == shape.GRADING_STEP:
            _evaluations(call, at, grading)
            continue
        if call["func"] == "delete_files" and reading.has_shape(call, shape.DELETING_CALL, at):
            paths = [reading.path(path, (*at, "args", "paths", number)) for number, path in enumerate(args["paths"])]
            args = {**args, "paths": paths}
        steps.append({"func": call["func"], **({"args": args} if args else {})})
    return steps


def _evaluations(call: dict[str, Any], at: Location, grading: Grading) -> None:
    if "start" in at:
        grading.reading.undecidable(at, f"`{shape.GRADING_STEP}` in `start`", "only the end state is graded")
    elif grading.reading.has_shape(call, shape.GRADING_CALL, at):
        for index, item in enumerate(call["args"]["evaluation"]):
            grading.add_evaluation(item, (*at, "args", "evaluation", index))


def _review(name: str, scenario: dict[str, Any], setup: list[dict[str, Any]], grading: Grading) -> None:
    reading, known = grading.reading, shape.SCENARIO["properties"]
    if not scenario["instruction"].strip():
        reading.error(("instruction",), "the instruction is blank", "write what the user asks for")
    if scenario.get("evaluation"):
        reading.undecidable(("evaluation",), "the top-level `evaluation`", f"only `{shape.GRADING_STEP}` is read")
    for key in scenario:
        if key not in known:
            reading.warn((key,), f"the key {quote(key)} is not imported", suggestion(key, known, "those imported are"))
    if reading.failed:
        return
    if not grading.checks():
        message = f"task {quote(name)} has no grading that files can decide, so any run would pass"
        reading.error((), message, f"add a `{shape.GRADING_STEP}` step or a `file_exists` reward")
    cleared = [path for step in setup if step["func"] == "delete_files" for path in step["args"]["paths"]]
    for log in grading.logs:
        if log not in cleared:
            message = f"no step deletes {quote(log)} first, so the log of an earlier run would pass"
            reading.warn(("environment", "start"), message, "add a `delete_files` step to `start`")
