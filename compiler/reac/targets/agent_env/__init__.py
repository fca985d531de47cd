"""The `agent-env` target: a bundle of tasks, their artifacts and evals."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reac.emit.verifier import emit_verifiers
from reac.errors import Refusal
from reac.targets.agent_env import app_pipeline, sandbox_pipeline
from reac.targets.agent_env.limits import limit_diagnostics
from reac.targets.agent_env.readme import readme, task_facts
from reac.targets.agent_env.steps import Step
from reac.targets.base import Bundle, Facts, File, Files, Options, Part, text_file
from reac.targets.container import program
from reac.targets.setup.functions import Registry
from reac.targets.setup.script import PHASES, render_steps, step_problems
from reac.targets.shipping import archive, seed_entries, state_entries
from reac.targets.wordings import wordings
from reac.validate.loading import LoadedTask


def build(tasks: Sequence[LoadedTask], options: Options) -> Bundle:
    if options.app:
        tasks = [replace(loaded, task=replace(loaded.task, app=options.app)) for loaded in tasks]
    registry = Registry(options.functions)
    found = [each for loaded in tasks for each in (*step_problems(loaded, registry), *limit_diagnostics(loaded))]
    if errors := [diagnostic for diagnostic in found if diagnostic.severity == "error"]:
        raise Refusal(dict.fromkeys(errors))
    verifiers = emit_verifiers([loaded.task for loaded in tasks], agent_env=True)
    parts = {
        loaded.task.name: _part(loaded, verifier, registry, options)
        for loaded, verifier in zip(tasks, verifiers, strict=True)
    }
    return Bundle(parts, _common, found)


def _part(loaded: LoadedTask, verifier: str, registry: Registry, options: Options) -> Part:
    task, runnable = loaded.task, wordings(loaded.task)
    files = {f"sources/{task.name}.json": File(task.origin.data), **_artifacts(loaded, verifier, registry)}
    pipeline = app_pipeline if task.app else sandbox_pipeline
    for wording in runnable:
        files[f"tasks/{wording.name}.json"] = _task_file(pipeline.agent_steps(loaded, wording, options))
    self_tests = sandbox_pipeline.self_tests(loaded)
    files |= {f"tasks/{task.name}-{name}.json": _task_file(steps) for name, steps in self_tests.items()}
    facts = {
        **task_facts(task),
        "self_tests": list(self_tests),
        "records": bool(task.app and options.recording),
        "image": None if task.app else options.image,
    }
    return Part(files, facts, {f"evals/{task.app or task.name}.toml": [wording.name for wording in runnable]})


def _artifacts(loaded: LoadedTask, verifier: str, registry: Registry) -> Files:
    """A state travels as one archive, since an artifact's folder would lose its empty folders, links and modes."""
    task, states = loaded.task, loaded.states
    files = {"check/verify.py": text_file(verifier)}
    if states.seed:
        files["seed/seed.tar"] = archive(seed_entries(loaded))
    if states.end:
        files["end/end.tar"] = archive(state_entries(states.end))
    if states.end and "end" in states.replies:
        files["end/reply.txt"] = text_file(states.replies["end"])
    for phase in PHASES:
        if script := render_steps(task, phase, registry):
            files[f"{phase}/{phase}.py"] = text_file(script)
    return {f"artifacts/{task.name}-{path}": file for path, file in files.items()}


def _common(tasks: Mapping[str, Facts]) -> Files:
    apps = sorted({facts["app"] for facts in tasks.values() if facts["app"]})
    sandboxed = [facts for facts in tasks.values() if not facts["app"]]
    smoke = app_pipeline.smoke_steps(apps)
    if sandboxed:
        smoke.append(sandbox_pipeline.deploy_step(sandboxed[0]["image"]))
    files = {"README.md": text_file(readme(tasks)), "tasks/smoke.json": _task_file(smoke)}
    files = {path: replace(file, yields=True) for path, file in files.items()}
    if sandboxed or any(facts["self_tests"] for facts in tasks.values()):
        files[f"artifacts/{sandbox_pipeline.DRIVER}/sandbox.py"] = program("agent-env/sandbox.py")
    return files


def _task_file(steps: list[Step]) -> File:
    """Each step is on a line of its own."""
    lines = ",\n".join(f"  {json.dumps(step, ensure_ascii=False)}" for step in steps)
    return text_file(f"[\n{lines}\n]\n")
